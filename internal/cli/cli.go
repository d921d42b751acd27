// Package cli is the command line: one file for each command, which reads its
// flags, calls the package that does the work and prints the result.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/baton-action/baton/internal/sanitize"
)

// The exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

type commands struct {
	Init    initCommand    `cmd:"" help:"Write the GitHub workflow for this repository."`
	Plan    planCommand    `cmd:"" help:"Plan an issue, a pull request or a task file."`
	Locate  locateCommand  `cmd:"" help:"Find the files that a request is about."`
	Modes   modesCommand   `cmd:"" help:"List the modes, with the repository's own."`
	Tasks   tasksCommand   `cmd:"" help:"Show the plan in a state folder."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"Serve the plan to an agent over MCP."`
	Claude  claudeCommand  `cmd:"" help:"Start Claude Code on the saved plan, or print its arguments."`
	Hook    hookCommand    `cmd:"" help:"Answer a Claude Code hook. Claude Code calls this."`
	Action  actionCommand  `cmd:"" help:"Run as a GitHub Action. The runner calls this."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// Console is the process's standard streams. Results go to Out, messages to Err.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
}

// An exitError is an error that ends the process with a code of its own.
type exitError struct {
	error
	code int
}

// usageError marks a mistake on the command line.
func usageError(err error) error { return exitError{err, exitUsage} }

// Main runs the command that args name and returns the exit code.
func Main(ctx context.Context, args []string, console Console) int {
	if len(args) == 0 {
		console.Out = console.Err
		Main(ctx, []string{"--help"}, console)
		return exitUsage
	}
	helped := false
	parser := kong.Must(&commands{},
		kong.Name("baton"),
		kong.Description("Baton breaks an issue or pull request into mode-tagged tasks, tied to the repository's files, and hands them to an agent."),
		kong.Writers(console.Out, console.Err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(console),
	)
	command, err := parser.Parse(withUsualSpellings(args))
	switch {
	case helped:
		return exitOK
	case err != nil:
		err = usageError(explainUsage(err, args))
	default:
		err = command.Run()
	}
	if err == nil {
		return exitOK
	}
	for line := range strings.Lines("baton: " + err.Error()) {
		console.say(sanitize.Line(line)) // an error may quote untrusted text
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	return exitFailure
}

// withUsualSpellings accepts what people try first: "help plan" and "--version".
func withUsualSpellings(args []string) []string {
	switch {
	case len(args) > 0 && args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	}
	return args
}

// say writes a message for the person at the terminal.
func (c Console) say(text string) {
	_, _ = fmt.Fprintln(c.Err, text) // there is nowhere left to report a failure
}
