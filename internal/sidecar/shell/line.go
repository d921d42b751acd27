package shell

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/baton-action/baton/internal/checkout"
)

// A Checkout is the repository that a command line may work on.
type Checkout struct {
	// Root is its real path, and Dir the folder in which the line starts.
	Root, Dir string
	// Branch returns the current branch, or "" if there is none. It is called only for a line that needs it.
	Branch func() string
	// SharedBranches may not be pushed to, even if one of them is the current branch.
	SharedBranches []string
}

// Git is the use that a command line makes of git.
type Git struct {
	// Reads is set for status, diffs and logs, and Writes for staging, committing and pushing.
	Reads, Writes bool
	// Removes has the absolute paths of the files that git rm would remove. The caller
	// has to decide whether they may be changed.
	Removes []string
}

// OnlyGit returns the use that the command line makes of git, or an error that says what
// else it does. It accepts, in the checkout alone, git's reading commands, staging, a new commit, a
// plain push of the current branch, and filters for their output. commands.yaml lists them.
func OnlyGit(command string, c Checkout) (Git, error) {
	file, err := parse(command)
	if err != nil {
		return Git{}, err
	}
	l := &line{checkout: c}
	if _, err := l.statements(file.Stmts, folders{c.Dir}); err != nil {
		return Git{}, err
	}
	if !l.use.Reads && !l.use.Writes {
		return Git{}, errors.New("this is not a git command")
	}
	return l.use, nil
}

// A line is the state of one call of [OnlyGit].
type line struct {
	checkout Checkout
	use      Git
}

// An ending says where the shell may be after a command: if that succeeded, and in any case.
type ending struct{ onSuccess, always folders }

var errSyntax = errors.New("it uses variables or other shell syntax: write a plain command")

func (l *line) statements(list []*syntax.Stmt, in folders) (end ending, err error) {
	end = ending{in, in}
	for _, s := range list {
		if end, err = l.statement(s, end.always); err != nil {
			return ending{}, err
		}
	}
	return end, nil
}

// statement checks one statement. Every kind that it does not know is refused.
func (l *line) statement(s *syntax.Stmt, in folders) (end ending, err error) {
	if s.Background || s.Coprocess {
		return end, errors.New("it runs in the background")
	}
	for _, r := range s.Redirs {
		if err := l.redirect(r, in); err != nil {
			return end, err
		}
	}
	switch command := s.Cmd.(type) {
	case *syntax.CallExpr:
		end, err = l.call(command, in)
	case *syntax.BinaryCmd:
		end, err = l.binary(command, in)
	case *syntax.Block:
		end, err = l.statements(command.Stmts, in)
	case *syntax.Subshell:
		_, err = l.statements(command.Stmts, in)
		end = ending{in, in}
	default:
		err = errSyntax
	}
	if len(s.Redirs) > 0 { // A command whose redirection fails does not run.
		end.always = end.always.with(in)
	}
	if s.Negated {
		end.onSuccess = end.always
	}
	return end, err
}

func (l *line) binary(b *syntax.BinaryCmd, in folders) (ending, error) {
	left, err := l.statement(b.X, in)
	if err != nil {
		return ending{}, err
	}
	if b.Op == syntax.AndStmt {
		right, err := l.statement(b.Y, left.onSuccess)
		return ending{right.onSuccess, left.always.with(right.always)}, err
	}
	// Whether a command in a pipe changes the shell's folder depends on the shell.
	if b.Op != syntax.OrStmt {
		left.always = in
	}
	right, err := l.statement(b.Y, left.always)
	either := left.always.with(right.always)
	return ending{either, either}, err
}

func (l *line) redirect(r *syntax.Redirect, in folders) error {
	target, err := l.word(r.Word, in)
	if err == nil && r.Hdoc != nil {
		_, err = l.word(r.Hdoc, in)
	}
	isHereDocument := r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc
	joinsOutputs := r.Op == syntax.DplOut && (target.text == "1" || target.text == "2") // 2>&1
	readsFile := r.Op == syntax.RdrIn && !strings.HasPrefix(target.text, "/dev/")       // Bash takes /dev/tcp/… for a connection.
	isHarmless := target.text == "/dev/null" || joinsOutputs || readsFile
	switch {
	case err != nil:
		return err
	case r.N != nil && strings.HasPrefix(r.N.Value, "{"): // {name}> sets a variable.
		return errSyntax
	case isHereDocument, isHarmless && !target.isComputed:
		return nil
	}
	return errors.New("it redirects to or from a file")
}

func (l *line) call(call *syntax.CallExpr, in folders) (ending, error) {
	for _, assign := range call.Assigns {
		var written strings.Builder
		if syntax.NewPrinter().Print(&written, assign) != nil || !tables().Variables[written.String()] || len(call.Args) == 0 {
			return ending{}, errors.New("it sets a variable")
		}
	}
	words, err := l.words(call.Args, in)
	if err != nil {
		return ending{}, err
	}
	program, args := words[0], words[1:]
	switch {
	case program.isComputed, program.isPattern:
		err = errComputedWord
	case program.text == "cd" && len(args) == 1:
		return changeFolder(args[0], in)
	case program.text == "git":
		err = l.git(args, in)
	case l.isPushScript(program.text):
		err = l.git(slices.Insert(args, 0, word{text: "push"}), in)
	default:
		err = checkFilter(program.text, args)
	}
	return ending{in, in}, err
}

func changeFolder(target word, in folders) (ending, error) {
	entered, err := in.enter(target)
	if !entered.exist() {
		return ending{entered, entered.with(in)}, err
	}
	return ending{entered, entered}, err
}

// isPushScript recognises the Claude Code Action's wrapper of git push. A script of that name in
// the checkout could do anything.
func (l *line) isPushScript(program string) bool {
	if !path.IsAbs(program) || !strings.HasSuffix(program, "/scripts/git-push.sh") || path.Clean(program) != program {
		return false
	}
	if resolved, err := checkout.RealPath(program); err == nil {
		program = resolved
	}
	return !strings.HasPrefix(program, l.checkout.Root+string(filepath.Separator))
}
