package hook

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// nobody is the ledger's owner of changes that were made while no task was out.
// The next task to be completed takes them over.
const nobody = ""

// record looks at the checkout, makes the change, and brings the tasks in line
// with the ledger, all under the state's lock. It goes on if git fails: the next
// look makes up for it, and no task is completed without one.
func (c *call) record(change func(*store.State, *store.Ledger) error) error {
	return c.folder.UpdateLedger(func(state *store.State, ledger *store.Ledger) error {
		c.noteTranscript(state)
		c.gitErr = c.observe(state, ledger)
		if err := change(state, ledger); err != nil {
			return err
		}
		for id, work := range ledger.Work {
			if t := state.Plan.Task(id); t != nil {
				correct(t, work)
			}
		}
		return nil
	})
}

func noChange(*store.State, *store.Ledger) error { return nil }

// correct overwrites what a model said of the task's code with what was seen.
// If nothing was seen its word stands, and the post step checks it on GitHub.
func correct(t *plan.Task, work *store.Work) {
	seen := len(work.Uncommitted) > 0 || len(work.ThisSession.Commits) > 0
	t.ChangedFiles = work.Earlier.ChangedFiles || work.ThisSession.ChangedFiles || seen
	if seen {
		t.Commits = putLast(work.Earlier.Commits, work.ThisSession.Commits...)
	}
	if len(work.ThisSession.Branches) > 0 {
		t.Branches = putLast(work.Earlier.Branches, work.ThisSession.Branches...)
	}
}

// putLast returns the list with the items at its end, and nowhere else.
func putLast(list []string, items ...string) []string {
	return append(slices.DeleteFunc(slices.Clone(list), func(s string) bool { return slices.Contains(items, s) }), items...)
}

// observe enters in the ledger what has happened to the checkout since the last
// look, by whatever tool or command.
func (c *call) observe(state *store.State, ledger *store.Ledger) error {
	c.settleEdits(state, ledger)
	if !c.hasGit() || c.run.Command == store.CommandRefine {
		return nil
	}
	now, err := c.checkout()
	if err != nil {
		return err
	}
	seen := cmp.Or(ledger.LastStatus, &now) // what is there at the first look is nobody's work
	made, err := c.commitsBetween(seen.Head, now.Head)
	if err != nil {
		return err
	}
	if seen.Branch == now.Branch {
		undone, err := c.commitsBetween(now.Head, seen.Head)
		if err != nil {
			return err
		}
		for _, commit := range undone {
			retract(state, ledger, commit)
		}
	}
	ledger.LastStatus = &now
	for _, commit := range made {
		c.credit(state, ledger, commit, now.Branch)
	}
	var changed []string
	for path, stamp := range now.Dirty {
		if seen.Dirty[path] != stamp {
			changed = append(changed, path)
		}
	}
	for _, id := range c.workers(state) {
		work := workOf(state, ledger, id)
		work.Uncommitted = append(work.Uncommitted, changed...)
	}
	for _, work := range ledger.Work {
		slices.Sort(work.Uncommitted)
		work.Uncommitted = slices.DeleteFunc(slices.Compact(work.Uncommitted), func(path string) bool { return now.Dirty[path] == "" })
	}
	return nil
}

// credit gives the commit to the tasks whose files it holds, or else to those
// that are being worked on.
func (c *call) credit(state *store.State, ledger *store.Ledger, made commit, branch string) {
	slices.Sort(made.files)
	var owners []string
	for id, work := range ledger.Work {
		if slices.ContainsFunc(work.Uncommitted, made.holds) {
			owners = append(owners, id)
		}
	}
	if len(owners) == 0 {
		owners = c.workers(state)
	}
	for _, id := range owners {
		trace := &workOf(state, ledger, id).ThisSession
		trace.Commits = putLast(trace.Commits, made.id)
		if branch != "" {
			trace.Branches = putLast(trace.Branches, branch)
		}
	}
}

// retract takes back a commit that an amend, a rebase or a reset has undone. Its
// files are their tasks' to commit again.
func retract(state *store.State, ledger *store.Ledger, undone commit) {
	is := func(id string) bool { return id == undone.id }
	for id, work := range ledger.Work {
		if !slices.ContainsFunc(work.ThisSession.Commits, is) {
			continue
		}
		work.ThisSession.Commits = slices.DeleteFunc(work.ThisSession.Commits, is)
		work.Uncommitted = append(work.Uncommitted, undone.files...)
		if t := state.Plan.Task(id); t != nil {
			t.Commits = slices.DeleteFunc(t.Commits, is)
		}
	}
}

// holds needs the commit's files to be sorted.
func (m commit) holds(path string) bool {
	_, found := slices.BinarySearch(m.files, path)
	return found
}

// workers returns the tasks that a change made just now belongs to. When
// several are out at once, there is no telling, and each answers for it.
func (c *call) workers(state *store.State) []string {
	var running, out []string
	for _, d := range c.out(state) {
		out = append(out, d.Task)
		if slices.ContainsFunc(state.Agent.Subagents, func(s store.Subagent) bool { return s.Running && s.Task == d.Task }) {
			running = append(running, d.Task)
		}
	}
	switch {
	case len(running) > 0:
		return running
	case len(out) > 0:
		return out
	}
	return []string{nobody}
}

// workOf returns the task's entry, which it starts if there is none.
func workOf(state *store.State, ledger *store.Ledger, id string) *store.Work {
	if ledger.Work == nil {
		ledger.Work = map[string]*store.Work{}
	}
	if ledger.Work[id] == nil {
		work := &store.Work{}
		if t := state.Plan.Task(id); t != nil {
			work.Earlier = store.Code{ChangedFiles: t.ChangedFiles, Branches: slices.Clone(t.Branches), Commits: slices.Clone(t.Commits)}
		}
		ledger.Work[id] = work
	}
	return ledger.Work[id]
}

// adopt gives the task what was done while no task was out.
func adopt(work *store.Work, ledger *store.Ledger) {
	if stray := ledger.Work[nobody]; stray != nil {
		work.Uncommitted = append(work.Uncommitted, stray.Uncommitted...)
		work.ThisSession.Branches = putLast(stray.ThisSession.Branches, work.ThisSession.Branches...)
		work.ThisSession.Commits = putLast(stray.ThisSession.Commits, work.ThisSession.Commits...)
		delete(ledger.Work, nobody)
	}
}
