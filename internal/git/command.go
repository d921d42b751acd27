package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Command is a git subcommand that needs an input or an environment of its own.
type Command struct {
	Dir string
	// Env is the whole environment. Nil means that of this process.
	Env   []string
	Stdin string
}

func (c Command) prepare(ctx context.Context, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(options, args)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = c.Dir, c.Env, time.Second
	if c.Stdin != "" {
		cmd.Stdin = strings.NewReader(c.Stdin)
	}
	return cmd
}

// Output runs the subcommand and returns its standard output. Unlike that of [Run], the
// error has all that git and its hooks printed, because a hook's last line matters most.
func (c Command) Output(ctx context.Context, args ...string) (string, error) {
	cmd := c.prepare(ctx, args)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNotInstalled
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", fmt.Errorf("git %s failed (%w): %s", args[0], cmp.Or(ctx.Err(), err), strings.TrimSpace(stdout.String()+stderr.String()))
	}
	return stdout.String(), nil
}
