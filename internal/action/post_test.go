package action

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

const (
	withSidecar  = "sidecar=true"
	firstBranch  = "baton/issue-1-20260101-1200"
	secondBranch = "baton/issue-1-20260102-0900"
)

func TestARunIsWrittenBackAndTheNextGoesOnFromItsCode(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("/baton run", withSidecar).finish("T1", firstBranch)
	s.agent(func(p *plan.Plan) { p.Task("T2").Status = plan.InProgress }).post().passed()
	w.wantStatuses(complete, pending, pending)
	wantText(t, w.comment(1).Body, "Did T1", "1200 tokens", "/compare/main..."+firstBranch, "/commit/"+w.Head(firstBranch))
	w.wantNoWrite(func() { s.post().passed() })

	w.say("/baton run", withSidecar).wantOutput("base_branch", firstBranch).finish("T2", secondBranch).post().passed()
	if body := w.comment(1).Body; strings.Count(body, "/compare/") != 1 || !strings.Contains(body, "..."+secondBranch) {
		t.Errorf("want one comparison, of the latest branch:\n%s", body)
	}
	w.DeleteBranch(secondBranch)
	w.say("/baton run").wantOutput("base_branch", firstBranch)
	w.Squash(maintainer, w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Head: firstBranch}).Number)
	w.say("/baton run").wantOutput("base_branch", "")
}

func TestATickMeansThatTheCodeExists(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("/baton run", withSidecar).agent(func(p *plan.Plan) {
		for i := range p.Tasks {
			p.Tasks[i].Status = complete
		}
		p.Task("T1").ChangedFiles = true
		p.Task("T2").Commits, p.Task("T2").Branches = []string{strings.Repeat("a", 40)}, []string{firstBranch}
	}).post().passed()
	w.wantStatuses(pending, pending, complete)
	wantText(t, s.log, "T1 changed files", "T2 changed files")
	if t2 := w.plan().Task("T2"); len(t2.Commits)+len(t2.Branches) > 0 {
		t.Errorf("T2 keeps code that GitHub lacks: %+v", t2)
	}
}

func TestWhatAPersonChangedMeanwhileWins(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("/baton run", withSidecar).finish("T1", firstBranch).agent(func(p *plan.Plan) {
		p.Task("T2").Status, p.Task("T3").Mode = plan.Blocked, "debug"
		_, err := p.Add(plan.Task{Title: "From the agent", Mode: "test", Dependencies: []string{"T1"}}, w.Now())
		must(t, err)
	})
	w.Tick(maintainer, w.comment(1).ID, "**T2**")
	w.Comment(maintainer, 1, "/baton mode T3 review\n/baton add From a person")
	s.post().passed()
	w.wantTasks("T1 complete Add a CSV writer", "T2 complete Add a download button", "T3 pending Add a nightly mail job",
		"T4 pending From a person", "T5 pending From the agent")
	if p := w.plan(); p.Task("T3").Mode != "review" || !slices.Equal(p.Task("T5").Dependencies, []string{"T1"}) {
		t.Errorf("got %+v", p.Tasks)
	}
}

func TestRefineRewritesThePlanButCompletesNothing(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton refine", withSidecar).agent(func(p *plan.Plan) {
		p.Task("T1").Title, p.Task("T1").Status = "Write export/csv.go", complete
		_, err := p.Remove("T3")
		must(t, err)
	}).post().passed()
	w.run(w.EditBody(maintainer, 1, exportBody+"- [ ] Add a PDF writer\n"))
	w.wantTasks("T1 pending Write export/csv.go", "T2 pending Add a download button", "T4 pending Add a PDF writer")
}

