package hook

import (
	"cmp"
	"context"
	"slices"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// gitTimeout is under the time that other writers wait for the state's lock.
const gitTimeout = store.LockTimeout * 3 / 4

// repo returns the checkout, in which the state folder counts as no change.
func (c *call) repo() gate.Repo { return gate.Repo{Root: c.root, Excludes: c.stateFolderMatcher()} }

// updateLedger scans the checkout, calls change, and copies the ledger to the tasks, all under
// the state's lock. A failure of git is kept in c.gitErr, and the next scan catches up.
func (c *call) updateLedger(change func(*store.State, *store.Ledger) error) error {
	return c.store.UpdateLedger(func(state *store.State, ledger *store.Ledger) error {
		c.recordTranscript(state)
		c.gitErr = c.scanCheckout(state, ledger)
		if err := change(state, ledger); err != nil {
			return err
		}
		for id, work := range ledger.Work {
			if t := state.Plan.Task(id); t != nil {
				applyWork(&state.Plan, t, work)
			}
		}
		return nil
	})
}

func noChange(*store.State, *store.Ledger) error { return nil }

// applyWork replaces what the model reported about a task's code with what the hooks saw.
// If they saw nothing, the report stays, and the post step checks it on GitHub.
func applyWork(p *plan.Plan, t *plan.Task, work *store.Work) {
	code := t.Code()
	sawChanges := len(work.Uncommitted) > 0 || len(work.ThisSession.Commits) > 0
	code.ChangedFiles = work.Earlier.ChangedFiles || work.ThisSession.ChangedFiles || sawChanges
	if sawChanges {
		code.Commits = lists.MoveToEnd(work.Earlier.Commits, work.ThisSession.Commits)
	}
	if len(work.ThisSession.Branches) > 0 {
		code.Branches = lists.MoveToEnd(work.Earlier.Branches, work.ThisSession.Branches)
	}
	p.SetCode(t.ID, code)
}

// scanCheckout adds to the ledger what has changed in the checkout since the last scan,
// whichever tool or command changed it.
func (c *call) scanCheckout(state *store.State, ledger *store.Ledger) error {
	c.confirmPendingEdits(state, ledger)
	ctx, cancel := context.WithTimeout(c.ctx, gitTimeout)
	defer cancel()
	repo := c.repo()
	if !repo.Exists() || c.run.Command == store.CommandRefine {
		return nil
	}
	now, err := repo.Status(ctx)
	if err != nil {
		return err
	}
	before := cmp.Or(ledger.LastStatus, &now) // Changes from before the first scan belong to no task.
	added, err := repo.CommitsBetween(ctx, before.Head, now.Head)
	if err != nil {
		return err
	}
	if before.Branch == now.Branch {
		undone, err := repo.CommitsBetween(ctx, now.Head, before.Head)
		if err != nil {
			return err
		}
		for _, commit := range undone {
			removeCommit(state, ledger, commit)
		}
	}
	ledger.LastStatus = &now
	for _, commit := range added {
		c.attributeCommit(state, ledger, commit, now.Branch)
	}
	var changed []string
	for path, signature := range now.Dirty {
		if before.Dirty[path] != signature {
			changed = append(changed, path)
		}
	}
	for _, id := range c.responsibleTasks(state) {
		work := workOf(state, ledger, id)
		work.Uncommitted = append(work.Uncommitted, changed...)
	}
	for _, work := range ledger.Work {
		slices.Sort(work.Uncommitted)
		work.Uncommitted = slices.DeleteFunc(slices.Compact(work.Uncommitted), func(path string) bool { return now.Dirty[path] == "" })
	}
	return nil
}

// attributeCommit gives the commit to the tasks whose files it changes, or else to those
// that are being worked on.
func (c *call) attributeCommit(state *store.State, ledger *store.Ledger, added gate.Commit, branch string) {
	slices.Sort(added.Files)
	var owners []string
	for id, work := range ledger.Work {
		if slices.ContainsFunc(work.Uncommitted, added.Changes) {
			owners = append(owners, id)
		}
	}
	if len(owners) == 0 {
		owners = c.responsibleTasks(state)
	}
	for _, id := range owners {
		code := &workOf(state, ledger, id).ThisSession
		code.Commits = lists.MoveToEnd(code.Commits, []string{added.ID})
		if branch != "" {
			code.Branches = lists.MoveToEnd(code.Branches, []string{branch})
		}
	}
}

// removeCommit removes a commit that an amend, a rebase or a reset has undone. Its
// files count as uncommitted again.
func removeCommit(state *store.State, ledger *store.Ledger, undone gate.Commit) {
	is := func(id string) bool { return id == undone.ID }
	for id, work := range ledger.Work {
		if !slices.ContainsFunc(work.ThisSession.Commits, is) {
			continue
		}
		work.ThisSession.Commits = slices.DeleteFunc(work.ThisSession.Commits, is)
		work.Uncommitted = append(work.Uncommitted, undone.Files...)
		if t := state.Plan.Task(id); t != nil {
			code := t.Code()
			code.Commits = slices.DeleteFunc(code.Commits, is)
			state.Plan.SetCode(id, code)
		}
	}
}

// responsibleTasks returns the tasks that a change made just now belongs to. If
// several are active, it belongs to all of them.
func (c *call) responsibleTasks(state *store.State) []string {
	var running, active []string
	for _, d := range state.ActiveDelegations(c.run) {
		active = append(active, d.Task)
		if slices.ContainsFunc(state.Agent.Subagents, func(s store.Subagent) bool { return s.Running && s.Task == d.Task }) {
			running = append(running, d.Task)
		}
	}
	switch {
	case len(running) > 0:
		return running
	case len(active) > 0:
		return active
	}
	return []string{store.NoTask}
}

// workOf returns the task's entry, which it creates if there is none.
func workOf(state *store.State, ledger *store.Ledger, id string) *store.Work {
	if ledger.Work == nil {
		ledger.Work = map[string]*store.Work{}
	}
	if ledger.Work[id] == nil {
		work := &store.Work{}
		if t := state.Plan.Task(id); t != nil {
			work.Earlier = t.Code()
		}
		ledger.Work[id] = work
	}
	return ledger.Work[id]
}

// takeUnattributed gives the task what was done while no task was active.
func takeUnattributed(work *store.Work, ledger *store.Ledger) {
	if unattributed := ledger.Work[store.NoTask]; unattributed != nil {
		work.Uncommitted = append(work.Uncommitted, unattributed.Uncommitted...)
		work.ThisSession.Branches = lists.MoveToEnd(unattributed.ThisSession.Branches, work.ThisSession.Branches)
		work.ThisSession.Commits = lists.MoveToEnd(unattributed.ThisSession.Commits, work.ThisSession.Commits)
		delete(ledger.Work, store.NoTask)
	}
}
