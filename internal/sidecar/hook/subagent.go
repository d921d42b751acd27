package hook

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/transcript"
)

// assign picks the task that a new subagent is for, since Claude Code does not
// say: the oldest one out to its name that has had no subagent, or else the newest.
func (c *call) assign(state *store.State) (store.Delegation, bool) {
	var chosen store.Delegation
	for _, d := range c.out(state) {
		if c.run.Agent(d.Mode) != c.AgentType {
			continue
		}
		chosen = d
		served := slices.ContainsFunc(state.Agent.Subagents, func(s store.Subagent) bool { return s.Task == d.Task && s.Mode == d.Mode })
		if !served && d.BriefTokens > 0 {
			break
		}
	}
	return chosen, chosen.Task != ""
}

// tie returns the calling subagent's entry, which it makes if there is none yet.
// It is nil for a subagent that has no task.
func (c *call) tie(state *store.State) *store.Subagent {
	if d, ok := c.assign(state); ok && c.AgentID != "" && state.Agent.Subagent(c.AgentID) == nil {
		state.Agent.Subagents = append(state.Agent.Subagents, store.Subagent{ID: c.AgentID, Task: d.Task, Mode: d.Mode})
	}
	return state.Agent.Subagent(c.AgentID)
}

// subagentStart ties the subagent to its task, and gives it its role if that did
// not fit in its definition.
func (c *call) subagentStart() (output, error) {
	var role string
	err := c.record(func(state *store.State, _ *store.Ledger) error {
		if sub := c.tie(state); sub != nil {
			sub.Running = true
		}
		if m, ours := c.subagentMode(state); ours && slices.Contains(c.run.RoleFromHook, m.Slug) {
			role = Role(m)
		}
		return nil
	})
	return c.tell(role), err
}

func (c *call) subagentStop() (output, error) {
	return output{}, c.record(func(state *store.State, _ *store.Ledger) error {
		if sub := c.tie(state); sub != nil {
			sub.Running, sub.Transcript = false, c.AgentTranscript
		}
		countTokens(state)
		return nil
	})
}

// afterLaunch takes the size of the subagent's last turn as the least that it
// cost, for when its transcript cannot be read.
func (c *call) afterLaunch() error {
	var result struct {
		ID     string `json:"agentId"`
		Tokens int    `json:"totalTokens"`
	}
	_ = json.Unmarshal(c.Response, &result) // the shape is no contract
	return c.folder.Update(func(state *store.State) error {
		if sub := state.Agent.Subagent(result.ID); sub != nil {
			charge(state, sub, result.Tokens)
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
			charge(state, sub, usage.Spent)
		}
	}
}

// charge raises what the subagent is known to have cost.
func charge(state *store.State, sub *store.Subagent, tokens int) {
	if t := state.Plan.Task(sub.Task); t != nil && tokens > sub.Tokens {
		t.TokensUsed += tokens - sub.Tokens
		sub.Tokens = tokens
	}
}
