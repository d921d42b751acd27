package cli

import (
	"context"

	"github.com/baton-action/baton/internal/sidecar/hook"
)

type hookCommand struct {
	Repo       string `placeholder:"DIR" help:"The checkout (default: the folder in which Claude Code started)."`
	State      string `placeholder:"DIR" help:"The state folder (default: the repository's, under your own state folder)."`
	RequireRun bool   `help:"Refuse tool calls if the state folder does not hold a run's settings."`
}

func (h hookCommand) Run(ctx context.Context, console Console) error {
	code, err := hook.Answer(ctx, hook.Config{State: h.State, Repo: h.Repo, RequireRun: h.RequireRun}, console.In, console.Out)
	if err != nil {
		return exitError{err, code}
	}
	return nil
}
