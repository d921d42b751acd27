package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
)

type claudeCommand struct {
	Words    []string `arg:"" optional:"" name:"command" help:"\"run [TASK]\", \"refine [GUIDANCE]\", or nothing for a session that only has Baton's tools. Options after -- go to Claude Code."`
	Repo     string   `default:"." placeholder:"DIR" help:"The repository."`
	State    string   `placeholder:"DIR" help:"The state folder. The default is the repository's own."`
	Toolsets []string `enum:"orchestration,tasks,specs" default:"orchestration,tasks" help:"The MCP toolsets to serve."`
	Print    bool     `help:"Print the arguments, quoted for a shell, and do not start Claude Code."`
}

func (c claudeCommand) Run(ctx context.Context, console Console) error {
	job, options, err := c.job()
	if err != nil {
		return usageError(err)
	}
	repo, err := store.RepoRoot(c.Repo)
	if err != nil {
		return err
	}
	if c.State == "" {
		if c.State, err = store.DefaultDir(repo); err != nil {
			return err
		}
	}
	modes, warnings := roomodes.Load(os.DirFS(repo))
	for _, warning := range warnings {
		console.say("baton: " + sanitize.Line(fmt.Sprint(warning)))
	}
	job.Modes = modes
	folder := store.Open(c.State)
	handoff, err := sidecar.Local(folder, repo, job)
	if err != nil {
		return err
	}
	for _, warning := range handoff.Warnings {
		console.say("baton: " + warning)
	}
	args := handoff.Argv(options)
	if !c.Print {
		return errors.Join(startClaude(ctx, repo, args, console), folder.EndRun())
	}
	if job.Command != "" {
		console.say(fmt.Sprintf("baton: the limits of %q hold for this state folder until the next \"baton claude\"", job.Command))
	}
	_, err = fmt.Fprintln(console.Out, sidecar.CommandLine(args))
	return err
}

// job splits the words into Baton's command and Claude Code's options.
func (c claudeCommand) job() (job sidecar.Job, options []string, err error) {
	words := c.Words
	if i := slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, "-") }); i >= 0 {
		words, options = words[:i], words[i:]
	}
	job.Toolsets = c.Toolsets
	if len(words) == 0 {
		return job, options, nil
	}
	switch job.Command = store.Command(words[0]); {
	case job.Command == store.CommandRefine:
		job.Guidance = strings.Join(words[1:], " ")
	case job.Command == store.CommandRun && len(words) <= 2:
		job.Task = strings.ToUpper(strings.Join(words[1:], ""))
	default:
		err = fmt.Errorf("%q is not a command: give \"run [TASK]\", \"refine [GUIDANCE]\" or nothing", strings.Join(words, " "))
	}
	return job, options, err
}

func startClaude(ctx context.Context, repo string, args []string, console Console) error {
	cmd := exec.CommandContext(ctx, "claude", args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = repo, console.In, console.Out, console.Err
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	err := cmd.Run()
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("claude is not on the PATH: install Claude Code, or use --print")
	}
	if err != nil {
		return fmt.Errorf("claude: %w", err)
	}
	return nil
}
