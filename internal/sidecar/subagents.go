package sidecar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/sidecar/hook"
	"github.com/baton-action/baton/internal/store"
)

// maxDescriptionBytes keeps the list of subagents short, since the main thread
// reads it on every turn.
const maxDescriptionBytes = 240

// A subagent is an entry of Claude Code's --agents.
type subagent struct {
	Description string `json:"description"`
	Prompt      string `json:"prompt"`
	Model       string `json:"model,omitempty"`
	// DisallowedTools spares the model calls that the hook would deny. A list of
	// allowed tools would also hide the user's own MCP servers.
	DisallowedTools []string `json:"disallowedTools,omitempty"`
}

// A subagentSet is the subagents of a session.
type subagentSet struct {
	agents map[string]subagent
	// roleFromHook and shared are as in [store.Run].
	roleFromHook, shared []string
}

// subagentsWithin makes a subagent for each mode while they fit in the budget, first
// for the built-in slugs and then for those that the plan uses. A built-in slug
// always gets one, if need be without its role.
func subagentsWithin(job Job, budget int) subagentSet {
	modes, used, builtin := job.modes(), job.Plan.Modes(), mode.Builtin().Slugs()
	rank := func(m mode.Mode) int {
		switch {
		case slices.Contains(builtin, m.Slug):
			return 0
		case slices.Contains(used, m.Slug):
			return 1
		}
		return 2
	}
	modes = slices.SortedStableFunc(slices.Values(modes), func(a, b mode.Mode) int { return rank(a) - rank(b) })

	t := subagentSet{agents: map[string]subagent{}}
	cost := func(name string, agent subagent) int { return jsonStringLen(encode(map[string]subagent{name: agent})) }
	shared := subagent{Description: render("shared", nil), Prompt: render("subagent", "")}
	budget -= cost(store.SharedAgent, shared)
	for _, m := range modes {
		if slices.Contains(builtin, m.Slug) {
			t.agents[m.Slug] = newSubagent(m, "", job.Command)
			budget -= cost(m.Slug, t.agents[m.Slug])
		}
	}
	for _, m := range modes {
		full := newSubagent(m, sanitize.Clean(m.Role()), job.Command)
		extra := cost(m.Slug, full)
		stub, reserved := t.agents[m.Slug]
		if reserved {
			extra -= cost(m.Slug, stub)
		}
		if extra <= budget {
			t.agents[m.Slug], budget = full, budget-extra
			continue
		}
		t.roleFromHook = append(t.roleFromHook, m.Slug)
		if !reserved {
			t.shared = append(t.shared, m.Slug)
			t.agents[store.SharedAgent] = shared
		}
	}
	return t
}

func newSubagent(m mode.Mode, role string, command store.Command) subagent {
	description := "A Baton mode."
	if command == "" { // Under a command, Baton says which subagent to start.
		description = "Baton's " + cmp.Or(m.Name, m.Slug) + " mode. " + cmp.Or(m.WhenToUse, m.Description)
	}
	return subagent{
		Description:     shorten.ToBytes(sanitize.Line(sanitize.Clean(description)), maxDescriptionBytes),
		Prompt:          render("subagent", role),
		Model:           shorten.ToBytes(m.Model, maxDescriptionBytes),
		DisallowedTools: hook.DeniedTools(m),
	}
}

func (t subagentSet) warnings() []string {
	if len(t.roleFromHook) == 0 {
		return nil
	}
	warning := fmt.Sprintf("claude_args is limited to %d KiB, so these modes get their role from a hook: %s.", MaxArgsBytes>>10, shorten.ToBytes(strings.Join(t.roleFromHook, ", "), 500))
	if len(t.shared) > 0 {
		warning += fmt.Sprintf(" %d of them share the subagent %s, which has the session's model. Shorten or remove modes to avoid that.", len(t.shared), store.SharedAgent)
	}
	return []string{warning}
}
