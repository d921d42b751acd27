package orchestrate

import (
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// Terms are the run's, or the repository's modes with no ceiling where nobody
// started a run.
type Terms struct {
	store.Run
	// Warnings say which of the repository's modes could not be used.
	Warnings []roomodes.Warning
}

// Terms returns the terms as they are now.
func (s *Session) Terms() (Terms, error) {
	run, ok, err := s.store.Run()
	if err != nil {
		return Terms{}, err
	}
	terms := Terms{Run: run}
	if ok {
		return terms, nil
	}
	if terms.Modes, terms.Warnings, err = roomodes.LoadDir(s.repo); err != nil {
		return Terms{}, err
	}
	return terms, nil
}

var errRefining = errors.New("this run only refines the plan, so no task is started or completed and no file is edited: " +
	"improve the tasks with create_task and update_task")

// maySet refuses a change of status that is not this run's to make. A run may
// start only a task that it could also complete.
func (t turn) maySet(id string, status plan.Status) error {
	doesWork := status == plan.InProgress || status == plan.Complete
	err := plan.Completion{Refining: doesWork && t.Command == store.CommandRefine, OutsideRun: !t.InRun(t.Run, id)}.Check()
	switch {
	case errors.Is(err, plan.ErrRefining):
		return errRefining
	case errors.Is(err, plan.ErrOutsideRun):
		return fmt.Errorf("this run is only for %s and the tasks that it adds: leave %s to another run", t.Run.Task, id)
	}
	return err
}

// current returns the main thread's mode.
func (t turn) current() (mode.Mode, error) {
	if t.Command == store.CommandRun {
		return t.Modes.Find(mode.Orchestrator)
	}
	if m, err := t.Modes.Find(t.Mode); err == nil {
		return m, nil
	}
	return t.Modes.Find(mode.Default)
}

// enter makes slug the main thread's mode, unless the run fixes that.
func (t turn) enter(slug string) {
	if t.Command != store.CommandRun {
		t.Mode = slug
	}
}

// A Switch is the outcome of [Session.SwitchMode].
type Switch struct {
	From, To mode.Mode
	// Held is set if the run kept the main thread in another mode than the one asked for.
	Held bool
}

// SwitchMode changes the main thread's mode, and empties the window unless it
// is to be kept.
func (s *Session) SwitchMode(slug string, keepWindow bool) (Switch, error) {
	var done Switch
	err := s.update(func(t turn) error {
		wanted, err := t.Modes.Find(slug)
		if err != nil {
			return err
		}
		if done.From, err = t.current(); err != nil {
			return err
		}
		t.enter(wanted.Slug)
		if !keepWindow {
			t.Window = &window.Window{}
		}
		done.To, err = t.current()
		done.Held = done.To.Slug != wanted.Slug
		return err
	})
	return done, err
}

// MayEdit refuses a tool's write to path, which is relative to the repository
// and has forward slashes. A call does not say which agent made it, so it is
// enough that the main thread's mode or that of a delegated task may edit path.
// An interrupted task does not count, or it would grant its mode for ever.
func (s *Session) MayEdit(path string) error {
	t, err := s.view()
	if err != nil {
		return err
	}
	if t.Command == store.CommandRefine {
		return errRefining
	}
	current, err := t.current()
	if err != nil {
		return err
	}
	for _, d := range t.Delegations {
		m, err := t.Modes.Find(d.Mode)
		if task := t.State.Plan.Task(d.Task); err == nil && task != nil && d.BriefTokens > 0 && t.store.Holds(d.Holder) {
			if ok, err := roomodes.MayEdit(m, path, task.Files); ok && err == nil {
				return nil
			}
		}
	}
	if ok, err := roomodes.MayEdit(current, path, nil); ok || err != nil {
		return err
	}
	return fmt.Errorf("the %s mode may not edit %s: use boomerang to give the change to a mode that may", current.Slug, path)
}
