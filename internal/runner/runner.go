// Package runner is the only package that knows how the Actions runner talks
// to a step: inputs and context in the environment (runner.go), outputs, state
// and the summary in files (files.go), and commands in the log (log.go).
// act.go makes up for where act differs.
//
// Its surface follows that of a toolkit library, so that one can replace it
// without a change elsewhere.
package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/baton-action/baton/internal/textfile"
)

// MaxEventBytes is the size of the largest event that is read. GitHub sends
// no payload over 25 MB.
const MaxEventBytes = 25 << 20

// A Runner is one step's connection to the runner. It is not safe for concurrent use.
type Runner struct {
	getenv   func(string) string
	actState map[string]string

	log      io.Writer
	secrets  []string
	actSaved map[string]string
}

// New returns a Runner that reads the environment through getenv and writes
// the step's log to log. A step makes one.
func New(getenv func(string) string, log io.Writer) *Runner {
	r := &Runner{getenv: getenv, log: log, actSaved: map[string]string{}}
	r.actState = r.takeActState()
	return r
}

// Input returns the named input without the white space around it, or "" if
// it is unset.
func (r *Runner) Input(name string) string {
	variable := "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, " ", "_"))
	return strings.TrimSpace(cmp.Or(r.getenv(variable), r.actInput(name)))
}

// State returns, in the post step, what the main step gave to SaveState.
func (r *Runner) State(name string) string {
	return cmp.Or(r.getenv("STATE_"+name), r.actState[name])
}

// Context says what started the job, and where.
type Context struct {
	EventName  string
	Repository string // "owner/name"
	APIURL     string // github.com's by default
	GraphQLURL string // empty if the runner gives none: it follows from APIURL
	ServerURL  string // github.com by default
	Workspace  string
	SHA        string
	RunID      string
	RunAttempt string // "1" by default
	Workflow   string
	Job        string
	Actor      string
}

// Context returns the job's context, or an error outside a workflow.
func (r *Runner) Context() (Context, error) {
	c := Context{
		EventName:  r.getenv("GITHUB_EVENT_NAME"),
		Repository: r.getenv("GITHUB_REPOSITORY"),
		APIURL:     cmp.Or(r.getenv("GITHUB_API_URL"), "https://api.github.com"),
		GraphQLURL: r.getenv("GITHUB_GRAPHQL_URL"),
		ServerURL:  cmp.Or(r.getenv("GITHUB_SERVER_URL"), "https://github.com"),
		Workspace:  r.getenv("GITHUB_WORKSPACE"),
		SHA:        r.getenv("GITHUB_SHA"),
		RunID:      r.getenv("GITHUB_RUN_ID"),
		RunAttempt: cmp.Or(r.getenv("GITHUB_RUN_ATTEMPT"), "1"),
		Workflow:   r.getenv("GITHUB_WORKFLOW"),
		Job:        r.getenv("GITHUB_JOB"),
		Actor:      r.getenv("GITHUB_ACTOR"),
	}
	switch {
	case c.EventName == "":
		return Context{}, unset("GITHUB_EVENT_NAME")
	case c.Repository == "":
		return Context{}, unset("GITHUB_REPOSITORY")
	}
	return c, nil
}

func unset(variable string) error {
	return errors.New(variable + ` is not set: "baton action" runs as a step of a GitHub workflow; in a terminal, use "baton plan"`)
}

// Event returns the payload of the event that started the job.
func (r *Runner) Event() ([]byte, error) {
	path := r.getenv("GITHUB_EVENT_PATH")
	if path == "" {
		return nil, unset("GITHUB_EVENT_PATH")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("read the event in GITHUB_EVENT_PATH: %w", err)
	}
	defer file.Close()
	tooLarge := fmt.Errorf("the event in %s is over the limit of %d MiB, which no event from GitHub is: check GITHUB_EVENT_PATH", path, MaxEventBytes>>20)
	return textfile.ReadAll(file, MaxEventBytes, tooLarge)
}
