package orchestrate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

func TestFinishChecksCommitsPushesAndHandsOut(t *testing.T) {
	c := newCheckout(t, store.Run{MustPush: true, Check: testCheck}, task(mode.Code), task(mode.Docs, "T1"), task(mode.Ask, "T2"))
	c.write("notes.txt", "was here before the run")
	c.git("add", "notes.txt")
	c.begin().wantAtHand("T1", "T2")
	c.write("src/new *.txt", "new")
	c.git("rm", "--quiet", "src/main.txt")
	c.write("README.md", "# New")

	out := c.finishes("T1", "T2")
	head := c.git("rev-parse", "HEAD")
	if out.Commit != head || c.pushed() != "work "+head || !out.Check.Passed || c.checkRuns() != 1 {
		t.Errorf("%+v after %d checks, and the remote has %q", out, c.checkRuns(), c.pushed())
	}
	wantText(t, c.filesOfHead(), has("src/new *.txt", "src/main.txt", "README.md"), has("notes.txt", "coverage.out"))
	wantText(t, out.Next, has("Do T3", "posted as the answer"), has("Did T1", "The widget is wrong"))
	if got := c.task("T2").Code(); !got.ChangedFiles || !slices.Equal(got.Commits, has(head)) || !slices.Equal(got.Branches, has("work")) {
		t.Errorf("T2 has %+v", got)
	}
	wantText(t, c.finishes("T3").Next, has("No task is left"), nil)
	c.wantTasks("complete passed", "complete passed", "complete")
}

func TestFailingCheckRefusesEveryRouteAndThenBlocks(t *testing.T) {
	c := checkedRun(t, task(mode.Code), task(mode.Docs, "T1"), task(mode.Architect))
	c.write("src/main.txt", "broken")
	wantText(t, c.isRefused("The check failed", "T1").Check.Output, has("FAIL: something is broken"), nil)

	_, err := c.Update("T1", plan.Edit{Mode: new(mode.Ask)})
	must(t, err)
	if _, err := c.Update("T1", plan.Edit{Status: new(plan.Complete)}); err == nil || !strings.Contains(err.Error(), "something is broken") {
		t.Errorf("update_task gave %v", err)
	}
	c.isRefused("One more failure", "T1")
	wantText(t, c.isRefused("blocked", "T1").Next, has("Do T3"), has("T2"))
	wantText(t, c.task("T1").Summary, has("4 times", "```\nFAIL: something is broken"), nil)
	wantText(t, c.git("stash", "show", "-p"), has("+broken"), nil)

	c.write("design.md", "A design")
	wantText(t, c.finishes("T3").Next, has("T1 (blocked), T2 (pending)"), nil)
	c.wantTasks("blocked", "pending", "complete passed")
	if got := c.filesOfHead(); got != "design.md" {
		t.Errorf("the commit has %s", got)
	}
}

func TestTheAgentsOwnCommitIsCheckedToo(t *testing.T) {
	c := checkedRun(t, task(mode.Code))
	c.write("src/main.txt", "broken")
	first := c.commitAll()
	c.isRefused("The check failed", "T1")
	c.write("src/main.txt", "mended")
	done, err := c.Update("T1", plan.Edit{Status: new(plan.Complete), Commits: has(first[:7])})
	must(t, err)
	if head := c.git("rev-parse", "HEAD"); !slices.Equal(done.Commits, has(first, head)) || c.pushed() != "work "+head {
		t.Errorf("T1 has %v, and the remote %q", done.Commits, c.pushed())
	}
	c.wantTasks("complete passed")
}

