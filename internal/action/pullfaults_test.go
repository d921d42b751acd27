package action

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/pullplan"
)

func TestAReviewsJobThatStartsAfterTheMergePostsNoPlan(t *testing.T) {
	const useful = "comment_when=useful"
	w := newWorld(t)
	w.run(w.OpenPull(maintainer, githubtest.NewPull{Title: "Add a CSV writer", Files: csvFiles}), useful)
	review := w.review(maintainer, "A shorter name would do.")
	w.run(w.Merge(maintainer, 1), useful)
	w.wantNoWrite(func() { w.run(review, useful) })

	w = planned(t, maintainer)
	w.runTasks(firstBranch, "T1")
	review = w.StartThread(maintainer, 2, githubtest.NewThread{Path: "T1.go", Line: 1, Body: "Name it export."})
	w.run(w.Merge(maintainer, 2))
	w.wantNoWrite(func() { w.run(review) })
}

func TestAJobWithoutACheckoutFollowsThreadsAndChecksAndKeepsTheFindings(t *testing.T) {
	base := githubtest.Files{"go.mod": "module shop\n", "export/csv.go": csvSource, "main.go": "package main\n\nimport \"shop/export\"\n\nfunc main() {\n\texport.WriteRows(nil)\n}\n"}
	w := newWorld(t)
	w.Push("main", base)
	w.checkout(base)
	renamed := githubtest.Files{"export/csv.go": strings.Replace(csvSource, "WriteRows", "WriteAll", 1)}
	w.run(w.OpenPull(maintainer, githubtest.NewPull{Title: "Rename the writer", Files: renamed}))
	w.run(w.SetCheck(1, redTest))

	w.workspace = ""
	w.wantNoWrite(func() { w.run(w.SubmitReview(maintainer, 1, "commented")) })
	thread := w.review(maintainer, "Check the length.")
	w.run(thread)
	w.wantFeedback("pending Make the check `CI / test` pass", "pending Check the length.")
	if review := w.pullTasks(1, diffplan.IsReview)[0]; !slices.Contains(review.Dependencies, w.feedback()[1].ID) {
		t.Errorf("the review waits only for %v", review.Dependencies)
	}
	w.SetResolved(1, thread.CommentID, true)
	w.run(w.SetCheck(1, greenTest))
	w.wantFeedback("complete Make the check `CI / test` pass", "complete Check the length.")
	wantText(t, w.comment(1).Body, "remaining use of `WriteRows`")
}

func TestThreadsAndChecksPastTheLimitComeInAsOthersAreClosed(t *testing.T) {
	w := plannedPull(t)
	for i := range pullplan.MaxThreads + 1 {
		w.review(reviewer, fmt.Sprintf("Remark %d.", i))
	}
	for i := range pullplan.MaxChecks + 1 {
		w.SetCheck(1, githubtest.NewCheck{Workflow: "CI", Name: fmt.Sprintf("test%02d", i), Conclusion: "failure", Log: fmt.Sprintf("Failure %d.", i)})
	}
	w.say("/baton plan")
	lastThread, lastLog := fmt.Sprintf("Remark %d.", pullplan.MaxThreads), fmt.Sprintf("Failure %d.", pullplan.MaxChecks)
	wantText(t, w.comment(1).Body, "Only 50 of the 51", "Only 10 of the 11")
	wantNoText(t, w.comment(1).Body, lastThread, lastLog)

	w.say("/baton done " + w.feedback()[0].ID + " " + w.feedback()[pullplan.MaxChecks].ID)
	w.run(w.SubmitReview(reviewer, 1, "commented"))
	wantText(t, w.comment(1).Body, lastThread, lastLog)
	wantNoText(t, w.comment(1).Body, "Only ")
}

