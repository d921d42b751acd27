package action

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
)

func written(id, title string, dependencies ...string) plan.WrittenTask {
	return plan.WrittenTask{ID: id, Edit: plan.Edit{Title: &title, Mode: new("code"), Dependencies: &dependencies}}
}

// setPlan has the agent write the plan, as the tool does.
func (s *step) setPlan(overview plan.Overview, tasks ...plan.WrittenTask) *step {
	s.w.t.Helper()
	session, err := orchestrate.Open(s.Env["GITHUB_WORKSPACE"], s.folder(), orchestrate.DefaultWindow)
	must(s.w.t, err)
	_, err = session.SetPlan(s.w.t.Context(), overview, tasks)
	must(s.w.t, err)
	return s
}

var exportOverview = plan.Overview{
	Kind: plan.Refactor, Approach: "Stream the rows.", Constraints: []string{"Keep the JSON export"}, Questions: []string{"Which separator?"},
}

func (w *world) wantOverview(want plan.Overview) {
	w.t.Helper()
	p := w.plan()
	got := plan.Overview{Kind: p.Analysis.Kind, Approach: p.Approach, Constraints: p.Constraints, Questions: p.Analysis.Questions}
	if fmt.Sprint(got) != fmt.Sprint(want) || p.PlannedBy != plan.FromAgent || !p.Analysis.KindIsCertain {
		w.t.Errorf("the plan is by %q and has %+v, want %+v", p.PlannedBy, got, want)
	}
}

func TestTheModelsPlanReachesTheCommentAndOutlastsEdits(t *testing.T) {
	w := newWorld(t)
	w.checkout(map[string]string{"go.mod": "module x\n", "export/rows.go": "package export\n\nfunc StreamRows() {}\n"})
	w.run(w.OpenIssue(maintainer, exportTitle, exportBody))
	button := written("T2", "Add the button to the toolbar", "rows")
	button.Steps = []string{"Add a CSV writer", "Wire it up"}
	w.say("/baton refine", withSidecar).setPlan(exportOverview, written("rows", "Make `StreamRows` flush"), button).post().passed()

	w.wantTasks("T4 pending Make `StreamRows` flush", "T2 pending Add the button to the toolbar")
	w.wantOverview(exportOverview)
	p := w.plan()
	if t4 := p.Task("T4"); !slices.Equal(t4.Files, []string{"export/rows.go"}) || t4.Check == "" || len(p.Task("T2").Steps) != 2 {
		t.Errorf("got %+v", p.Tasks)
	}
	wantText(t, w.onlyReport(), "Claude wrote the plan", "Which separator?", "leaves out**\n- Add a nightly mail job\n\n")
	wantText(t, w.comment(1).Body, "Add a nightly mail job")

	ticked := strings.Replace(exportBody, "[ ] Add a download", "[x] Add a download", 1)
	w.run(w.EditBody(maintainer, 1, ticked))
	if w.plan().Outdated {
		t.Error("a tick made the plan outdated")
	}
	w.run(w.EditBody(maintainer, 1, "Please also log each export.\n\n"+ticked+"- [ ] Translate the headers\n"))
	w.wantTasks("T4 pending Make `StreamRows` flush", "T2 complete Add the button to the toolbar", "T5 pending Translate the headers")
	w.wantOverview(exportOverview)
	if !w.plan().Outdated {
		t.Error("the plan is not marked as outdated")
	}

	w.say("/baton refine", withSidecar).setPlan(plan.Overview{}, written("T5", "Translate the headers"), written("", "Add a nightly mail job")).post().passed()
	w.wantTasks("T2 complete Add the button to the toolbar", "T5 pending Translate the headers", "T6 pending Add a nightly mail job")
	w.wantOverview(plan.Overview{Kind: plan.Refactor, Constraints: exportOverview.Constraints})
	if p := w.plan(); p.Outdated || len(p.LeftOut()) > 0 {
		t.Errorf("outdated: %v, left out: %q", p.Outdated, p.LeftOut())
	}
}

