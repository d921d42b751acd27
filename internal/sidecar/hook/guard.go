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
		return output{ForEvent: eventOutput{Event: c.input.Event, Decision: "deny", Reason: "Baton: " + sanitize.Line(string(reason))}}, nil
	}
	return output{}, err
}

func (c *call) guard() error {
	kind := kindOf(c.input.Tool)
	state, err := c.store.Load()
	if err != nil {
		return err
	}
	if c.recordTranscript(&state) {
		// The path is only for statistics, so a failure to save it must not refuse the call.
		_ = c.store.Update(func(state *store.State) error {
			c.recordTranscript(state)
			return nil
		})
	}
	if kind == batonTool && !c.input.inSubagent() {
		return c.beforeBatonTool() // switch_mode must work even if the current mode no longer exists.
	}
	who, err := c.identifyCaller(&state)
	if err != nil {
		return err
	}
	switch kind {
	case readTool:
		return c.guardRead(who)
	case editTool, otherMCPEditTool:
		return c.guardEdit(who, &state, kind)
	case specTool:
		return who.mayEdit("specs/README.md")
	case commandTool:
		return c.guardCommand(who, &state)
	case commitTool:
		return who.mayUseGit(shell.Git{Writes: true})
	case launchTool:
		return c.guardLaunch(who, &state)
	case batonTool:
		return c.guardBatonTool(who, &state)
	case otherMCPTool:
		return who.require(mode.MCP, "use the tools of other MCP servers")
	}
	return who.require(mode.Command, fmt.Sprintf("use %.80s, which could run commands", c.input.Tool))
}

type commandArguments struct {
	Command string `json:"command"`
}

func (c *call) guardCommand(who caller, state *store.State) error {
	args, err := arguments[commandArguments](c.input)
	if err != nil {
		return err
	}
	if err := c.denyStateAccess(args.Command, shell.Words(args.Command, os.Getenv)); err != nil {
		return err
	}
	if who.mode.May(mode.Command) {
		return c.recordCheck(who, state, args.Command, false)
	}
	if c.input.Tool != "Bash" || !who.mode.May(mode.GitRead) && !who.mode.May(mode.GitWrite) {
		return who.refuse("run commands; Read, Glob and Grep show files")
	}
	use, err := shell.OnlyGit(args.Command)
	if err != nil {
		return who.refuse(fmt.Sprintf("run this, since %v. It may run only %s", err, gitRights(who.mode)))
	}
	return who.mayUseGit(use)
}

func (who caller) mayUseGit(use shell.Git) error {
	switch {
	case who.mode.May(mode.Command), who.mode.May(mode.GitWrite):
		return nil
	case use.Writes:
		return who.refuse("stage, commit or push")
	}
	return who.require(mode.GitRead, "run git")
}

type launchArguments struct {
	Agent      string `json:"subagent_type"`
	Model      string `json:"model"`
	Isolation  string `json:"isolation"`
	Background bool   `json:"run_in_background"`
}

// guardLaunch makes sure that a run's task goes to the subagent that it was delegated to, in this checkout.
func (c *call) guardLaunch(who caller, state *store.State) error {
	if err := who.require(mode.Modes, "start subagents"); err != nil || c.run.Command == "" {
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
	if isBatonMode := err == nil; !isBatonMode || c.run.Command != store.CommandRun {
		return nil
	}
	if m.Model != "" && args.Model != "" && args.Model != m.Model {
		return deny("The %s mode names its own model. Start it without the model argument.", m.Slug)
	}
	isReadOnly := !m.May(mode.Edit) && !m.May(mode.Command)
	if isReadOnly || len(state.Delegations) == 0 || len(c.activeTasksInMode(state, m.Slug)) > 0 {
		return nil
	}
	last := state.Delegations[len(state.Delegations)-1]
	return deny("%s was delegated to the subagent %s, not to %s. Start that one, or call boomerang again with another targetMode.",
		last.Task, c.run.Agent(last.Mode), m.Slug)
}

// guardBatonTool keeps a subagent from widening its own rights through the plan.
func (c *call) guardBatonTool(who caller, state *store.State) error {
	args, err := arguments[taskArguments](c.input)
	if err != nil {
		return err
	}
	takesTask := c.input.Tool == boomerang || c.input.Tool == switchMode || c.input.Tool == nextTask && args.Claim == true
	startsOtherTask := c.input.Tool == updateTask && args.Status == string(plan.InProgress) && !slices.Contains(who.tasks, args.task(state))
	widensRights := c.input.Tool == updateTask && (args.Files != nil || args.Mode != nil) && c.run.Command != store.CommandRefine
	if (takesTask || startsOtherTask || widensRights) && !who.mode.May(mode.Modes) {
		return who.refuse("take other tasks, switch modes, or change a task's mode or files")
	}
	return c.beforeBatonTool()
}
