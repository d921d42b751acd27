package checkout

import (
	"os"
	"path/filepath"
)

// Root returns the root of the repository that holds a folder: the nearest folder
// at or above it with a .git, which is a file in a worktree or a submodule. The
// root is absolute and, as for git, has no links in it. Outside a repository,
// Root returns the folder as it was given, and false.
func Root(folder string) (root string, found bool) {
	root, err := RealPath(folder)
	if err != nil {
		return folder, false
	}
	for !isRoot(root) {
		parent := filepath.Dir(root)
		if parent == root {
			return folder, false
		}
		root = parent
	}
	return root, true
}

func isRoot(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}

// RealPath returns the absolute path of an existing file, with its links resolved.
func RealPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
