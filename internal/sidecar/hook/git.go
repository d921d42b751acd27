package hook

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/store"
)

const (
	// gitTimeout is under the time that other writers wait for the state's lock.
	gitTimeout = store.LockTimeout * 3 / 4
	// MaxCommits is how many new commits one scan of the checkout records.
	MaxCommits = 100
)

func (c *call) hasGit() bool {
	_, err := os.Lstat(filepath.Join(c.root, ".git"))
	return err == nil
}

func (c *call) git(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(c.ctx, gitTimeout)
	defer cancel()
	return git.Output(ctx, c.root, args...)
}

// fieldsBeforePath counts the fields before the path in a line of "git status --porcelain=v2", by its first letter.
var fieldsBeforePath = map[byte]int{'1': 8, 'u': 10, '?': 1}

// gitStatus returns the work tree's present state.
func (c *call) gitStatus() (store.GitStatus, error) {
	status, err := c.git("status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all")
	now, inState := store.GitStatus{Dirty: map[string]string{}}, c.stateFolderMatcher()
	for entry := range strings.SplitSeq(status, "\x00") {
		if head, ok := strings.CutPrefix(entry, "# branch.oid "); ok && head != "(initial)" {
			now.Head = head
		} else if branch, ok := strings.CutPrefix(entry, "# branch.head "); ok && branch != "(detached)" {
			now.Branch = branch
		} else if entry != "" && fieldsBeforePath[entry[0]] > 0 {
			fields := strings.SplitN(entry, " ", fieldsBeforePath[entry[0]]+1)
			path := fields[len(fields)-1]
			if full := filepath.Join(c.root, path); !inState(full) {
				// JSON would change a name that is not UTF-8, and it would look new each time.
				now.Dirty[strings.ToValidUTF8(path, "?")] = fileSignature(full)
			}
		}
	}
	return now, err
}

func fileSignature(path string) string {
	info, err := os.Lstat(path)
	if err != nil {
		return "gone"
	}
	return fmt.Sprintf("%x.%x.%x", info.Size(), info.ModTime().UnixNano(), uint32(info.Mode()))
}

// A commit is an id and the files that it changed.
type commit struct {
	id    string
	files []string
}

// commitsBetween returns the commits that lead to head and not to old, oldest first.
func (c *call) commitsBetween(old, head string) ([]commit, error) {
	if head == "" || head == old {
		return nil, nil
	}
	// No path starts with a slash, so a slash marks an id.
	args := []string{"log", "-z", "--format=/%H", "--name-only", "--no-renames", "--no-show-signature",
		"--first-parent", "--reverse", "--max-count=" + strconv.Itoa(MaxCommits), "--end-of-options", head}
	if old != "" {
		args = append(args, "^"+old)
	}
	log, err := c.git(append(args, "--")...)
	var commits []commit
	for field := range strings.SplitSeq(log, "\x00") {
		field = strings.TrimPrefix(field, "\n")
		if id, ok := strings.CutPrefix(field, "/"); ok {
			commits = append(commits, commit{id: id})
		} else if last := len(commits) - 1; field != "" && last >= 0 {
			commits[last].files = append(commits[last].files, strings.ToValidUTF8(field, "?"))
		}
	}
	return commits, err
}

// isUnpushed reports whether git knows that the remote lacks the commit. It cannot
// know in a clone that tracks only some branches.
func (c *call) isUnpushed(id string) bool {
	if tracked, err := c.git("config", "--get-all", "remote.origin.fetch"); err != nil || !strings.Contains(tracked, "refs/heads/*") {
		return false
	}
	local, err := c.git("rev-list", "--max-count=1", "--not", "--remotes=origin", "--not", "--end-of-options", id, "--")
	return err == nil && local != ""
}
