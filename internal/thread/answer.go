package thread

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/slash"
)

// A reaction is the emoji that tells how a command went. A comment with several
// commands gets the highest of their reactions.
type reaction int

const (
	accepted reaction = iota
	agentStarted
	needsConfirmation
	invalid
	refused
)

var emoji = [...]string{accepted: "+1", agentStarted: "rocket", needsConfirmation: "eyes", invalid: "confused", refused: "-1"}

// A recipient is the command that an answer is for.
type recipient struct {
	// key is stored in the reply, so that a re-run does not reply again.
	key string
	// commentID is the comment that gets the reaction, or zero if there is none.
	commentID int64
	// logOnly is set if the sender is not on this issue, and so would not see a reply.
	logOnly bool
}

func recipientOf(c github.Comment) recipient {
	return recipient{key: strconv.FormatInt(c.ID, 10), commentID: c.ID}
}

// A remark is one paragraph of a reply: a key of the "thread" message catalog, and
// the values for its placeholders. The values must already be escaped as Markdown.
type remark struct {
	key    string
	values []string
}

func say(key string, values ...string) *remark { return &remark{key, values} }

// helpKey is the key of the remark that lists all commands.
const helpKey = "help"

// usageOf returns one command's line of the help.
func usageOf(form slash.Form, trigger string) *remark {
	return say("help."+string(form.Verb), comment.Code(strings.TrimSpace(trigger+" "+form.Usage())))
}

func (r *remark) equal(other *remark) bool {
	return r.key == other.key && slices.Equal(r.values, other.values)
}

func (r *remark) render(language, trigger string) string {
	lines := []string{message.Catalog(language).Text("thread."+r.key, r.values...)}
	if r.key == helpKey {
		for _, form := range slash.Forms() {
			lines = append(lines, "- "+usageOf(form, trigger).render(language, trigger))
		}
	}
	return strings.Join(lines, "\n")
}

// An answer is the reaction to a command and, if there are remarks, a reply.
type answer struct {
	to       recipient
	reaction reaction
	remarks  []*remark
	// shownVersion is set if the reply points out a change of the issue's text.
	shownVersion string
	// noAccess is set if the command was refused because its sender is no writer.
	noAccess bool
}

// maxRemarks keeps the reply to a comment with many mistakes short.
const maxRemarks = 6

func (a *answer) render(language, trigger string) string {
	paragraphs := lists.Map(lists.First(a.remarks, maxRemarks), func(r *remark) string { return r.render(language, trigger) })
	return strings.Join(paragraphs, "\n\n")
}

// answers holds one answer for each recipient.
type answers []*answer

func (list *answers) add(to recipient, r reaction, remarks ...*remark) *answer {
	i := slices.IndexFunc(*list, func(a *answer) bool { return a.to.key == to.key })
	if i < 0 {
		i, *list = len(*list), append(*list, &answer{to: to})
	}
	a := (*list)[i]
	a.reaction = max(a.reaction, r)
	for _, next := range remarks {
		if !slices.ContainsFunc(a.remarks, next.equal) {
			a.remarks = append(a.remarks, next)
		}
	}
	return a
}

func (list *answers) merge(more answers) {
	for _, a := range more {
		list.add(a.to, a.reaction, a.remarks...)
	}
}

// sendAnswers posts the queued replies and reactions. It also logs every refusal.
func (s *issueSync) sendAnswers(ctx context.Context) error {
	for i, a := range s.answers {
		if len(a.remarks) > 0 && a.reaction > agentStarted {
			s.syncer.Warn(a.render(message.Fallback, s.syncer.Site.Trigger))
		}
		if !s.mayWrite() || a.to.logOnly {
			continue
		}
		if i > 0 {
			if err := s.syncer.API.Pace(ctx); err != nil {
				return err
			}
		}
		if err := s.unlessDenied(s.reply(ctx, a)); err != nil {
			return err
		}
		if a.to.commentID == 0 {
			continue
		}
		if err := s.syncer.API.React(ctx, a.to.commentID, emoji[a.reaction]); err != nil {
			s.syncer.Warn("The command got no reaction: " + err.Error())
		}
	}
	return nil
}

func (s *issueSync) reply(ctx context.Context, a *answer) error {
	if len(a.remarks) == 0 {
		return nil
	}
	language := s.syncer.Defaults.Language
	last := cmp.Or(s.last, &pass{})
	if last.state != nil {
		language = cmp.Or(last.state.Plan.Language, language)
	}
	reply := comment.Reply{To: a.to.key, Shown: a.shownVersion, Refused: a.noAccess}
	return s.replyOnce(ctx, last.comments, reply, a.render(language, s.syncer.Site.Trigger))
}

// parseOwnReply checks the comment's author, because anyone can write a reply's marker.
func (s *issueSync) parseOwnReply(c github.Comment) (comment.Reply, bool) {
	if !c.Author.Is(s.me) {
		return comment.Reply{}, false
	}
	return comment.ParseReply(c.Body)
}

// replyOnce posts a reply unless it is among the existing comments.
func (s *issueSync) replyOnce(ctx context.Context, existing []github.Comment, reply comment.Reply, markdown string) error {
	isSame := func(c github.Comment) bool {
		posted, ok := s.parseOwnReply(c)
		return ok && posted == reply
	}
	if slices.ContainsFunc(existing, isSame) {
		return nil
	}
	_, err := s.syncer.API.CreateComment(ctx, s.options.Number, reply.Render(markdown), isSame)
	return err
}

// LinkPull comments once on a pull request, with a link to the plan that its branch carries out.
func (syncer *Syncer) LinkPull(ctx context.Context, number int, parent Outcome) error {
	s, err := syncer.newSync(ctx, SyncOptions{Number: number, Access: MayUpdate})
	if err != nil || !s.mayWrite() {
		return err
	}
	comments, err := syncer.API.Comments(ctx, number)
	if err != nil {
		return err
	}
	link := say("from_plan", parent.Comment.URL, strconv.Itoa(parent.Subject.Number))
	return s.replyOnce(ctx, comments, comment.Reply{To: "branch"}, link.render(parent.State.Plan.Language, syncer.Site.Trigger))
}
