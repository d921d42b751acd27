package gate

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/lists"
)

// fallbackIdentity is the author of a commit where git knows of none.
var fallbackIdentity = []string{
	"GIT_AUTHOR_NAME=Baton", "GIT_AUTHOR_EMAIL=baton@localhost", "GIT_COMMITTER_NAME=Baton", "GIT_COMMITTER_EMAIL=baton@localhost",
}

// writer returns a command that takes the paths on its input. A repository's commit hooks
// are code that the agent can edit, so like the check they get no credentials, except for
// the SSH agent that may sign the commit.
func (r Repo) writer(ctx context.Context, paths []string) git.Command {
	env, _ := withoutCredentials(os.Environ())
	env = append(env, "GIT_LITERAL_PATHSPECS=1", "SSH_AUTH_SOCK="+os.Getenv("SSH_AUTH_SOCK"))
	if _, err := (git.Command{Dir: r.Root, Env: env}).Output(ctx, "var", "GIT_COMMITTER_IDENT"); err != nil {
		env = append(env, fallbackIdentity...)
	}
	return git.Command{Dir: r.Root, Env: env, Stdin: nulSeparated(paths)}
}

// Commit commits the files as they are now, and nothing else that is staged. It returns
// "" if they do not differ from HEAD.
func (r Repo) Commit(ctx context.Context, paths []string, message string) (id string, err error) {
	if len(paths) == 0 {
		return "", nil
	}
	command := r.writer(ctx, paths)
	if _, err := command.Output(ctx, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"); err != nil {
		return "", err
	}
	staged, err := r.git(ctx, "diff", "--cached", "--name-only", "--no-renames", "-z")
	wanted := lists.Set(paths)
	paths = slices.DeleteFunc(splitNUL(staged), func(path string) bool { return !wanted[path] })
	if err != nil || len(paths) == 0 {
		return "", err
	}
	command.Stdin = nulSeparated(paths)
	_, err = command.Output(ctx, "commit", "--quiet", "--only", "--cleanup=whitespace", "--message="+message, "--pathspec-from-file=-", "--pathspec-file-nul")
	if err != nil {
		return "", err
	}
	return r.git(ctx, "rev-parse", "HEAD")
}

// Stash moves the files' uncommitted changes into git's stash, under the message.
func (r Repo) Stash(ctx context.Context, paths []string, message string) error {
	command := r.writer(ctx, paths)
	// A deletion that is staged would leave git stash with a path that it does not know.
	if _, err := command.Output(ctx, "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
		return err
	}
	_, err := command.Output(ctx, "stash", "push", "--quiet", "--include-untracked", "--message="+message, "--pathspec-from-file=-", "--pathspec-file-nul")
	return err
}

// SignsThroughGitHub reports whether the Claude Code Action runs with use_commit_signing.
// Then only its own tool makes commits, through GitHub's API.
func SignsThroughGitHub() bool {
	return os.Getenv("USE_COMMIT_SIGNING") == "true" && os.Getenv("SSH_SIGNING_KEY") == ""
}

// CoAuthor returns the commit trailer that credits the person who started the workflow,
// as the Claude Code Action's own commits do. Outside a workflow it is empty.
func CoAuthor() string {
	login, id := os.Getenv("GITHUB_ACTOR"), os.Getenv("GITHUB_ACTOR_ID")
	if login == "" || id == "" || strings.ContainsAny(login+id, " \n<>") {
		return ""
	}
	return "Co-authored-by: " + login + " <" + id + "+" + login + "@users.noreply.github.com>"
}
