package hook

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar/shell"
	"github.com/baton-action/baton/internal/store"
)

// noteCheck records that the command attempts, or ran, the check of the thread's
// task. No hook reports a refusal in every version of Claude Code, so a check
// counts as refused when a hook saw it before it ran and none saw it after. That
// silence means something only for a subagent whose start a hook saw too.
func (c *call) noteCheck(t thread, state *store.State, command string, ran bool) error {
	if c.run.Command != store.CommandRun || state.Agent.Subagent(c.AgentID) == nil {
		return nil
	}
	var tasks []string
	for _, task := range t.tasks {
		check := shell.Prefixes(task.Check)
		if len(check) > 0 && !state.Agent.CheckRan[task.ID] && runs(command, check[len(check)-1]) {
			tasks = append(tasks, task.ID)
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	return c.folder.Update(func(state *store.State) error {
		if state.Agent.CheckRan == nil {
			state.Agent.CheckRan = map[string]bool{}
		}
		for _, id := range tasks {
			state.Agent.CheckRan[id] = state.Agent.CheckRan[id] || ran
		}
		return nil
	})
}

func runs(command, prefix string) bool {
	return slices.ContainsFunc(shell.Prefixes(command), func(p string) bool { return strings.HasPrefix(p+" ", prefix+" ") })
}

func checkRefused(state *store.State, t *plan.Task) bool {
	ran, attempted := state.Agent.CheckRan[t.ID]
	return attempted && !ran
}

// rules returns the value of --allowedTools that would let the task's check run.
func rules(t *plan.Task) string {
	prefixes := shell.Prefixes(t.Check)
	for i, prefix := range prefixes {
		prefixes[i] = "Bash(" + prefix + ":*)"
	}
	return strings.Join(prefixes, ",")
}

// nameMissingRules sees that the task's summary says how to unblock it.
func nameMissingRules(state *store.State, t *plan.Task) {
	if !strings.Contains(t.Summary, rules(t)) {
		t.Summary = strings.TrimSpace(message.Catalog(state.Plan.Language).Text("sidecar.check_refused", t.Check, rules(t)) + " " + t.Summary)
	}
}
