// Package gate runs the check on an agent's changes, and commits and pushes them.
//
// It acts on the checkout and decides nothing: package orchestrate uses it to decide
// whether a task is complete.
//
//   - check.go runs the check, without the credentials that environment.go finds.
//   - repo.go reads what has changed, and setaside.go takes changes out for a while.
//   - commit.go commits, and push.go pushes.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/window"
)

const (
	// DefaultTimeout is the time limit of a check. With the default time_limit of 50 minutes,
	// it is what remains of the hour that the Claude App's token lasts.
	DefaultTimeout = 10 * time.Minute
	// MaxOutputTokens is how much of the end of a failure is kept. It leaves room for the
	// sentences around the output in a reply of 2,000 tokens.
	MaxOutputTokens = 1700
	// maxOutputBytes is how much output is held in memory.
	maxOutputBytes = 16 << 10
)

// A Check is the command that proves a task's work.
type Check struct {
	// Command is a line for the shell. It comes only from the workflow or the command line.
	Command string
	// Timeout defaults to [DefaultTimeout].
	Timeout time.Duration
	// Dir, if it is set, is where the command runs in place of the repository's root.
	Dir string
}

// A Result is the outcome of one run of the check.
type Result struct {
	Passed bool `json:"passed"`
	// Output is the end of what a failed check printed, without credentials. It is
	// empty if the check passed.
	Output string `json:"output"`
}

// Run runs the check on the repository at root. A check that cannot start or runs out of time has failed.
func (c Check) Run(ctx context.Context, root string) Result {
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var output tailWriter
	cmd := shellCommand(ctx, c.Command)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = cmp.Or(c.Dir, root), &output, &output, time.Second
	cmd.Env, _ = withoutCredentials(os.Environ())
	err := cmd.Run()
	if cmd.Process != nil {
		_ = cmd.Cancel() // This ends a server that the check left running. Usually there is none.
	}
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return Result{Passed: true}
	}
	ending := err.Error()
	if ctx.Err() != nil {
		ending = fmt.Sprintf("stopped at its time limit of %v", timeout)
	}
	return Result{Output: Tail(strings.TrimSpace(string(output))+"\n["+ending+"]", MaxOutputTokens)}
}

// A tailWriter keeps the last maxOutputBytes of what is written to it.
type tailWriter []byte

func (w *tailWriter) Write(data []byte) (int, error) {
	*w = append(*w, data...)
	*w = (*w)[max(0, len(*w)-maxOutputBytes):]
	return len(data), nil
}

// Tail returns the end of a program's output, without terminal escapes and credentials. As
// a JSON string, which is how a model reads it, it has at most the given number of tokens.
func Tail(output string, tokens int) string {
	_, secrets := withoutCredentials(os.Environ())
	output = urlPassword().ReplaceAllString(sanitize.Redact(sanitize.Visible(output), secrets...), "://"+sanitize.Redacted+"@$1")
	whole := strings.TrimSpace(output)
	end := whole[max(0, len(whole)-maxOutputBytes):]
	for {
		text := end
		if len(end) < len(whole) {
			if _, rest, found := strings.Cut(end, "\n"); found && len(rest) > len(end)/2 {
				text = rest
			}
			text = window.CutMark + "\n" + strings.ToValidUTF8(text, "")
		}
		count := window.Count(window.JSON(text))
		if count <= tokens || end == "" {
			return text
		}
		end = end[len(end)-len(end)*tokens/count*19/20:]
	}
}
