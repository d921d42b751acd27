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

// Settings are those of the current run. Without a run, they are just the repository's modes.
type Settings struct {
	Run store.Run
	// Warnings say which of the repository's modes could not be used.
	Warnings []roomodes.Warning
}

// Settings returns the settings as they are now.
func (s *Session) Settings() (Settings, error) {
	run, found, err := s.store.Run()
	settings := Settings{Run: run}
	if err == nil && !found {
		settings.Run.Modes, settings.Warnings, err = roomodes.LoadDir(s.repo)
	}
	return settings, err
}

// HasCommand reports whether Baton started the agent, with a prompt for run or refine.
func (s *Session) HasCommand() bool {
	run, _, err := s.store.Run()
	return err == nil && run.Command != ""
}

var errRefining = errors.New("this run only refines the plan, so no task is started or completed and no file is edited: " +
	"write the plan with set_plan")

// checkStatusChange refuses a change of status that this run may not make. A run may
// start only a task that it could also complete.
func (op operation) checkStatusChange(id string, status plan.Status) error {
	doesWork := status == plan.InProgress || status == plan.Complete
	err := plan.Completion{Refining: doesWork && op.run.Command == store.CommandRefine, OutsideRun: !op.state.InRun(op.run, id)}.Check()
	switch {
	case err == nil && status == plan.InProgress:
		return op.checkRunGoesOn(id)
	case errors.Is(err, plan.ErrRefining):
		return errRefining
	case errors.Is(err, plan.ErrOutsideRun):
		return fmt.Errorf("this run is only for %s and the tasks that it adds: leave %s to another run", op.run.Task, id)
	}
	return err
}

// currentMode returns the main thread's mode.
func (op operation) currentMode() (mode.Mode, error) {
	if op.run.Command == store.CommandRun {
		return op.run.Modes.Find(mode.Orchestrator)
	}
	if m, err := op.run.Modes.Find(op.state.Mode); err == nil {
		return m, nil
	}
	return op.run.Modes.Find(mode.Default)
}

// setMode makes slug the main thread's mode, unless the run fixes that.
func (op operation) setMode(slug string) {
	if op.run.Command != store.CommandRun {
		op.state.Mode = slug
	}
}

// A ModeSwitch is the outcome of [Session.SwitchMode].
type ModeSwitch struct {
	From, To mode.Mode
	// Refused is set if the run's command fixes the main thread's mode, so that it did not change.
	Refused bool
}

// SwitchMode changes the main thread's mode, and empties the window unless it
// is to be kept.
func (s *Session) SwitchMode(slug string, keepWindow bool) (ModeSwitch, error) {
	return update(s, func(op operation) (result ModeSwitch, err error) {
		wanted, err := op.run.Modes.Find(slug)
		if err != nil {
			return result, err
		}
		if result.From, err = op.currentMode(); err != nil {
			return result, err
		}
		op.setMode(wanted.Slug)
		if !keepWindow {
			op.state.Window = &window.Window{}
		}
		result.To, err = op.currentMode()
		result.Refused = result.To.Slug != wanted.Slug
		return result, err
	})
}

// MayEdit refuses a tool's write to path, which is relative to the repository
// and has forward slashes. A call does not say which agent made it, so it is
// enough that the main thread's mode, or that of a task at hand or delegated, may edit path.
// An interrupted task does not count, or it would grant its mode for ever.
func (s *Session) MayEdit(path string) error {
	op, err := s.readOnly()
	if err != nil {
		return err
	}
	if op.run.Command == store.CommandRefine {
		return errRefining
	}
	current, err := op.currentMode()
	if err != nil {
		return err
	}
	for _, d := range op.state.Delegations {
		m, err := op.run.Modes.Find(d.Mode)
		if task := op.plan.Task(d.Task); err == nil && task != nil && d.BriefTokens > 0 && op.session.store.Holds(d.Holder) {
			if ok, err := roomodes.MayEdit(m, path, task.Files); ok && err == nil {
				return nil
			}
		}
	}
	for _, task := range op.state.TasksAtHand() {
		if ok, _ := roomodes.MayEdit(op.run.ModeOf(task), path, task.Files); ok && op.run.Command == store.CommandRun {
			return nil
		}
	}
	if ok, err := roomodes.MayEdit(current, path, nil); ok || err != nil {
		return err
	}
	return fmt.Errorf("the %s mode may not edit %s: use boomerang to give the change to a mode that may", current.Slug, path)
}
