package orchestrate

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// testCheck fails if a file of src has the word "broken", or lacks a word that a file of
// tests wants. It counts its runs beside the checkout, and leaves a by-product in it.
const testCheck = `echo run >> ../runs; echo report > coverage.out
if grep -rq broken src; then echo "FAIL: something is broken"; exit 1; fi
for want in $(cat tests/* 2>/dev/null); do grep -rq "$want" src || { echo "FAIL: no $want"; exit 1; }; done`

// A checkout is a run on the branch "work" of a git repository that has a remote.
type checkout struct {
	bench
	remote string
	// first is the run's first brief.
	first string
}

// newCheckout saves the run and hands out its first tasks. begin then starts its server.
func newCheckout(t *testing.T, run store.Run, tasks ...plan.Task) *checkout {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	c := &checkout{bench: start(t, "The widget is wrong.", tasks...), remote: t.TempDir()}
	c.write("src/main.txt", "start")
	c.write("README.md", "# Widgets")
	c.git("init", "--quiet", "--initial-branch=main")
	c.git("config", "user.name", "Test")
	c.git("config", "user.email", "test@example.com")
	c.commitAll()
	c.git("init", "--quiet", "--bare", c.remote)
	c.git("remote", "add", "origin", c.remote)
	c.git("checkout", "--quiet", "-b", "work")
	if run.Command = store.CommandRun; run.Modes == nil {
		run.Modes = mode.Builtin()
	}
	must(t, c.store.SaveRun(run))
	var err error
	c.first, err = FirstBrief(t.Context(), c.store)
	must(t, err)
	return c
}

func (c *checkout) begin() *checkout {
	c.Start(c.t.Context(), Options{})
	return c
}

// checkedRun is a workflow's run with testCheck, ready for the agent's first edit.
func checkedRun(t *testing.T, tasks ...plan.Task) *checkout {
	t.Helper()
	return newCheckout(t, store.Run{MustPush: true, Check: testCheck}, tasks...).begin()
}

func (c *checkout) git(args ...string) string {
	c.t.Helper()
	out, err := exec.Command("git", append([]string{"-C", c.repo}, args...)...).CombinedOutput()
	if err != nil {
		c.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (c *checkout) commitAll() string {
	c.git("add", "--all")
	c.git("commit", "--quiet", "--message=By hand")
	return c.git("rev-parse", "HEAD")
}

func (c *checkout) write(path, content string) {
	c.t.Helper()
	path = filepath.Join(c.repo, path)
	must(c.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(c.t, os.WriteFile(path, []byte(content+"\n"), 0o755))
}

func (c *checkout) read(path string) string {
	content, _ := os.ReadFile(filepath.Join(c.repo, path))
	return strings.TrimSpace(string(content))
}

func (c *checkout) checkRuns() int { return strings.Count(c.read("../runs"), "run") }

// pushed returns the remote's branches with their commits.
func (c *checkout) pushed() string {
	return c.git("-C", c.remote, "for-each-ref", "--format=%(refname:short) %(objectname)")
}

func (c *checkout) filesOfHead() string {
	return strings.Join(strings.Fields(c.git("show", "--name-only", "--format=")), " ")
}

func (c *checkout) finish(ids ...string) Outcome {
	c.t.Helper()
	out, err := c.Finish(c.t.Context(), ids, "Did "+strings.Join(ids, " and "), nil)
	must(c.t, err)
	return out
}

func (c *checkout) finishes(ids ...string) Outcome {
	c.t.Helper()
	out := c.finish(ids...)
	if !slices.Equal(out.Finished, ids) {
		c.t.Fatalf("%v are not finished: %+v, %+v", ids, out, out.Check)
	}
	return out
}

func (c *checkout) isRefused(reason string, ids ...string) Outcome {
	c.t.Helper()
	out := c.finish(ids...)
	if len(out.Finished) > 0 || !strings.Contains(out.Reason, reason) {
		c.t.Fatalf("%v are not refused with %q: %+v", ids, reason, out)
	}
	return out
}

// wantTasks compares each task's status and verification, as in "complete passed".
func (c *checkout) wantTasks(want ...string) {
	c.t.Helper()
	var got []string
	for _, task := range c.state().Plan.Tasks {
		got = append(got, strings.TrimSpace(string(task.Status)+" "+string(task.Verification)))
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("the tasks are %q, want %q", got, want)
	}
}

func (c *checkout) wantAtHand(ids ...string) {
	c.t.Helper()
	if got := c.state().Handout.Tasks; !slices.Equal(got, ids) {
		c.t.Errorf("%v are at hand, want %v", got, ids)
	}
}

func (c *checkout) change(change func(*store.State)) {
	c.t.Helper()
	must(c.t, c.store.Update(func(state *store.State) error { change(state); return nil }))
}

func task(slug string, dependencies ...string) plan.Task {
	return plan.Task{Title: "Some work in " + slug, Mode: slug, Dependencies: dependencies}
}

func has(parts ...string) []string { return parts }

func (c *checkout) task(id string) *plan.Task {
	state := c.state()
	return state.Plan.Task(id)
}
