package github_test

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

// onBothHistories runs a test on commits in memory and on those of a real git.
func onBothHistories(t *testing.T, test func(*testing.T, *githubtest.Server, *github.Client)) {
	for name, options := range map[string][]githubtest.Option{"memory": nil, "git": {githubtest.BackedBy(t.TempDir())}} {
		t.Run(name, func(t *testing.T) {
			server, client := start(t, options...)
			test(t, server, client)
		})
	}
}

// answers returns a check of the two results of a question.
func answers(t *testing.T, want bool) func(bool, error) {
	return func(got bool, err error) {
		t.Helper()
		check(t, err)
		equal(t, got, want)
	}
}

func TestBranchesAndCommits(t *testing.T) {
	onBothHistories(t, func(t *testing.T, server *githubtest.Server, client *github.Client) {
		const branch = "baton/T1-#1-100%"
		ctx, yes, no := t.Context(), answers(t, true), answers(t, false)
		first := server.Push(branch, githubtest.Files{"a.go": "1"})
		server.Push(branch, githubtest.Files{"a.go": "2"})
		server.SetBranch("deadbeef", "main")

		yes(client.HasCommit(ctx, first))
		yes(client.HasCommit(ctx, strings.ToUpper(first[:7])))
		no(client.HasCommit(ctx, strings.Repeat("1", 40)))
		no(client.HasCommit(ctx, "main"))
		no(client.HasCommit(ctx, "deadbeef"))
		yes(client.HasBranch(ctx, branch))
		no(client.HasBranch(ctx, "baton"))
		no(client.HasBranch(ctx, "../../../issues/1"))
		yes(client.Contains(ctx, branch, first))
		yes(client.Contains(ctx, branch, branch))
		no(client.Contains(ctx, "main", branch))

		server.Merge(githubtest.Maintainer, server.OpenPull(githubtest.Maintainer, githubtest.NewPull{Title: "T1", Head: branch}).Number)
		yes(client.Contains(ctx, "main", branch))
		server.Squash(githubtest.Maintainer, server.OpenPull(githubtest.Maintainer, githubtest.NewPull{Title: "T2", Head: "b", Files: githubtest.Files{"b.go": ""}}).Number)
		no(client.Contains(ctx, "main", "b"))

		server.DeleteBranch(branch)
		no(client.HasBranch(ctx, branch))
		for _, head := range []string{branch, "fork:main"} {
			_, err := client.Contains(ctx, "main", head)
			is(t, err, github.ErrNotFound)
		}
	})
}

func TestCommitExistsOncePushed(t *testing.T) {
	remote, clone := filepath.Join(t.TempDir(), "origin.git"), t.TempDir()
	_, client := start(t, githubtest.BackedBy(remote))
	git := func(args ...string) string {
		command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
		command.Dir, command.Env = clone, append(command.Environ(), "GIT_CONFIG_GLOBAL=/dev/null")
		out, err := command.Output()
		check(t, err)
		return strings.TrimSpace(string(out))
	}
	git("clone", remote, ".")
	git("commit", "--allow-empty", "-m", "Work")
	sha := git("rev-parse", "HEAD")
	answers(t, false)(client.HasCommit(t.Context(), sha))
	git("push", "origin", "HEAD:refs/heads/work")
	answers(t, true)(client.HasCommit(t.Context(), sha))
	answers(t, true)(client.Contains(t.Context(), "work", "main"))
}

