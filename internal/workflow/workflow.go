// Package workflow writes the GitHub Actions workflow that runs Baton in a repository.
//
// [Detect] reads the repository: its test command and what that needs (setup.go), and
// the workflows that it has (existing.go). [Setup.Write] adds the files. Their text is
// in templates/, from which a test also writes docs/examples and the README's workflows.
package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/textfile"
)

const (
	// File is where the workflow is written, from the repository's root.
	File = folder + "/baton.yml"
	// PlaceholderUses stands for the action until the user says whose copy to use.
	PlaceholderUses = "OWNER/baton@v1"

	folder = ".github/workflows"
	// ownName is the name that templates/baton.yml gives the workflow.
	ownName = "Baton"
)

// lintConfigs are the files from which actionlint reads its settings, in its order.
var lintConfigs = []string{".github/actionlint.yaml", ".github/actionlint.yml"}

// queueRule matches a line that names the key "queue" outside a comment.
const queueRule = `(?m)^[^#\n]*\bqueue\b`

// Options are the user's choices.
type Options struct {
	// Uses names the action, as in OWNER/baton@v1. The default is [PlaceholderUses].
	Uses string
	// Claude adds plans and runs by Claude Code.
	Claude bool
	// Check is the test command. By default it is detected.
	Check string
}

// Validate returns an error for options that would give an invalid workflow.
func (o Options) Validate() error {
	if o.Uses != "" && !regexp.MustCompile(`^[A-Za-z0-9][\w-]*(/[\w.-]+)+@[\w./+-]+$`).MatchString(o.Uses) {
		return fmt.Errorf("--uses is %.80q: give an account, a repository and a tag, branch or commit, as in %s", o.Uses, PlaceholderUses)
	}
	if o.Check != "" && !o.Claude {
		return errors.New("--check has no effect without --claude, since only Claude's work is checked: add --claude")
	}
	return nil
}

// A Setup is the workflow for one repository, and what else was found there.
type Setup struct {
	Workflow Workflow

	root         string
	inRepository bool
	// isBelowRoot is set if the user's folder is not the root.
	isBelowRoot bool
	toolchains  []string
	// unread are the workflows that may check pull requests, but are not watched.
	unread []string
	// usingBaton are the workflows that use Baton already.
	usingBaton []string
	// lintConfig is actionlint's file, or "" if there is none.
	lintConfig  string
	hasLintRule bool
}

// Detect works out the workflow for the repository that holds the folder. It writes nothing.
func Detect(dir string, options Options) (Setup, error) {
	s := Setup{Workflow: Workflow{Uses: cmp.Or(options.Uses, PlaceholderUses), Claude: options.Claude}}
	tree, err := checkout.Open(dir)
	if errors.Is(err, checkout.ErrNoCheckout) {
		return s, fmt.Errorf("--repo must be a folder of the repository, and %q is not a folder", dir)
	} else if err != nil {
		return s, fmt.Errorf("--repo must be a folder of the repository: %w", err)
	}
	tree.Close()
	s.root, s.inRepository = rootOf(dir)
	given, _ := checkout.RealPath(dir) // It was opened above.
	s.isBelowRoot = s.root != dir && s.root != given
	if tree, err = checkout.Open(s.root); err != nil {
		return s, err
	}
	defer tree.Close()
	files := os.DirFS(s.root) // for listing only: the tree reads, so that no link leads out

	if options.Claude {
		p := project{tree, files}
		if s.Workflow.Check = cmp.Or(strings.TrimSpace(options.Check), p.check()); s.Workflow.Check != "" {
			s.toolchains, s.Workflow.Setup = p.setup(s.Workflow.Check)
		}
	}
	var others []existing
	for _, w := range readExisting(tree, files) {
		if w.usesBaton(s.Workflow.Uses) {
			s.usingBaton = append(s.usingBaton, w.path)
		} else {
			others = append(others, w)
		}
	}
	s.Workflow.Watched, s.unread = pullRequestWorkflows(others)
	if config := lists.Find(lintConfigs, tree.Has); config != nil {
		s.lintConfig, s.hasLintRule = *config, regexp.MustCompile(queueRule).MatchString(tree.Text(*config))
	}
	return s, nil
}

// rootOf returns the root of the repository that holds the folder. A home folder, which people
// put under git for their dotfiles, is not taken as the root of the projects in it.
func rootOf(dir string) (root string, found bool) {
	root, found = checkout.Root(dir)
	home, _ := os.UserHomeDir() // Without a home folder, no root is equal to it.
	if realHome, err := filepath.EvalSymlinks(home); err == nil && root == realHome {
		_, err := os.Stat(filepath.Join(dir, ".git"))
		return dir, err == nil
	}
	return root, found
}

// Write adds the workflow to the repository, and a file for actionlint if there is none.
// It replaces no file. The text that it returns says what was written and what is left to do.
func (s Setup) Write() (string, error) {
	const remedy = "Nothing was written. To see the new workflow and compare, add --print. To replace the old one, delete it first"
	if len(s.usingBaton) > 0 {
		return "", fmt.Errorf("%s uses Baton already, and a second workflow would answer each command twice. %s", s.usingBaton[0], remedy)
	}
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err := root.MkdirAll(folder, 0o755); err != nil {
		return "", fmt.Errorf("cannot make %s, which must be a folder inside the repository: %w", folder, textfile.Cause(err))
	}
	switch err := create(root, File, s.Workflow.String()); {
	case errors.Is(err, fs.ErrExist):
		return "", fmt.Errorf("%s exists already. %s", File, remedy)
	case err != nil:
		return "", err
	}
	lintRule := render("actionlint.yml", s)
	if s.lintConfig == "" {
		if err := create(root, lintConfigs[0], lintRule); err != nil {
			return "", fmt.Errorf("%s was written, but Baton %w", File, err)
		}
	}
	return s.report(lintRule), nil
}

// create writes a new file, whole or not at all.
func create(root *os.Root, name, text string) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		_, err = file.WriteString(text)
		if err = errors.Join(err, file.Close()); err != nil {
			err = errors.Join(err, root.Remove(name))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w. Check that you may write to %s", name, textfile.Cause(err), path.Dir(name))
	}
	return nil
}

// reportData is what templates/report.txt shows.
type reportData struct {
	File, Check, LintConfig, LintRule    string
	Toolchains, Watched, Unread          []string
	Claude, InRepository, HasPlaceholder bool
	WroteLintConfig, LintConfigLacksRule bool
	IsBelowRoot, CheckChangesFolder      bool
}

func (s Setup) report(lintRule string) string {
	w := s.Workflow
	return render("report.txt", reportData{
		File: File, Check: sanitize.Line(w.Check), LintConfig: cmp.Or(s.lintConfig, lintConfigs[0]), LintRule: lintRule,
		Toolchains: s.toolchains, Watched: lists.Map(w.Watched, sanitize.Line), Unread: lists.Map(s.unread, sanitize.Line),
		Claude: w.Claude, InRepository: s.inRepository, HasPlaceholder: strings.HasPrefix(w.Uses, "OWNER/"),
		IsBelowRoot: s.isBelowRoot, CheckChangesFolder: slices.Contains(words(w.Check), "cd"),
		WroteLintConfig: s.lintConfig == "", LintConfigLacksRule: s.lintConfig != "" && !s.hasLintRule,
	})
}