func TestADamagedPlanKeepsEachThreadOnceAndNoTaskThatCouldNotClose(t *testing.T) {
	w := plannedPull(t)
	resolved := w.review(reviewer, "Same here.")
	w.review(reviewer, "Same here.")
	w.review(reviewer, "Same here.")
	w.run(w.SetCheck(1, redTest))
	ids := plan.IDs(w.feedback())
	w.say("/baton done " + ids[3])

	w.SetResolved(1, resolved.CommentID, true)
	damaged := w.comment(1)
	w.EditComment(maintainer, damaged.ID, damaged.Body[:40]+damaged.Body[60:])
	w.run(w.SetCheck(1, greenTest))
	w.wantFeedback("pending Same here.", "complete Same here.")
	if got := plan.IDs(w.feedback()); !slices.Equal(got, ids[2:]) {
		t.Errorf("the threads have the ids %v, want %v", got, ids[2:])
	}
	if added := w.pullTasks(1, func(t *plan.Task) bool { return t.Origin == plan.FromPerson }); len(added) > 0 {
		t.Errorf("%v count as a person's tasks", plan.IDs(added))
	}
}

func TestRepliesThatAKilledJobDidNotSendAreSentOnceByALaterCommand(t *testing.T) {
	for name, kill := range map[string]githubtest.Fault{
		"before the plan is saved": {Method: http.MethodPost, Path: "/issues/1/comments", After: true},
		"after the first reply":    {Method: http.MethodPost, Path: "/replies", After: true},
	} {
		for _, isRerun := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " ", isRerun), func(t *testing.T) {
				w := plannedPull(t)
				changed, asked, resolved := w.review(reviewer, "Check the length."), w.review(reviewer, "Why a string?"), w.review(reviewer, "Never mind.")
				run := w.say("/baton run", withSidecar)
				ids := plan.IDs(w.feedback())
				run.finish(ids[0], "feature").end(ids[1], skipped, "The caller needs one.").end(ids[2], skipped, "Fine.")
				kill.Do = func() { w.KillAt(1) }
				w.Inject(kill)
				run.post()
				w.Heal()
				w.SetResolved(1, resolved.CommentID, true)

				w.say("/baton plan")
				if got := w.ThreadComments(1, asked.CommentID); len(got) > 1 {
					t.Fatalf("a command replied while the run's job may still do so: %v", got)
				}
				for range 2 {
					if isRerun {
						run.rerun().passed()
					} else {
						w.Advance(time.Hour)
						w.say("/baton plan")
					}
				}
				for id, want := range map[int64]string{changed.CommentID: w.Head("feature"), asked.CommentID: "The caller needs one."} {
					replies := w.ThreadComments(1, id)[1:]
					if len(replies) != 1 {
						t.Fatalf("got the replies %v, want one with %q", replies, want)
					}
					wantText(t, replies[0].Body, want)
				}
				if got := w.ThreadComments(1, resolved.CommentID); len(got) > 1 {
					t.Errorf("a resolved thread got a reply: %v", got)
				}
			})
		}
	}
}

func TestWhatARunCouldNotSeeLeavesItsTaskOpen(t *testing.T) {
	w := plannedPull(t)
	thread := w.review(reviewer, "Check the length.")
	w.SetCheck(1, redTest)
	run := w.say("/baton run", withSidecar)
	for _, task := range w.feedback() {
		run.finish(task.ID, "feature")
	}
	w.run(w.ReplyInThread(reviewer, 1, thread.CommentID, "And handle nil."))
	w.run(w.SetCheck(1, redTest))
	run.post().passed()
	w.wantFeedback("pending Make the check `CI / test` pass", "pending Check the length.")
}

func TestAFailureOnARunsEarlierCommitDoesNotReopenTheCheck(t *testing.T) {
	w := plannedPull(t)
	w.SetCheck(1, redTest)
	run := w.say("/baton run", withSidecar)
	w.Push("feature", githubtest.Files{"first.go": "package first"})
	w.run(w.SetCheck(1, redTest))
	run.finish(w.feedback()[0].ID, "feature").post().passed()
	w.wantFeedback("complete Make the check `CI / test` pass")
}

func TestAJobThatMayNotReadWorkflowsKeepsACheckAsOneTask(t *testing.T) {
	w := plannedPull(t)
	w.run(w.SetCheck(1, redTest))
	w.Withhold("actions")
	w.wantNoWrite(func() { w.run(w.SubmitReview(reviewer, 1, "commented")) })
	w.run(w.SetCheck(1, greenTest))
	w.wantFeedback("complete Make the check `CI / test` pass")
}
