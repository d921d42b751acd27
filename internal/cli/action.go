package cli

import (
	"context"
	"errors"
	"os"

	"github.com/baton-action/baton/internal/action"
)

type actionCommand struct{}

func (actionCommand) Run(ctx context.Context, console Console) error {
	if action.Run(ctx, action.Process{Getenv: os.Getenv, Log: console.Out}) != nil {
		// The cause is in the log already, made safe for the runner to read.
		return errors.New("the step failed")
	}
	return nil
}
