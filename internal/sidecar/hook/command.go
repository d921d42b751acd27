package hook

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/sidecar/shell"
)

type commandArguments struct {
	Command string `json:"command"`
}

func (c *call) guardCommand(who caller) error {
	args, err := arguments[commandArguments](c.input)
	if err != nil {
		return err
	}
	words := shell.Words(args.Command, os.Getenv)
	if err := c.denyStateAccess(args.Command, words); err != nil {
		return err
	}
	// Baton has pushed the last commit and never forces a push, so an amended one would end the run.
	if c.run.MustPush && slices.Contains(words, "commit") && slices.Contains(words, "--amend") {
		return deny("A commit may not be amended in this run. Make a new commit, or leave the changes for finish_task to commit.")
	}
	if who.mode.May(mode.Command) {
		return nil
	}
	if c.input.Tool != "Bash" || !who.mode.May(mode.GitRead) && !who.mode.May(mode.GitWrite) {
		return who.refuse("run commands; Read, Glob and Grep show files")
	}
	use, err := shell.OnlyGit(args.Command, c.checkoutForShell())
	if err != nil {
		return who.refuse(fmt.Sprintf("run this, since %v. It may run only %s", err, who.mode.GitRights()))
	}
	if err := who.mayUseGit(use); err != nil {
		return err
	}
	return c.guardRemovals(who, use.Removes)
}

// guardSignedCommit applies git's rules to the Claude Code Action's tools that commit through GitHub's API.
func (c *call) guardSignedCommit(who caller) error {
	if err := who.mayUseGit(shell.Git{Writes: true}); err != nil || c.input.Tool != deleteFiles || who.mode.May(mode.Command) {
		return err
	}
	args, err := arguments[struct{ Paths []string }](c.input)
	if err != nil {
		return err
	}
	var files []string
	for _, path := range args.Paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.root, path)
		}
		if _, err := os.Lstat(path); err == nil { // For a file that is gone already, the call only commits that.
			files = append(files, path)
		}
	}
	return c.guardRemovals(who, files)
}

// guardRemovals counts the removal of a file as an edit of it.
func (c *call) guardRemovals(who caller, files []string) error {
	for _, file := range files {
		if rel, inside := relativeTo(c.root, file); !inside || who.mayEdit(rel) != nil {
			return who.refuse(fmt.Sprintf("remove %.200s, which it may not edit", rel))
		}
	}
	return nil
}

// checkoutForShell describes the repository to which a mode's git commands are limited.
func (c *call) checkoutForShell() shell.Checkout {
	return shell.Checkout{
		Root: c.root, Dir: cmp.Or(c.input.Dir, c.root), SharedBranches: c.run.SharedBranches,
		Branch: sync.OnceValue(func() string {
			branch, _ := git.Output(c.ctx, c.root, "branch", "--show-current") // If git fails here, so does the push.
			return strings.TrimSpace(branch)
		}),
	}
}

func (who caller) mayUseGit(use shell.Git) error {
	switch {
	case who.mode.May(mode.Command), who.mode.May(mode.GitWrite):
		return nil
	case use.Writes:
		return who.refuse("stage, commit or push")
	}
	return who.require(mode.GitRead, "run git")
}
