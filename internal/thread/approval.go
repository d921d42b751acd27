package thread

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/slash"
)

// QuietPeriod is how long before a command the text must not have been edited, and no comment
// of the author's written, by someone without write access. A writer who opened the page
// earlier would not have seen that.
const QuietPeriod = 10 * time.Minute

// approveText reports whether the writer can be taken to have read the text and the comments
// that the agent would get. If not, it shows what changed and asks for the command again.
func (s *issueSync) approveText(ctx context.Context, c slash.Command, comments []discussion.Comment) bool {
	state, invocation := s.last.state, s.options.Invocation
	byAuthor := lists.Filter(comments, func(said discussion.Comment) bool { return !said.ByWriter })
	version := textVersion(state.Source, byAuthor)
	alreadyAsked, shownAt := s.earlierConfirmations(version)
	var remarks []*remark
	if reason := s.whyTextUnapproved(ctx, alreadyAsked, shownAt); reason != nil {
		remarks = append(remarks, reason)
		if lines := state.Lines.Quote(s.subject.Request()); lines != "" {
			remarks = append(remarks, say("new_lines", lines))
		}
		if !state.Revision.IsZero() {
			remarks = append(remarks, say("revised", comment.Revised(state.Revision, state.Plan.Language)))
		}
	}
	recent := lists.Filter(byAuthor, func(said discussion.Comment) bool { return !said.At.Before(invocation.At.Add(-QuietPeriod)) })
	if len(recent) > 0 && shownAt == nil {
		remarks = append(remarks, say("commented_lately", comment.Code(recent[0].Author), quoteComments(recent)))
	}
	if len(remarks) == 0 {
		return true
	}
	askAgain := say("ask_again", comment.Excerpt(s.syncer.Site.Trigger+" "+c.Line))
	if invocation.FromInput {
		askAgain = say("ask_again_input")
	}
	s.answerInvocation(needsConfirmation, append(remarks, askAgain)...).shownVersion = version
	return false
}

// quoteComments shows the beginning of the newest comments, with what GitHub would hide.
func quoteComments(comments []discussion.Comment) string {
	const maxQuoted, maxBytes = 5, 2000
	quotes := lists.Map(comments[max(0, len(comments)-maxQuoted):], func(said discussion.Comment) string {
		return markdown.Join("\n", comment.Text(said.URL), comment.Verbatim(said.Body, maxBytes))
	})
	if len(comments) > maxQuoted {
		quotes = slices.Insert(quotes, 0, "…")
	}
	return markdown.Paragraphs(quotes...)
}

// whyTextUnapproved returns a reason to think that the writer read another title or
// description than the agent would get, or nil if there is none.
func (s *issueSync) whyTextUnapproved(ctx context.Context, alreadyAsked bool, shownAt *time.Time) *remark {
	if s.keepsTaskPlan(s.last) {
		return nil // The agent gets the workflow's text, which the author cannot edit.
	}
	textAtCommand := s.options.Subject.digest()
	if alreadyAsked || textAtCommand != s.last.state.Source.Text || textAtCommand != *s.initialText {
		return say("text_changed")
	}
	if s.options.Subject.FromInput {
		return nil
	}
	editors, err := s.recentEditors(ctx, shownAt)
	if err != nil && shownAt == nil {
		s.syncer.Warn(err.Error())
		return say("history_unread")
	}
	var strangers []string
	for _, login := range editors {
		editor := github.User{Login: login}
		if editor.Is(s.me) {
			continue // Baton keeps the description of its own pull request up to date.
		}
		if writer, _ := s.isWriter(ctx, editor); !writer {
			strangers = append(strangers, comment.Code(login))
		}
	}
	if len(strangers) > 0 {
		return say("edited_lately", strings.Join(strangers, ", "))
	}
	return nil
}

// textVersion identifies a text and the author's comments, each with its time. If the author
// changes one and changes it back, that is a new version, which no reply has shown yet.
func textVersion(source comment.Source, byAuthor []discussion.Comment) string {
	version := textDigest(source.Text, strconv.FormatInt(source.At.Unix(), 10))
	for _, said := range byAuthor {
		version = textDigest(version+strconv.FormatInt(said.At.Unix(), 10), said.Body)
	}
	return version
}

// earlierConfirmations looks at the replies that asked for a confirmation. alreadyAsked
// is set if one answered this same command, so a re-run of the job confirms nothing.
// shownAt is the time of the last one before the command that showed this version.
func (s *issueSync) earlierConfirmations(version string) (alreadyAsked bool, shownAt *time.Time) {
	invocation := s.options.Invocation
	commandIndex := indexOfComment(s.last.comments, invocation.Comment.ID)
	for i, c := range s.last.comments {
		reply, ok := s.parseOwnReply(c)
		if !ok || reply.Shown == "" {
			continue
		}
		isBeforeCommand := i < commandIndex || commandIndex < 0 && !c.CreatedAt.After(invocation.At)
		if reply.To == invocation.recipient().key {
			alreadyAsked = true
		} else if isBeforeCommand && reply.Shown == version {
			shownAt = &c.CreatedAt
		}
	}
	return alreadyAsked, shownAt
}

// recentEditors lists who has edited the text since the quiet period began, without the
// edits that a reply has shown. The state misses an edit that was undone before any job
// ran, so GitHub's edit history is read too if the author is no writer.
func (s *issueSync) recentEditors(ctx context.Context, shownAt *time.Time) ([]string, error) {
	since := s.options.Invocation.At.Add(-QuietPeriod)
	var editors []string
	for _, e := range s.last.state.Edits {
		if shownAt == nil && !e.At.Before(since) {
			editors = append(editors, e.By)
		}
	}
	if writer, _ := s.isWriter(ctx, s.options.Subject.Author); !writer {
		history, err := s.syncer.API.EditsSince(ctx, s.options.Number, s.options.Subject.IsPull, since)
		if err != nil && !errors.Is(err, github.ErrUnsupported) {
			return nil, err
		}
		for _, e := range history {
			if shownAt == nil || e.At.After(*shownAt) {
				editors = append(editors, e.By.Login)
			}
		}
	}
	slices.Sort(editors)
	return slices.Compact(editors), nil
}
