package hook

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// A thread is the main thread or a subagent, with what it may do.
type thread struct {
	// mode has the groups that are left under the command's ceiling.
	mode mode.Mode
	// name starts a denial, and remedy ends it.
	name, remedy string
	// confined keeps even an unlimited mode to the files of the checkout.
	confined bool
	// tasks are those that the thread is working on.
	tasks []*plan.Task
}

func grants(groups ...mode.Group) []mode.Grant {
	list := make([]mode.Grant, len(groups))
	for i, g := range groups {
		list[i].Group = g
	}
	return list
}

// thread works out who is calling.
func (c *call) thread(state *store.State) (thread, error) {
	t, err := c.ownThread(state)
	if c.run.Command == store.CommandRefine {
		// A mode that may run commands could edit through them, so it keeps git's logs only.
		t.mode.Groups = slices.DeleteFunc(append(slices.Clone(t.mode.Groups), grants(mode.GitRead)...), func(g mode.Grant) bool {
			return g.Group == mode.Edit || g.Group == mode.Command || g.Group == mode.GitWrite
		})
		t.name, t.remedy = "A session that refines the plan", "Read the code, and change the plan with create_task and update_task."
	}
	return t, err
}

func (c *call) ownThread(state *store.State) (thread, error) {
	switch {
	case c.inSubagent():
		return c.subagentThread(state), nil
	case c.run.Command != "":
		// The ceiling is not the repository's to redefine, so no mode is looked up.
		return thread{
			mode:     mode.Mode{Groups: grants(mode.Read, mode.MCP, mode.Modes, mode.GitRead, mode.GitWrite)},
			name:     "The orchestrator",
			remedy:   "Call boomerang with the task, and give its brief to the subagent that it names.",
			confined: true,
		}, nil
	}
	m, err := c.run.Modes.Find(cmp.Or(state.Mode, mode.Default))
	// Whatever its mode, the main thread delegates, and delivers the session's work.
	m.Groups = append(slices.Clip(m.Groups), grants(mode.Modes, mode.GitRead, mode.GitWrite)...)
	return thread{
		mode:   m,
		name:   "The " + m.Slug + " mode",
		remedy: "Call switch_mode first, or hand the work to a subagent whose mode may.",
		tasks:  c.tasksOut(state, m.Slug),
	}, err
}

func (c *call) subagentThread(state *store.State) thread {
	m, ours := c.subagentMode(state)
	switch {
	case ours:
		t := thread{
			mode:     m,
			name:     "The " + m.Slug + " mode",
			remedy:   "Do what the mode allows, and say in your summary what is left for another mode.",
			confined: true,
			tasks:    c.tasksOut(state, m.Slug),
		}
		if sub := state.Agent.Subagent(c.AgentID); sub != nil && state.Plan.Task(sub.Task) != nil && sub.Mode == m.Slug {
			t.tasks = []*plan.Task{state.Plan.Task(sub.Task)}
		}
		return t
	case c.run.Command == "" && c.AgentType != store.SharedAgent:
		return thread{mode: mode.Mode{Groups: grants(mode.Read, mode.Edit, mode.Command, mode.MCP, mode.Modes)}}
	}
	return thread{
		mode:     mode.Mode{Groups: grants(mode.Read, mode.MCP, mode.GitRead)},
		name:     "A subagent that has none of Baton's modes",
		remedy:   "Report that the work needs the subagent that boomerang names.",
		confined: true,
	}
}

// subagentMode returns the calling subagent's mode, if it has one.
func (c *call) subagentMode(state *store.State) (mode.Mode, bool) {
	slug := c.AgentType
	if slug == store.SharedAgent {
		if sub := state.Agent.Subagent(c.AgentID); sub != nil {
			slug = sub.Mode
		} else if out, ok := c.assign(state); ok {
			slug = out.Mode
		}
	}
	// Unlike Find, this minds letter case: someone else's "Review" is not ours.
	i := slices.IndexFunc(c.run.Modes, func(m mode.Mode) bool { return m.Slug == slug })
	if i < 0 {
		return mode.Mode{}, false
	}
	return c.run.Modes[i], true
}

// out returns the tasks that are being worked on, oldest first. While none is
// delegated, those that came in progress with the plan stand in.
func (c *call) out(state *store.State) []store.Delegation {
	if len(state.Delegations) > 0 {
		return slices.Clone(state.Delegations)
	}
	var out []store.Delegation
	for i := range state.Plan.Tasks {
		if t := &state.Plan.Tasks[i]; t.Status == plan.InProgress && state.InRun(c.run, t.ID) {
			out = append(out, store.Delegation{Task: t.ID, Mode: t.Mode})
		}
	}
	return out
}

// tasksOut returns the tasks that are out in the mode.
func (c *call) tasksOut(state *store.State, slug string) []*plan.Task {
	var tasks []*plan.Task
	for _, d := range c.out(state) {
		if t := state.Plan.Task(d.Task); t != nil && d.Mode == slug {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

func (t thread) files() []string {
	var files []string
	for _, task := range t.tasks {
		files = append(files, task.Files...)
	}
	return files
}

// editsAnything reports whether the thread's edits have no limit of their own.
func (t thread) editsAnything() bool {
	return slices.ContainsFunc(t.mode.Groups, func(g mode.Grant) bool { return g.Group == mode.Edit && g.FileRegex == "" })
}

// refuse says what the thread may not do, and what to do instead.
func (t thread) refuse(action string) error {
	return deny("%s may not %s. %s", t.name, action, t.remedy)
}

func (t thread) need(group mode.Group, action string) error {
	if t.mode.May(group) {
		return nil
	}
	return t.refuse(action)
}