func TestPull(t *testing.T) {
	onBothHistories(t, func(t *testing.T, server *githubtest.Server, client *github.Client) {
		base := server.Push("main", githubtest.Files{"edit.go": "a\nb\n", "old.go": "moved\n", "gone.go": "x\n"})
		number := server.OpenPull(githubtest.Maintainer, githubtest.NewPull{Title: "Tidy", Head: "tidy", Draft: true, Files: githubtest.Files{
			"edit.go": "a\nc\nd\n", "old.go": githubtest.Removed, "new.go": "moved\n", "gone.go": githubtest.Removed,
		}}).Number
		pull, err := client.Pull(t.Context(), number)
		check(t, err)
		equal(t, pull, github.Pull{
			Issue: server.Issue(number), Draft: true, ChangedFiles: 3,
			HeadRef: "tidy", HeadSHA: server.Head("tidy"), BaseRef: "main", BaseSHA: base,
		})
		files, err := client.PullFiles(t.Context(), number)
		check(t, err)
		equal(t, files, []github.ChangedFile{
			{Path: "edit.go", Status: "modified", Additions: 2, Deletions: 1, Patch: "@@ -1,2 +1,3 @@\n a\n-b\n+c\n+d"},
			{Path: "gone.go", Status: "removed", Deletions: 1, Patch: "@@ -1,1 +0,0 @@\n-x"},
			{Path: "new.go", PreviousPath: "old.go", Status: "renamed"},
		})

		server.MarkReady(githubtest.Maintainer, number)
		server.Merge(githubtest.Maintainer, number)
		server.OpenPull(githubtest.Outsider, githubtest.NewPull{Title: "Same name", Head: "tidy", Fork: true})
		pulls, err := client.PullsFrom(t.Context(), "tidy")
		check(t, err)
		if len(pulls) != 1 || !pulls[0].Merged || pulls[0].Draft || pulls[0].State != "closed" {
			t.Errorf("got %+v, want the merged one", pulls)
		}
	})
}

func manyFiles(format string, n int) githubtest.Files {
	files := githubtest.Files{}
	for i := range n {
		files[fmt.Sprintf(format, i)] = "text"
	}
	return files
}

func TestPullFilesEndAtGitHubsLimit(t *testing.T) {
	server, client := start(t)
	number := server.OpenPull(githubtest.Outsider, githubtest.NewPull{Title: "Vendor", Files: manyFiles("v/%d", github.MaxPullFiles+1)}).Number
	files, err := client.PullFiles(t.Context(), number)
	check(t, err)
	equal(t, len(files), github.MaxPullFiles)
}

func TestFilesIsAFileSystem(t *testing.T) {
	onBothHistories(t, func(t *testing.T, server *githubtest.Server, client *github.Client) {
		files := githubtest.Files{".roomodes": "customModes: []", ".github/ISSUE_TEMPLATE/不具合 #1?.md": "## 手順", "a..b/empty": ""}
		sha := server.Push("base", files)
		server.Push("base", githubtest.Files{".roomodes": "later"})
		view := client.Files(t.Context(), sha)
		for name, want := range files {
			got, err := fs.ReadFile(view, name)
			check(t, err)
			equal(t, string(got), want)
		}
		check(t, fstest.TestFS(view, ".roomodes", "a..b/empty"))
		equal(t, len(server.Requests()), 7) // each of four folders and three files once
	})
}

func TestFilesAsksNothingForWhatAListingLacks(t *testing.T) {
	server, client := start(t)
	server.Push("main", githubtest.Files{"README.md": "text"})
	view := client.Files(t.Context(), "")
	for _, name := range []string{".roomodes", ".roo/rules/a.md", "README.md/below"} {
		_, err := view.Open(name)
		is(t, err, fs.ErrNotExist)
	}
	info, err := fs.Stat(view, "README.md")
	check(t, err)
	equal(t, info.Size(), 4)
	equal(t, len(server.Requests()), 1)
}

func TestFilesLimits(t *testing.T) {
	server, client := start(t)
	large := strings.Repeat("x", 1<<20+1)
	server.Push("main", manyFiles("many/%04d", 1001))
	server.Push("main", githubtest.Files{"large": large, "huge": strings.Repeat("x", github.MaxFileBytes+1)})
	view := client.Files(t.Context(), "main")

	got, err := fs.ReadFile(view, "large")
	check(t, err)
	equal(t, string(got) == large, true)
	_, err = fs.ReadFile(view, "huge")
	says(t, err, "limit of 8 MiB")
	_, err = fs.ReadFile(view, "many/1000") // past the end of the listing
	check(t, err)
	for i := 0; i <= github.MaxFileRequests && err == nil; i++ {
		_, err = fs.ReadFile(view, fmt.Sprintf("many/%04d", i))
	}
	says(t, err, "limit of 100 files")
}

func TestFilesOutageIsNotAMissingFile(t *testing.T) {
	server, client := start(t)
	server.KillAt(1)
	view := client.Files(t.Context(), "main")
	for _, name := range []string{".roomodes", ".github/CODEOWNERS"} {
		_, err := view.Open(name)
		says(t, err, "503")
	}
	equal(t, len(server.Requests()), github.MaxAttempts)
}
