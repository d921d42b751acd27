package orchestrate

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// Options are what the server's own flags say. Each outranks the run's setting.
type Options struct {
	Check gate.Check
	// TimeLimit, if it is not zero, is how long after the server's start a task may start.
	TimeLimit time.Duration
}

// Start is called once, before the agent's first turn. It fixes the check, so that a later
// edit of the state folder cannot replace it. In a run or with a check, it also records what
// in the checkout is not the agent's work. Otherwise that waits until a task is taken, so
// that a server that is only asked questions writes nothing and starts no git.
func (s *Session) Start(ctx context.Context, options Options) {
	run, _, _ := s.store.Run() // Every later call reports a damaged file.
	s.check = gate.Check{Command: cmp.Or(options.Check.Command, run.Check), Timeout: cmp.Or(options.Check.Timeout, run.CheckTimeout), Dir: options.Check.Dir}
	if options.TimeLimit > 0 {
		s.deadline = s.now().Add(options.TimeLimit)
	}
	if run.Command == store.CommandRun || s.check.Command != "" && run.Command == "" {
		_ = s.recordBase(ctx, s.now().Add(time.Hour)) // finish_task tries again, and reports the error.
	}
}

// checkout returns the git checkout that contains the session's repository.
func (s *Session) checkout() gate.Repo {
	root, _ := store.RepoRoot(s.repo) // Open has seen the folder.
	state, _ := filepath.Abs(s.store.Dir())
	if resolved, err := filepath.EvalSymlinks(state); err == nil {
		state = resolved
	}
	return gate.Repo{Root: root, Excludes: func(path string) bool { return strings.HasPrefix(path, state+string(filepath.Separator)) }}
}

// recordBase records the checkout as it is before the agent's work, once for each server.
// Files that were written after workBegan count as that work. An earlier server's record
// stays if that server's work is still going on.
func (s *Session) recordBase(ctx context.Context, workBegan time.Time) error {
	// "baton plan --save" can replace the state, and so the record, while the server runs.
	if state, err := s.store.Load(); err != nil || s.hasBase.Load() && state.Gate.Base != nil {
		return err
	}
	repo, status := s.checkout(), store.GitStatus{}
	if repo.Exists() {
		err := repo.Recover(ctx)
		if err == nil {
			status, err = repo.Status(ctx)
		}
		if err != nil {
			return err
		}
	}
	maps.DeleteFunc(status.Dirty, func(path, _ string) bool {
		info, err := os.Lstat(filepath.Join(repo.Root, path))
		return err == nil && info.ModTime().After(workBegan)
	})
	_, err := update(s, func(op operation) (struct{}, error) {
		if op.run.Command == "" {
			op.state.Handout.Told = nil // This client has read no brief yet.
		}
		if op.state.Gate.Base == nil || op.run.Command == "" && !op.hasUnfinishedWork(status) {
			op.state.Gate = op.newGate(ctx, repo, status)
		}
		return struct{}{}, nil
	})
	s.hasBase.Store(err == nil)
	return err
}

// hasUnfinishedWork reports whether an earlier server left work on this branch that is not finished.
func (op operation) hasUnfinishedWork(now store.GitStatus) bool {
	g := op.state.Gate
	isUnfinished := func(t *plan.Task) bool {
		d := op.state.Delegation(t.ID)
		return g.Failures[t.ID] > 0 && t.Status != plan.Blocked || d != nil && d.Started.Before(op.session.opened)
	}
	return g.Base.Branch == now.Branch && slices.ContainsFunc(op.plan.Open(), isUnfinished)
}

func (op operation) newGate(ctx context.Context, repo gate.Repo, status store.GitStatus) store.Gate {
	g := store.Gate{
		Base:       &status,
		Resumed:    plan.IDs(lists.Filter(op.plan.Open(), func(t *plan.Task) bool { return len(t.Commits) > 0 })),
		Reproduced: slices.ContainsFunc(op.state.Workable(op.run), op.waitsForFailingTest),
	}
	if op.mayPushTo(ctx, repo, status.Branch) {
		g.OwnBranch = status.Branch
	}
	return g
}

// mayPushTo is false on a laptop, and for the default branch and that of an earlier run.
func (op operation) mayPushTo(ctx context.Context, repo gate.Repo, branch string) bool {
	return op.run.MustPush && branch != "" && !slices.Contains(slices.Concat(op.run.SharedBranches, repo.DefaultBranches(ctx)), branch)
}
