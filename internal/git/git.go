// Package git runs the git program in a checkout.
package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// ErrNotInstalled means that git is not on the PATH.
var ErrNotInstalled = errors.New("git is not on the PATH: install it")

// options come before every subcommand. Without optional locks, Baton cannot get
// in the way of the agent's own git. Without fsmonitor, a checkout's configuration
// cannot make "git status" start a program.
var options = []string{"--no-optional-locks", "-c", "core.quotePath=false", "-c", "core.fsmonitor=false"}

// Output runs a git subcommand in dir and returns its standard output.
func Output(ctx context.Context, dir string, args ...string) (string, error) {
	var out strings.Builder
	if err := Run(ctx, dir, &out, args...); err != nil {
		return "", err
	}
	return out.String(), nil
}

// Run runs a git subcommand in dir and copies its standard output to out. The
// error quotes git's own message.
func Run(ctx context.Context, dir string, out io.Writer, args ...string) error {
	cmd := Command{Dir: dir}.prepare(ctx, args)
	var stderr strings.Builder
	cmd.Stdout, cmd.Stderr = out, &stderr
	err := cmd.Run()
	if errors.Is(err, exec.ErrNotFound) {
		return ErrNotInstalled
	}
	if err != nil {
		return fmt.Errorf("git %s failed in %s (%w): %.300s", args[0], dir, cmp.Or(ctx.Err(), err), strings.TrimSpace(stderr.String()))
	}
	return nil
}
