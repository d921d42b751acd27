package hook

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar/shell"
	"github.com/baton-action/baton/internal/store"
)

// recordCheck records that the command is about to run, or has run, the check of the caller's
// task. Not every version of Claude Code reports a refused command. So a check counts as refused
// if a hook saw it before it ran and none saw it afterwards. That is reliable only if hooks
// are known to work in this subagent, which a recorded start proves.
func (c *call) recordCheck(who caller, state *store.State, command string, ran bool) error {
	if c.run.Command != store.CommandRun || state.Agent.Subagent(c.input.AgentID) == nil {
		return nil
	}
	var tasks []string
	for _, task := range who.tasks {
		check := shell.Prefixes(task.Check)
		if len(check) > 0 && !state.Agent.CheckRan[task.ID] && runsCommand(command, check[len(check)-1]) {
			tasks = append(tasks, task.ID)
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	return c.store.Update(func(state *store.State) error {
		if state.Agent.CheckRan == nil {
			state.Agent.CheckRan = map[string]bool{}
		}
		for _, id := range tasks {
			state.Agent.CheckRan[id] = state.Agent.CheckRan[id] || ran
		}
		return nil
	})
}

func runsCommand(command, prefix string) bool {
	return slices.ContainsFunc(shell.Prefixes(command), func(p string) bool { return strings.HasPrefix(p+" ", prefix+" ") })
}

func checkWasRefused(state *store.State, t *plan.Task) bool {
	ran, attempted := state.Agent.CheckRan[t.ID]
	return attempted && !ran
}

// allowRules returns the value of --allowedTools that would let the task's check run.
func allowRules(t *plan.Task) string {
	return strings.Join(lists.Map(shell.Prefixes(t.Check), func(prefix string) string { return "Bash(" + prefix + ":*)" }), ",")
}

// addUnblockHint makes the task's summary say how to unblock it.
func addUnblockHint(state *store.State, t *plan.Task) {
	if !strings.Contains(t.Summary, allowRules(t)) {
		state.Plan.PrefixSummary(t.ID, message.Catalog(state.Plan.Language).Text("sidecar.check_refused", t.Check, allowRules(t)))
	}
}
