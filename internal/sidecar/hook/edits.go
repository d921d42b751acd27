package hook

import (
	"path/filepath"
	"slices"

	"github.com/baton-action/baton/internal/store"
)

// noteEdit remembers which task was let edit the files. That is the ledger's only
// source where there is no git to ask, or no hook saw the subagent start.
func (c *call) noteEdit(t thread, state *store.State, paths []string) {
	if !c.inSubagent() || len(t.tasks) != 1 || c.hasGit() && state.Agent.Subagent(c.AgentID) != nil {
		return
	}
	for _, path := range paths {
		edit := store.PendingEdit{Task: t.tasks[0].ID, Path: path, Signature: stamp(filepath.Join(c.root, path))}
		if slices.Contains(state.Agent.PendingEdits, edit) {
			continue
		}
		// The edit is allowed whether or not it can be noted.
		_ = c.folder.UpdateLedger(func(state *store.State, ledger *store.Ledger) error {
			if ledger.LastStatus == nil {
				_ = c.observe(state, ledger)
			}
			state.Agent.PendingEdits = append(state.Agent.PendingEdits, edit)
			return nil
		})
	}
}

// settleEdits enters in the ledger the noted edits that have happened. The
// workflow may have refused the others, which are forgotten when their task ends.
func (c *call) settleEdits(state *store.State, ledger *store.Ledger) {
	out := c.out(state)
	state.Agent.PendingEdits = slices.DeleteFunc(state.Agent.PendingEdits, func(edit store.PendingEdit) bool {
		if stamp(filepath.Join(c.root, edit.Path)) == edit.Signature {
			return !slices.ContainsFunc(out, func(d store.Delegation) bool { return d.Task == edit.Task })
		}
		if work := workOf(state, ledger, edit.Task); c.hasGit() {
			work.Uncommitted = append(work.Uncommitted, edit.Path)
		} else {
			work.ThisSession.ChangedFiles = true // the commit is the model's to name
		}
		return true
	})
}
