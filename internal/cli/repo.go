package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/spec"
)

// repoFlag is the flag --repo of the commands that read a checkout.
type repoFlag struct {
	Repo string `placeholder:"DIR" help:"The folder to take as the repository's root (default: the root of the repository that you are in)."`

	// start is the folder that was given, or else the working folder.
	start string
}

// AfterApply is called by kong before the command runs. A folder that was given is taken as it
// is, so that it can be a part of a repository, or a project without a .git inside another one.
func (f *repoFlag) AfterApply(console Console) error {
	if f.start = f.Repo; f.Repo == "" {
		f.start, f.Repo = ".", rootOfWorkingFolder()
	}
	if root, _ := checkout.Root(f.Repo); hasModes(root) && !hasModes(f.Repo) {
		console.say(sanitize.Line(fmt.Sprintf("baton: warning: %s is taken as the root, so the modes in %s do not apply. To use them, give --repo %s",
			f.Repo, filepath.Join(root, roomodes.File), root)))
	}
	return nil
}

// rootOfWorkingFolder returns the root of the repository that holds the working folder. A folder
// with modes or specs of its own is a project in itself. So is one whose only repository is the
// home folder, which people put under git for their dotfiles.
func rootOfWorkingFolder() string {
	root, found := checkout.Root(".")
	home, _ := os.UserHomeDir() // Without a home folder, no root is equal to it.
	if !found || isSameFolder(root, ".") || isSameFolder(root, home) {
		return "."
	}
	if hasModes(".") || hasSpecs(".") {
		return "."
	}
	return root
}

func isSameFolder(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func hasModes(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, roomodes.File))
	return err == nil
}

func hasSpecs(folder string) bool {
	specs, err := spec.Open(folder)
	if err != nil {
		return false
	}
	defer specs.Close()
	return len(specs.Select(spec.Filter{Archived: true})) > 0
}

// openRepo opens the checkout so that no path or link leads out of it.
func openRepo(dir string) (*os.Root, error) {
	repo, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("--repo must be a folder, such as the root of a checkout: %w", err)
	}
	return repo, nil
}