func TestTheModelsPlanYieldsToWhatHappenedMeanwhile(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("/baton refine", withSidecar).setPlan(exportOverview, written("new", "Read the rows"), written("T1", "Write csv.go", "new"))
	w.say("/baton mode T1 debug\n/baton done T2\n/baton add Tell support")
	w.run(w.EditBody(maintainer, 1, exportBody+"- [ ] Translate the headers\n"))
	s.post().passed()
	w.wantTasks("T6 pending Read the rows", "T1 pending Write csv.go", "T2 complete Add a download button",
		"T5 pending Translate the headers", "T4 pending Tell support")
	if p := w.plan(); p.Task("T1").Mode != "debug" || !slices.Equal(p.Task("T1").Dependencies, []string{"T6"}) || !p.Outdated {
		t.Errorf("got %+v", p)
	}
}

func TestANewBoxJoinsAModelsPlanOfJoinedBoxes(t *testing.T) {
	w := newWorld(t)
	body := "## Tasks\n\n"
	for _, name := range strings.Fields("PDF XML YAML TOML HTML JSON") {
		body += "- [ ] Add a " + name + " writer\n"
	}
	const few = "max_subtasks=2"
	w.run(w.OpenIssue(maintainer, exportTitle, body), few)
	w.say("/baton refine", withSidecar, few).setPlan(exportOverview, written("T1", "Write the first formats"), written("T2", "Write the other formats")).post().passed()
	w.run(w.EditBody(maintainer, 1, body+"- [ ] Translate the headers\n"), few)
	w.wantTasks("T1 pending Write the first formats", "T2 pending Write the other formats", "T3 pending Translate the headers")
	if leftOut := w.plan().LeftOut(); len(leftOut) > 0 {
		t.Errorf("%q are said to be left out", leftOut)
	}
}

func TestTheOverviewInTheStateFolderIsNotTrusted(t *testing.T) {
	forge := func(p *plan.Plan) {
		p.Rewrites, p.Analysis.Kind, p.Analysis.KindIsCertain = 7, "<img>", true
		p.Approach, p.Analysis.Questions = "Use "+githubtest.Token+"<!-- hidden -->", strings.Fields("a b c d e")
		p.Tasks = slices.DeleteFunc(p.Tasks, func(t plan.Task) bool { return t.ID == "T3" })
	}
	w := planned(t, maintainer)
	w.say("/baton done T3")
	w.say("/baton refine", withSidecar).agent(forge).post().passed()
	p := w.plan()
	if want := "Use [REDACTED]"; p.Approach != want {
		t.Errorf("the approach is %q, want %q", p.Approach, want)
	}
	if len(p.Analysis.Questions) != plan.MaxQuestions {
		t.Errorf("the questions are %q, want %d", p.Analysis.Questions, plan.MaxQuestions)
	}
	if !slices.Contains(plan.Kinds(), p.Analysis.Kind) {
		t.Errorf("the kind is %q", p.Analysis.Kind)
	}
	if p.Task("T3") == nil {
		t.Error("the finished task T3 is gone")
	}

	w = planned(t, maintainer)
	w.say("/baton run T1", withSidecar).agent(forge).post().passed()
	if p := w.plan(); p.PlannedBy != "" || p.Approach != "" {
		t.Errorf("a run for one task wrote the plan: %+v", p)
	}
}

