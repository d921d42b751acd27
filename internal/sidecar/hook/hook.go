// Package hook answers Claude Code's hooks. Each hook is a new process.
//
// Before a tool call, the guard (guard.go, command.go, path.go) denies what the caller's mode may not do. It
// never answers "allow", so it only narrows what the workflow permits. If the guard
// fails, the call is refused.
//
// The other hooks record what really happened, whatever the model reports:
//
//   - subagent.go finds each subagent's task and counts its tokens.
//   - ledger.go attributes to tasks the changes and commits that the server did not make.
//   - launch.go gives a subagent its brief, and the main thread the next one.
//   - request.go adds the request to a prompt that lacks it.
//   - report.go records denials and the run's tokens.
//   - stop.go makes an agent continue if it stops while tasks are open.
package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/store"
)

// An Event is a hook that Baton answers, with the tools to which it is limited.
type Event struct {
	Name, Matcher string
	handle        func(*call) (output, error)
}

const (
	preToolUse    = "PreToolUse"
	subagentStart = "SubagentStart"
)

// Events lists the hooks to register.
func Events() []Event {
	return []Event{
		{"SessionStart", "", (*call).sessionStart},
		{"UserPromptSubmit", "", (*call).addRequest},
		{preToolUse, "*", (*call).beforeTool},
		{"PostToolUse", "Bash|Agent|Task|" + updateTask + "|" + commitFiles + "|" + deleteFiles, (*call).afterTool},
		{"PostToolUseFailure", "Bash|Agent|Task", (*call).afterTool},
		{subagentStart, "", (*call).subagentStart},
		{"SubagentStop", "", (*call).subagentStop},
		{"Stop", "", (*call).stop},
		{"SessionEnd", "", (*call).sessionEnd},
	}
}

// FailureCode returns the exit code for a failure in answering the event.
// Claude Code refuses a tool call only on 2, which on the other events would
// keep the agent from ever stopping. An unknown event may have been a tool call.
func FailureCode(event string) int {
	if event == preToolUse || event == "" {
		return 2
	}
	return 1
}

// A Config says which session a hook belongs to.
type Config struct {
	// State defaults to the repository's state folder, and Repo to the folder in
	// which Claude Code started.
	State, Repo string
	// RequireRun makes it a failure for the state folder to hold no run.
	// Otherwise the repository's modes apply, without the limits of a run or refine command.
	RequireRun bool
}

// A call is one run of a hook.
type call struct {
	input  input
	ctx    context.Context
	config Config

	// These are set by loadRun.
	root  string
	store *store.Store
	run   store.Run

	// gitErr is the error of the last scan of the checkout.
	gitErr error
	// updatedInput and reminder are set by the guard for a call that it lets through.
	updatedInput *map[string]json.RawMessage
	reminder     string
}

// Answer reads one hook's input and writes the answer, which is often nothing.
// With an error it returns the code with which the process must exit.
func Answer(ctx context.Context, config Config, in io.Reader, out io.Writer) (code int, err error) {
	c := &call{ctx: ctx, config: config}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the hook failed: %v", cause)
		}
		if err != nil {
			code = FailureCode(c.input.Event)
		}
	}()
	if c.input, err = readInput(in); err != nil {
		return 0, err
	}
	events := Events()
	i := slices.IndexFunc(events, func(e Event) bool { return e.Name == c.input.Event })
	// Unrestricted tools do not read the state, so an agent can still report that it is broken.
	if i < 0 || kindOf(c.input.Tool) == unrestrictedTool {
		return 0, nil
	}
	if err := c.loadRun(); err != nil {
		return 0, err
	}
	answer, err := events[i].handle(c)
	if err != nil || answer == (output{}) {
		return 0, err
	}
	return 0, json.NewEncoder(out).Encode(answer)
}

// loadRun finds the checkout, the state folder and the run's settings.
func (c *call) loadRun() (err error) {
	// The input's folder is the last choice, because the agent can change it with cd.
	if c.root, err = store.RepoRoot(cmp.Or(c.config.Repo, os.Getenv("CLAUDE_PROJECT_DIR"), c.input.Dir, ".")); err != nil {
		return err
	}
	dir, err := store.Dir(c.config.State, c.root)
	if err != nil {
		return err
	}
	c.store = store.Open(dir)
	var found bool
	if c.run, found, err = c.store.Run(); err != nil || found {
		return err
	}
	if c.config.RequireRun {
		return errors.New("this run's settings are missing from " + dir + ", so nothing is allowed: stop, and report this")
	}
	c.run.Modes, _, err = roomodes.LoadDir(c.root) // `baton modes` shows the warnings.
	return err
}

// sessionStart records the checkout as it is before any work. The event is also
// sent after a compaction or a resume, and then the earlier records are kept.
func (c *call) sessionStart() (output, error) {
	return output{}, c.store.UpdateLedger(func(state *store.State, ledger *store.Ledger) error {
		if c.input.Source == "startup" {
			state.Agent, *ledger = store.Agent{}, store.Ledger{}
		}
		state.Agent.Transcript = c.input.Transcript
		return c.scanCheckout(state, ledger)
	})
}

// recordTranscript saves the transcript's path for get_context_usage, in case the
// SessionStart hook did not run. It reports whether the state changed.
func (c *call) recordTranscript(state *store.State) bool {
	if state.Agent.Transcript != "" || c.input.Transcript == "" {
		return false
	}
	state.Agent.Transcript = c.input.Transcript
	return true
}
