package action

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

// editPlan replaces texts in the plan comment of #1, given in pairs, as a person would in the browser.
func (w *world) editPlan(by string, pairs ...string) githubtest.Event {
	w.t.Helper()
	c := w.comment(1)
	body := strings.ReplaceAll(c.Body, "\r\n", "\n")
	for pair := range slices.Chunk(pairs, 2) {
		wantText(w.t, body, pair[0])
		body = strings.Replace(body, pair[0], pair[1], 1)
	}
	return w.EditComment(by, c.ID, strings.ReplaceAll(body, "\n", "\r\n"))
}

// lineOf returns a task's line in the plan comment of #1, with its line break.
func (w *world) lineOf(id string) string {
	for line := range strings.Lines(strings.ReplaceAll(w.comment(1).Body, "\r\n", "\n")) {
		if strings.Contains(line, "] **"+id+"** ") {
			return line
		}
	}
	return "the line of " + id
}

func (w *world) wantDependencies(id string, want ...string) {
	w.t.Helper()
	if got := w.plan().Task(id).Dependencies; !slices.Equal(got, want) {
		w.t.Errorf("%s waits for %v, want %v", id, got, want)
	}
}

func TestCorrectionsSurvivePlanningAgain(t *testing.T) {
	for name, correct := range map[string]func(*world){
		"by commands": func(w *world) {
			w.say("/baton edit T1 Stream the rows\nas TSV\n/baton add Tell support, after T1\n/baton remove T2\n/baton mode T3 docs\n/baton after T3 T1")
		},
		"by hand":                func(w *world) { w.run(correctByHand(w)) },
		"by hand, with no event": func(w *world) { correctByHand(w) },
		"by hand, overwritten by a job": func(w *world) {
			var edit githubtest.Event
			w.Inject(githubtest.Fault{Method: http.MethodPatch, Do: func() { edit = correctByHand(w) }})
			w.say("/baton mode T1 debug")
			w.run(edit).rerun().passed()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := planned(t, outsider)
			correct(w)
			w.run(w.EditBody(outsider, 1, "Soon, please.\n\n"+exportBody))
			w.wantTasks("T1 pending Stream the rows as TSV", "T3 pending Add a nightly mail job", "T4 pending Tell support")
			w.wantDependencies("T3", "T1")
			w.wantDependencies("T4", "T1")
			if task := w.plan().Task("T3"); task.Mode != "docs" || len(task.SetByPerson()) != 2 || len(w.replies(1)) > 0 {
				t.Errorf("got %+v and the replies %q", task, w.replies(1))
			}
			w.wantNoWrite(func() { w.run(w.Label(maintainer, 1, "again")) })
		})
	}
}

func correctByHand(w *world) githubtest.Event {
	return w.editPlan(maintainer, "Add a CSV writer", "Stream the rows as TSV", w.lineOf("T2"), "",
		w.lineOf("T3"), "- [ ] **T3** Add a nightly mail job · *docs* · after T1\n- [ ] Tell support after T1\n")
}

func TestNotesStayWhereTheyWereTyped(t *testing.T) {
	w := planned(t, outsider)
	w.run(w.EditComment(maintainer, w.comment(1).ID, "**Agreed** in the call\n\n"+w.comment(1).Body+"\n\nAsk @ann first"))
	w.run(w.editPlan(maintainer, w.lineOf("T1"), w.lineOf("T1")+"  Use RFC 4180\n"))
	w.say("/baton done T2\n/baton plan", "language=ja")
	c := w.comment(1)
	w.run(w.EditComment(maintainer, c.ID, c.Body[:60]+c.Body[64:]))
	body := w.comment(1).Body
	_, visible, _ := strings.Cut(body, "\n")
	if !strings.HasPrefix(body, "<!-- baton:plan") || !strings.HasPrefix(visible, "**Agreed** in the call") || !strings.HasSuffix(visible, "\n\nAsk @ann first") {
		t.Errorf("got:\n%s", body)
	}
	wantText(t, c.Body, "Use RFC 4180")
}

