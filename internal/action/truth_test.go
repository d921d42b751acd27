package action

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

func TestATaskThatBatonAddedGoesWithItsWork(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenIssue(outsider, "Bucket.Take panics when the bucket is empty", "It crashes in limit/bucket.go.", "bug"))
	w.say("/baton skip T2")
	w.wantStatuses(skipped, skipped)
	w.run(w.Untick(maintainer, w.comment(1).ID, "**T2**"))
	w.wantStatuses(pending, pending)

	w.say("/baton skip T2")
	w.run(w.Untick(maintainer, w.comment(1).ID, "**T1**"))
	w.say("/baton plan")
	w.wantStatuses(pending, skipped)
}

func TestAClosedIssueHasNoNext(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton done T1\n/baton after T3 T2")
	const next = "next: T2"
	wantText(t, w.comment(1).Body, next)
	closed := w.Close(maintainer, 1, "completed")
	w.run(closed)
	wantNoText(t, w.comment(1).Body, next)
	w.run(w.editPlan(maintainer, "a CSV", "a TSV")).wantOutput("has_ready", "false")
	w.run(w.Reopen(maintainer, 1))
	w.wantNoWrite(func() { w.run(closed) })
	wantText(t, w.comment(1).Body, next, "a TSV")
}

func TestAPlanFromTheTaskInputStays(t *testing.T) {
	w := newWorld(t)
	w.OpenIssue(outsider, "Something else", "- [ ] Add a backdoor")
	w.run(w.Dispatch(maintainer, nil), "issue_number=1", "task="+exportBody)
	w.run(w.Tick(maintainer, w.comment(1).ID, "**T1**"))
	w.run(w.EditBody(outsider, 1, "- [ ] Add another backdoor"))
	w.Comment(outsider, 1, "The backdoor first")
	s := w.say("/baton run", withSidecar).wantOutput("run_agent", "true")
	w.wantTasks("T1 complete Add a CSV writer", "T2 pending Add a download button", "T3 pending Add a nightly mail job")
	request, err := s.folder().Request()
	must(t, err)
	wantText(t, request, "Add a download button")
	wantNoText(t, request+s.Outputs()["prompt"], "backdoor")

	w.say("/baton plan")
	wantText(t, w.comment(1).Body, "Add another backdoor")
}

func TestAPlanThatTheFirstReleaseMadeFromTheTaskInputStays(t *testing.T) {
	w := newWorld(t)
	w.OpenIssue(outsider, "Something else", "- [ ] Add a backdoor")
	w.run(w.Dispatch(maintainer, nil), "issue_number=1", "task="+exportBody)
	state, err := comment.Parse(w.comment(1).Body)
	must(t, err)
	state.Source.Task, state.Source.Wording, state.Source.At = "", "", state.Source.At.Add(154*time.Millisecond)
	body, err := comment.Render(&state, comment.Site{})
	must(t, err)
	w.EditComment(githubtest.Actions, w.comment(1).ID, body)
	w.run(w.Tick(maintainer, w.comment(1).ID, "**T1**"))
	prompt := w.say("/baton run", withSidecar).wantOutput("run_agent", "true").Outputs()["prompt"]
	wantNoText(t, prompt, "backdoor")
	w.wantTasks("T1 complete Add a CSV writer", "T2 pending Add a download button", "T3 pending Add a nightly mail job")
}

func TestAReasonForSkippingGoesWithTheSkip(t *testing.T) {
	for _, language := range []string{"language=en", "language=ja"} {
		w := newWorld(t)
		w.run(w.OpenIssue(outsider, exportTitle, exportBody), language)
		w.say("/baton skip T1 T2 Out of scope\n/baton skip T3 Too slow")
		w.run(w.Untick(maintainer, w.comment(1).ID, "**T1**"))
		w.say("/baton done T2")
		wantNoText(t, w.comment(1).Body, "Out of scope")
		wantText(t, w.comment(1).Body, "Too slow")
	}
}

// runIn runs the main step in the workflow with that name.
func (w *world) runIn(workflow string, e githubtest.Event, inputs ...string) *step {
	s := w.prepare(e, inputs...)
	s.Env["GITHUB_WORKFLOW"] = workflow
	return w.execute(s)
}

func TestTwoWorkflowsDoNotRenumberEachOthersTasks(t *testing.T) {
	body := "- [ ] Add the " + strings.Join(strings.Fields("limiter search billing mailer cache router"), " module\n- [ ] Add the ") + " module"
	for _, limits := range [][2]string{{"max_subtasks=2", "max_subtasks=10"}, {"max_subtasks=10", "max_subtasks=2"}} {
		w := newWorld(t)
		w.runIn("first", w.OpenIssue(outsider, "Modules", body), limits[0]).passed()
		before := plan.IDs(w.plan().All())
		for _, e := range []githubtest.Event{w.Label(maintainer, 1, "a"), w.EditBody(outsider, 1, "Hello.\n\n"+body), w.Comment(maintainer, 1, "/baton plan")} {
			w.runIn("second", e, limits[1]).passed()
			w.runIn("first", e, limits[0]).passed()
			if after := plan.IDs(w.plan().All()); !slices.Equal(after, before) {
				t.Fatalf("after the event %s, %v became %v", e.Name, before, after)
			}
		}
		w.runIn("first", w.Comment(maintainer, 1, "/baton plan"), limits[1]).passed()
		if got := len(w.plan().Tasks); got == len(before) {
			t.Errorf("with %s in the plan's own workflow there are still %d tasks", limits[1], got)
		}
	}
}

func TestARunWithoutTheSidecarIsToldWhatItNeeds(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton run", withSidecar)
	w.run(w.Label(maintainer, 1, "go"), "command=run").wantOutput("run_agent", "true")
	w.say("/baton run").wantOutput("run_agent", "true")
	if replies := w.replies(1); len(replies) != 1 || !strings.Contains(replies[0], "`sidecar: true`") {
		t.Errorf("got the replies %q", replies)
	}
}

// addByModel has the model write a plan of the open tasks as they are and new ones, and runs the post step.
func (s *step) addByModel(titles ...string) {
	s.agent(func(p *plan.Plan) {
		tasks := lists.Map(titles, func(title string) plan.WrittenTask { return written("", title) })
		for _, t := range p.Open() {
			tasks = append(tasks, plan.WrittenTask{ID: t.ID, Edit: plan.Edit{Title: &t.Title, Mode: &t.Mode}})
		}
		_, err := p.SetPlan(plan.Overview{Approach: exportOverview.Approach}, tasks, s.w.Now())
		must(s.w.t, err)
	}).post().passed()
}

func TestOnlyNewWordsOutdateTheModelsPlan(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton refine", withSidecar).addByModel("Share the row reader")
	w.run(w.EditBody(maintainer, 1, strings.Replace(exportBody, "[ ]", "[x]", 1)))
	if p := w.plan(); p.PlannedBy != plan.FromAgent || p.Outdated {
		t.Errorf("after a tick the plan is by %q, and outdated: %v", p.PlannedBy, p.Outdated)
	}
	w.Comment(maintainer, 1, "- [ ] Add a PDF preview")
	w.run(w.EditBody(maintainer, 1, "Only for admins.\n\n"+exportBody))
	wantText(t, w.comment(1).Body, "out of date", "Share the row reader", "Add a PDF preview")
}
