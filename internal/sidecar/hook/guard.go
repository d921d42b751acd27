package hook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
)

// beforeTool may deny the call, change its input or add a reminder. It never allows it.
func (c *call) beforeTool() (output, error) {
	err := c.guard()
	if reason, ok := errors.AsType[denial](err); ok {
		c.recordDenial()
		return output{ForEvent: eventOutput{Event: c.input.Event, Decision: "deny", Reason: "Baton: " + sanitize.Line(string(reason))}}, nil
	}
	answer := c.input.addContext(cmp.Or(c.reminder, c.timeReminder()))
	if c.updatedInput != nil {
		answer.ForEvent.Event, answer.ForEvent.UpdatedInput = c.input.Event, c.updatedInput
	}
	return answer, err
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
		c.recoverFromLostLaunch(&state)
		return c.beforeBatonTool(c.taskArguments(&state)) // switch_mode must work even if the current mode no longer exists.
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
		return c.guardCommand(who)
	case commitTool:
		return c.guardSignedCommit(who)
	case launchTool:
		return c.guardLaunch(who, &state)
	case batonTool:
		return c.guardBatonTool(who, &state)
	case otherMCPTool:
		return who.require(mode.MCP, "use the tools of other MCP servers")
	}
	return who.require(mode.Command, fmt.Sprintf("use %.80s, which could run commands", c.input.Tool))
}

// guardBatonTool keeps a subagent from widening its own rights through the plan.
func (c *call) guardBatonTool(who caller, state *store.State) error {
	args := c.taskArguments(state)
	takesTask := c.input.Tool == boomerang || c.input.Tool == switchMode || c.input.Tool == nextTask && args.Claim
	startsOtherTask := c.input.Tool == updateTask && args.Status == plan.InProgress && !slices.Contains(who.tasks, args.task(state))
	widensRights := c.input.Tool == updateTask && (args.Files != nil || args.Mode != nil) && c.run.Command != store.CommandRefine
	finishesOtherTask := c.input.Tool == finishTask && slices.ContainsFunc(args.tasks(state), func(t *plan.Task) bool { return !slices.Contains(who.tasks, t) })
	switch {
	case who.mode.May(mode.Modes):
	case takesTask, startsOtherTask, widensRights:
		return who.refuse("take other tasks, switch modes, or change a task's mode or files")
	case finishesOtherTask:
		return who.refuse("finish a task that it was not given")
	case c.input.Tool == setPlan && c.run.Command != store.CommandRefine:
		return who.refuse("replace the plan")
	}
	return c.beforeBatonTool(args)
}
