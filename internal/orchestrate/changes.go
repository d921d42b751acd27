package orchestrate

import (
	"context"
	"maps"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// changes are what the agent has done to the checkout since the last finished task.
type changes struct {
	status      store.GitStatus
	uncommitted []string
	// commits are those that the agent made itself, or that Baton could not push.
	commits []gate.Commit
	// needCheck is set if there are changes, or may be some that git cannot show.
	needCheck bool
}

func (c changes) files() []string {
	files := slices.Concat(append(lists.Map(c.commits, func(c gate.Commit) []string { return c.Files }), c.uncommitted)...)
	slices.Sort(files)
	return slices.Compact(files)
}

func readChanges(ctx context.Context, repo gate.Repo, g store.Gate) (c changes, err error) {
	if c.status, err = repo.Status(ctx); err != nil {
		return c, err
	}
	c.uncommitted = lists.Filter(slices.Sorted(maps.Keys(c.status.Dirty)), func(path string) bool {
		isByProduct := c.status.Untracked[path] && slices.Contains(g.ByProducts, path)
		return c.status.Dirty[path] != g.Base.Dirty[path] && !isByProduct
	})
	c.commits, err = repo.CommitsBetween(ctx, g.Base.Head, c.status.Head)
	c.needCheck = len(c.files()) > 0
	return c, err
}

// unfinishedChanges returns what has changed since the last finished task, or nothing if git cannot tell.
func (s *Session) unfinishedChanges(ctx context.Context) changes {
	state, err := s.store.Load()
	if err != nil || state.Gate.Base == nil {
		return changes{}
	}
	found, _ := readChanges(ctx, s.checkout(), state.Gate) // The gate reports git's error.
	return found
}

// findChanges reads the tasks' changes, and refuses a task that lacks those it should have.
// A task that may not change files takes none, since they can only be someone else's.
func (a *attempt) findChanges(ctx context.Context) (err error) {
	g := a.state.Gate
	if !slices.ContainsFunc(a.tasks, a.mayChangeFiles) {
		return nil
	}
	if a.lock == nil {
		a.changes.needCheck = true
		return nil
	}
	if a.changes, err = readChanges(ctx, a.repo, g); err != nil {
		return err
	}
	if g.OwnBranch != "" && a.changes.status.Branch != g.OwnBranch {
		return refuse("refused.other_branch", g.OwnBranch)
	}
	return a.requireChanges()
}

func (a *attempt) requireChanges() error {
	files := a.changes.files()
	for _, t := range a.tasks {
		switch {
		case slices.Contains(a.state.Gate.Resumed, t.ID): // An earlier run may have done all of its work.
			a.changes.needCheck = true
		case !a.shouldChangeFiles(t):
		case len(files) == 0 && len(a.changes.status.Dirty) > 0:
			return Refusal(sentences(say("refused.no_change", t.ID), say("refused.changed_before", listFiles(slices.Sorted(maps.Keys(a.changes.status.Dirty))))))
		case len(files) == 0:
			return refuse("refused.no_change", t.ID)
		case len(a.tasks) > 1 && !a.hasWorkFor(t, files):
			return refuse("refused.no_change_of_its_kind", t.ID, listFiles(files), t.Mode)
		}
	}
	return nil
}

// hasWorkFor reports whether any of the files, which several tasks changed, can be this task's work.
func (op operation) hasWorkFor(t *plan.Task, files []string) bool {
	if isPlannedReproduction(t) && len(files) == 1 {
		return isTestFile(files[0])
	}
	return slices.ContainsFunc(files, func(path string) bool {
		allowed, _ := roomodes.MayEdit(op.run.ModeOf(t), path, t.Files) // A pattern that fails matches nothing.
		return allowed
	})
}

func isTestFile(path string) bool {
	kind := filekind.Of(path)
	return kind == filekind.Test || kind == filekind.Fixture
}

func listFiles(paths []string) string { return sanitize.Line(shorten.List(paths, maxListed)) }

func (op operation) mayChangeFiles(t *plan.Task) bool {
	m := op.run.ModeOf(t)
	return m.May(mode.Edit) || m.May(mode.Command) || slices.Contains(op.state.Gate.HadEditRights, t.ID)
}

// shouldChangeFiles is false for a design and a diagnosis, whose summary can be all of their result.
func (op operation) shouldChangeFiles(t *plan.Task) bool {
	m := op.run.ModeOf(t)
	return isPlannedReproduction(t) || m.May(mode.Edit) && m.Slug != mode.Architect && m.Slug != mode.Debug
}
