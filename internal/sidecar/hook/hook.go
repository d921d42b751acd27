// Package hook answers Claude Code's hooks, one process for each.
//
// Before a tool call, the guard (guard.go) denies what the thread's mode may not
// do. It never answers "allow", so it only narrows what the workflow permits,
// and when it fails the call is refused. The other hooks keep the plan truthful:
// they tie subagents to tasks and count their tokens (subagent.go), watch the
// checkout for each task's files and commits (ledger.go), notice a check that was
// not let run (check.go), and send back an agent that stops early (stop.go).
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
	answer        func(*call) (output, error)
}

const (
	preToolUse    = "PreToolUse"
	subagentStart = "SubagentStart"
)

// Events lists the hooks to register.
func Events() []Event {
	return []Event{
		{"SessionStart", "", (*call).sessionStart},
		{preToolUse, "*", (*call).beforeTool},
		{"PostToolUse", "Bash|Agent|Task|" + updateTask + "|" + commitFiles + "|" + deleteFiles, (*call).afterTool},
		{"PostToolUseFailure", "Bash", (*call).afterTool},
		{subagentStart, "", (*call).subagentStart},
		{"SubagentStop", "", (*call).subagentStop},
		{"Stop", "", (*call).stop},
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
	// Otherwise the repository's modes apply, with no command's ceiling.
	RequireRun bool
}

// A call is one hook being answered.
type call struct {
	input
	ctx    context.Context
	config Config

	// The rest is set by open.
	root   string
	folder *store.Store
	run    store.Run

	// gitErr is why the last look at the checkout failed, if it did.
	gitErr error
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
			code = FailureCode(c.Event)
		}
	}()
	if c.input, err = readInput(in); err != nil {
		return 0, err
	}
	events := Events()
	i := slices.IndexFunc(events, func(e Event) bool { return e.Name == c.Event })
	// The free tools need no state, so that an agent can still report a broken one.
	if i < 0 || kindOf(c.Tool) == freeTool {
		return 0, nil
	}
	if err := c.open(); err != nil {
		return 0, err
	}
	answer, err := events[i].answer(c)
	if err != nil || answer == (output{}) {
		return 0, err
	}
	return 0, json.NewEncoder(out).Encode(answer)
}

// open finds the checkout, the state folder and the terms of the run.
func (c *call) open() (err error) {
	// The input's own folder comes last, since the agent's cd moves it.
	if c.root, err = store.RepoRoot(cmp.Or(c.config.Repo, os.Getenv("CLAUDE_PROJECT_DIR"), c.Dir, ".")); err != nil {
		return err
	}
	dir := c.config.State
	if dir == "" {
		if dir, err = store.DefaultDir(c.root); err != nil {
			return err
		}
	}
	c.folder = store.Open(dir)
	run, found, err := c.folder.Run()
	switch {
	case err != nil:
		return err
	case !found && c.config.RequireRun:
		return errors.New("the terms of this run are missing from " + dir + ", so nothing is allowed: stop, and report this")
	case !found:
		if run.Modes, _, err = roomodes.LoadDir(c.root); err != nil { // `baton modes` shows the warnings
			return err
		}
	}
	c.run = run
	return nil
}

// sessionStart notes the checkout as it is before any work. The event also
// follows a compaction or a resume, which go on with what is known.
func (c *call) sessionStart() (output, error) {
	return output{}, c.folder.UpdateLedger(func(state *store.State, ledger *store.Ledger) error {
		if c.Source == "startup" {
			state.Agent, *ledger = store.Agent{}, store.Ledger{}
		}
		state.Agent.Transcript = c.Transcript
		return c.observe(state, ledger)
	})
}

// noteTranscript keeps the transcript's path for get_context_usage, in a session
// whose start no hook saw. It reports whether the state changed.
func (c *call) noteTranscript(state *store.State) bool {
	if state.Agent.Transcript != "" || c.Transcript == "" {
		return false
	}
	state.Agent.Transcript = c.Transcript
	return true
}