func TestWhatCannotBeTakenInIsQuotedBackBeforeItIsUndone(t *testing.T) {
	for at := 1; at <= 7; at++ {
		w := planned(t, outsider)
		edit := w.editPlan(maintainer, "button · *code*", "button · *wizard*", "<sub>", "<sub>Ask @claude ```why```. ", "a CSV", "a TSV")
		w.KillAt(at)
		w.try(edit)
		w.Heal()
		w.run(w.Label(maintainer, 1, "later"))
		if replies := w.replies(1); len(replies) != 1 {
			t.Fatalf("killed at request %d, got the replies %q", at, replies)
		}
		wantText(t, w.replies(1)[0], "There is no mode `wizard`", "button · *wizard*", "claude ```why```")
		wantNoText(t, w.replies(1)[0]+w.comment(1).Body, "@claude")
		wantText(t, w.comment(1).Body, "Add a TSV writer", "button · *code*")
	}
}

func TestOnlyAWritersEditCounts(t *testing.T) {
	w := planned(t, outsider)
	w.editPlan(maintainer, "a CSV", "a TSV")
	w.run(w.editPlan(outsider, "a download", "a harmful", w.lineOf("T3"), "- [ ] Mine\n\nA note\n"))
	w.wantTasks("T1 pending Add a TSV writer", "T2 pending Add a download button", "T3 pending Add a nightly mail job")
	wantNoText(t, w.comment(1).Body, "A note")
}

func TestAnEditAndDroppedCommandsCountInTheirOrder(t *testing.T) {
	w := planned(t, outsider)
	w.Comment(maintainer, 1, "/baton edit T1 Earlier")
	edit := w.editPlan(maintainer, "Add a CSV writer", "By hand", "Add a download button", "Also by hand")
	w.Comment(maintainer, 1, "/baton edit T2 Later")
	w.run(edit)
	w.wantTasks("T1 pending By hand", "T2 pending Later", "T3 pending Add a nightly mail job")
}

func TestDeletingEveryLineIsUndone(t *testing.T) {
	w := planned(t, outsider)
	w.run(w.editPlan(maintainer, w.lineOf("T1"), "", w.lineOf("T2"), "", w.lineOf("T3"), ""))
	w.wantStatuses(pending, pending, pending)
	wantText(t, w.replies(1)[0], "put them back")
}

func TestAPlanWithoutTasksSaysSo(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton remove T1 to T3\n/baton done T1")
	wantText(t, w.replies(1)[0], "The plan has no tasks.")
}

func TestABrokenLineKeepsItsTask(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton done T2")
	w.run(w.editPlan(maintainer, "\n- [x] **T2**", "- [x] **T2**", "- [ ] **T3**", "- **T3**"))
	w.wantTasks("T1 pending Add a CSV writer", "T2 complete Add a download button", "T3 pending Add a nightly mail job")
	wantText(t, w.replies(1)[0], "put the line back", "- **T3** Add a nightly mail job")
}

func TestListsRangesAndReasons(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton add after T1\n- Add a PDF writer\n  - Embed the fonts\n- [x] Tell support")
	w.say("/baton remove T3\n\u3000/baton: skip Ｔ２–Ｔ４ Out of scope")
	w.wantTasks("T1 pending Add a CSV writer", "T2 skipped Add a download button", "T4 skipped Add a PDF writer", "T5 complete Tell support")
	w.wantDependencies("T5", "T1")
	wantText(t, w.comment(1).Body, "Skipped: Out of scope", "Embed the fonts")

	w.say("/baton add\n- One\n- Two after T9")
	w.say("/baton after T1 T4")
	w.say("/baton add " + strings.Repeat("x", 4001))
	wantText(t, strings.Join(w.replies(1), "\n"), "There is no task T9", "T1 → T4 → T1", "limited to 4000 characters")
	w.wantStatuses(pending, skipped, skipped, complete)
}

