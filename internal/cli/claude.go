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

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
)

type claudeCommand struct {
	Command string   `arg:"" optional:"" help:"Either run or refine. Without one, the session only has Baton's tools and modes."`
	Text    string   `arg:"" optional:"" help:"For run, the one task to do, or your guidance, or both. For refine, your guidance."`
	Options []string `arg:"" optional:"" help:"Claude Code's own options, after --."`

	Repo     string   `default:"." placeholder:"DIR" help:"Any folder of the repository. Claude Code starts at its root (default: the working folder)."`
	State    string   `placeholder:"DIR" help:"The state folder (default: the repository's, under your own state folder)."`
	Toolsets []string `enum:"orchestration,tasks,specs" default:"orchestration,tasks" placeholder:"LIST" help:"Any of orchestration, tasks and specs (default: orchestration,tasks)."`
	Print    bool     `help:"Print the arguments, quoted for a shell, and do not start Claude Code."`

	Gate      gateFlags `embed:""`
	Delegate  string    `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"Give a task to a subagent always, never, or with auto where that pays (default: auto)."`
	BudgetUSD float64   `name:"budget-usd" placeholder:"AMOUNT" help:"The most that the session may spend, in US dollars. Claude Code applies it only with its own --print."`
}

func (c claudeCommand) Run(ctx context.Context, console Console) error {
	job, options, err := c.job()
	if err == nil {
		job.Settings, err = c.settings()
	}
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
		err := startClaude(ctx, repo, args, console)
		// If Claude Code was ended during a check, its server may have left changes set aside.
		return errors.Join(err, folder.EndRun(), gate.Repo{Root: repo}.Recover(context.WithoutCancel(ctx)))
	}
	if job.Command != "" {
		console.say(fmt.Sprintf("baton: the state folder is now set up for a %s, so hooks and servers that use it follow a %[1]s's rules. "+
			"To end that, run \"baton claude --print\"", job.Command))
	}
	_, err = fmt.Fprintln(console.Out, sidecar.CommandLine(args))
	return err
}

func (c claudeCommand) settings() (sidecar.Settings, error) {
	options, err := c.Gate.options()
	if !isAmount(c.BudgetUSD) {
		err = errors.Join(err, errors.New("--budget-usd must be an amount in US dollars above 0, such as 5 or 2.50"))
	}
	return sidecar.Settings{
		Check: options.Check.Command, CheckTimeout: options.Check.Timeout, TimeLimit: options.TimeLimit,
		Delegate: store.Delegate(c.Delegate), BudgetUSD: c.BudgetUSD,
	}, err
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
	job.Command = store.Command(words[0])
	if job.Command != store.CommandRun && job.Command != store.CommandRefine {
		err = fmt.Errorf("%q is not a command: give \"run [TASK] [GUIDANCE]\", \"refine [GUIDANCE]\" or nothing", strings.Join(words, " "))
	}
	words = words[1:]
	if id, ok := plan.ParseID(strings.Join(lists.First(words, 1), "")); ok && job.Command == store.CommandRun {
		job.Task, words = id, words[1:]
	}
	job.Guidance = strings.Join(words, " ")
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
