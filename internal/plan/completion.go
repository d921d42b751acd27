package plan

import "errors"

// A Completion is what is known when an agent reports a task as complete. The MCP
// server, the hooks and the post step each see a part of it, and leave the other
// fields zero. A person's tick needs no such check.
type Completion struct {
	// Refining is set in a run that may only improve the plan.
	Refining bool
	// OutsideRun is set if the run was started for another task.
	OutsideRun bool
	// Uncommitted lists the task's changed files that no commit has, in a run that pushes.
	Uncommitted []string
	// ChangedFiles is set if the work changed the checkout. Commits counts the
	// task's new commits, and Pushed those of them that GitHub has.
	ChangedFiles    bool
	Commits, Pushed int
}

// The reasons why a task is not complete. Each caller adds the remedy that suits its reader.
var (
	ErrRefining    = errors.New("this run only refines the plan")
	ErrOutsideRun  = errors.New("this run is for another task")
	ErrUncommitted = errors.New("the task's changes are not committed")
	ErrNotPushed   = errors.New("the task's commit is not on GitHub")
)

// Check returns nil if the task may be completed, and otherwise the first reason against it.
func (c Completion) Check() error {
	switch {
	case c.Refining:
		return ErrRefining
	case c.OutsideRun:
		return ErrOutsideRun
	case len(c.Uncommitted) > 0:
		return ErrUncommitted
	case c.Pushed < c.Commits, c.ChangedFiles && c.Commits == 0:
		return ErrNotPushed
	}
	return nil
}
