package hook

import (
	"slices"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
)

// delegationOfSubagent guesses a new subagent's task, which Claude Code does not report. It is
// the oldest task delegated to that type of subagent that has had none yet, or else the newest.
func (c *call) delegationOfSubagent(state *store.State) (store.Delegation, bool) {
	var chosen store.Delegation
	for _, d := range state.ActiveDelegations(c.run) {
		if c.run.Agent(d.Mode) != c.input.AgentType {
			continue
		}
		chosen = d
		hadSubagent := slices.ContainsFunc(state.Agent.Subagents, func(s store.Subagent) bool { return s.Task == d.Task && s.Mode == d.Mode })
		if !hadSubagent && d.BriefTokens > 0 || slices.Contains(state.Handout.Launched, d.Task) {
			break
		}
	}
	return chosen, chosen.Task != ""
}

// registerSubagent returns the calling subagent's entry, which it makes if there is none yet.
// A subagent that has no task gets one too, because its tokens count for the run.
func (c *call) registerSubagent(state *store.State) *store.Subagent {
	if d, ok := c.delegationOfSubagent(state); (ok || c.run.Command != "") && c.input.AgentID != "" && state.Agent.Subagent(c.input.AgentID) == nil {
		state.Agent.Subagents = append(state.Agent.Subagents, store.Subagent{ID: c.input.AgentID, Task: d.Task, Mode: d.Mode})
	}
	return state.Agent.Subagent(c.input.AgentID)
}

// subagentStart records the subagent's task, and sends it its role if that did
// not fit in its definition, and the repository's folder if it does not start there.
func (c *call) subagentStart() (output, error) {
	var role string
	err := c.updateLedger(func(state *store.State, _ *store.Ledger) error {
		if sub := c.registerSubagent(state); sub != nil {
			sub.Running = true
		}
		if m, ok := c.subagentMode(state); ok && slices.Contains(c.run.RoleFromHook, m.Slug) {
			role = sanitize.Clean(m.Role())
		}
		return nil
	})
	return c.input.addContext(markdown.Paragraphs(role, c.folderNotice())), err
}

func (c *call) subagentStop() (output, error) {
	return output{}, c.updateLedger(func(state *store.State, _ *store.Ledger) error {
		if sub := c.registerSubagent(state); sub != nil {
			sub.Running, sub.Transcript = false, c.input.AgentTranscript
		}
		state.CountTokens()
		return nil
	})
}
