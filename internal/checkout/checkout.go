// Package checkout reads a repository's working tree with no help from git: the
// files that its authors write (list.go, ignore.go), their text (read.go) and
// their owners (owners.go). It finds the repository's root from a subfolder
// (root.go) or in a job's workspace (workspace.go), and knows which files a
// sparse checkout or a submodule leaves out (leftout.go).
//
// The tree may be a stranger's. No link is followed out of it, and only regular
// files are read, so nothing blocks on a pipe or a device.
package checkout

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/baton-action/baton/internal/textfile"
)

// The limits of a tree.
const (
	// MaxEntries bounds the files and folders that [Tree.List] looks at.
	MaxEntries = 300_000
	// MaxFileBytes is how much of one file is read. The rest is ignored.
	MaxFileBytes = 1 << 20
	// MaxTreeBytes bounds what one [Tree.Read] reads in all.
	MaxTreeBytes = 4 << 30
)

var (
	// ErrNoCheckout is returned for a folder that is missing or has no files.
	ErrNoCheckout = errors.New("no checkout")
	// ErrTooLarge is returned for a tree past [MaxEntries] or [MaxTreeBytes].
	ErrTooLarge = fmt.Errorf("the folder holds over %d files or %d GiB of text: name one repository, or a part of it, with --repo",
		MaxEntries, MaxTreeBytes>>30)
)

// A Tree is an open working tree. Paths in it are relative, with forward slashes.
type Tree struct {
	root *os.Root
	// These read git's own files, on first use.
	submodules, leftOut func() []string
	// unlisted is the path of a file that List leaves out.
	unlisted string
}

// Open opens the tree in a folder. The caller closes it.
func Open(folder string) (Tree, error) {
	if folder == "" {
		return Tree{}, ErrNoCheckout
	}
	// The dot makes a pipe in the folder's place an error instead of a wait.
	root, err := os.OpenRoot(filepath.Clean(folder) + string(os.PathSeparator) + ".")
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return Tree{}, fmt.Errorf("%w: %q is not a folder", ErrNoCheckout, folder)
	case err != nil:
		return Tree{}, err
	}
	t := Tree{root: root}
	t.submodules, t.leftOut = sync.OnceValue(t.readSubmodules), sync.OnceValue(t.readLeftOut)
	return t, nil
}

// Without returns the tree with one file left out of [Tree.List]. The file is named by its
// absolute path, which may be empty or outside the tree.
func (t Tree) Without(absolute string) Tree {
	root, _ := filepath.Abs(t.root.Name()) // Without a working folder, Rel fails and nothing is left out.
	relative, _ := filepath.Rel(root, filepath.FromSlash(absolute))
	t.unlisted = filepath.ToSlash(relative)
	return t
}

// Close releases the tree.
func (t Tree) Close() { _ = t.root.Close() } // nothing was written

// Has reports whether anything is at the path, listed or not. A path that
// cannot be looked at, as through a link that leaves the tree, counts as taken.
func (t Tree) Has(path string) bool {
	_, err := t.root.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Text returns up to [MaxFileBytes] of a regular file, or "" if there is none.
func (t Tree) Text(path string) string {
	if info, err := t.root.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := t.root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, MaxFileBytes)) // what was read still serves
	return string(textfile.ToUTF8(data))
}
