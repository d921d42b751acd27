package history

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// A repository is a history that a test builds, on the fake GitHub or in a real clone.
type repository interface {
	// commit writes flags.py on the main branch.
	commit(subject, content string) (hash string)
	// merge does so through a pull request. They are numbered from 1.
	merge(title, content string, squash bool)
	tag(name, at string)
	// patchRelease tags a new commit on a branch that starts at an earlier commit.
	patchRelease(name, from string)
	look(Request) Result
}

func onBothSources(t *testing.T, test func(*testing.T, repository)) {
	t.Run("api", func(t *testing.T) { test(t, newHosted(t)) })
	t.Run("git", func(t *testing.T) { test(t, newClone(t)) })
}

type hosted struct {
	*githubtest.Server
	t *testing.T
}

func newHosted(t *testing.T, options ...githubtest.Option) hosted {
	return hosted{githubtest.New(t, options...), t}
}

func (h hosted) commit(subject, content string) string {
	return h.Commit("main", subject, githubtest.Files{"flags.py": content})
}

func (h hosted) merge(title, content string, squash bool) {
	number := len(h.Issues()) + 1
	h.OpenPull(githubtest.Maintainer, githubtest.NewPull{Title: title, Head: fmt.Sprint("topic", number), Files: githubtest.Files{"flags.py": content}})
	if squash {
		h.Squash(githubtest.Maintainer, number)
	} else {
		h.Merge(githubtest.Maintainer, number)
	}
}

func (h hosted) tag(name, at string) { h.Tag(name, at) }

func (h hosted) patchRelease(name, from string) {
	h.SetBranch("stable", from)
	h.Tag(name, h.Push("stable", githubtest.Files{"VERSION": name}))
}

func (h hosted) look(r Request) Result {
	h.t.Helper()
	client, err := github.New(h.Config())
	if err != nil {
		h.t.Fatal(err)
	}
	r.Commit = h.Head("main")
	before := len(h.Requests())
	result := GitHub{client}.Look(h.t.Context(), r)
	if made := h.Requests()[before:]; len(made) > MaxRequests || len(h.Sleeps()) > 0 {
		h.t.Errorf("it made the requests %v and waited %v", made, h.Sleeps())
	}
	return result
}

type clone struct {
	t            *testing.T
	dir          string
	calls, pulls int
}

func newClone(t *testing.T) *clone {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	c := &clone{t: t, dir: filepath.Join(t.TempDir(), "widgets")}
	if err := os.Mkdir(c.dir, 0o755); err != nil {
		t.Fatal(err)
	}
	c.git("init", "--quiet", "--initial-branch=main")
	return c
}

// git runs a command on 5 March 2024, each a second after the last.
func (c *clone) git(args ...string) string {
	c.t.Helper()
	c.calls++
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), fmt.Sprintf("GIT_COMMITTER_DATE=%d +0000", 1709600000+c.calls))
	out, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (c *clone) write(content string) {
	if err := os.WriteFile(filepath.Join(c.dir, "flags.py"), []byte(content), 0o644); err != nil {
		c.t.Fatal(err)
	}
}

func (c *clone) commit(subject, content string) string {
	c.write(content)
	c.git("add", ".")
	c.git("commit", "--quiet", "-m", subject)
	return c.git("rev-parse", "HEAD")
}

func (c *clone) merge(title, content string, squash bool) {
	c.pulls++
	if squash {
		c.commit(fmt.Sprintf("%s (#%d)", title, c.pulls), content)
		return
	}
	c.git("checkout", "--quiet", "-B", "topic")
	c.commit("Work in progress", content)
	c.git("checkout", "--quiet", "main")
	c.git("merge", "--no-ff", "-m", fmt.Sprintf("Merge pull request #%d from acme/topic\n\n%s", c.pulls, title), "topic")
}

func (c *clone) tag(name, at string) { c.git("tag", "-a", "-m", name, name, at) }

func (c *clone) patchRelease(name, from string) {
	c.git("tag", name, c.git("commit-tree", "-p", from, "-m", name, from+"^{tree}"))
}

func (c *clone) look(r Request) Result { return Git{c.dir}.Look(c.t.Context(), r) }

// flags returns a file of six lines, each in the revision that its digit gives.
func flags(revisions string) string {
	var text strings.Builder
	for i, revision := range revisions {
		fmt.Fprintf(&text, "line %d, revision %c\n", i+1, revision)
	}
	return text.String()
}

var (
	parseFlags = plan.Place{Path: "flags.py", Start: 1, End: 4, Name: "parse_flags"}
	usage      = plan.Place{Path: "flags.py", Start: 6, End: 6, Name: "usage"}
)

// sentences gives each item as its title, its number if it has one, and its reason up to any date.
func sentences(items []plan.Related) []string {
	return lists.Map(items, func(item plan.Related) string {
		reason, _, _ := strings.Cut(item.Reason, " on 2")
		if item.Number > 0 {
			return fmt.Sprintf("%s (%s %d) %s", item.Title, item.Kind, item.Number, reason)
		}
		return item.Title + " " + reason
	})
}

func wantItems(t *testing.T, got Outcome, want ...string) {
	t.Helper()
	if text := strings.Join(sentences(got.Items), "\n"); got.Err != nil || text != strings.Join(want, "\n") {
		t.Errorf("got the error %v and\n%s\nwant\n%s", got.Err, text, strings.Join(want, "\n"))
	}
}
