// Package sidecar hands a plan to Claude Code.
//
// Nothing in a Docker action outlives its step, so [HandOff] leaves this binary
// and the state in a [Place] that later steps can reach, and returns the
// arguments that make Claude Code start the binary as its MCP server and its
// hooks, with a subagent for each mode. [Local] does the same on a person's own
// machine. Package hook is what then answers the hooks.
package sidecar

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// A Job is what an agent is given.
type Job struct {
	Plan plan.Plan
	// Request is the text that the plan was made from, as it was written.
	Request string
	// Modes defaults to the built-in ones.
	Modes mode.Set
	// Command is empty when Baton only offers its tools to someone else's session.
	Command store.Command
	// Task is the one task to run. Empty means the whole plan.
	Task string
	// Comments are the approved comments of the request's author and of writers, oldest first.
	Comments []discussion.Comment
	// Guidance is what a writer put after the command.
	Guidance string
	// Toolsets defaults to the server's own default. A command adds those that it needs.
	Toolsets []string
	// BaseBranch holds the work of earlier runs, if there is any.
	BaseBranch string
	// DefaultBranch is the repository's. Baton pushes neither to it nor to BaseBranch.
	DefaultBranch string
	// PullBase is the base branch if the job is on a pull request.
	PullBase string
	// Folder is the checkout's path from a workflow's workspace, or empty if it is the workspace itself.
	Folder   string
	Settings Settings
}

// Settings are what the workflow or the command line says about a run. None of them
// comes from the request, the plan or the agent.
type Settings struct {
	// Check is the command that must pass before a task is complete. It may be empty.
	Check string
	// CheckTimeout is zero for the default.
	CheckTimeout time.Duration
	// Delegate defaults to [store.DelegateAuto].
	Delegate store.Delegate
	// BudgetUSD and TimeLimit are no limit if they are zero.
	BudgetUSD float64
	TimeLimit time.Duration
}

func (j Job) modes() mode.Set {
	if len(j.Modes) == 0 {
		return mode.Builtin()
	}
	return j.Modes
}

// A Handoff is what the agent's step needs.
type Handoff struct {
	// Args are Claude Code's arguments, and ClaudeArgs is the same as one line
	// for a shell or for the Claude Code Action. They hold no text of the request.
	Args       []string
	ClaudeArgs string
	// MCPConfig is the server's entry alone, for another client.
	MCPConfig string
	// Prompt is empty for a job with no command.
	Prompt   string
	Warnings []string
}

// HandOff fills the place with the binary and the job's state, in place of what
// an earlier job left there, and gives both to the user of the later steps.
func HandOff(place Place, job Job) (Handoff, error) {
	s := session{program: place.later.join(programName), state: place.later.join(stateName)}
	if job.Folder != "" {
		s.repo = laterWorkspace.join(job.Folder)
	}
	handoff, run, err := prepare(s, job)
	if err != nil {
		return Handoff{}, err
	}
	folder := store.Open(place.StateDir())
	err = place.install()
	if err == nil {
		err = folder.Start(job.Plan, job.Request)
	}
	if err == nil {
		err = handoff.start(folder, run, job)
	}
	if err == nil {
		err = place.chownToRunnerUser()
	}
	if err != nil {
		return Handoff{}, fmt.Errorf("cannot leave the sidecar in %s (%w): set sidecar_dir to a folder that this step can write and later steps can see", place.Dir, err)
	}
	return handoff, nil
}

// Local starts a run on the plan that is already in the folder, for a Claude
// Code that runs in repo on this machine. It does not read job.Plan or
// job.Request. The caller ends the run with [store.Store.EndRun].
func Local(folder *store.Store, repo string, job Job) (Handoff, error) {
	program, err := os.Executable()
	if err != nil {
		return Handoff{}, fmt.Errorf("cannot find Baton's own binary: %w", err)
	}
	dir, err := filepath.Abs(folder.Dir())
	if err != nil {
		return Handoff{}, err
	}
	if rel, err := filepath.Rel(dir, repo); err == nil && filepath.IsLocal(rel) {
		return Handoff{}, fmt.Errorf("the agent may not touch the state folder, and %s holds the checkout: give --state a folder of its own", dir)
	}
	var handoff Handoff
	var run store.Run
	err = folder.Update(func(state *store.State) (err error) {
		if job.Command != "" && len(state.Plan.Tasks) == 0 {
			return fmt.Errorf("there is no plan in %s: save one there with \"baton plan --save\" or --state", dir)
		}
		if job.Command != "" {
			reopenInterrupted(state)
		}
		state.ForgetSession()
		job.Plan = state.Plan
		handoff, run, err = prepare(session{program: runnerPath{path: program}, state: runnerPath{path: dir}, repo: runnerPath{path: repo}, isLocal: true}, job)
		return err
	})
	if err != nil {
		return Handoff{}, err
	}
	err = handoff.start(folder, run, job)
	return handoff, err
}

