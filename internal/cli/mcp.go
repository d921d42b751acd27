package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"

	"github.com/baton-action/baton/internal/mcpserver"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/store"
)

type mcpCommand struct {
	repoFlag
	State    string `placeholder:"DIR" help:"The state folder (default: the repository's own, under your state folder)."`
	Toolsets string `placeholder:"LIST" help:"Any of orchestration, tasks and specs (default: orchestration,tasks)."`
	Window   int    `default:"4000" help:"The size of the window, and so of a brief, in tokens."`
	HTTP     string `name:"http" placeholder:"ADDR" help:"Serve streamable HTTP on this port or host:port, not stdio. Any host but loopback needs a bearer token in BATON_MCP_TOKEN."`

	Gate gateFlags `embed:""`
}

func (c mcpCommand) Run(ctx context.Context, console Console) (err error) {
	toolsets, err := mcpserver.ParseToolsets(c.Toolsets)
	if err != nil {
		return usageError(err)
	}
	if c.Window < orchestrate.MinWindow || c.Window > orchestrate.MaxWindow {
		return usageError(fmt.Errorf("--window must be from %d to %d tokens", orchestrate.MinWindow, orchestrate.MaxWindow))
	}
	options, err := c.Gate.options()
	if err != nil {
		return usageError(err)
	}
	dir, err := store.Dir(c.State, c.Repo)
	if err != nil {
		return err
	}
	warnOfLeftOutModes(c.Repo, console)
	session, err := orchestrate.Open(c.Repo, store.Open(dir), c.Window)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	options.Check.Dir = c.start // A command runs where it was typed, though paths start at the root.
	session.Start(ctx, options)
	server, err := mcpserver.New(session, toolsets, version())
	if err != nil {
		return err
	}
	if c.HTTP == "" {
		return server.ServeStdio(ctx, console.In, console.Out, console.Err)
	}
	return c.serveHTTP(ctx, server, console)
}

func (c mcpCommand) serveHTTP(ctx context.Context, server *mcpserver.Server, console Console) error {
	token := strings.TrimSpace(os.Getenv(mcpserver.TokenVariable))
	addr, err := mcpserver.ListenAddress(c.HTTP, token)
	if err != nil {
		return usageError(err)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	console.say("baton: serving MCP at http://" + listener.Addr().String() + mcpserver.Path)
	log := slog.New(slog.NewTextHandler(console.Err, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return server.ServeStreamable(ctx, listener, token, log)
}
