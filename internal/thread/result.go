package thread

import (
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// ErrDismissed means that the plan comment was deleted while the agent worked.
var ErrDismissed = errors.New("the plan comment was deleted meanwhile")

// Report appends an agent's result to the issue, with the Markdown as its
// visible part, and folds it into the plan. Once it is appended it cannot be
// lost: if this job gets no further, the next one folds it in.
func (k *Keeper) Report(ctx context.Context, number int, result comment.Result, markdown string) (Outcome, error) {
	v, err := k.begin(ctx, Visit{Number: number, Leave: MayUpdate})
	if err != nil {
		return Outcome{}, err
	}
	v.folding = true
	// A thread that cannot be read is no reason to drop the result.
	p, err := v.read(ctx)
	switch {
	case errors.Is(err, comment.ErrNewer):
		return Outcome{}, err
	case err == nil && v.unsaved == nil && p.comment.ID != result.Plan:
		return Outcome{}, ErrDismissed
	case err == nil:
		v.result = v.findResult(p.comments, result.Key)
	}
	err = v.append(ctx, result, markdown)
	if err == nil {
		err = v.settle(ctx)
	}
	err = errors.Join(err, v.answer(ctx))
	return v.outcome(), err
}

func (v *visit) isResult(c github.Comment, key string) bool {
	if !c.Author.Is(v.me) || !comment.IsResult(c.Body) {
		return false
	}
	result, err := comment.ParseResult(c.Body)
	return err == nil && result.Key == key
}

func (v *visit) findResult(comments []github.Comment, key string) *github.Comment {
	if i := slices.IndexFunc(comments, func(c github.Comment) bool { return v.isResult(c, key) }); i >= 0 {
		return &comments[i]
	}
	return nil
}

// append posts the result unless it is there already.
func (v *visit) append(ctx context.Context, result comment.Result, markdown string) error {
	if v.result != nil || !v.mayWrite() {
		return nil
	}
	body, err := v.renderResult(result, markdown)
	if err != nil {
		return err
	}
	posted, err := v.API.CreateComment(ctx, v.Number, body, func(c github.Comment) bool { return v.isResult(c, result.Key) })
	switch {
	case errors.Is(err, github.ErrForbidden):
		v.unsaved = err
	case err != nil:
		return err
	default:
		v.result = &posted
	}
	return nil
}

// renderResult returns the result's comment, with as much of the agent's text as fits.
func (v *visit) renderResult(result comment.Result, markdown string) (string, error) {
	for changes := range result.Changes.LongestFirst() {
		result.Changes = changes
		if body, err := result.Render(markdown); !errors.Is(err, comment.ErrTooLarge) {
			return body, err
		}
	}
	v.Warn("The agent wrote more than a comment can hold, so only its progress is kept. The job's summary has the rest.")
	result.Changes = result.Changes.Progress()
	return result.Render(markdown)
}

// fold takes an agent's changes into the plan. If the plan has no room for their
// text it takes the progress alone; the text stays in the result's comment.
func (p *pass) fold(result comment.Result, shown bool) {
	changes := slices.Clone(result.Changes)
	if shown {
		changes = slices.DeleteFunc(changes, func(c plan.Change) bool { return c.Added || c.Removed })
		for i := range changes {
			changes[i].Edit.Status = nil
		}
	}
	for _, b := range result.Branches {
		if p.state.Branches.Find(b.Name) == nil {
			p.state.Branches = append(p.state.Branches, b)
		}
	}
	if len(changes) == 0 {
		return
	}
	for attempt := range changes.LongestFirst() {
		next := *p.state
		next.Plan = p.state.Plan.Clone()
		added := next.Plan.Fold(attempt, p.Now)
		if comment.HasRoom(&next, p.Site) {
			*p.state, p.added = next, append(p.added, added...)
			return
		}
	}
	p.state.Plan.Fold(changes.Progress(), p.Now)
	p.answers.add(address{key: result.Key}, confused, *say("no_room_for_result"))
}
