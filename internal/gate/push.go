package gate

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/lists"
)

// remoteTimeout limits a push or a fetch.
const remoteTimeout = 2 * time.Minute

// remote runs a subcommand that talks to origin, with the job's credentials.
func (r Repo) remote(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	return git.Command{Dir: r.Root, Env: append(os.Environ(), "GIT_TERMINAL_PROMPT=0")}.Output(ctx, args...)
}

// Push pushes HEAD to the branch on origin, and nothing else. It never forces. It skips the
// pre-push hook, which would run the repository's code with the job's credentials.
func (r Repo) Push(ctx context.Context, branch string) error {
	_, err := r.remote(ctx, "push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", "origin", "HEAD:refs/heads/"+branch)
	return err
}

// IsNewBranch reports whether origin is known not to have the branch.
func (r Repo) IsNewBranch(ctx context.Context, branch string) bool {
	found, err := r.remote(ctx, "ls-remote", "origin", "refs/heads/"+branch)
	return err == nil && found == ""
}

// DefaultBranches returns the branch that origin's HEAD names. A workflow's checkout does
// not record it, and then the usual names are returned.
func (r Repo) DefaultBranches(ctx context.Context) []string {
	if ref, err := r.git(ctx, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"); err == nil {
		return []string{strings.TrimPrefix(ref, "refs/remotes/origin/")}
	}
	return []string{"main", "master"}
}

// PushedWith fetches the branch, and returns its newest commit if that has the files as
// they are in the working tree. Otherwise it returns "".
func (r Repo) PushedWith(ctx context.Context, branch string, paths []string) string {
	if _, err := r.remote(ctx, "fetch", "--quiet", "--no-tags", "origin", "refs/heads/"+branch); err != nil {
		return ""
	}
	dir, err := os.MkdirTemp("", "baton-index-")
	if err != nil {
		return ""
	}
	defer os.RemoveAll(dir)
	command := git.Command{Dir: r.Root, Env: append(os.Environ(), "GIT_INDEX_FILE="+dir+"/index"), Stdin: nulSeparated(paths)}
	var out string
	for _, args := range [][]string{
		{"read-tree", "FETCH_HEAD"},
		{"update-index", "--add", "--remove", "--replace", "-z", "--stdin"},
		{"diff", "--cached", "--name-only", "--no-renames", "-z", "FETCH_HEAD", "--"},
	} {
		if out, err = command.Output(ctx, args...); err != nil {
			return ""
		}
	}
	wanted := lists.Set(paths)
	if slices.ContainsFunc(splitNUL(out), func(path string) bool { return wanted[path] }) {
		return ""
	}
	id, _ := r.git(ctx, "rev-parse", "FETCH_HEAD") // The id is empty if git fails.
	return id
}

// IsUnpushed reports whether git knows that the remote lacks the commit. It cannot
// know in a clone that tracks only some branches.
func (r Repo) IsUnpushed(ctx context.Context, id string) bool {
	if tracked, err := r.git(ctx, "config", "--get-all", "remote.origin.fetch"); err != nil || !strings.Contains(tracked, "refs/heads/*") {
		return false
	}
	local, err := r.git(ctx, "rev-list", "--max-count=1", "--not", "--remotes=origin", "--not", "--end-of-options", id, "--")
	return err == nil && local != ""
}
