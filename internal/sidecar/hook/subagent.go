package hook

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/transcript"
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
		if !hadSubagent && d.BriefTokens > 0 {
			break
		}
	}
	return chosen, chosen.Task != ""
}

// registerSubagent returns the calling subagent's entry, which it makes if there is none yet.
// It is nil for a subagent that has no task.
func (c *call) registerSubagent(state *store.State) *store.Subagent {
	if d, ok := c.delegationOfSubagent(state); ok && c.input.AgentID != "" && state.Agent.Subagent(c.input.AgentID) == nil {
		state.Agent.Subagents = append(state.Agent.Subagents, store.Subagent{ID: c.input.AgentID, Task: d.Task, Mode: d.Mode})
	}
	return state.Agent.Subagent(c.input.AgentID)
}

// subagentStart records the subagent's task, and sends it its role if that did
// not fit in its definition.
func (c *call) subagentStart() (output, error) {
	var role string
	err := c.updateLedger(func(state *store.State, _ *store.Ledger) error {
		if sub := c.registerSubagent(state); sub != nil {
			sub.Running = true
		}
		if m, ok := c.subagentMode(state); ok && slices.Contains(c.run.RoleFromHook, m.Slug) {
			role = Role(m)
		}
		return nil
	})
	return c.input.addContext(role), err
}

func (c *call) subagentStop() (output, error) {
	return output{}, c.updateLedger(func(state *store.State, _ *store.Ledger) error {
		if sub := c.registerSubagent(state); sub != nil {
			sub.Running, sub.Transcript = false, c.input.AgentTranscript
		}
		countTokens(state)
		return nil
	})
}

// afterLaunch records the size of the subagent's last turn as a lower bound on its
// cost, in case its transcript cannot be read.
func (c *call) afterLaunch() error {
	var result struct {
		ID     string `json:"agentId"`
		Tokens int    `json:"totalTokens"`
	}
	_ = json.Unmarshal(c.input.Response, &result) // The response's format is undocumented, so it may not fit.
	return c.store.Update(func(state *store.State) error {
		if sub := state.Agent.Subagent(result.ID); sub != nil {
			raiseTokens(state, sub, result.Tokens)
		}
		countTokens(state)
		return nil
	})
}

// countTokens brings the tasks' tokens up to date. A transcript is still being
// written when its subagent stops, so later hooks read it again if it has grown.
func countTokens(state *store.State) {
	for i := range state.Agent.Subagents {
		sub := &state.Agent.Subagents[i]
		info, err := os.Stat(sub.Transcript)
		if err != nil || info.Size() == sub.TranscriptBytes {
			continue
		}
		if usage, err := transcript.Read(sub.Transcript); err == nil {
			sub.TranscriptBytes = info.Size()
			raiseTokens(state, sub, usage.Spent)
		}
	}
}

// raiseTokens raises the subagent's token count to the given one, and its task's by as much.
func raiseTokens(state *store.State, sub *store.Subagent, tokens int) {
	if tokens > sub.Tokens {
		state.Plan.AddCost(sub.Task, tokens-sub.Tokens, 0)
		sub.Tokens = tokens
	}
}
