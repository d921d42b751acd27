package action

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/runner/runnertest"
)

// A flow sets a world up and returns the step to disturb, and what the world
// must look like once that step has been run again.
type flow func(w *world) (disturbed *runnertest.Step, check func())

func flows() map[string]flow {
	opened := func(w *world) { w.run(w.OpenIssue(outsider, exportTitle, exportBody)) }
	statuses := func(w *world, want ...plan.Status) func() { return func() { w.wantStatuses(want...) } }
	return map[string]flow{
		"new issue": func(w *world) (*runnertest.Step, func()) {
			return w.prepare(w.OpenIssue(outsider, exportTitle, exportBody)), statuses(w, pending, pending, pending)
		},
		"new pull request": func(w *world) (*runnertest.Step, func()) {
			e := w.OpenPull(maintainer, githubtest.NewPull{Title: "Add CSV", Files: githubtest.Files{"csv.go": "package csv"}})
			return w.prepare(e), func() { wantText(w.t, w.comment(1).Body, "csv.go") }
		},
		"edit": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.Tick(maintainer, w.comment(1).ID, "**T1**")
			return w.prepare(w.EditBody(outsider, 1, exportBody+"- [ ] Add a PDF writer\n")), statuses(w, complete, pending, pending, pending)
		},
		"tick": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			return w.prepare(w.Tick(maintainer, w.comment(1).ID, "**T2**")), statuses(w, pending, complete, pending)
		},
		"commands": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			return w.prepare(w.Comment(maintainer, 1, "/baton add More\n/baton skip T4\n/baton run")), statuses(w, pending, pending, pending, skipped)
		},
		"command input": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			return w.prepare(w.Label(maintainer, 1, "more"), "command=add More"), statuses(w, pending, pending, pending, pending)
		},
		"split": func(w *world) (*runnertest.Step, func()) {
			w.run(w.OpenIssue(maintainer, exportTitle, stagedBody))
			return w.prepare(w.Comment(maintainer, 1, "/baton split")), func() {
				if len(w.Issues()) != 3 || len(w.SubIssues(1)) != 2 || len(w.BlockedBy(3)) != 1 || w.plan().Task("T3").Issue != 3 {
					w.t.Errorf("got %d issues, the sub-issues %v and the blockers %v", len(w.Issues()), w.SubIssues(1), w.BlockedBy(3))
				}
			}
		},
		"sub-issue closed": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.say("/baton split")
			return w.prepare(w.Close(maintainer, 3, "completed")), statuses(w, pending, complete, pending)
		},
		"write-back": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			s := w.say("/baton run", withSidecar).finish("T1", firstBranch).agent(func(p *plan.Plan) {
				_, err := p.Add(plan.Task{Title: "More", Mode: "code"}, w.Now())
				must(w.t, err)
			})
			return s.Post(), statuses(w, complete, pending, pending, pending)
		},
		"pull request opened": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.Push("main", githubtest.Files{".github/pull_request_template.md": "## Risks"})
			return w.say("/baton run", withSidecar, asDraft).finish("T1", firstBranch).Post(), func() {
				w.wantPull(2, firstBranch, "T1.go")
				wantText(w.t, w.Issue(2).Body, "## Risks")
			}
		},
		"pull request fast-forwarded": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.runTasks(firstBranch, "T1")
			return w.say("/baton run", withSidecar, asDraft).finish("T2", secondBranch).Post(), func() { w.wantPull(2, firstBranch, "T1.go", "T2.go") }
		},
		"pull request adopted and merged into": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.say("/baton run", withSidecar).finish("T1", firstBranch).post().passed()
			s := w.say("/baton run", withSidecar, asDraft).finish("T2", secondBranch).finish("T3", secondBranch)
			w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Body: "My words", Head: firstBranch, Files: githubtest.Files{"mine.go": "x"}})
			return s.Post(), func() {
				w.wantPull(2, firstBranch, "T1.go", "T2.go", "T3.go", "mine.go")
				wantText(w.t, w.Issue(2).Body, "My words", "Closes #1")
			}
		},
		"description after a command": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.runTasks(firstBranch, "T1", "T2")
			return w.prepare(w.Comment(maintainer, 1, "/baton skip T3")), func() { wantText(w.t, w.Issue(2).Body, "Closes #1") }
		},
		"merge into another run's branch": func(w *world) (*runnertest.Step, func()) {
			w.stackTwoRuns()
			pull := w.OpenPull(maintainer, githubtest.NewPull{Title: "More", Head: secondBranch, Base: firstBranch})
			return w.prepare(w.Squash(maintainer, pull.Number)), func() { wantText(w.t, w.comment(1).Body, "/compare/main..."+firstBranch) }
		},
		"pull request closed": func(w *world) (*runnertest.Step, func()) {
			opened(w)
			w.say("/baton run", withSidecar).finish("T1", firstBranch).post().passed()
			w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Head: firstBranch})
			return w.prepare(w.Close(maintainer, 2, "")), statuses(w, pending, pending, pending)
		},
	}
}

func TestEveryFlowSurvivesAFaultAtEveryRequest(t *testing.T) {
	faults := map[string]func(w *world, n int){
		"failure": func(w *world, n int) { w.Inject(githubtest.Fault{Skip: n - 1, Status: http.StatusBadGateway}) },
		"failure afterwards": func(w *world, n int) {
			w.Inject(githubtest.Fault{Skip: n - 1, Status: http.StatusBadGateway, After: true})
		},
		"kill": func(w *world, n int) { w.KillAt(n) },
	}
	for name, setUp := range flows() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			s, check := setUp(w)
			before := len(w.Requests())
			w.execute(s).passed()
			check()
			for n := 1; n <= len(w.Requests())-before; n++ {
				for kind, inject := range faults {
					t.Run(fmt.Sprint(kind, " at ", w.Requests()[before+n-1].Method, " ", n), func(t *testing.T) {
						w := newWorld(t)
						s, check := setUp(w)
						inject(w, n)
						if first := w.execute(s); kind != "kill" {
							first.passed()
							check()
						}
						w.Heal()
						w.execute(s).passed()
						check()
					})
				}
			}
		})
	}
}

func TestAResultThatWasAppendedIsFoldedInByAnyLaterRun(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("/baton run", withSidecar).finish("T1", firstBranch)
	w.Inject(githubtest.Fault{Method: http.MethodPatch, Status: http.StatusBadGateway, Times: githubtest.Always})
	if s.post().err == nil {
		t.Error("a post step that could not write the plan passed")
	}
	w.Heal()
	w.say("/baton run").wantOutput("base_branch", firstBranch)
	w.wantStatuses(complete, pending, pending)
}
