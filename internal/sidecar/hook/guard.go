package hook

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/sidecar/shell"
	"github.com/baton-action/baton/internal/store"
)

// beforeTool answers with a denial or not at all.
func (c *call) beforeTool() (output, error) {
	err := c.guard()
	if reason, ok := errors.AsType[denial](err); ok {
		return output{Specific: specific{Event: c.Event, Decision: "deny", Reason: "Baton: " + sanitize.Line(string(reason))}}, nil
	}
	return output{}, err
}

func (c *call) guard() error {
	kind := kindOf(c.Tool)
	state, err := c.folder.Load()
	if err != nil {
		return err
	}
	if c.noteTranscript(&state) {
		// A call is not refused for the sake of a figure.
		_ = c.folder.Update(func(state *store.State) error {
			c.noteTranscript(state)
			return nil
		})
	}
	if kind == ownTool && !c.inSubagent() {
		return c.beforeOwnTool() // switch_mode is the way out of a mode that is gone
	}
	t, err := c.thread(&state)
	if err != nil {
		return err
	}
	switch kind {
	case readTool:
		return c.guardRead(t)
	case editTool, foreignEditTool:
		return c.guardEdit(t, &state, kind)
	case specTool:
		return t.mayEdit("specs/README.md")
	case commandTool:
		return c.guardCommand(t, &state)
	case commitTool:
		return t.mayUseGit(shell.Git{Writes: true})
	case launchTool:
		return c.guardLaunch(t, &state)
	case ownTool:
		return c.guardOwnTool(t, &state)
	case foreignTool:
		return t.need(mode.MCP, "use the tools of other MCP servers")
	}
	return t.need(mode.Command, fmt.Sprintf("use %.80s, which could run commands", c.Tool))
}

type commandArguments struct {
	Command string `json:"command"`
}

func (c *call) guardCommand(t thread, state *store.State) error {
	args, err := arguments[commandArguments](c.input)
	if err != nil {
		return err
	}
	if err := c.keepOutOfState(args.Command, shell.Words(args.Command, os.Getenv)); err != nil {
		return err
	}
	if t.mode.May(mode.Command) {
		return c.noteCheck(t, state, args.Command, false)
	}
	if c.Tool != "Bash" || !t.mode.May(mode.GitRead) && !t.mode.May(mode.GitWrite) {
		return t.refuse("run commands; Read, Glob and Grep show files")
	}
	use, err := shell.OnlyGit(args.Command)
	if err != nil {
		return t.refuse(fmt.Sprintf("run this, since %v. It may run only %s", err, gitRights(t.mode)))
	}
	return t.mayUseGit(use)
}

func (t thread) mayUseGit(use shell.Git) error {
	switch {
	case t.mode.May(mode.Command), t.mode.May(mode.GitWrite):
		return nil
	case use.Writes:
		return t.refuse("stage, commit or push")
	}
	return t.need(mode.GitRead, "run git")
}

type launchArguments struct {
	Agent      string `json:"subagent_type"`
	Model      string `json:"model"`
	Isolation  string `json:"isolation"`
	Background bool   `json:"run_in_background"`
}

// guardLaunch sees that a run's task is done where and by whom it should be.
func (c *call) guardLaunch(t thread, state *store.State) error {
	if err := t.need(mode.Modes, "start subagents"); err != nil || c.run.Command == "" {
		return err
	}
	args, err := arguments[launchArguments](c.input)
	if err != nil {
		return err
	}
	if args.Background || args.Isolation != "" {
		return deny("A subagent's work would be lost in the background or in another checkout. Start it without run_in_background and isolation.")
	}
	m, err := c.run.Modes.Find(args.Agent) // Claude Code ignores letter case here too
	if ours := err == nil; !ours || c.run.Command != store.CommandRun {
		return nil
	}
	if m.Model != "" && args.Model != "" && args.Model != m.Model {
		return deny("The %s mode names its own model. Start it without the model argument.", m.Slug)
	}
	if len(state.Delegations) == 0 || len(c.tasksOut(state, m.Slug)) > 0 || !m.May(mode.Edit) && !m.May(mode.Command) {
		return nil
	}
	last := state.Delegations[len(state.Delegations)-1]
	return deny("%s was delegated to the subagent %s, not to %s. Start that one, or call boomerang again with another targetMode.",
		last.Task, c.run.Agent(last.Mode), m.Slug)
}

// guardOwnTool keeps a subagent from widening its own rights through the plan.
func (c *call) guardOwnTool(t thread, state *store.State) error {
	args, err := arguments[taskArguments](c.input)
	if err != nil {
		return err
	}
	delegates := c.Tool == boomerang || c.Tool == switchMode || c.Tool == nextTask && args.Claim == true
	claims := c.Tool == updateTask && args.Status == string(plan.InProgress) && !slices.Contains(t.tasks, args.task(state))
	widens := c.Tool == updateTask && (args.Files != nil || args.Mode != nil) && c.run.Command != store.CommandRefine
	if (delegates || claims || widens) && !t.mode.May(mode.Modes) {
		return t.refuse("take other tasks, switch modes, or change a task's mode or files")
	}
	return c.beforeOwnTool()
}