func TestACommentThatIsCutKeepsWhatOnlyTheModelKnew(t *testing.T) {
	w := newWorld(t)
	random := rand.New(rand.NewPCG(1, 2))
	body, tasks := "## Tasks\n\n", []plan.WrittenTask{written("", "Read the rows")}
	tasks[0].Steps, tasks[0].Edit.Description = []string{"Open the cursor"}, new("Use a cursor.")
	for i := range 100 {
		body += fmt.Sprintf("- [ ] Add the format F%d\n", i)
		for range 12 { // Random text does not compress, so the hidden state is too large with it.
			body += fmt.Sprintf("  - [ ] Handle %x %x %x %x\n", random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64())
		}
		tasks = append(tasks, written(plan.ID(i+1), fmt.Sprint("Write format ", i)))
	}
	const many = "max_subtasks=100"
	w.run(w.OpenIssue(maintainer, exportTitle, body), many)
	w.say("/baton refine", withSidecar, many).setPlan(exportOverview, tasks...).post().passed()
	w.say("/baton done T1", many)

	state, err := comment.Parse(w.comment(1).Body)
	must(t, err)
	w.wantOverview(exportOverview)
	first := state.Plan.Tasks[0]
	if !state.Cut || len(state.Plan.Tasks) != 101 {
		t.Fatalf("cut: %v, with %d tasks", state.Cut, len(state.Plan.Tasks))
	}
	if first.Description != "Use a cursor." || len(first.Steps) != 1 || state.Plan.Task("T2").Title != "Write format 1" {
		t.Errorf("the first tasks are %+v", state.Plan.Tasks[:3])
	}
}

func TestADamagedCommentGetsTheModelsPlanBack(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton refine", withSidecar).setPlan(exportOverview, written("", "Read the rows"), written("T1", "Write csv.go")).post().passed()
	c := w.comment(1)
	w.EditComment(maintainer, c.ID, strings.Replace(c.Body, "v1 H4sI", "v1 XXXX", 1))
	w.say("/baton done T4")
	w.wantOverview(exportOverview)
	if p := w.plan(); p.Task("T4").Status != complete || p.Task("T1").Title != "Write csv.go" {
		t.Errorf("got %+v", p.Tasks)
	}
}

func TestTheModelDoesNotBringBackWhatAPersonRemoved(t *testing.T) {
	w := planned(t, maintainer)
	kept := written("T1", "Write csv.go")
	w.say("/baton refine", withSidecar).setPlan(exportOverview,
		kept, written("T2", "Draw the toolbar"), written("T3", "Send mail"), written("", "Share the reader")).post().passed()
	w.say("/baton add Tell support\n/baton remove T2 T4 T5\n/baton plan")
	s := w.say("/baton refine", withSidecar)
	wantText(t, s.Outputs()["prompt"], "Removed by a person: Share the reader")
	s.setPlan(exportOverview, kept, written("T2", "Draw a toolbar"), written("", "Add the download button"), written("", "Share the readers"),
		written("", "Tell support"), written("", "Send mails"), written("", "Share the writer", "share the readers"))
	w.say("/baton remove T3")
	s.post().passed()
	w.wantTasks("T1 pending Write csv.go", "T6 pending Share the writer")
	if leftOut := w.plan().LeftOut(); len(leftOut) > 0 {
		t.Errorf("%q are said to be left out", leftOut)
	}
}

func TestARunReportsABoxThatItLeavesOutOfTheFirstReleasesPlan(t *testing.T) {
	w := planned(t, maintainer)
	state, err := comment.Parse(w.comment(1).Body)
	must(t, err)
	state.Source.Wording = ""
	for _, task := range state.Plan.All() {
		task.HasBox = false
	}
	body, err := comment.Render(&state, comment.Site{})
	must(t, err)
	w.EditComment(githubtest.Actions, w.comment(1).ID, body)
	w.say("/baton run", withSidecar).setPlan(plan.Overview{}, written("T1", "Write csv.go"), written("T2", "Draw it")).post().passed()
	wantText(t, w.onlyReport(), "Add a nightly mail job")
	w.say("/baton plan")
	w.wantTasks("T1 pending Write csv.go", "T2 pending Draw it")
}

func TestADependencyMayNameATitleInAnyLetterCase(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton refine", withSidecar).setPlan(exportOverview,
		written("Parser", "Parse it"), written("", "Read it"), written("T1", "Write it", "parser", "read it")).post().passed()
	w.wantDependencies("T1", "T4", "T5")
}
