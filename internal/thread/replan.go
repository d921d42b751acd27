package thread

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
)

// A TextEdit is an event's report that someone edited the title or the body.
type TextEdit struct {
	By github.User
	// OldTitle and OldBody are nil if that part did not change.
	OldTitle, OldBody *string
}

// draft drafts the current text, once for each text, and says what from.
func (v *visit) draft(ctx context.Context, options comment.Source, earlier []plan.Task) (pipeline.Draft, comment.Source, error) {
	source := comment.Source{
		Text: v.current.digest(), At: v.current.UpdatedAt, Commit: cmp.Or(v.current.head(), v.Options.Commit),
		MaxSubtasks: options.MaxSubtasks, Language: options.Language,
	}
	key := fmt.Sprint(source.Text, source.Commit, source.MaxSubtasks, source.Language)
	made, ok := v.drafts[key]
	if !ok {
		var err error
		if made, err = v.Draft(ctx, *v.current, source, earlier); err != nil {
			return made, source, err
		}
		v.drafts[key] = made
	}
	return made, source, nil
}

// start makes the first plan.
func (p *pass) start(ctx context.Context) error {
	draft, source, err := p.draft(ctx, p.Options, nil)
	if err != nil {
		return err
	}
	first, err := p.Pipeline.Finish(ctx, draft, new(plan.Empty()))
	if err != nil {
		return err
	}
	source.NoCheckout = first.NoCheckout
	p.state = &comment.State{Plan: first.Plan, Source: source, Lines: comment.TextLines{}.Next(p.current.Request(), false)}
	if p.found == nil {
		p.found = new(source.Text)
	}
	return nil
}

// replan merges in a fresh plan if the visit asks for one, the text or the diff
// has changed, or the comment was cut.
func (p *pass) replan(ctx context.Context) error {
	if p.Subject == nil {
		return nil
	}
	was := p.state.Source
	if err := p.catchUp(ctx); err != nil {
		return err
	}
	changed := p.differs(was)
	if changed && p.current.UpdatedAt.Before(was.At) {
		return nil // even GitHub's answer is older than what the plan was made from
	}
	if !changed && !p.Replan && !p.state.Cut {
		return nil
	}
	options := was
	if p.Replan {
		options = p.Options
	}
	earlier := slices.Clone(p.state.Plan.Tasks)
	if options.MaxSubtasks != was.MaxSubtasks { // then asks are grouped anew, where that undoes nobody's work
		earlier = slices.DeleteFunc(earlier, func(t plan.Task) bool { return !t.Touched() })
	}
	draft, source, err := p.draft(ctx, options, earlier)
	if err != nil {
		return err
	}

	fresh, err := p.Pipeline.Finish(ctx, draft, &p.state.Plan)
	if err != nil {
		return err
	}
	source.NoCheckout = fresh.NoCheckout
	if source.NoCheckout && !was.NoCheckout && !changed && !p.state.Cut && options.MaxSubtasks == was.MaxSubtasks && options.Language == was.Language {
		return nil // this job could only take the files away
	}
	p.merge(fresh, source, changed)
	return nil
}

// merge takes the fresh plan in, unless the result would not fit in the comment.
func (p *pass) merge(fresh pipeline.Result, source comment.Source, changed bool) {
	next, was := *p.state, p.state.Source
	next.Plan, next.Cut = fresh.Plan, false
	if !fresh.Revision.IsZero() || source.Text != was.Text {
		next.Revision = fresh.Revision
	}
	if source.Text != was.Text {
		next.Lines = next.Lines.Next(p.current.Request(), source.At.Sub(was.At) <= Quiet)
		next.Edits = p.withEditors(next.Edits, was.Text)
	}
	// A new commit or a new time alone is not worth a write.
	if changed || source.NoCheckout != was.NoCheckout || !p.state.Cut && !next.Plan.Equal(&p.state.Plan) {
		next.Source = source
	}
	if _, err := comment.Render(&next, p.Site); err != nil {
		p.Warn("The plan stays as it was, since " + err.Error() + ". Split the issue, or lower max_subtasks.")
		return
	}
	*p.state = next
}

func (p *pass) differs(source comment.Source) bool {
	return p.current.digest() != source.Text || p.current.Pull != nil && p.current.head() != source.Commit
}

// catchUp asks GitHub for the text when the event disagrees with the plan, since
// the event may be the older of the two. A visit that only reads for someone
// else's agent keeps to the text that its sender saw.
func (p *pass) catchUp(ctx context.Context) error {
	if p.current.Given || p.Leave == ReadOnly || !p.differs(p.state.Source) {
		return nil
	}
	now, err := p.current.refetch(ctx, p.API)
	if hidden(err) {
		return nil
	}
	if err == nil && !now.UpdatedAt.Before(p.current.UpdatedAt) {
		p.current = &now
	}
	return err
}

// withEditors records who turned the old text into the current one. Where the
// event does not account for all of the change, the author may have made it:
// nobody else but writers can.
func (p *pass) withEditors(edits []comment.Edit, oldText string) []comment.Edit {
	editors := []string{p.current.Author.Login}
	if e := p.TextEdit; e != nil {
		editors = append(editors, e.By.Login)
		before := textDigest(*cmp.Or(e.OldTitle, &p.Subject.Title), *cmp.Or(e.OldBody, &p.Subject.Body))
		if before == oldText && p.Subject.digest() == p.current.digest() {
			editors = editors[1:]
		}
	}
	at := p.current.UpdatedAt
	edits = slices.DeleteFunc(slices.Clone(edits), func(e comment.Edit) bool {
		// A command can wait in a queue for hours, and is judged by its own time.
		return slices.Contains(editors, e.By) || e.At.Before(at.AddDate(0, 0, -1))
	})
	for _, login := range slices.Compact(editors) {
		edits = append(edits, comment.Edit{By: login, At: at})
	}
	return edits
}
