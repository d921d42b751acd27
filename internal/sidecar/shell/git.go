package shell

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Git is the use that a command line makes of git.
type Git struct {
	// Reads is set for status, diffs and logs, and Writes for staging, committing and pushing.
	Reads, Writes bool
}

var (
	readers = []string{
		"blame", "cat-file", "check-ignore", "describe", "diff", "diff-tree", "grep", "log", "ls-files", "ls-tree",
		"merge-base", "rev-list", "rev-parse", "shortlog", "show", "show-ref", "status",
	}
	writers = []string{"add", "commit", "rm"}
	// companions can neither write a file nor start a program.
	companions  = []string{"cat", "cd", "cut", "echo", "grep", "head", "pwd", "tail", "true", "wc"}
	branchLists = []string{"--show-current", "--list", "--all", "--remotes", "-a", "-r", "-v", "-vv"}
	pushOptions = []string{"-u", "--set-upstream", "-q", "--quiet", "-v", "--verbose", "--porcelain"}
	// escapes make a reading command write a file or start a program.
	escapes = []string{"--output", "--open-files-in-pager"}
)

// OnlyGit returns the use that the command line makes of git, or an error that
// says what else it does. It accepts git's reading commands, add, commit, rm and
// an unforced push, the Claude Code Action's push script, and filters for their output.
func OnlyGit(command string) (Git, error) {
	file, err := parse(command)
	if err != nil {
		return Git{}, err
	}
	var use Git
	for node := range syntax.Preorder(file) {
		if err := use.add(node); err != nil {
			return Git{}, err
		}
	}
	if use == (Git{}) {
		return Git{}, errors.New("this is not a git command")
	}
	return use, nil
}

// add looks at one node. Every kind that it does not know is refused.
func (g *Git) add(node syntax.Node) error {
	switch node := node.(type) {
	case *syntax.File, *syntax.BinaryCmd, *syntax.Subshell, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted, *syntax.CmdSubst:
		return nil
	case *syntax.Stmt:
		if node.Background {
			return errors.New("it runs in the background")
		}
		return nil
	case *syntax.Redirect:
		return checkRedirect(node)
	case *syntax.CallExpr:
		return g.addCall(node.Args)
	}
	return errors.New("it uses variables or other shell syntax: write a plain command")
}

func checkRedirect(r *syntax.Redirect) error {
	target, exact := literal(r.Word)
	isHereDocument := r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc
	joinsOutputs := r.Op == syntax.DplOut && (target == "1" || target == "2") // 2>&1
	if isHereDocument || exact && (target == "/dev/null" || joinsOutputs) {
		return nil
	}
	return errors.New("it redirects to or from a file")
}

func (g *Git) addCall(words []*syntax.Word) error {
	var args []string
	for i, word := range words {
		arg, exact := literal(word)
		// A commit message is often "$(cat <<EOF …)". Quoted, it stays one word.
		if !exact && (i == 0 || !takesMessage(args) || !oneWord(word)) {
			return errors.New("one of its words is worked out by the shell: write it out")
		}
		args = append(args, arg)
	}
	switch {
	case len(args) == 0:
		return errors.New("it sets a variable")
	case args[0] == "git":
		return g.addGit(args[1:])
	case path.IsAbs(args[0]) && strings.HasSuffix(args[0], "/scripts/git-push.sh"):
		return g.addPush(args[1:])
	case slices.Contains(companions, args[0]):
		return nil
	}
	return fmt.Errorf("it runs %.40q", args[0])
}

func takesMessage(args []string) bool {
	return slices.Contains(args, "commit") && slices.Contains([]string{"-m", "-am", "--message"}, args[len(args)-1])
}

func oneWord(word *syntax.Word) bool {
	switch word.Parts[0].(type) {
	case *syntax.DblQuoted, *syntax.SglQuoted:
		return len(word.Parts) == 1
	}
	return false
}

func (g *Git) addGit(args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("git has no subcommand")
	case args[0] == "--no-pager", args[0] == "-P":
		return g.addGit(args[1:])
	case args[0] == "-C" && len(args) > 1:
		return g.addGit(args[2:])
	case args[0] == "push":
		return g.addPush(args[1:])
	case slices.Contains(writers, args[0]):
		g.Writes = true
	case args[0] == "branch" && !slices.ContainsFunc(args[1:], func(arg string) bool { return !slices.Contains(branchLists, arg) }):
		g.Reads = true
	case slices.Contains(readers, args[0]):
		if i := slices.IndexFunc(args, func(arg string) bool { return isEscape(args[0], arg) }); i >= 0 {
			return fmt.Errorf("git's option %.40q writes a file or starts a program", args[i])
		}
		g.Reads = true
	default:
		return fmt.Errorf("it runs %.40q", "git "+args[0])
	}
	return nil
}

// isEscape allows for git's abbreviations and for bundled short options.
func isEscape(subcommand, arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	if !strings.HasPrefix(name, "--") {
		return subcommand == "grep" && strings.HasPrefix(name, "-") && strings.Contains(name, "O")
	}
	return name != "--" && slices.ContainsFunc(escapes, func(option string) bool { return strings.HasPrefix(option, name) })
}

func (g *Git) addPush(args []string) error {
	for _, arg := range args {
		if arg == "" || strings.ContainsAny(arg[:1], "-+:") && !slices.Contains(pushOptions, arg) {
			return fmt.Errorf("%.40q makes it more than a plain push", arg)
		}
	}
	g.Writes = true
	return nil
}
