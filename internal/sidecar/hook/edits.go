package hook

import (
	"slices"

	"github.com/baton-action/baton/internal/store"
)

// recordPendingEdits records which task is about to edit the files. It is needed only
// if git cannot tell: the folder is no repository, or no hook saw the subagent start.
func (c *call) recordPendingEdits(who caller, state *store.State, paths []string) {
	if !c.input.inSubagent() || len(who.tasks) != 1 || c.repo().Exists() && state.Agent.Subagent(c.input.AgentID) != nil {
		return
	}
	for _, path := range paths {
		edit := store.PendingEdit{Task: who.tasks[0].ID, Path: path, Signature: c.repo().Signature(path)}
		if slices.Contains(state.Agent.PendingEdits, edit) {
			continue
		}
		// The edit is allowed whether or not it can be recorded.
		_ = c.store.UpdateLedger(func(state *store.State, ledger *store.Ledger) error {
			if ledger.LastStatus == nil {
				_ = c.scanCheckout(state, ledger)
			}
			state.Agent.PendingEdits = append(state.Agent.PendingEdits, edit)
			return nil
		})
	}
}

// confirmPendingEdits adds the pending edits whose file has changed to the ledger. The
// workflow may have refused the others, so they are dropped when their task ends.
func (c *call) confirmPendingEdits(state *store.State, ledger *store.Ledger) {
	active := state.ActiveDelegations(c.run)
	state.Agent.PendingEdits = slices.DeleteFunc(state.Agent.PendingEdits, func(edit store.PendingEdit) bool {
		if c.repo().Signature(edit.Path) == edit.Signature {
			return !slices.ContainsFunc(active, func(d store.Delegation) bool { return d.Task == edit.Task })
		}
		if work := workOf(state, ledger, edit.Task); c.repo().Exists() {
			work.Uncommitted = append(work.Uncommitted, edit.Path)
		} else {
			work.ThisSession.ChangedFiles = true // Without git, only the model can name the commit.
		}
		return true
	})
}