func TestATaskWithoutItsChangeIsNotComplete(t *testing.T) {
	c := checkedRun(t, task(mode.Code), task(mode.Docs), task(mode.Debug, "T2"), task(mode.Code, "T2"))
	c.isRefused("T1 should change files", "T1")
	c.isRefused("T4 waits for T2", "T4")
	c.write("src/main.txt", "changed")
	c.isRefused("is work for T2", "T1", "T2")
	wantText(t, c.finishes("T1").Next, has("Still to do", "T2"), nil)
	c.isRefused("already complete", "T1")
	c.isRefused("T2 should change files", "T2")
	c.refuses("only with a reason", func() (any, error) { return c.Update("T2", plan.Edit{Status: new(plan.Skipped)}) })
	c.end("T2", plan.Skipped, "Nothing to document.")
	c.finishes("T3")
	c.wantTasks("complete passed", "skipped", "complete", "pending")
}

func TestCheckThatFailsOnTheUntouchedCode(t *testing.T) {
	c := newCheckout(t, store.Run{MustPush: true, Check: testCheck}, task(mode.Code), task(mode.Code), task(mode.Code), task(mode.Code))
	c.write("src/old.txt", "broken")
	c.commitAll()
	c.begin().write("src/a.txt", "a")
	wantText(t, c.finishes("T1").Reason, has("already fails"), nil)
	wantText(t, c.state().Report.UntouchedFailure, has("something is broken"), nil)
	c.write("src/b.txt", "b")
	if out := c.finishes("T2"); out.Reason != "" || out.Check != nil {
		t.Errorf("it is said again: %+v", out)
	}
	c.write("src/old.txt", "mended")
	c.finishes("T3")
	c.write("src/c.txt", "broken")
	c.isRefused("The check failed", "T4")
	c.wantTasks("complete already_failing", "complete already_failing", "complete passed", "pending")
}

func TestWithoutACheckTicksAreUnchecked(t *testing.T) {
	guessed := task(mode.Code)
	guessed.Check = "touch ran"
	c := newCheckout(t, store.Run{}, guessed).begin()
	wantText(t, c.first, has("probably run with `touch ran`"), nil)
	c.write("src/main.txt", "broken")
	if out := c.finishes("T1"); out.Check != nil || out.Commit == "" || c.pushed() != "" || c.git("status", "--short") != "" {
		t.Errorf("on a laptop: %+v, and the remote has %q", out, c.pushed())
	}
	c.wantTasks("complete unchecked")
}

func TestTheCheckIsFixedWhenTheServerStarts(t *testing.T) {
	c := checkedRun(t, task(mode.Code))
	must(t, c.store.SaveRun(store.Run{Command: store.CommandRun, Modes: mode.Builtin(), Check: "true"}))
	c.write("src/main.txt", "broken")
	c.isRefused("The check failed", "T1")
}

func TestByProductsStayOutAndFormattedSourceStaysIn(t *testing.T) {
	c := newCheckout(t, store.Run{Check: "date +%N > coverage.out; echo checked >> README.md; for f in src/*; do cp $f t; mv t $f; done"}, task(mode.Code), task(mode.Code)).begin()
	for _, id := range []string{"T1", "T2"} {
		c.write("coverage.out", "from the agent's own run of the check")
		c.write("src/"+id+".txt", "new")
		c.finishes(id)
		if got := c.filesOfHead(); got != "src/"+id+".txt" {
			t.Errorf("the commit of %s has %s", id, got)
		}
	}
}

func TestFailedPushEndsTheRun(t *testing.T) {
	c := checkedRun(t, task(mode.Code), task(mode.Architect))
	c.git("commit", "--allow-empty", "--message=Someone else's")
	c.git("push", "--quiet", "origin", "work")
	c.git("reset", "--quiet", "HEAD~")
	theirs := c.pushed()
	c.write("src/main.txt", "changed")
	wantText(t, c.isRefused("push failed", "T1").Next, has("Start no more work"), has("T2"))
	if report := c.state().Report; report.Stop != store.StoppedByPush || !strings.Contains(report.StopDetail, "rejected") || c.pushed() != theirs {
		t.Errorf("%+v, and the remote has %q", report, c.pushed())
	}
	c.refuses("cannot be pushed", func() (any, error) { return c.Delegate(t.Context(), "T2", mode.Architect, false) })

	c.git("push", "--quiet", "origin", ":work")
	wantText(t, c.finishes("T1").Next, has("Do T2"), nil)
	if state := c.state(); state.Report.Stop != "" || len(state.Plan.Task("T1").Commits) != 1 {
		t.Errorf("after the push: %+v, %v", state.Report, state.Plan.Task("T1").Commits)
	}
}

