package shell

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// git checks one call of git. Every subcommand that it knows is built into git, so no alias can replace it.
func (l *line) git(args []word, in folders) error {
	args, in, err := skipGitOptions(args, in)
	if err != nil {
		return err
	}
	for _, folder := range in {
		if err := l.checkout.checkFolder(folder); err != nil {
			return err
		}
	}
	subcommand, args := args[0].text, args[1:]
	if form, ok := tables().GitForms[subcommand]; ok {
		p, err := form.parse("git "+subcommand, args)
		if err != nil {
			return err
		}
		return l.gitForm(subcommand, p, in)
	}
	l.use.Reads = true
	return checkReader(subcommand, args)
}

// skipGitOptions returns the arguments from the subcommand on, and the folders in which it runs.
func skipGitOptions(args []word, in folders) (_ []word, _ folders, err error) {
	for len(args) > 0 && err == nil {
		switch name := args[0].text; {
		case args[0].isComputed, args[0].isPattern:
			err = errComputedWord
		case !strings.HasPrefix(name, "-"), tables().GitReaders[name]:
			return args, in, nil
		case tables().GitOptions[name]:
			args = args[1:]
		case name == "-C" && len(args) > 1:
			in, err = in.enter(args[1])
			args = args[2:]
		case name == "-c" && len(args) > 1 && isHarmlessSetting(args[1]):
			args = args[2:]
		default:
			err = fmt.Errorf("git's option %.40q could change the repository or the programs that git uses", name)
		}
	}
	if err == nil {
		err = errors.New("git has no subcommand")
	}
	return nil, nil, err
}

func isHarmlessSetting(setting word) bool {
	key, value, _ := strings.Cut(setting.text, "=")
	key = strings.ToLower(key)
	return !setting.isComputed && !setting.isPattern && (tables().GitSettings[key] || tables().GitSettings[key+"="+value])
}

// checkReader checks a subcommand that has too many options to list, and so refuses the few that do more than read.
func checkReader(subcommand string, args []word) error {
	isReader := tables().GitReaders[subcommand]
	if slices.ContainsFunc(args, func(arg word) bool { return arg.isComputed && (!arg.isRevision || !isReader) }) {
		return errComputedWord
	}
	if !isReader && !isReadingAction(subcommand, args) {
		return fmt.Errorf("it runs %.40q", "git "+subcommand)
	}
	if i := slices.IndexFunc(args, func(arg word) bool { return isEscape(subcommand, arg.text) }); i >= 0 {
		return fmt.Errorf("git's option %.40q writes a file or starts a program", args[i].text)
	}
	return nil
}

// isReadingAction is true for such as "git stash list". Options may come before the word for the
// action, so with an option first, no later word may be anything else.
func isReadingAction(subcommand string, args []word) bool {
	actions := tables().GitReadingActions[subcommand]
	if len(args) > 0 && !strings.HasPrefix(args[0].text, "-") {
		return actions[args[0].text]
	}
	isAction := func(arg word) bool { return strings.Trim(arg.text, "0123456789") != "" && arg.text[0] != '-' }
	return actions["-"] && !slices.ContainsFunc(args, isAction)
}

// isEscape allows for git's abbreviations and for bundled short options.
func isEscape(subcommand, arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	if !strings.HasPrefix(name, "--") {
		return subcommand == "grep" && strings.HasPrefix(name, "-") && strings.Contains(name, "O")
	}
	for escape := range tables().GitEscapes {
		if name != "--" && strings.HasPrefix(escape, name) {
			return true
		}
	}
	return false
}

// gitForm checks the operands of a subcommand whose options are allowed.
func (l *line) gitForm(subcommand string, p parsed, in folders) (err error) {
	switch subcommand {
	case "add", "commit":
	case "push":
		err = l.checkout.checkPush(p.operands)
	case "reset":
		err = checkReset(p, in)
	case "restore":
		if !p.has("-S", "--staged") {
			err = errors.New("git restore overwrites files unless it has --staged")
		}
	case "rm":
		err = l.addRemovals(p.operands, in)
	default:
		if l.use.Reads = true; !onlyLists(subcommand, p) {
			return fmt.Errorf("this use of git %s does more than read", subcommand)
		}
		return nil
	}
	l.use.Writes = true
	return err
}

// onlyLists reports whether a subcommand that can also write is used to read.
func onlyLists(subcommand string, p parsed) bool {
	first, count := strings.Join(lists.First(p.operands, 1), ""), len(p.operands)
	// The shell may turn a pattern into two operands.
	isOneName := count == 1 && !strings.ContainsAny(first, "*?[")
	switch subcommand {
	case "branch", "tag":
		return count == 0 || p.hasOneOf(tables().GitListing)
	case "clean":
		return p.has("-n", "--dry-run")
	case "config":
		return first == "get" || first == "list" || readsConfig(p, isOneName && strings.Contains(first, "."))
	case "ls-remote":
		return count == 0 || first == remote
	case "remote":
		return count == 0 || first == "get-url" || slices.Equal(p.operands, []string{"show", remote})
	case "symbolic-ref":
		return isOneName
	}
	return false
}

// readsConfig allows no option after an operand, where git config would take it for a value.
func readsConfig(p parsed, namesOneKey bool) bool {
	hasLateOption := p.hasDashes || p.hasOptionAfterOperand()
	return !hasLateOption && (namesOneKey || p.hasOneOf(tables().GitConfigReading))
}

// checkReset allows the forms that only unstage. Git refuses a name that is both a file and a commit.
func checkReset(p parsed, in folders) error {
	if p.beforeDashes == 0 || p.operands[0] == "HEAD" {
		return nil
	}
	isMissing := func(folder string) bool { return !exists(pathFrom(folder, p.operands[0])) }
	if p.hasDashes || slices.ContainsFunc(in, isMissing) {
		return errors.New("git reset may only unstage files, as in git reset -- FILE")
	}
	return nil
}

// addRemovals records the files that git rm would remove. For one that is gone already, it only stages that.
func (l *line) addRemovals(paths []string, in folders) error {
	for _, path := range paths {
		if strings.ContainsAny(path, `*?[\`) || strings.IndexAny(path, ":~") == 0 {
			return errors.New("git rm may only name files one by one")
		}
		for _, folder := range in {
			if resolved, err := filepath.EvalSymlinks(folder); err == nil {
				folder = resolved
			}
			file := filepath.Clean(pathFrom(folder, path))
			if info, err := os.Lstat(file); err == nil && info.IsDir() {
				return errors.New("git rm may only name files one by one")
			} else if err == nil {
				l.use.Removes = append(l.use.Removes, file)
			}
		}
	}
	return nil
}
