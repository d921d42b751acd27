package hook

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// A caller is the main thread or the subagent that made a tool call, with its rights.
type caller struct {
	// mode has only the groups that the run's command allows too.
	mode mode.Mode
	// name is the first words of a denial, and remedy its last sentence.
	name, remedy string
	// checkoutOnly forbids edits outside the checkout, even if the mode has no limit.
	checkoutOnly bool
	// tasks are those that the caller is working on.
	tasks []*plan.Task
}

func grants(groups ...mode.Group) []mode.Grant {
	return lists.Map(groups, func(g mode.Group) mode.Grant { return mode.Grant{Group: g} })
}

// identifyCaller returns the caller. While the plan is being refined, nobody may change files.
func (c *call) identifyCaller(state *store.State) (caller, error) {
	who, err := c.callerByMode(state)
	if c.run.Command == store.CommandRefine {
		// A mode that may run commands could edit through them, so it may only read git's logs.
		who.mode.Groups = slices.DeleteFunc(append(slices.Clone(who.mode.Groups), grants(mode.GitRead)...), func(g mode.Grant) bool {
			return g.Group == mode.Edit || g.Group == mode.Command || g.Group == mode.GitWrite
		})
		who.name, who.remedy = "A session that refines the plan", "Read the code, and change the plan with create_task and update_task."
	}
	return who, err
}

func (c *call) callerByMode(state *store.State) (caller, error) {
	switch {
	case c.input.inSubagent():
		return c.subagentCaller(state), nil
	case c.run.Command != "":
		// These rights are fixed here, so that a repository's own orchestrator mode cannot widen them.
		return caller{
			mode:         mode.Mode{Groups: grants(mode.Read, mode.MCP, mode.Modes, mode.GitRead, mode.GitWrite)},
			name:         "The orchestrator",
			remedy:       "Call boomerang with the task, and give its brief to the subagent that it names.",
			checkoutOnly: true,
		}, nil
	}
	m, err := c.run.Modes.Find(cmp.Or(state.Mode, mode.Default))
	// In every mode, the main thread may start subagents, commit and push.
	m.Groups = append(slices.Clip(m.Groups), grants(mode.Modes, mode.GitRead, mode.GitWrite)...)
	return caller{
		mode:   m,
		name:   "The " + m.Slug + " mode",
		remedy: "Call switch_mode first, or hand the work to a subagent whose mode may.",
		tasks:  c.activeTasksInMode(state, m.Slug),
	}, err
}

func (c *call) subagentCaller(state *store.State) caller {
	m, isBatonMode := c.subagentMode(state)
	switch {
	case isBatonMode:
		who := caller{
			mode:         m,
			name:         "The " + m.Slug + " mode",
			remedy:       "Do what the mode allows, and say in your summary what is left for another mode.",
			checkoutOnly: true,
			tasks:        c.activeTasksInMode(state, m.Slug),
		}
		if sub := state.Agent.Subagent(c.input.AgentID); sub != nil && state.Plan.Task(sub.Task) != nil && sub.Mode == m.Slug {
			who.tasks = []*plan.Task{state.Plan.Task(sub.Task)}
		}
		return who
	case c.run.Command == "" && c.input.AgentType != store.SharedAgent: // Outside Baton's runs, other subagents are not limited.
		return caller{mode: mode.Mode{Groups: grants(mode.Read, mode.Edit, mode.Command, mode.MCP, mode.Modes)}}
	}
	return caller{
		mode:         mode.Mode{Groups: grants(mode.Read, mode.MCP, mode.GitRead)},
		name:         "A subagent that has none of Baton's modes",
		remedy:       "Report that the work needs the subagent that boomerang names.",
		checkoutOnly: true,
	}
}

// subagentMode returns the calling subagent's mode, if it has one.
func (c *call) subagentMode(state *store.State) (mode.Mode, bool) {
	slug := c.input.AgentType
	if slug == store.SharedAgent {
		if sub := state.Agent.Subagent(c.input.AgentID); sub != nil {
			slug = sub.Mode
		} else if d, ok := c.delegationOfSubagent(state); ok {
			slug = d.Mode
		}
	}
	// Unlike Find, this is case-sensitive, because someone else's "Review" subagent is not Baton's.
	i := slices.IndexFunc(c.run.Modes, func(m mode.Mode) bool { return m.Slug == slug })
	if i < 0 {
		return mode.Mode{}, false
	}
	return c.run.Modes[i], true
}

// activeTasksInMode returns the tasks that are being worked on in the mode.
func (c *call) activeTasksInMode(state *store.State, slug string) []*plan.Task {
	var tasks []*plan.Task
	for _, d := range state.ActiveDelegations(c.run) {
		if t := state.Plan.Task(d.Task); t != nil && d.Mode == slug {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

func (who caller) files() []string {
	return slices.Concat(lists.Map(who.tasks, func(t *plan.Task) []string { return t.Files })...)
}

// editsAnything reports whether the caller's mode may edit any path.
func (who caller) editsAnything() bool {
	return slices.ContainsFunc(who.mode.Groups, func(g mode.Grant) bool { return g.Group == mode.Edit && g.FileRegex == "" })
}

// refuse returns a denial that says what the caller may not do, and what to do instead.
func (who caller) refuse(action string) error {
	return deny("%s may not %s. %s", who.name, action, who.remedy)
}

func (who caller) require(group mode.Group, action string) error {
	if who.mode.May(group) {
		return nil
	}
	return who.refuse(action)
}
