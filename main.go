// Baton turns an issue or pull request into a plan. The same binary is the
// GitHub Action, the command line and the MCP server.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/baton-action/baton/internal/cli"
)

func main() {
	ctx, args := context.Background(), os.Args[1:]
	// A hook runs before every tool call and has nothing to clean up, so it is
	// spared the threads that wait for signals.
	if len(args) == 0 || args[0] != "hook" {
		ctx = untilSignal(ctx)
	}
	// The server lives long, so its memory matters more than its first collection.
	if os.Getenv("GOGC") == "" && len(args) > 0 && args[0] != "mcp" {
		delayFirstCollection()
	}
	os.Exit(cli.Main(ctx, args, cli.Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// untilSignal lets the first signal ask for a clean stop. A second one ends the process.
func untilSignal(ctx context.Context) context.Context {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

// delayFirstCollection lets the heap reach 32 MiB before it is collected, which
// most runs never do. A run that does goes on at the usual pace, so its peak
// stays what it was.
func delayFirstCollection() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
