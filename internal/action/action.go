// Package action is the GitHub Action: it reads the inputs and the event, has
// package thread do what they mean, and writes the outputs and the summary.
//
// The main step (step.go) may hand the plan to an agent in a later step
// (agentstep.go). The post step (post.go) brings the agent's work back.
package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/history"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/runner"
	"github.com/baton-action/baton/internal/thread"
)

// A Process is the environment, the log and the clock that a step runs with.
type Process struct {
	Getenv func(string) string
	Log    io.Writer
	// Now and Sleep are the real clock's if nil.
	Now   func() time.Time
	Sleep func(context.Context, time.Duration) error
}

// Run is one step, main or post. It reports its error to the runner itself.
func Run(ctx context.Context, process Process) error {
	if process.Now == nil {
		process.Now = time.Now
	}
	if process.Sleep == nil {
		process.Sleep = github.Sleep
	}
	j := &job{process: process, runner: runner.New(process.Getenv, process.Log), rules: map[string]*rules{}}
	j.runner.Hide(j.runner.Input("github_token"))
	var err error
	if j.runner.State(postKey) != "" {
		err = j.post(ctx)
	} else if err = j.runner.SaveState(postKey, "true"); err == nil {
		err = j.main(ctx)
	}
	if err != nil {
		j.runner.Error(err.Error())
	}
	return err
}

// postKey is set by the main step, since nothing else tells the post step apart.
const postKey = "post"

// A job is the state of one step of the action.
type job struct {
	process Process
	runner  *runner.Runner
	inputs  inputs
	context runner.Context
	payload []byte
	event   github.Event
	// checkout is the root of the repository's files. Read them there, and not in the workspace.
	checkout string

	// api is nil until the step needs GitHub.
	api     *github.Client
	history *pipeline.History
	rules   map[string]*rules
	// warnings are repeated in the summary, where people look first.
	warnings []string
}

// load reads everything that the runner gives a step.
func (j *job) load() error {
	var err error
	if j.context, err = j.runner.Context(); err != nil {
		return err
	}
	j.findCheckout()
	if j.payload, err = j.runner.Event(); err != nil {
		return err
	}
	if j.event, err = github.ParseEvent(j.payload); err != nil {
		return err
	}
	j.inputs, err = readInputs(j.runner, j.dispatched())
	return err
}

func (j *job) warn(text string) {
	j.warnings = append(j.warnings, text)
	j.runner.Warning(text)
}

func (j *job) connect() error {
	if j.api != nil {
		return nil
	}
	if j.inputs.token == "" {
		return errors.New("the github_token input is empty: leave it out to use the workflow's token, or give a secret that exists")
	}
	var err error
	j.api, err = github.New(github.Config{
		Token: j.inputs.token, APIURL: j.context.APIURL, GraphQLURL: j.context.GraphQLURL,
		Repository: j.context.Repository, Sleep: j.wait,
	})
	return err
}

// wait sleeps, and logs a wait that is long enough to look like a hang.
func (j *job) wait(ctx context.Context, d time.Duration) error {
	if d >= 5*time.Second {
		j.runner.Info(fmt.Sprintf("GitHub is busy or limits requests, so Baton waits %s.", d.Round(time.Second)))
	}
	return j.process.Sleep(ctx, d)
}

func (j *job) site() comment.Site {
	return comment.Site{
		RepositoryURL: j.context.ServerURL + "/" + j.context.Repository,
		DefaultBranch: j.event.DefaultBranch,
		Trigger:       j.inputs.trigger,
	}
}

// pipeline looks up history only for a plan that may be saved on an issue.
func (j *job) pipeline() pipeline.Pipeline {
	if options, _, _ := j.intent(); j.history == nil && j.api != nil && options.Access != thread.ReadOnly {
		j.history = &pipeline.History{
			Source: history.GitHub{Client: j.api}, Commit: j.context.SHA,
			Failed: func(err error) {
				j.runner.Info("The plan is made without some related changes or issues: " + err.Error())
			},
		}
	}
	return pipeline.Pipeline{Root: j.checkout, History: j.history}
}

func (j *job) syncer() *thread.Syncer {
	return &thread.Syncer{
		API: j.api, Site: j.site(), Draft: j.draft, Pipeline: j.pipeline(), Modes: j.modes,
		Defaults: comment.Source{MaxSubtasks: j.inputs.maxSubtasks, Language: j.inputs.language, Commit: j.context.SHA},
		Now:      j.process.Now(), Sleep: j.process.Sleep, DryRun: j.inputs.dryRun, Warn: j.warn,
	}
}

// warnUnsaved explains a token that may not write.
func (j *job) warnUnsaved(outcome thread.Outcome) {
	if outcome.WriteDenied == nil {
		return
	}
	permission, remedy := "issues: write", "Add it to the workflow's permissions."
	if j.event.Issue != nil && j.event.Issue.IsPull {
		permission = "pull-requests: write"
	}
	if event := j.context.EventName; event == "pull_request" || slices.Contains(reviewEvents, event) {
		remedy += " On a pull request from a fork or from Dependabot the token is always read-only: comment \"" + j.inputs.trigger + " plan\" on it to get the plan as a comment."
	}
	j.warn(fmt.Sprintf("The plan is only in the job's summary, since the token lacks the permission %q. %s (%v)", permission, remedy, outcome.WriteDenied))
}

// summarise writes the warnings and the plan to the step's summary.
func (j *job) summarise(heading string, state *comment.State) error {
	markdown := ""
	for _, warning := range j.warnings {
		markdown += "> [!WARNING]\n> " + comment.Text(warning) + "\n\n"
	}
	if state != nil {
		markdown += "## " + comment.Text(cmp.Or(state.Plan.Title, "Baton")) + "\n\n" + heading + comment.Summary(state, j.site()) + "\n"
	}
	if markdown == "" {
		return nil
	}
	return j.runner.AddSummary(markdown)
}
