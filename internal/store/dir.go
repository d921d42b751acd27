package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/baton-action/baton/internal/checkout"
)

// Dir returns the chosen folder, or else the state folder of the repository that contains the
// folder repo. That is under $XDG_STATE_HOME, and is the same for every subfolder of the
// repository and for every symbolic link to it.
func Dir(chosen, repo string) (string, error) {
	if chosen != "" {
		return chosen, nil
	}
	root, err := RepoRoot(repo)
	if err != nil {
		return "", err
	}
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) { // The XDG specification says to ignore a relative path.
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("there is no state folder (%w): give one with --state", err)
		}
		base = filepath.Join(home, ".local", "state")
	}
	sum := sha256.Sum256([]byte(root))
	return filepath.Join(base, "baton", fmt.Sprintf("%.40s-%x", filepath.Base(root), sum[:6])), nil
}

// RepoRoot returns the real path of the nearest folder at or above dir that has
// a .git, or of dir itself if there is none.
func RepoRoot(dir string) (string, error) {
	start, err := checkout.RealPath(dir)
	if err != nil {
		return "", fmt.Errorf("cannot find the repository: %w", err)
	}
	root, _ := checkout.Root(start)
	return root, nil
}
