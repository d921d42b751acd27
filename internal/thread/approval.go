package thread

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/slash"
)

// QuietPeriod is how long before a command the text must not have been edited by someone
// without write access. A writer who opened the page earlier would not have seen the edit.
const QuietPeriod = 10 * time.Minute

// whyTextUnapproved returns a reason to think that the writer read another text than
// the agent would get, or nil if there is none.
func (s *issueSync) whyTextUnapproved(ctx context.Context) *remark {
	textAtCommand := s.options.Subject.digest()
	alreadyAsked, shownAt := s.earlierConfirmations()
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
		if writer, _ := s.isWriter(ctx, github.User{Login: login}); !writer {
			strangers = append(strangers, comment.Code(login))
		}
	}
	if len(strangers) > 0 {
		return say("edited_lately", strings.Join(strangers, ", "))
	}
	return nil
}

// askToConfirm shows the writer what changed, and asks for the command again.
func (s *issueSync) askToConfirm(c slash.Command, reason *remark) {
	state, remarks := s.last.state, []*remark{reason}
	if lines := state.Lines.Quote(s.subject.Request()); lines != "" {
		remarks = append(remarks, say("new_lines", lines))
	}
	if !state.Revision.IsZero() {
		remarks = append(remarks, say("revised", comment.Revised(state.Revision, state.Plan.Language)))
	}
	if s.options.Invocation.FromInput {
		remarks = append(remarks, say("ask_again_input"))
	} else {
		remarks = append(remarks, say("ask_again", comment.Excerpt(s.syncer.Site.Trigger+" "+c.Line)))
	}
	s.answerInvocation(needsConfirmation, remarks...).shownVersion = textVersion(state.Source)
}

// textVersion identifies a text together with its time. If the author changes the text
// and changes it back, that is a new version, which no reply has shown yet.
func textVersion(source comment.Source) string {
	return textDigest(source.Text, strconv.FormatInt(source.At.Unix(), 10))
}

// earlierConfirmations looks at the replies that asked for a confirmation. alreadyAsked
// is set if one answered this same command, so a re-run of the job confirms nothing.
// shownAt is the time of the last one before the command that showed the current text.
func (s *issueSync) earlierConfirmations() (alreadyAsked bool, shownAt *time.Time) {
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
		} else if isBeforeCommand && reply.Shown == textVersion(s.last.state.Source) {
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
