// Baton turns an issue or pull request into a plan. The same binary is the
// GitHub Action, the command line and the MCP server.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/baton-action/baton/internal/cli"
)

func main() {
	// The first signal asks for a clean stop, and a second one ends the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Main(ctx, os.Args[1:], cli.Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
