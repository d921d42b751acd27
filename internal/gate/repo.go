package gate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/store"
)

// MaxCommits is how many of the newest commits [Repo.CommitsBetween] returns.
const MaxCommits = 100

// A Repo is a git checkout. Its methods take and return paths from its root.
type Repo struct {
	Root string
	// Excludes reports whether a file, given by its full path, is Baton's own and so
	// never a change. It may be nil.
	Excludes func(path string) bool
}

// Exists reports whether the folder is a git checkout.
func (r Repo) Exists() bool {
	_, err := os.Lstat(filepath.Join(r.Root, ".git"))
	return err == nil
}

func (r Repo) git(ctx context.Context, args ...string) (string, error) {
	out, err := git.Output(ctx, r.Root, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// fieldsBeforePath counts the fields before the path in a line of "git status --porcelain=v2", by its first letter.
var fieldsBeforePath = map[byte]int{'1': 8, 'u': 10, '?': 1}

// Status returns the working tree's present state.
func (r Repo) Status(ctx context.Context) (store.GitStatus, error) {
	status, err := r.git(ctx, "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all")
	now := store.GitStatus{Dirty: map[string]string{}, Untracked: map[string]bool{}}
	for entry := range strings.SplitSeq(status, "\x00") {
		if head, ok := strings.CutPrefix(entry, "# branch.oid "); ok && head != "(initial)" {
			now.Head = head
		} else if branch, ok := strings.CutPrefix(entry, "# branch.head "); ok && branch != "(detached)" {
			now.Branch = branch
		} else if entry != "" && fieldsBeforePath[entry[0]] > 0 {
			fields := strings.SplitN(entry, " ", fieldsBeforePath[entry[0]]+1)
			path := fields[len(fields)-1]
			if r.Excludes != nil && r.Excludes(filepath.Join(r.Root, path)) {
				continue
			}
			// JSON would change a name that is not UTF-8, and it would look new each time.
			name := strings.ToValidUTF8(path, "?")
			now.Dirty[name], now.Untracked[name] = r.Signature(path), entry[0] == '?'
		}
	}
	return now, err
}

// Signature returns a text that changes when the file is written, even with the same content.
func (r Repo) Signature(path string) string {
	info, err := os.Lstat(filepath.Join(r.Root, path))
	if err != nil {
		return "gone"
	}
	return fmt.Sprintf("%x.%x.%x", info.Size(), info.ModTime().UnixNano(), uint32(info.Mode()))
}

// A Commit is an id and the files that it changed.
type Commit struct {
	ID    string
	Files []string
}

// Changes reports whether the commit changes the file. It needs the commit's files to be sorted.
func (c Commit) Changes(path string) bool {
	_, found := slices.BinarySearch(c.Files, path)
	return found
}

// CommitsBetween returns the commits that lead to head and not to old, oldest first.
func (r Repo) CommitsBetween(ctx context.Context, old, head string) ([]Commit, error) {
	if head == "" || head == old {
		return nil, nil
	}
	args := []string{"--first-parent", "--reverse", "--max-count=" + strconv.Itoa(MaxCommits), "--end-of-options", head}
	if old != "" {
		args = append(args, "^"+old)
	}
	return r.log(ctx, args...)
}

// Commits returns those of the commits that the checkout has.
func (r Repo) Commits(ctx context.Context, ids []string) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return r.log(ctx, append([]string{"--no-walk=unsorted", "--ignore-missing", "--end-of-options"}, ids...)...)
}

func (r Repo) log(ctx context.Context, args ...string) ([]Commit, error) {
	// No path starts with a slash, so a slash marks an id.
	format := []string{"log", "-z", "--format=/%H", "--name-only", "--no-renames", "--no-show-signature"}
	log, err := r.git(ctx, slices.Concat(format, args, []string{"--"})...)
	var commits []Commit
	for field := range strings.SplitSeq(log, "\x00") {
		field = strings.TrimPrefix(field, "\n")
		if id, ok := strings.CutPrefix(field, "/"); ok {
			commits = append(commits, Commit{ID: id})
		} else if last := len(commits) - 1; field != "" && last >= 0 {
			commits[last].Files = append(commits[last].Files, strings.ToValidUTF8(field, "?"))
		}
	}
	for _, c := range commits {
		slices.Sort(c.Files)
	}
	return commits, err
}

// nulSeparated is the form in which git reads paths with -z, and splitNUL undoes it.
func nulSeparated(paths []string) string { return strings.Join(paths, "\x00") + "\x00" }

func splitNUL(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}
