package checkout

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/baton-action/baton/internal/filekind"
)

// A File is a regular file that the repository's authors write.
type File struct {
	Path string
	Kind filekind.Kind
}

// A folder is one that is yet to be listed, with the rules that reach it.
type folder struct {
	path             string // with a final slash, or empty for the root
	ignored, derived *ignoreFile
}

// A listing is what a folder holds.
type listing struct {
	files   []File
	folders []folder
}

// List returns the tree's files, sorted by path. It leaves out links, what git
// ignores, other repositories inside this one, and what a name or .gitattributes
// shows to be generated or vendored.
func (t Tree) List(ctx context.Context) ([]File, error) {
	return t.list(ctx, MaxEntries)
}

func (t Tree) list(ctx context.Context, limit int) ([]File, error) {
	var files []File
	var left atomic.Int64
	left.Store(int64(limit))
	level := []folder{{ignored: new(ignoreFile).with("", parseIgnore(gitFolderOf(t.root.Name()).sharedText("info/exclude")))}}
	for len(level) > 0 {
		listings := make([]listing, len(level))
		err := inParallel(ctx, len(level), func() func(int) error {
			return func(i int) error {
				entries := t.entries(level[i].path, &left)
				if left.Load() < 0 {
					return ErrTooLarge
				}
				listings[i] = t.filterEntries(level[i], entries)
				return nil
			}
		})
		if err != nil {
			return nil, err
		}
		level = nil
		for _, l := range listings {
			files, level = append(files, l.files...), append(level, l.folders...)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w: %q has no files to search", ErrNoCheckout, filepath.Clean(t.root.Name()))
	}
	files = slices.DeleteFunc(files, func(f File) bool { return f.Path == t.unlisted })
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// entries reads a folder until the count that is left runs out. A folder that
// cannot be read is empty.
func (t Tree) entries(dir string, left *atomic.Int64) []fs.DirEntry {
	f, err := os.OpenFile(t.systemPath(dir), openFlags, 0)
	if err != nil {
		return nil
	}
	defer f.Close()
	var all []fs.DirEntry
	for {
		const batch = 1024
		some, err := f.ReadDir(batch)
		all = append(all, some...)
		if left.Add(-int64(len(some))) < 0 || err != nil || len(some) < batch {
			return all
		}
	}
}

func (t Tree) filterEntries(dir folder, entries []fs.DirEntry) listing {
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == ".git" && t.isOtherRepository(dir.path):
			return listing{}
		case !entry.Type().IsRegular():
		case name == ".gitignore":
			dir.ignored = dir.ignored.with(dir.path, parseIgnore(t.Text(dir.path+name)))
		case name == ".gitattributes":
			dir.derived = dir.derived.with(dir.path, parseAttributes(t.Text(dir.path+name)))
		}
	}
	var l listing
	for _, entry := range entries {
		path := dir.path + entry.Name()
		switch {
		case entry.IsDir():
			if !filekind.Foreign(path) && !dir.ignored.covers(path, true) {
				l.folders = append(l.folders, folder{path + "/", dir.ignored, dir.derived})
			}
		case entry.Type().IsRegular() && entry.Name() != ".git":
			kind := filekind.Of(path)
			if kind != filekind.Derived && !dir.ignored.covers(path, false) && !dir.derived.covers(path, false) {
				l.files = append(l.files, File{path, kind})
			}
		}
	}
	return l
}

// isOtherRepository reports whether a folder with a .git is a clone or a worktree that was put
// inside this repository. Git does not track its files, so no link would lead to them.
func (t Tree) isOtherRepository(dir string) bool {
	return dir != "" && t.Has(".git") && !slices.Contains(t.submodules(), strings.TrimSuffix(dir, "/"))
}

// systemPath returns the system's name for a listed path. Listing passed through no
// link, so the path needs none of the checks that make os.Root too slow for the search's budget.
func (t Tree) systemPath(path string) string { return t.root.Name() + "/" + path }

// inParallel does jobs 0 to n-1 on all cores. Each core calls newWorker once, so a
// worker may keep buffers of its own.
func inParallel(ctx context.Context, n int, newWorker func() func(job int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(job); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
