package thread

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/slash"
)

// A reaction says how a comment's commands went. The highest one stands.
type reaction int

const (
	accepted reaction = iota
	launched
	paused
	confused
	refused
)

var emoji = [...]string{accepted: "+1", launched: "rocket", paused: "eyes", confused: "confused", refused: "-1"}

// An address is where an answer goes.
type address struct {
	key string
	// comment gets the reaction. It is zero for a command that was no comment.
	comment int64
	// logOnly is set if nobody is waiting on the issue for a reply.
	logOnly bool
}

func addressOf(c github.Comment) address {
	return address{key: strconv.FormatInt(c.ID, 10), comment: c.ID}
}

// A remark is a sentence of a reply. Its values are Markdown already.
type remark struct {
	key    string
	values []string
}

func say(key string, values ...string) *remark { return &remark{key, values} }

// helpKey is the remark that stands for the table of commands.
const helpKey = "help"

func (r remark) in(language, trigger string) string {
	catalog := message.Catalog(language)
	if r.key != helpKey {
		return catalog.Text("thread."+r.key, r.values...)
	}
	lines := []string{catalog.Text("thread.help")}
	for _, form := range slash.Forms() {
		usage := strings.TrimSpace(trigger + " " + string(form.Verb) + " " + form.Arguments)
		lines = append(lines, "- "+catalog.Text("thread.help."+string(form.Verb), comment.Code(usage)))
	}
	return strings.Join(lines, "\n")
}

type answer struct {
	to       address
	reaction reaction
	remarks  []remark
	// shown is the digest of a changed text that the answer points out.
	shown string
	// final is set if the giver may not give the command, now or later.
	final bool
}

type answers []*answer

func (as *answers) add(to address, r reaction, remarks ...remark) *answer {
	i := slices.IndexFunc(*as, func(a *answer) bool { return a.to.key == to.key })
	if i < 0 {
		i, *as = len(*as), append(*as, &answer{to: to})
	}
	a := (*as)[i]
	a.reaction = max(a.reaction, r)
	for _, next := range remarks {
		if !slices.ContainsFunc(a.remarks, func(have remark) bool { return have.key == next.key && slices.Equal(have.values, next.values) }) {
			a.remarks = append(a.remarks, next)
		}
	}
	return a
}

func (as *answers) merge(more answers) {
	for _, a := range more {
		as.add(a.to, a.reaction, a.remarks...)
	}
}

// answer reacts to the commands that the visit dealt with, and replies where
// there is something to say.
func (v *visit) answer(ctx context.Context) error {
	for i, a := range v.answers {
		if len(a.remarks) > 0 && a.reaction > launched {
			v.Warn(v.words(a, message.Fallback))
		}
		if !v.mayWrite() || a.to.logOnly {
			continue
		}
		if i > 0 {
			if err := v.API.Pace(ctx); err != nil {
				return err
			}
		}
		if err := v.reply(ctx, a); errors.Is(err, github.ErrForbidden) {
			v.unsaved = err
		} else if err != nil {
			return err
		}
		if a.to.comment == 0 {
			continue
		}
		if err := v.API.React(ctx, a.to.comment, emoji[a.reaction]); err != nil {
			v.Warn("The command got no reaction: " + err.Error())
		}
	}
	return nil
}

// mostRemarks keeps the reply to a comment full of mistakes short.
const mostRemarks = 6

func (v *visit) words(a *answer, language string) string {
	var paragraphs []string
	for _, r := range a.remarks[:min(len(a.remarks), mostRemarks)] {
		paragraphs = append(paragraphs, r.in(language, v.Site.Trigger))
	}
	return strings.Join(paragraphs, "\n\n")
}

func (v *visit) reply(ctx context.Context, a *answer) error {
	if len(a.remarks) == 0 {
		return nil
	}
	language := v.Options.Language
	var earlier []github.Comment
	if v.last != nil {
		earlier = v.last.comments
		if v.last.state != nil {
			language = cmp.Or(v.last.state.Plan.Language, language)
		}
	}
	return v.replyOnce(ctx, v.Number, earlier, comment.Reply{To: a.to.key, Shown: a.shown, Refused: a.final}, v.words(a, language))
}

// ownReply reads a reply, which counts only if it is ours: anyone can write the marker.
func (v *visit) ownReply(c github.Comment) (comment.Reply, bool) {
	if !c.Author.Is(v.me) {
		return comment.Reply{}, false
	}
	return comment.ParseReply(c.Body)
}

// replyOnce posts a reply unless one of the earlier comments is that reply.
func (v *visit) replyOnce(ctx context.Context, number int, earlier []github.Comment, reply comment.Reply, markdown string) error {
	same := func(c github.Comment) bool {
		have, ok := v.ownReply(c)
		return ok && have == reply
	}
	if slices.ContainsFunc(earlier, same) {
		return nil
	}
	_, err := v.API.CreateComment(ctx, number, reply.Render(markdown), same)
	return err
}
