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

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
)

type claudeCommand struct {
	Command string   `arg:"" optional:"" help:"Either run or refine. Without one, the session only has Baton's tools and modes."`
	Text    string   `arg:"" optional:"" help:"For run, the one task to do. For refine, your guidance, in quotes."`
	Options []string `arg:"" optional:"" help:"Claude Code's own options, after --."`

	Repo     string   `default:"." placeholder:"DIR" help:"The checkout (default: the working folder)."`
	State    string   `placeholder:"DIR" help:"The state folder (default: the repository's, under your own state folder)."`
	Toolsets []string `enum:"orchestration,tasks,specs" default:"orchestration,tasks" placeholder:"LIST" help:"Any of orchestration, tasks and specs (default: orchestration,tasks)."`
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
	dir, err := store.Dir(c.State, repo)
	if err != nil {
		return err
	}
	checkout, err := openRepo(repo)
	if err != nil {
		return err
	}
	defer checkout.Close()
	job.Modes = loadModes(checkout, console)
	folder := store.Open(dir)
	handoff, err := sidecar.Local(folder, repo, job)
	if err != nil {
		return err
	}
	for _, warning := range handoff.Warnings {
		console.say("baton: warning: " + warning)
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
	// What follows -- fills the first two places too, if they were left empty.
	words := append(slices.DeleteFunc([]string{c.Command, c.Text}, func(w string) bool { return w == "" }), c.Options...)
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
		job.Task = strings.Join(words[1:], "")
		if id, ok := plan.ParseID(job.Task); ok {
			job.Task = id
		}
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
