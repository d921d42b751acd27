package pullplan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// A Thread is a review thread that a writer started.
type Thread struct {
	URL, Path string
	// Start and End are the lines at the head, or 0 if the thread is on no such lines.
	Start, End int
	// Hunk is the diff up to the thread's last line, as it was when the thread began.
	Hunk     string
	Resolved bool
	// Comments are the writers' own, oldest first. There is at least one.
	Comments []Comment
}

// A Comment is one comment of a [Thread].
type Comment struct {
	ID           int64
	Author, Body string
}

// The limits on a thread's text in its task.
const (
	maxTitleChars = 140
	// MaxThreadBytes is how much of a thread the agent gets. The first and the last comment count most.
	MaxThreadBytes = 6 << 10
	hunkLines      = 4
)

// threadTasks leaves out a thread that was resolved before the plan had it.
func (d drafter) threadTasks() []plan.Task {
	if d.ThreadsUnknown {
		return d.unchanged(func(t plan.Task) bool { return t.Thread != nil })
	}
	return lists.Filter(lists.Map(d.Threads, d.threadTask), func(t plan.Task) bool { return t.Status != plan.Complete || d.earlier(t.Key) != nil })
}

func (d drafter) threadTask(thread Thread) plan.Task {
	first, last := thread.Comments[0], thread.Comments[len(thread.Comments)-1]
	t := plan.Task{
		Title: d.threadTitle(first.Body), Mode: mode.Code, Status: plan.Pending, Files: []string{thread.Path},
		Key: "thread:" + strconv.FormatInt(first.ID, 10), Basis: strconv.FormatInt(last.ID, 10),
		Thread: &plan.ReviewThread{CommentID: first.ID, URL: thread.URL, Reviewer: first.Author},
	}
	if thread.End > 0 {
		start := max(thread.Start, thread.End-plan.MaxPlaceLines+1)
		t.Places = []plan.Place{{Path: thread.Path, Start: start, End: thread.End, Reason: d.say("thread_place")}}
	}
	if thread.Resolved {
		t.Status = plan.Complete
	} else {
		t.Quote = d.conversation(thread)
	}
	return t
}

// threadTitle returns the reviewer's own first words, without quotes and code blocks.
func (d drafter) threadTitle(body string) string {
	var words []string
	for line, kind := range markdown.Lines(cleaned(body)) {
		line = strings.TrimSpace(line)
		isProse := kind == markdown.Prose && line != "" && !strings.HasPrefix(line, ">")
		if isProse {
			words = append(words, line[markdown.ListMarkerLen(line):])
		} else if len(words) > 0 {
			break
		}
	}
	fallback := d.say("thread_title")
	if hasSuggestion(body) {
		fallback = d.say("suggestion_title")
	}
	title := strings.TrimRight(sanitize.Line(strings.Join(words, " ")), ":： ")
	return cmp.Or(shorten.ToChars(title, maxTitleChars), fallback)
}

// linesSeen returns the lines that the reviewer commented on, or "" for a comment on a whole file. Their
// numbers are not enough: an earlier task of the run can move them, and a suggestion replaces just these lines.
func (d drafter) linesSeen(thread Thread) string {
	const maxBytes = MaxThreadBytes / 6
	diff := strings.Split(strings.TrimSuffix(thread.Hunk, "\n"), "\n")[1:]
	if len(diff) == 0 {
		return ""
	}
	var code []string
	for _, line := range diff {
		if !strings.HasPrefix(line, "-") && !strings.HasPrefix(line, `\`) {
			code = append(code, line[min(1, len(line)):])
		}
	}
	if count := thread.End - thread.Start + 1; thread.End > 0 && count <= len(code) {
		text := sanitize.Clean(strings.Join(code[len(code)-count:], "\n"))
		return d.say("thread_code") + "\n" + shorten.ToBytes(text, maxBytes)
	}
	return d.say("thread_lines") + "\n" + shorten.ToBytes(cleaned(strings.Join(diff[max(0, len(diff)-hunkLines):], "\n")), maxBytes)
}

// conversation returns the thread as text, after the lines that it is on.
func (d drafter) conversation(thread Thread) string {
	parts := []string{d.linesSeen(thread)}
	const maxComments = 6
	comments := thread.Comments
	if len(comments) > maxComments {
		comments = slices.Concat(comments[:1], comments[len(comments)-maxComments+1:])
	}
	for _, c := range comments {
		text := shorten.ToBytes(cleaned(c.Body), MaxThreadBytes/len(comments))
		parts = append(parts, d.say("thread_comment", c.Author)+"\n"+text)
		if hasSuggestion(c.Body) && lacksCode(text, c.Body) {
			parts = append(parts, d.say("suggestion_altered"))
		}
	}
	return markdown.Paragraphs(parts...)
}

func hasSuggestion(body string) bool { return strings.Contains(body, "```suggestion") }

// lacksCode reports whether cleaning or cutting has changed a line of the body's code blocks,
// as it does to an HTML comment or an image's alt text.
func lacksCode(text, body string) bool {
	for line, kind := range markdown.Lines(body) {
		if kind != markdown.Prose && !strings.Contains(text, strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}

// cleaned returns only what a reader of the text sees, without credentials.
func cleaned(text string) string { return strings.TrimSpace(sanitize.Redact(sanitize.Clean(text))) }