// start saves the run's settings, and writes the prompt for its command.
func (h *Handoff) start(folder *store.Store, run store.Run, job Job) (err error) {
	if err := folder.SaveRun(run); err != nil {
		return err
	}
	switch job.Command {
	case store.CommandRun:
		h.Prompt, err = runPrompt(folder, job, run.MustPush)
	case store.CommandRefine:
		h.Prompt = refinePrompt(job, run.MustPush)
	}
	h.Prompt = job.withFolder(h.Prompt)
	return err
}

// withFolder opens a prompt with where the checkout is, if the agent does not start in it.
func (j Job) withFolder(prompt string) string {
	if prompt == "" || j.Folder == "" {
		return prompt
	}
	return render("folder", escapeClosingTag(sanitize.Line(j.Folder))) + "\n\n" + prompt
}

// reopenInterrupted makes the tasks that an earlier session left in progress pending again.
func reopenInterrupted(state *store.State) {
	for _, d := range state.Delegations {
		if t := state.Plan.Task(d.Task); t != nil && t.Status == plan.InProgress {
			state.Plan.SetStatus(t.ID, plan.Pending, time.Now())
		}
	}
	state.Delegations, state.Mode = nil, ""
}

// prepare works out the session's arguments and the run's settings.
func prepare(s session, job Job) (Handoff, store.Run, error) {
	if job.Task != "" && job.Plan.Task(job.Task) == nil {
		return Handoff{}, store.Run{}, plan.UnknownTaskError{ID: job.Task}
	}
	subagents := subagentsWithin(job, MaxArgsBytes-jsonStringLen(CommandLine(s.args(job, nil))))
	args := s.args(job, subagents.agents)
	handoff := Handoff{Args: args, ClaudeArgs: CommandLine(args), MCPConfig: s.mcpConfig(job), Warnings: subagents.warnings()}
	if len(job.Guidance) > MaxGuidanceBytes {
		handoff.Warnings = append(handoff.Warnings, fmt.Sprintf("The guidance was cut to its limit of %d KiB.", MaxGuidanceBytes>>10))
	}
	run := store.Run{
		Command: job.Command, Task: job.Task, MustPush: !s.isLocal, PullBase: job.PullBase,
		Modes: job.modes(), RoleFromHook: subagents.roleFromHook, Shared: subagents.shared,
		Check: job.Settings.Check, CheckTimeout: job.Settings.CheckTimeout, Delegate: job.Settings.Delegate, HasBudget: job.Settings.BudgetUSD > 0,
		SharedBranches: lists.Filter([]string{job.DefaultBranch, job.BaseBranch}, func(name string) bool { return name != "" }),
		Guidance:       job.guidance(), Comments: newestComments(job.Comments),
	}
	if job.Command == store.CommandRun && job.Settings.TimeLimit > 0 {
		run.Deadline = time.Now().Add(job.Settings.TimeLimit).UTC()
	}
	return handoff, run, nil
}

// newestComments returns as many of the comments as a brief could hold, because the guard
// reads the run's settings before every tool call.
func newestComments(comments []discussion.Comment) []discussion.Comment {
	comments, room := slices.Clone(comments), orchestrate.MaxBriefChars
	for i := len(comments) - 1; i >= 0; i-- {
		comments[i].Body = shorten.ToBytes(sanitize.Clean(comments[i].Body), orchestrate.MaxBriefChars/2)
		if room -= len(comments[i].Body) + len(comments[i].URL); room < 0 {
			return comments[i:]
		}
	}
	return comments
}