func TestAStrangersCommandInAWritersCommentDoesNotRun(t *testing.T) {
	w := planned(t, outsider)
	for _, before := range []string{"No.\r\n\r\n-----Original Message-----\r\n", "No.\n\n____\nFrom: Eve\n\n", "<details>\n\n", "> Please\n"} {
		w.say(before+"/baton done T1\n/baton run", withSidecar).wantOutput("run_agent", "false")
	}
	w.say("/baton plan")
	w.wantStatuses(pending, pending, pending)
}

func TestCorrectionsHoldInACommentThatWasCut(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenIssue(outsider, exportTitle, exportBody+"- [ ] Add the formats\n"+randomSteps(3000)))
	wantText(t, w.comment(1).Body, "cut to fit")
	w.say("/baton edit T1 Stream the rows")
	w.run(w.editPlan(maintainer, w.lineOf("T2"), ""))
	w.say("/baton plan")
	if got := plan.IDs(w.plan().All()); !slices.Equal(got, []string{"T1", "T3", "T4"}) || w.plan().Task("T1").Title != "Stream the rows" {
		t.Errorf("got %v, and T1 is %q", got, w.plan().Task("T1").Title)
	}
}

// randomSteps returns a nested list that does not compress.
func randomSteps(count int) string {
	var steps strings.Builder
	for range count {
		steps.WriteString("  - [ ] Add " + rand.Text() + "\n")
	}
	return steps.String()
}

func TestRenumberedLinesKeepTheirTasksAndTicks(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton done T2")
	w.run(w.editPlan(maintainer, "**T3**", "**T4**", "- [x] **T2**", "- [ ] **T2** Tell support\n- [x] **T3**"))
	w.say("/baton plan")
	w.wantTasks("T1 pending Add a CSV writer", "T2 complete Add a download button", "T3 pending Add a nightly mail job", "T4 pending Tell support")
}

func TestATaskMayTakeTheTitleOfARemovedOne(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton remove T3\n/baton edit T2 Add a nightly mail job\n/baton plan")
	w.wantTasks("T1 pending Add a CSV writer", "T2 pending Add a nightly mail job")
}

func TestEditsHoldWhenOnlyTheVisibleListHasTheTitles(t *testing.T) {
	body, random := "## Tasks\n\n", mathrand.New(mathrand.NewPCG(1, 2))
	for range 200 { // Random letters from a large alphabet are short in the list and long in the hidden state.
		letters := make([]rune, 90)
		for i := range letters {
			letters[i] = '一' + random.Int32N(20000)
		}
		body += "- [ ] Add " + string(letters) + "\n"
	}
	for name, deliver := range map[string]func(*world, githubtest.Event){
		"with the event":    func(w *world, e githubtest.Event) { w.run(e) },
		"with no event":     func(*world, githubtest.Event) {},
		"on a closed issue": func(w *world, _ githubtest.Event) { w.run(w.Close(maintainer, 1, "completed")) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.run(w.OpenIssue(outsider, exportTitle, body), "max_subtasks=200")
			first := w.plan().Task("T1").Title
			if state, err := comment.Parse(comment.HiddenState(w.comment(1).Body) + "-->"); err == nil && state.Plan.Tasks[0].Title == first {
				t.Fatal("the hidden state still has the titles")
			}
			deliver(w, w.editPlan(maintainer, first, "Stream the rows", w.lineOf("T2"), ""))
			w.say("/baton plan", "max_subtasks=200")
			if p := w.plan(); len(p.Tasks) != 199 || p.Tasks[0].ID != "T1" || p.Tasks[0].Title != "Stream the rows" {
				t.Errorf("got %v, and the first is %q", plan.IDs(p.All()), p.Tasks[0].Title)
			}
		})
	}
}
