package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	// files are those that it may edit as its tasks' own.
	files []string
}

func grants(groups ...mode.Group) []mode.Grant {
	return lists.Map(groups, func(g mode.Group) mode.Grant { return mode.Grant{Group: g} })
}

// identifyCaller returns the caller. While the plan is being refined, nobody may change files.
func (c *call) identifyCaller(state *store.State) (caller, error) {
	who, err := c.callerByMode(state)
	who.files = filesOf(state, who.tasks)
	if c.run.Command == store.CommandRefine {
		// A mode that may run commands could edit through them, so it may only read git's logs.
		who.mode.Groups = slices.DeleteFunc(append(slices.Clone(who.mode.Groups), grants(mode.GitRead)...), func(g mode.Grant) bool {
			return g.Group == mode.Edit || g.Group == mode.Command || g.Group == mode.GitWrite
		})
		who.name, who.remedy = "A session that refines the plan", "Read the code, and write the plan with set_plan."
	}
	return who, err
}

func (c *call) callerByMode(state *store.State) (caller, error) {
	switch {
	case c.input.inSubagent():
		return c.subagentCaller(state), nil
	case c.run.Command != "":
		return c.mainThreadOfCommand(state), nil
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

// mainThreadOfCommand has the rights of the tasks at hand, unless those are for a subagent.
// Its other rights are fixed here, so that a repository's own orchestrator mode cannot widen them.
func (c *call) mainThreadOfCommand(state *store.State) caller {
	who := caller{mode: mode.Mode{Groups: grants(mode.Modes, mode.GitRead, mode.GitWrite)}, checkoutOnly: true}
	atHand := tasksAtHand(state)
	if c.run.Delegate == store.DelegateNever {
		atHand = state.TasksAtHand()
	}
	who.tasks = slices.DeleteFunc(atHand, func(t *plan.Task) bool { return c.run.RequiresSubagent(c.run.ModeOf(t)) })
	if len(who.tasks) == 0 {
		who.mode.Groups = append(who.mode.Groups, grants(mode.Read, mode.MCP)...)
		who.name, who.remedy = "The orchestrator", "Call boomerang with the task, and give its brief to the subagent that it names."
		if waiting := tasksAtHand(state); len(waiting) > 0 {
			who.remedy = fmt.Sprintf("Start the subagent %s with the prompt %q.", c.run.Agent(c.run.ModeOf(waiting[0]).Slug), waiting[0].ID)
		} else if state.Handout.IsOver {
			who.name, who.remedy = "A run with no task at hand", "If the request needs more work, add it with create_task. Otherwise end with a short report."
		}
		return who
	}
	var slugs []string
	for _, t := range who.tasks {
		m := c.run.ModeOf(t)
		slugs, who.mode.Groups, who.mode.Custom = append(slugs, m.Slug), append(who.mode.Groups, m.Groups...), m.Custom
	}
	who.name = "The " + strings.Join(lists.Unique(slugs), " or ") + " mode"
	who.remedy = "That is the mode of " + strings.Join(plan.IDs(who.tasks), ", ") + ". If this is a later task's work, call finish_task first. " +
		"If the plan lacks the work, add it with create_task. To do that first, make this task depend on it with update_task."
	return who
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
			// A subagent that got several tasks in one brief has all of them.
			isOwn := func(t *plan.Task) bool {
				return slices.Contains(state.Handout.Launched, t.ID) && slices.Contains(state.Handout.Launched, sub.Task)
			}
			who.tasks = lists.Unique(append(lists.Filter(who.tasks, isOwn), state.Plan.Task(sub.Task)))
		}
		return who
	case c.run.Command == "" && c.input.AgentType != store.SharedAgent: // Outside Baton's runs, other subagents are not limited.
		return caller{mode: mode.Mode{Groups: grants(mode.Read, mode.Edit, mode.Command, mode.MCP, mode.Modes)}}
	}
	return caller{
		mode:         mode.Mode{Groups: grants(mode.Read, mode.MCP, mode.GitRead)},
		name:         "A subagent that has none of Baton's modes",
		remedy:       "Report that the work needs the subagent that Baton names.",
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
	if c.run.Command == store.CommandRun && len(tasks) == 0 {
		return lists.Filter(tasksAtHand(state), func(t *plan.Task) bool { return t.Mode == slug })
	}
	return tasks
}

// filesOf returns the files that the tasks may edit beyond their mode's pattern. A test may
// show a fault in the run's earlier work, so its task may edit that work too.
func filesOf(state *store.State, tasks []*plan.Task) []string {
	var files []string
	for _, t := range tasks {
		if files = append(files, t.Files...); t.Mode == mode.Test {
			files = append(files, state.Gate.ChangedFiles...)
		}
	}
	return files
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
