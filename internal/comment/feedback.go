package comment

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// This file shows a pull request's review threads, failed checks and linked tasks, and writes
// the answers that a run leaves in review threads.

func (r *renderer) sayOfPull(key string, values ...string) string {
	return message.Catalog(r.plan.Language).Text("pullplan."+key, values...)
}

// isAnsweredThread reports whether a run replied to the task's review thread and changed nothing. The
// task is then skipped, but the reviewer was not ignored. The command skip labels the reason that it stores.
func isAnsweredThread(t *plan.Task) bool {
	if t.Thread == nil || t.Status != plan.Skipped || t.Summary == "" {
		return false
	}
	return !slices.ContainsFunc(message.Languages(), func(language string) bool {
		return strings.HasPrefix(t.Summary, message.Catalog(language).Text("thread.skipped_because", ""))
	})
}

// shownStatus is the status that a task is shown and counted with.
func shownStatus(t *plan.Task) plan.Status {
	if isAnsweredThread(t) {
		return plan.Complete
	}
	return t.Status
}

// isUnsettled reports whether a review thread or a check was closed before GitHub showed it as resolved or
// passed. Once the pull request is closed that is not known, because resolving a thread starts no job.
func (r *renderer) isUnsettled(t *plan.Task) bool {
	return t.IsFeedback() && t.Status.Closed() && t.Stated != plan.Complete && !r.state.Closed
}

// awaited says who has yet to confirm the closed tasks, or returns nil.
func (r *renderer) awaited() []string {
	return lists.Unique(lists.Map(lists.Filter(r.plan.All(), r.isUnsettled), func(t *plan.Task) string {
		if t.Thread != nil {
			return r.sayOfPull("awaited.review")
		}
		return r.sayOfPull("awaited.checks")
	}))
}

// feedbackRemarks returns the parts of a task's line that link what it stands for, and say whether that is settled.
func (r *renderer) feedbackRemarks(t *plan.Task) string {
	isSettled := t.Stated == plan.Complete
	var link, state string
	switch {
	case t.Linked != nil:
		link = r.sayOfPull("linked", Text(t.Linked.ID), strconv.Itoa(t.Linked.Issue))
	case t.Thread != nil:
		link = linkIfAny(r.sayOfPull("thread", Text(t.Thread.Reviewer)), commentLink(t.Thread.URL, r.site))
		if isAnsweredThread(t) {
			link = markdown.Join(separator, link, r.sayOfPull("thread.answered"))
		}
		if isSettled {
			state = "thread.resolved"
		} else if r.isUnsettled(t) {
			state = "thread.unresolved"
		}
	case t.FailedCheck == nil:
	case isSettled:
		state = "check.passes"
	default:
		if address := webAddress(t.FailedCheck.URL); address != "" {
			link = linkIfAny(r.sayOfPull("check"), address)
		}
		if r.isUnsettled(t) {
			state = "check.not_passed"
		} else if t.FailedCheck.Awaited && !t.Status.Closed() {
			state = "check.awaited"
		}
	}
	if state == "" {
		return link
	}
	return markdown.Join(separator, link, r.sayOfPull(state))
}

func linkIfAny(label, address string) string {
	if address == "" {
		return label
	}
	return "[" + label + "](" + address + ")"
}

// webAddress returns the address of a page on any site, escaped for a link. It returns "" for anything else.
func webAddress(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" {
		return ""
	}
	var escaped strings.Builder
	for _, r := range u.String() {
		if r > '~' || strings.ContainsRune(" ()<>[]`\"\\@*", r) {
			escaped.WriteString(strings.ReplaceAll(url.QueryEscape(string(r)), "+", "%20"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// logs folds the log of each check that is still to be fixed. Checks with the same log share one.
func (r *renderer) logs() string {
	failed := lists.Filter(r.plan.Open(), func(t *plan.Task) bool { return t.FailedCheck != nil && t.FailedCheck.Log != "" })
	logOf := func(t *plan.Task) string { return t.FailedCheck.Log }
	return markdown.Paragraphs(lists.Map(lists.UniqueBy(failed, logOf), func(first *plan.Task) string {
		same := lists.Filter(failed, func(t *plan.Task) bool { return logOf(t) == logOf(first) })
		lines := lists.Map(strings.Split(disableInCode(logOf(first)), "\n"), func(line string) string {
			if _, hasBox := parseLine(line); hasBox { // It must not read as a task's line when the comment is parsed.
				return zeroWidthSpace + line
			}
			return line
		})
		return collapsed(r.sayOfPull("log", idList(plan.IDs(same))), fenced("text", strings.Join(lines, "\n")))
	})...)
}

// ThreadAnswer returns the visible part of a run's reply in a task's review thread: the commits
// that the run made for it, or else that there are none, and the agent's summary.
func ThreadAnswer(t *plan.Task, commits []string, language string, site Site) string {
	const maxSummaryChars = 4000
	r := newRenderer(&State{Plan: plan.Plan{Language: language}}, site)
	summary := withoutTrigger(prose(shorten.ToChars(cmp.Or(t.Summary, t.Notes), maxSummaryChars)), site.Trigger)
	switch {
	case t.Status == plan.Blocked:
		return markdown.Paragraphs(r.sayOfPull("answer.blocked"), summary)
	case len(commits) > 0:
		return markdown.Paragraphs(r.sayOfPull("answer.changed", r.branchAndCommits("", commits)), summary)
	}
	// Whoever asked a question reads its answer first.
	return markdown.Paragraphs(summary, r.sayOfPull("answer.unchanged"))
}

// LinksThread reports whether the line links the review thread with this address.
func (line Line) LinksThread(address string) bool {
	_, fragment, _ := strings.Cut(address, "#")
	return slices.ContainsFunc(line.remarks, func(remark string) bool { return strings.HasSuffix(remark, "#"+fragment+")") })
}

// IsFeedback reports whether the line has the remarks of a review thread or of a failed check.
func (line Line) IsFeedback() bool {
	marks := []string{"#discussion_r"}
	for _, language := range message.Languages() {
		catalog := message.Catalog(language)
		marks = append(marks, "["+catalog.Text("pullplan.check")+"](", catalog.Text("pullplan.check.awaited"))
	}
	remarks := strings.Join(line.remarks, separator)
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(remarks, mark) })
}
