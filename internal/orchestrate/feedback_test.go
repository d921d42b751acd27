package orchestrate

import (
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

func threadTask() plan.Task {
	t := task(mode.Code)
	t.Origin, t.Thread, t.Quote = plan.FromPullRequest, &plan.ReviewThread{CommentID: 1}, "reviewer wrote:\nThis panics."
	return t
}

func failedCheckTask() plan.Task {
	t := task(mode.Code)
	t.Origin, t.FailedCheck = plan.FromPullRequest, &plan.FailedCheck{Name: "test", Log: "FAIL"}
	return t
}

func TestEachReviewThreadGetsACommitOfItsOwn(t *testing.T) {
	c := checkedRun(t, threadTask(), threadTask())
	c.wantAtHand("T1")
	c.isRefused("set it to skipped", "T1")
	c.write("src/main.txt", "mended")
	out, err := c.Finish(t.Context(), has("T1"), "Return early for an empty list. It panicked before.", nil)
	must(t, err)
	wantText(t, out.Next, has("Do T2", "This panics.", "posted as the reply"), nil)
	if got := c.git("log", "-1", "--format=%s"); got != "Return early for an empty list" {
		t.Errorf("the commit's subject is %q", got)
	}
}

func TestAFailedCheckIsNotExcusedByTheFailureThatItIsAbout(t *testing.T) {
	begin := func() *checkout {
		c := newCheckout(t, store.Run{MustPush: true, Check: testCheck}, failedCheckTask(), failedCheckTask())
		c.write("src/main.txt", "broken")
		c.commitAll()
		c.begin().wantAtHand("T1", "T2")
		c.write("src/lint.txt", "tidy")
		c.finishes("T1") // The failure can still be the one that T2 is about.
		c.write("src/other.txt", "no fix")
		wantText(t, c.isRefused("The check still fails", "T2").Check.Output, has("something is broken"), nil)
		return c
	}
	fixed := begin()
	fixed.write("src/main.txt", "mended")
	fixed.finishes("T2")
	fixed.wantTasks("complete already_failing", "complete passed")

	unrelated := begin()
	unrelated.finishes("T2")
	unrelated.wantTasks("complete already_failing", "complete already_failing")
}

func TestACourtesyIsNoCommitSubject(t *testing.T) {
	task := threadTask()
	task.Files = has("src/cart.js")
	for reply, want := range map[string]string{
		"Good catch, thanks! `total` now throws for 0..100. A test covers it.": "`total` now throws for 0..100",
		"Understood. The discount now uses Math.floor.\nThe test expects 900.": "The discount now uses Math.floor",
		"空のリストでは早めに返します。テストも足しました。":                                            "空のリストでは早めに返します",
		"Applied as suggested.": "Address the review comment on src/cart.js",
		"":                      "Address the review comment on src/cart.js",
	} {
		if got, _, _ := strings.Cut(commitMessage(&plan.Plan{}, []*plan.Task{&task}, reply), "\n"); got != want {
			t.Errorf("the subject for %q is %q, want %q", reply, got, want)
		}
	}
}