func TestTheStateFolderIsNotTrusted(t *testing.T) {
	w := planned(t, maintainer)
	key := "ghp_" + strings.Repeat("a1B2", 9)
	w.say("/baton run T1", withSidecar).agent(func(p *plan.Plan) {
		t1 := p.Task("T1")
		t1.Status, t1.Mode, t1.Files = plan.Blocked, "root", []string{"../../etc/passwd", "ok.go"}
		t1.Summary = "Ask @claude with " + githubtest.Token + " or " + key + " <!-- hidden -->" + strings.Repeat("x", 2*plan.MaxTextBytes)
		p.Task("T2").Status = complete
	}).post().passed()
	w.wantStatuses(plan.Blocked, pending, pending)
	t1 := w.plan().Task("T1")
	if t1.Mode != "code" || !slices.Equal(t1.Files, []string{"ok.go"}) || len(t1.Summary) > plan.MaxTextBytes {
		t.Errorf("got the mode %s, the files %v and a summary of %d bytes", t1.Mode, t1.Files, len(t1.Summary))
	}
	everything := t1.Summary[:200]
	for _, c := range w.Comments(1) {
		everything += strings.ReplaceAll(c.Body, "@claude", "A LIVE MENTION")
	}
	for _, unwanted := range []string{githubtest.Token, key, "hidden", "A LIVE MENTION"} {
		if strings.Contains(everything, unwanted) {
			t.Errorf("%q got through", unwanted)
		}
	}

	state, err := w.say("/baton run", withSidecar).folder().Load()
	must(t, err)
	if status := state.Plan.Task("T1").Status; status != pending {
		t.Errorf("a new run gets the blocked task as %s", status)
	}
}

func TestALostStateFolderLeavesTheCommentAlone(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"damaged": func(path string) error { return os.WriteFile(path, []byte("{"), 0o644) },
		"deleted": os.Remove,
	} {
		t.Run(name, func(t *testing.T) {
			w := planned(t, maintainer)
			s := w.say("/baton run", withSidecar)
			must(t, spoil(filepath.Join(s.folder().Dir(), "state.json")))
			before := w.comment(1).Body
			wantText(t, s.post().log, "::error::", "stays as it was")
			wantText(t, w.onlyReport(), "progress could not be read")
			if w.comment(1).Body != before {
				t.Errorf("the plan comment changed:\n%s", w.comment(1).Body)
			}
		})
	}
}

func TestADismissedPlanIsNotWrittenBack(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("/baton run", withSidecar).finish("T1", firstBranch)
	w.DeleteComment(maintainer, w.comment(1).ID)
	w.wantNoWrite(func() { wantText(t, s.post().passed().Summary(), "Did T1") })
}

func TestTheSidecarIsThereOnEveryRun(t *testing.T) {
	w := planned(t, maintainer)
	var plain *step
	w.wantNoWrite(func() {
		plain = w.say("@claude please do the CSV part", withSidecar)
		for _, s := range []*step{plain, w.run(githubtest.Event{Name: "push", Payload: []byte("{}")}, withSidecar)} {
			s.wantOutput("run_agent", "false").wantOutput("prompt", "")
			wantText(t, s.Outputs()["claude_args"], "--mcp-config")
		}
	})
	plain.finish("T1", "claude/issue-1-20260101-1200").post().passed()
	w.wantStatuses(complete, pending, pending)
}

func TestAPullRequestFromARunsBranchBelongsToThePlan(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton run", withSidecar).finish("T1", firstBranch).post().passed()
	w.say("/baton run", withSidecar).finish("T2", secondBranch).post().passed()
	w.say("/baton done T3")

	w.run(w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Head: secondBranch})).rerun().passed()
	if replies := w.replies(2); len(w.planComments(2)) > 0 || len(replies) != 1 || !strings.Contains(replies[0], w.comment(1).URL) {
		t.Errorf("the pull request has %d plans and the replies %q", len(w.planComments(2)), replies)
	}
	w.run(w.Close(maintainer, 2, ""))
	w.wantStatuses(pending, pending, complete)
	w.say("/baton run").wantOutput("base_branch", "")
	w.run(w.Reopen(maintainer, 2))
	w.wantStatuses(complete, complete, complete)
}
