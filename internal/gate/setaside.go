package gate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/lists"
)

// The names of what Baton keeps in the git folder.
const (
	lockName = "baton.lock"
	// asideName is a folder. It has the files that are set aside, named by their position in its list.
	asideName = "baton-set-aside"
	listName  = "list.json"
)

// An asideFile is an entry of the list of files that are set aside.
type asideFile struct {
	Path string `json:"path"`
	// Deleted is set if the change was to delete the file, so that there is nothing to keep.
	Deleted bool `json:"deleted,omitempty"`
}

// A Lock keeps other servers from checking and committing in the same checkout.
type Lock struct {
	repo  Repo
	aside string
	file  *flock.Flock
}

// Lock waits for the checkout's lock, and puts back any files that a killed server had set aside.
func (r Repo) Lock(ctx context.Context) (*Lock, error) {
	dir, err := r.git(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	l := &Lock{r, filepath.Join(dir, asideName), flock.New(filepath.Join(dir, lockName))}
	if _, err := l.file.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock the checkout: %w", err)
	}
	if err := l.putBack(); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// Close releases the lock.
func (l *Lock) Close() error { return l.file.Close() }

// Recover puts back the files that a killed server had set aside. It does nothing while
// a living server holds the lock.
func (r Repo) Recover(ctx context.Context) error {
	// A .git that is a file, as in a linked worktree, gives another error than ErrNotExist.
	if _, err := os.Stat(filepath.Join(r.Root, ".git", asideName)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	lock, err := r.Lock(ctx)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil
	case err != nil:
		return err
	}
	return lock.Close()
}

// Without calls run while the files are as they were in the base commit, and then puts the
// changes back. It works in the checkout itself, because a copy would lack what git ignores,
// such as installed dependencies, and a check would fail there for that reason alone.
func (l *Lock) Without(ctx context.Context, base string, paths []string, run func()) (err error) {
	defer func() { err = errors.Join(err, l.putBack()) }()
	paths, err = l.moveAside(paths)
	if err == nil && base != "" {
		err = l.checkOut(ctx, base, paths)
	}
	if err == nil {
		l.separateInTime(paths)
		run()
	}
	return err
}

// separateInTime makes sure that two versions of a file differ in size or in the second of their
// time. Python's cache of compiled files, for one, takes them for the same file otherwise.
func (l *Lock) separateInTime(paths []string) {
	for i, path := range paths {
		path = filepath.Join(l.repo.Root, path)
		if kept, err := os.Lstat(l.keptAt(i)); err == nil && looksTheSame(path, kept.Size(), kept.ModTime()) {
			if time.Now().Unix() == kept.ModTime().Unix() {
				waitForNextSecond()
			}
			_ = os.Chtimes(path, time.Time{}, time.Now()) // The file has just been written, so it is ours.
		}
	}
}

func looksTheSame(path string, size int64, modified time.Time) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == size && info.ModTime().Unix() == modified.Unix()
}

func waitForNextSecond() { time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second))) }

// moveAside lists the files and then moves them, and returns those that it listed.
func (l *Lock) moveAside(paths []string) ([]string, error) {
	var files []asideFile
	for _, path := range paths {
		full := filepath.Join(l.repo.Root, path)
		if isSubmodule := (Repo{Root: full}).Exists(); !isSubmodule {
			info, err := os.Lstat(full)
			files = append(files, asideFile{Path: path, Deleted: err != nil || info.IsDir()})
		}
	}
	list, err := json.Marshal(files)
	if err == nil {
		err = os.MkdirAll(l.aside, 0o755)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(l.aside, listName), list, 0o644)
	}
	for i, file := range files {
		if err == nil && !file.Deleted {
			err = os.Rename(filepath.Join(l.repo.Root, file.Path), l.keptAt(i))
			l.removeEmptyFolders(file.Path)
		}
	}
	return lists.Map(files, func(f asideFile) string { return f.Path }), err
}

func (l *Lock) keptAt(position int) string { return filepath.Join(l.aside, strconv.Itoa(position)) }

func (l *Lock) removeEmptyFolders(path string) {
	for dir := filepath.Dir(path); dir != "."; dir = filepath.Dir(dir) {
		if os.Remove(filepath.Join(l.repo.Root, dir)) != nil {
			return
		}
	}
}

// checkOut writes those of the files that the commit has. It leaves the real index alone.
func (l *Lock) checkOut(ctx context.Context, commit string, paths []string) error {
	command := git.Command{Dir: l.repo.Root, Env: append(os.Environ(), "GIT_INDEX_FILE="+filepath.Join(l.aside, "index"))}
	if _, err := command.Output(ctx, "read-tree", "--end-of-options", commit); err != nil {
		return err
	}
	tracked, err := command.Output(ctx, "ls-files", "-z")
	wanted := lists.Set(paths)
	paths = slices.DeleteFunc(splitNUL(tracked), func(path string) bool { return !wanted[path] })
	if err != nil || len(paths) == 0 {
		return err
	}
	command.Stdin = nulSeparated(paths)
	_, err = command.Output(ctx, "checkout-index", "-z", "--stdin")
	return err
}

// putBack undoes moveAside and checkOut, however far they came. It can be repeated.
func (l *Lock) putBack() error {
	list, err := os.ReadFile(filepath.Join(l.aside, listName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var files []asideFile
	if err == nil && len(list) > 0 {
		err = json.Unmarshal(list, &files)
	}
	for _, file := range files {
		if file.Deleted && filepath.IsLocal(file.Path) && os.Remove(filepath.Join(l.repo.Root, file.Path)) == nil {
			l.removeEmptyFolders(file.Path)
		}
	}
	for i, file := range files {
		if info, missing := os.Lstat(l.keptAt(i)); missing == nil && filepath.IsLocal(file.Path) {
			err = errors.Join(err, moveBack(l.keptAt(i), filepath.Join(l.repo.Root, file.Path), info))
		}
	}
	if err != nil {
		return fmt.Errorf("changes that were set aside cannot be put back (%w): they are in %s, and its %s has their paths", err, l.aside, listName)
	}
	return os.RemoveAll(l.aside)
}

func moveBack(kept, path string, info fs.FileInfo) error {
	if looksTheSame(path, info.Size(), time.Now()) {
		waitForNextSecond()
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(kept, path)); err != nil || !info.Mode().IsRegular() {
		return err
	}
	// With its old time, make would take what it has just built without the change for up to date.
	return os.Chtimes(path, time.Time{}, time.Now())
}