func TestOnlyTheRunsOwnBranchIsPushed(t *testing.T) {
	for _, shared := range []string{"main", "trunk"} {
		c := newCheckout(t, store.Run{MustPush: true, SharedBranches: has("trunk")}, task(mode.Code), task(mode.Code))
		c.git("checkout", "--quiet", "-B", shared)
		c.begin().write("src/main.txt", "changed")
		if out := c.finishes("T1"); !strings.Contains(out.Reason, "did not push") || c.pushed() != "" {
			t.Errorf("on %s: %+v, and the remote has %q", shared, out, c.pushed())
		}
		c.git("checkout", "--quiet", "-b", "new")
		c.write("src/main.txt", "changed again")
		if out := c.finishes("T2"); c.pushed() != "new "+out.Commit {
			t.Errorf("on a new branch: %+v, and the remote has %q", out, c.pushed())
		}
	}
	c := checkedRun(t, task(mode.Code))
	c.git("checkout", "--quiet", "-b", "release")
	c.write("src/main.txt", "changed")
	c.isRefused("branch is work", "T1")
}

func TestWithCommitSigningTheAgentCommits(t *testing.T) {
	t.Setenv("USE_COMMIT_SIGNING", "true")
	c := checkedRun(t, task(mode.Code), task(mode.Code))
	start := c.git("rev-parse", "HEAD")
	c.write("src/main.txt", "changed")
	wantText(t, c.isRefused("commit_files", "T1").Reason, has("src/main.txt"), has("coverage.out"))

	// GitHub makes the commit, so the checkout stays as it is.
	c.git("commit", "--quiet", "--message=Signed", "src/main.txt")
	c.git("push", "--quiet", "origin", "work")
	c.git("reset", "--quiet", "HEAD~")
	if out := c.finishes("T1"); "work "+out.Commit != c.pushed() || c.git("rev-parse", "HEAD") != start {
		t.Errorf("%+v, and the remote has %q", out, c.pushed())
	}
	c.isRefused("T2 should change files", "T2")
	c.write("src/other.txt", "new")
	c.change(func(state *store.State) {
		state.Gate.Signed.Add("abc123", has("src/other.txt"), c.checkout().Signature)
	})
	if out := c.finishes("T2"); out.Commit != "abc123" {
		t.Errorf("with the hook's record: %+v", out)
	}
}

func TestCommitHookThatRefuses(t *testing.T) {
	c := checkedRun(t, task(mode.Code))
	c.write(".git/hooks/pre-commit", "#!/bin/sh\necho lint failed; exit 1")
	c.write("src/main.txt", "changed")
	c.isRefused("lint failed", "T1")
	must(t, os.Remove(filepath.Join(c.repo, ".git/hooks/pre-commit")))
	c.finishes("T1")
}

func TestWorkOfAnEarlierRunCanBeFinished(t *testing.T) {
	resumed := task(mode.Code)
	resumed.Commits = has("0123456")
	c := checkedRun(t, resumed)
	wantText(t, c.first, has("interrupted"), nil)
	c.finishes("T1")
	c.wantTasks("complete passed")
}

func TestShortHashIsNotStoredBesideTheFullOne(t *testing.T) {
	const full = "0123456789abcdef0123456789abcdef01234567"
	b := start(t, "", plan.Task{Title: "a", Commits: has(full)})
	got, err := b.Update("T1", plan.Edit{Commits: has(full[:7], "fedcba9")})
	if err != nil || !slices.Equal(got.Commits, has(full, "fedcba9")) {
		t.Errorf("%v, %v", got.Commits, err)
	}
}

