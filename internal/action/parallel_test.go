package action

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/runner/runnertest"
	"github.com/baton-action/baton/internal/thread"
)

func TestTheMatrixOffersTasksThatShareNoFile(t *testing.T) {
	p := plan.Empty()
	for _, files := range [][]string{{"a.go"}, {"a.go", "b.go"}, {"b.go"}, nil} {
		_, err := p.Add(plan.Task{Title: "Work", Mode: "code", Files: files}, time.Time{})
		must(t, err)
	}
	got := matrix(thread.Outcome{State: &comment.State{Plan: p}})
	if want := []matrixJob{{"T1", "code"}, {"T3", "code"}, {"T4", "code"}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTheMatrixWaitsForCodeToBeOnOneBranch(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenIssue(maintainer, exportTitle, "## Phase 1\n- [ ] Add a CSV writer\n- [ ] Add a PDF writer\n\n## Phase 2\n- [ ] Add a download button\n"))
	label := w.Label(maintainer, 1, "baton:run")
	one, two := w.run(label, withSidecar, "command=run T1"), w.run(label, withSidecar, "command=run T2")
	one.finish("T1", "baton/t1-issue-1-1").post().passed()
	two.finish("T2", "baton/t2-issue-1-1").post().passed()
	w.say("/baton run T3").wantOutput("has_ready", "false").wantOutput("run_agent", "false")

	for _, branch := range []string{"baton/t1-issue-1-1", "baton/t2-issue-1-1"} {
		w.say("/baton plan").wantOutput("has_ready", "false")
		w.Merge(maintainer, w.OpenPull(maintainer, githubtest.NewPull{Title: "Part", Head: branch}).Number)
	}
	if ids := w.say("/baton plan").matrix(); !slices.Equal(ids, []string{"T3"}) {
		t.Errorf("after the merges the matrix is %v", ids)
	}
}

func TestTwentyJobsThatEndAtOnceLoseNothing(t *testing.T) {
	const agents, closings, inputs = 20, 5, 3
	var body strings.Builder
	for i := range agents + closings {
		fmt.Fprintf(&body, "- [ ] Add the exporter for format%d\n", i)
	}
	w := newWorld(t)
	w.run(w.OpenIssue(maintainer, "Exporters", body.String()), "max_subtasks=50")
	w.say("/baton split")

	var steps []*runnertest.Step
	label := w.Label(maintainer, 1, "baton:run")
	for i := 1; i <= agents; i++ {
		id := plan.ID(i)
		s := w.run(label, withSidecar, "command=run "+id).finish(id, "baton/"+strings.ToLower(id)+"-issue-1-1")
		steps = append(steps, s.agent(func(p *plan.Plan) {
			_, err := p.Add(plan.Task{Title: "Follow up on " + id, Mode: "code"}, w.Now())
			must(t, err)
		}).Post())
	}
	for i := range inputs {
		steps = append(steps, w.prepare(label, fmt.Sprint("command=add Given by job ", i)))
	}
	w.SetDelay(func(githubtest.Request) (before, after time.Duration) {
		return rand.N(15 * time.Millisecond), rand.N(15 * time.Millisecond)
	})
	var running sync.WaitGroup
	start := func(s *runnertest.Step) {
		running.Go(func() {
			if done := w.execute(s); done.err != nil {
				t.Errorf("a job failed: %v", done.err)
			}
		})
	}
	issues := w.plan().Tasks[agents:]
	for _, s := range steps {
		start(s)
	}
	for _, task := range issues {
		start(w.prepare(w.Close(maintainer, task.Issue, "completed")))
	}
	running.Wait()

	p := w.plan() // one comment, whose plan is valid and so has no id twice
	titles := map[string]bool{}
	for i, task := range p.Tasks {
		titles[task.Title] = true
		if i < agents+closings && task.Status != complete || i < agents && task.Summary != "Did "+task.ID {
			t.Errorf("lost the result of %+v", task)
		}
	}
	if want := 2*agents + closings + inputs; len(p.Tasks) != want || len(titles) != want {
		t.Errorf("got %d tasks with %d titles, want %d", len(p.Tasks), len(titles), want)
	}
}
