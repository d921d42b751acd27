package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

type launchArguments struct {
	Agent      string `json:"subagent_type"`
	Prompt     string `json:"prompt"`
	Model      string `json:"model"`
	Isolation  string `json:"isolation"`
	Background bool   `json:"run_in_background"`
}

// guardLaunch makes sure that a run's task goes to the subagent of its mode, in this checkout.
// If Baton delegated the task, it puts the brief in the place of the subagent's prompt.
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
	if c.run.Command != store.CommandRun {
		return nil
	}
	m, err := c.run.Modes.Find(args.Agent) // Claude Code ignores letter case here too
	if m.Model != "" && args.Model != "" && args.Model != m.Model {
		return deny("The %s mode names its own model. Start it without the model argument.", m.Slug)
	}
	atHand := tasksAtHand(state)
	if len(atHand) > 0 && state.Handout.Brief != "" && !c.input.inSubagent() && strings.EqualFold(args.Agent, c.run.Agent(c.run.ModeOf(atHand[0]).Slug)) {
		return c.launchWithBrief(atHand, markdown.Paragraphs(state.Handout.Brief, addedByMainThread(args.Prompt, atHand)))
	}
	isBatonMode, isReadOnly := err == nil, !m.May(mode.Edit) && !m.May(mode.Command)
	switch {
	case !isBatonMode, isReadOnly, len(c.activeTasksInMode(state, m.Slug)) > 0:
		return nil
	case len(state.Delegations) > 0:
		last := state.Delegations[len(state.Delegations)-1]
		return deny("%s was delegated to the subagent %s, not to %s. Start that one, or call boomerang again with another targetMode.",
			last.Task, c.run.Agent(last.Mode), m.Slug)
	case len(atHand) > 0:
		return deny("No task at hand is in the %s mode. %s is for the subagent %s.", m.Slug, atHand[0].ID, c.run.Agent(c.run.ModeOf(atHand[0]).Slug))
	}
	return nil
}

// tasksAtHand returns the tasks that Baton has handed out, without those that boomerang
// has given to a subagent since.
func tasksAtHand(state *store.State) []*plan.Task {
	return slices.DeleteFunc(state.TasksAtHand(), func(t *plan.Task) bool {
		d := state.Delegation(t.ID)
		return d != nil && d.BriefTokens > 0
	})
}

// addedByMainThread returns the prompt that the main thread wrote, unless that is only the tasks' ids.
func addedByMainThread(prompt string, tasks []*plan.Task) string {
	if prompt = strings.TrimSpace(prompt); prompt == "" || prompt == strings.Join(plan.IDs(tasks), " ") {
		return ""
	}
	return "The agent that started you added:\n" + prompt
}

// launchWithBrief marks the tasks as in progress, and replaces the call's prompt.
func (c *call) launchWithBrief(tasks []*plan.Task, brief string) error {
	args, err := arguments[map[string]json.RawMessage](c.input)
	if err == nil {
		args["prompt"], err = json.Marshal(brief)
	}
	if err != nil {
		return err
	}
	c.updatedInput = &args
	return c.store.Update(func(state *store.State) error {
		now := time.Now()
		state.Handout.Launched = plan.IDs(tasks)
		for _, t := range tasks {
			if state.Plan.SetStatus(t.ID, plan.InProgress, now); state.Delegation(t.ID) == nil {
				d := store.Delegation{Task: t.ID, Mode: c.run.ModeOf(t).Slug, Started: now.UTC(), TokensBefore: t.TokensUsed}
				state.Delegations = append(state.Delegations, d)
			}
		}
		return nil
	})
}

// afterLaunch tells the main thread what follows a delegated task. It also records the size of
// the subagent's last turn as a lower bound on its cost, in case its transcript cannot be read.
func (c *call) afterLaunch() (output, error) {
	var result struct {
		ID     string `json:"agentId"`
		Tokens int    `json:"totalTokens"`
	}
	_ = json.Unmarshal(c.input.Response, &result) // The response's format is undocumented, so it may not fit.
	var next string
	err := c.store.Update(func(state *store.State) error {
		if sub := state.Agent.Subagent(result.ID); sub != nil {
			state.RaiseTokens(sub, result.Tokens)
		}
		state.CountTokens()
		if !c.input.inSubagent() {
			next = endLaunch(state)
		}
		return nil
	})
	return c.input.addContext(next), err
}

// endLaunch records that the subagent with Baton's brief has returned, and returns what the
// main thread does next. That is empty if there was no such subagent.
func endLaunch(state *store.State) string {
	h := &state.Handout
	if len(h.Launched) == 0 {
		return ""
	}
	var statuses []string
	for _, id := range h.Launched {
		if t := state.Plan.Task(id); t != nil {
			statuses = append(statuses, fmt.Sprintf("%s is %s.", id, t.Status))
		}
	}
	next := cmp.Or(h.ForMainThread, "If the work is done, call finish_task with the subagent's summary. "+
		"Otherwise start the subagent again, or set the task to blocked with update_task.")
	h.Launched, h.ForMainThread = nil, ""
	return "Baton: " + strings.Join(statuses, " ") + " " + next
}

// recoverFromLostLaunch is called when the main thread uses one of Baton's tools, which shows
// that its subagent has returned. No hook reports that if the launch itself was refused.
func (c *call) recoverFromLostLaunch(state *store.State) {
	if len(state.Handout.Launched) > 0 {
		_ = c.store.Update(func(state *store.State) error { // The server reports a folder that cannot be written.
			if state.Handout.ForMainThread != "" {
				c.reminder = endLaunch(state)
			}
			state.Handout.Launched = nil
			return nil
		})
	}
}