func TestCommitMessage(t *testing.T) {
	t.Setenv("GITHUB_ACTOR", "")
	p := &plan.Plan{Title: "Crash on empty input", Tasks: []plan.Task{
		{ID: "T1", Title: "Reproduce it in a failing test", Origin: plan.FromPlaybook},
		{ID: "T2", Title: "Fix it"},
		{ID: "T3", Title: "Document the limit [skip ci]"},
	}}
	for want, tasks := range map[string][]*plan.Task{
		"Reproduce in a failing test: Crash on empty input (T1)\n\nDone.":                            p.All()[:1],
		"Fix: Crash on empty input (T2)\n\nDone.":                                                    p.All()[1:2],
		"Document the limit (skip ci) (T3)\n\nDone.":                                                 p.All()[2:],
		"Crash on empty input (T1, T2)\n\nDone.\n\n- T1 Reproduce it in a failing test\n- T2 Fix it": p.All()[:2],
	} {
		if got := commitMessage(p, tasks, "Done."); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANewModeDoesNotTakeBrokenWorkPastTheCheck(t *testing.T) {
	t.Run("set_plan makes it a question", func(t *testing.T) {
		c := checkedRun(t, task(mode.Code))
		c.write("src/main.txt", "broken")
		c.commitAll()
		_, err := c.SetPlan(t.Context(), plan.Overview{}, []plan.WrittenTask{{ID: "T1", Edit: plan.Edit{Title: new("Explain it"), Mode: new(mode.Ask)}}})
		must(t, err)
		c.isRefused("The check failed", "T1")
	})
	t.Run("update_task makes it a reproduction", func(t *testing.T) {
		c := checkedRun(t, task(mode.Code), task(mode.Code, "T1"))
		c.write("src/main.txt", "broken")
		_, err := c.Update("T1", plan.Edit{Mode: new(mode.Debug)})
		must(t, err)
		c.isRefused("The check failed", "T1")

		c.write("src/main.txt", "start")
		c.write("tests/want.txt", "cure")
		c.finishes("T1")
		c.wantTasks("complete reproduced", "pending")
	})
}

func TestWorkThatFailedTheCheckDoesNotSpoilTheNextTask(t *testing.T) {
	setTo := func(status plan.Status) func(*checkout) (Edited, error) {
		return func(c *checkout) (Edited, error) {
			return c.Update("T1", plan.Edit{Status: &status, Summary: new("It is too hard.")})
		}
	}
	for name, giveUp := range map[string]func(*checkout) (Edited, error){
		"blocked": setTo(plan.Blocked), "skipped": setTo(plan.Skipped), "removed": func(c *checkout) (Edited, error) { return c.Remove("T1") },
	} {
		t.Run(name, func(t *testing.T) {
			c := checkedRun(t, task(mode.Code), task(mode.Code))
			c.write("src/main.txt", "broken")
			c.isRefused("The check failed", "T1")
			edited, err := giveUp(c)
			must(t, err)
			wantText(t, edited.Note, has("stash", "src/main.txt"), has("commits"))
			c.write("src/other.txt", "fine")
			c.finishes("T2")
			wantText(t, c.filesOfHead(), has("src/other.txt"), has("src/main.txt"))
		})
	}
	t.Run("committed by the agent", func(t *testing.T) {
		c := checkedRun(t, task(mode.Code), task(mode.Code))
		c.write("src/main.txt", "broken")
		c.commitAll()
		c.isRefused("The check failed", "T1")
		edited, err := setTo(plan.Blocked)(c)
		must(t, err)
		wantText(t, edited.Note, has("still on the branch", "src/main.txt"), has("stash"))
	})
}
