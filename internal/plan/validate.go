package plan

import (
	"fmt"
	"slices"
	"strings"
)

// An UnknownTaskError names a task that the plan does not have.
type UnknownTaskError struct{ ID string }

func (e UnknownTaskError) Error() string { return "Unknown task: " + e.ID }

// A CycleError lists tasks that each wait for the next.
type CycleError struct{ IDs []string }

func (e CycleError) Error() string {
	return "dependencies would form a cycle (" + strings.Join(e.IDs, " waits for ") + "): remove one of them"
}

// ErrTooManyTasks is returned for a plan past [MaxTasks].
var ErrTooManyTasks = fmt.Errorf("a plan holds at most %d tasks: split the work", MaxTasks)

// Validate reports the first way in which the plan breaks the model's rules.
// Call it on any plan that comes from outside the process.
func (p *Plan) Validate() error {
	if p.Version != Version {
		return fmt.Errorf("the plan has version %d, and this Baton reads version %d", p.Version, Version)
	}
	if len(p.Tasks) > MaxTasks {
		return ErrTooManyTasks
	}
	if p.LastID < 0 || p.LastID > maxNumber {
		return fmt.Errorf("last_id %d is out of range", p.LastID)
	}
	g := p.Graph()
	for _, t := range g.tasks {
		if g.byID[t.ID] != t {
			return fmt.Errorf("two tasks have the id %q", t.ID)
		}
		if err := t.validate(g); err != nil {
			return err
		}
	}
	if cycle := g.Cycle(); cycle != nil {
		return CycleError{cycle}
	}
	return nil
}

func (t *Task) validate(g Graph) error {
	switch {
	case Number(t.ID) == 0:
		return fmt.Errorf("%q is not a task id such as T1", t.ID)
	case strings.TrimSpace(t.Title) == "":
		return fmt.Errorf("task %s needs a title", t.ID)
	case strings.Trim(strings.ToLower(t.Mode), "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return fmt.Errorf("task %s cannot have the mode %q: a slug has only letters, digits and hyphens", t.ID, t.Mode)
	case !slices.Contains(Statuses(), t.Status):
		return fmt.Errorf("task %s cannot have the status %q: use one of %v", t.ID, t.Status, Statuses())
	}
	for _, dep := range t.Dependencies {
		if g.byID[dep] == nil {
			return UnknownTaskError{dep}
		}
	}
	return nil
}
