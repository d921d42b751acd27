package spec

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// BackfillOptions say what [Editor.Backfill] fills in besides the times.
type BackfillOptions struct {
	// DryRun writes nothing, and Force replaces values that are there.
	DryRun, Force bool
	// Assignee takes the author of the first commit.
	Assignee, Transitions bool
}

// Backfill fills in the specs' times from git's history. It returns those that
// changed, and why any others were passed over. If a spec may not be edited,
// none is.
func (e *Editor) Backfill(ctx context.Context, specs []*Spec, o BackfillOptions) (changed []*Spec, skipped []Issue, err error) {
	histories, err := e.history(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, s := range specs {
		if o.DryRun {
			break
		}
		if err := e.mayEdit(s.File()); err != nil {
			return nil, nil, err
		}
	}
	for _, s := range specs {
		if did, err := e.backfill(s, histories[s.File()], o); err != nil {
			skipped = append(skipped, Issue{Spec: s, Warning: true, Message: err.Error()})
		} else if did {
			changed = append(changed, s)
		}
	}
	return changed, skipped, nil
}

func (e *Editor) backfill(s *Spec, h *history, o BackfillOptions) (changed bool, err error) {
	switch {
	case s.Problem != "":
		return false, errors.New(s.Problem)
	case h == nil:
		return false, fmt.Errorf("%s has not been committed", s.Main)
	}
	d, err := e.document(s)
	if err != nil {
		return false, err
	}
	before := d.String()
	fill := func(key, value string, force bool) {
		isEmpty := d.text(key) == "" && len(d.value(key).Content) == 0
		if err == nil && value != "" && (force || isEmpty) {
			err = d.setText(key, value)
		}
	}
	fill("status", s.Status, false)
	fill("created", s.Created, false)
	fill("created", h.created.Format(time.DateOnly), false)
	fill("created_at", timestamp(h.created), o.Force)
	fill("updated_at", timestamp(h.updated), o.Force)
	if s.Status == Complete || s.Status == Archived {
		fill("completed_at", h.completed, o.Force)
	}
	if o.Assignee {
		fill("assignee", h.author, o.Force)
	}
	mayReplace := o.Force || len(d.value(transitionsKey).Content) == 0
	if err == nil && o.Transitions && len(h.transitions) > 0 && mayReplace {
		err = d.addTransitions(h.transitions, true)
	}
	if changed = d.String() != before; err == nil && changed && !o.DryRun {
		err = e.save(s, d)
	}
	return changed, err
}
