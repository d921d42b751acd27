package orchestrate

import (
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

func bugTasks() []plan.Task {
	return []plan.Task{{Title: "Reproduce it in a failing test", Mode: mode.Debug, Key: plan.ReproduceKey}, task(mode.Code, "T1")}
}

func TestBugFailsBeforeTheFixAndPassesAfter(t *testing.T) {
	c := checkedRun(t, bugTasks()...)
	c.wantAtHand("T1")
	c.isRefused("T1 should change files", "T1")
	c.write("tests/bug", "start")
	c.isRefused("no test shows the fault", "T1")
	c.write("tests/bug", "cure")
	out := c.finishes("T1")
	wantText(t, out.Check.Output+out.Next, has("FAIL: no cure", "Do T2"), nil)
	c.write("src/main.txt", "not it")
	c.isRefused("The check failed", "T2")
	c.write("src/main.txt", "cure")
	c.finishes("T2")
	c.wantTasks("complete reproduced", "complete fixed")
	if failure := c.state().Report.UntouchedFailure; failure != "" {
		t.Errorf("the untouched code is blamed: %s", failure)
	}
}

func TestReproductionAndFixInOneCall(t *testing.T) {
	for test, want := range map[string][]string{
		"cure":  {"complete reproduced", "complete fixed"},
		"start": {"complete passed", "complete passed"}, // This test passes without the fix too.
	} {
		c := checkedRun(t, bugTasks()...)
		c.write("src/main.txt", "start cure")
		c.isRefused("is work for T1", "T1", "T2")
		c.write("tests/bug", test)
		c.finishes("T1", "T2")
		c.wantTasks(want...)
		if files, source := c.filesOfHead(), c.read("src/main.txt"); files != "src/main.txt tests/bug" || source != "start cure" {
			t.Errorf("the commit has %s, and the source is %q", files, source)
		}
	}
}

func TestWeakeningTheTestIsNoFix(t *testing.T) {
	c := checkedRun(t, bugTasks()...)
	c.write("tests/bug", "cure")
	c.finishes("T1")
	c.write("tests/bug", "start")
	c.write("src/other.txt", "unrelated")
	wantText(t, c.finishes("T2").Reason, has("passes even without the fix"), nil)
	c.wantTasks("complete reproduced", "complete passed")
}

func TestBugThatNoTestShows(t *testing.T) {
	c := checkedRun(t, bugTasks()...)
	c.write("tests/bug", "start")
	for range MaxFailures - 1 {
		c.isRefused("no test shows the fault", "T1")
	}
	wantText(t, c.isRefused("skipped", "T1").Next, has("Do T2"), nil)
	c.write("src/main.txt", "start cure")
	c.finishes("T2")
	c.wantTasks("skipped", "complete passed")
}

func TestReproductionIsKnownByItsShape(t *testing.T) {
	for _, test := range []struct {
		kind                     plan.Kind
		slug                     string
		takesPassing, takesFails bool
	}{
		{plan.Bug, mode.Debug, false, true},
		{plan.Bug, mode.Test, false, true},
		{plan.Feature, mode.Test, true, true},
		{plan.Refactor, mode.Test, true, false},
	} {
		for content, isTaken := range map[string]bool{"start": test.takesPassing, "cure": test.takesFails} {
			c := checkedRun(t, task(test.slug), task(mode.Code, "T1"))
			c.change(func(state *store.State) { state.Plan.Analysis.Kind = test.kind })
			c.write("tests/new", content)
			if out := c.finish("T1"); (len(out.Finished) > 0) != isTaken {
				t.Errorf("%s in a %s, with a test of %q: %+v", test.slug, test.kind, content, out)
			}
		}
	}
}

func TestALaterRunMustStillFixTheReproducedBug(t *testing.T) {
	tasks := bugTasks()
	tasks[0].Status, tasks[0].Verification = plan.Complete, plan.BugReproduced
	c := newCheckout(t, store.Run{Check: testCheck}, tasks...)
	c.write("tests/bug", "cure")
	c.commitAll()
	c.begin().write("src/main.txt", "not it")
	c.isRefused("The check failed", "T2")
	c.write("src/main.txt", "cure")
	c.finishes("T2")
	c.wantTasks("complete reproduced", "complete fixed")
}

func TestNoChangeIsHandedOutWhileTheFixIsBlocked(t *testing.T) {
	c := checkedRun(t, append(bugTasks(), task(mode.Architect), task(mode.Ask))...)
	c.write("tests/bug", "cure")
	c.finishes("T1")
	c.end("T2", plan.Blocked, "Which cure?")
	next, err := c.HandOut(t.Context())
	must(t, err)
	wantText(t, next, has("Do T4"), nil)
}
