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

// commands returns the grammar of the command with the name, or of all if none
// has it. Building them all would add a millisecond to every start.
func commands(name string) []kong.Option {
	var all []kong.Option
	for _, command := range []struct {
		name, help string
		flags      any
	}{
		{"plan", "Plan an issue, a pull request or a task file.", &planCommand{}},
		{"locate", "Find the files that a request is about.", &locateCommand{}},
		{"modes", "List the modes, with the repository's own.", &modesCommand{}},
		{"tasks", "Show the plan in a state folder.", &tasksCommand{}},
		{"mcp", "Serve the plan to an agent over MCP.", &mcpCommand{}},
		{"claude", "Start Claude Code on the saved plan, or print its arguments.", &claudeCommand{}},
		{"hook", "Answer a Claude Code hook. Claude Code calls this.", &hookCommand{}},
		{"action", "Run as a GitHub Action. The runner calls this.", &actionCommand{}},
		{"version", "Print the version.", &versionCommand{}},
	} {
		option := kong.DynamicCommand(command.name, command.help, "", command.flags)
		if command.name == name {
			return []kong.Option{option}
		}
		all = append(all, option)
	}
	return all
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
	parser := kong.Must(&struct{}{}, append(commands(args[0]),
		kong.Name("baton"),
		kong.Description("Baton breaks an issue or pull request into mode-tagged tasks, tied to the repository's files, and hands them to an agent."),
		kong.Writers(console.Out, console.Err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(console),
	)...)
	command, err := parser.Parse(withUsualSpellings(args))
	switch {
	case helped:
		return exitOK
	case err != nil:
		err = usageError(fmt.Errorf("%w\nRun \"baton --help\" for usage", err))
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
