package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/lists"
)

func TestAnEditKeepsTheModelsPlanAndFollowsTheBoxes(t *testing.T) {
	p := merge(new(Empty()), boxes("Please tidy up", "Write the importer", "Paint the shed", "Tune the cache"))
	tasks := write("a: Read the rows", "T2: Write import.go < a")
	tasks[0].Steps = []string{"Tune the cache"}
	setPlan(t, p, tasks)

	fresh := boxes("Please tidy up", "Please hurry", "x Tune the cache", "Paint the big shed", "x Write the importer", "Ship it < 1 5", "Please sign the release")
	fresh.Task("T7").CommentURL, fresh.Analysis.Kind, fresh.Constraints = "https://example.com/1", Docs, []string{"Hurry"}
	merged, revision := Merge(p, fresh, tuesday)
	want(t, &merged, "T5 pending Read the rows", "T2 complete Write import.go T5", "T6 pending Ship it T2", "T7 pending Please sign the release")
	wantLeftOut(t, &merged, "Paint the big shed")
	if diff := cmp.Diff(Revision{Added: []string{"T6", "T7"}, Restated: []string{"T2"}}, revision); diff != "" {
		t.Error(diff)
	}
	if !merged.Task("T5").Steps[0].Done || merged.Task("T7").CommentURL == "" || overviewOf(&merged) != overviewOf(p) {
		t.Errorf("got %+v", merged)
	}

	emptied := merge(&merged, boxes("Please tidy up"))
	want(t, emptied, "T5 pending Read the rows", "T2 complete Write import.go T5")
	wantLeftOut(t, emptied)
}

func TestANewItemUnderABoxJoinsTheModelsSteps(t *testing.T) {
	p, fresh := boxes("Port the parser"), boxes("Port the parser")
	p.Tasks[0].Steps, fresh.Tasks[0].Steps = []Step{{Text: "Move the lexer"}}, []Step{{Text: "Move the lexer"}, {Text: "Update the grammar"}}
	tasks := write("T1: Port it")
	tasks[0].Steps = []string{"Rewrite scan.go"}
	setPlan(t, p, tasks)
	p = merge(merge(p, fresh), fresh)
	if got := StepTexts(p.Tasks[0].Steps, "", ""); !slices.Equal(got, []string{"Rewrite scan.go", "Update the grammar"}) {
		t.Errorf("got the steps %q", got)
	}
	wantLeftOut(t, p, "Move the lexer")
}

func TestTheChecksResultLastsUntilTheTaskIsReopened(t *testing.T) {
	p := boxes("Alpha", "Beta")
	for _, id := range []string{"T1", "T2"} {
		update(t, p, id, Edit{Status: new(Complete), Verification: new(CheckPassed)})
	}
	p = merge(p, boxes("x Alpha", "Beta"))
	if p.Tasks[0].Verification != CheckPassed || p.Tasks[1].Verification != CheckPassed {
		t.Errorf("planning again lost a result: %+v", p.Tasks)
	}
	p = merge(p, boxes("Alpha", "Beta"))
	update(t, p, "T2", Edit{Status: new(Pending)})
	if p.Tasks[0].Verification+p.Tasks[1].Verification != "" {
		t.Errorf("a reopened task has a result: %+v", p.Tasks)
	}
}

func overviewOf(p *Plan) string {
	return fmt.Sprint(p.PlannedBy, p.Analysis.Kind, p.Analysis.KindIsCertain, p.Approach, p.Constraints, p.Analysis.Questions)
}

// modelsWork describes the overview, and the tasks whose titles start with "Model", in their order.
func modelsWork(p *Plan) []string {
	lines := []string{overviewOf(p)}
	isModels := func(id string) bool { return strings.HasPrefix(p.Task(id).Title, "Model") }
	for _, t := range p.All() {
		if isModels(t.ID) {
			waits := lists.Filter(t.Dependencies, isModels) // Another task can go with its box.
			lines = append(lines, fmt.Sprint(t.ID, t.Title, t.Mode, t.Description, t.Acceptance, StepTexts(t.Steps, "", ""), waits))
		}
	}
	return lines
}

var someAsks = []string{"Add CSV export", "Fix login", "Write docs", "Tune cache", "Port parser", "Please paint sheds", "Please ship quickly"}

func anyRequest(t *rapid.T) *Plan {
	asks := rapid.SliceOfNDistinct(rapid.SampledFrom(someAsks), 1, 5, rapid.ID).Draw(t, "asks")
	for i := range asks {
		if !strings.HasPrefix(asks[i], "Please") && rapid.IntRange(0, 3).Draw(t, "ticked") == 0 {
			asks[i] = "x " + asks[i]
		}
		if i > 0 && rapid.Bool().Draw(t, "waits") {
			asks[i] += fmt.Sprint(" < ", rapid.IntRange(1, i).Draw(t, "for"))
		}
	}
	return boxes(asks...)
}

// anyTasks keeps some of the plan's tasks and adds some. Each may wait for the one before it.
func anyTasks(t *rapid.T, p *Plan) []WrittenTask {
	ids := rapid.SliceOfNDistinct(rapid.SampledFrom(append(IDs(p.All()), "a", "b", "c")), 1, 4, rapid.ID).Draw(t, "ids")
	var tasks []WrittenTask
	for i, id := range ids {
		w := write(fmt.Sprintf("%s: Model %d%s", id, p.Rewrites, id))[0]
		w.Edit.Description, w.Edit.Acceptance, w.Steps = new("About "+id), &[]string{"It works"}, []string{"Do " + id}
		if i > 0 && rapid.Bool().Draw(t, "waits") {
			w.Edit.Dependencies = &[]string{ids[i-1]}
		}
		tasks = append(tasks, w)
	}
	return tasks
}

func anyID(t *rapid.T, p *Plan) string {
	if len(p.Tasks) == 0 {
		t.Skip("the plan has no task")
	}
	return rapid.SampledFrom(IDs(p.All())).Draw(t, "id")
}

// A history is an issue and its plan. Each of its exported methods is one thing that can happen to them.
type history struct {
	request, plan *Plan
	pinnedTitles  map[string]string
}

func wantSame[T any](t *rapid.T, what string, want, got T) {
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s:\n%s", what, diff)
	}
}

func (h *history) Refine(t *rapid.T) {
	p, copied := h.plan, h.plan.Clone()
	if _, err := copied.SetPlan(overview, anyTasks(t, p), tuesday); err != nil {
		wantSame(t, "a refused plan", p, &copied)
		return
	}
	finished := lists.Filter(p.Tasks, func(t Task) bool { return t.Status.Closed() })
	p.ApplyChanges(throughJSON(t, Diff(p, &copied)), tuesday)
	wantSame(t, "the changes lost something", modelsWork(&copied), modelsWork(p))
	wantSame(t, "the order differs", IDs(copied.All()), IDs(p.All()))
	wantSame(t, "other boxes are left out", copied.LeftOut(), p.LeftOut())
	for _, was := range finished {
		wantSame(t, "a finished task changed", was.Title, p.Task(was.ID).Title)
	}
}

func (h *history) RefineWhileTheIssueIsEdited(t *rapid.T) {
	base, copied := h.plan.Clone(), h.plan.Clone()
	_, _ = copied.SetPlan(overview, anyTasks(t, &base), tuesday) // A refused plan leaves no changes.
	h.request = anyRequest(t)
	h.plan = merge(h.plan, h.request)
	h.plan.ApplyChanges(throughJSON(t, Diff(&base, &copied)), tuesday)
	h.plan = merge(h.plan, h.request)
}

func (h *history) EditTheIssue(t *rapid.T) {
	before := h.plan
	h.request = anyRequest(t)
	h.plan = merge(before, h.request)
	wantSame(t, "a second merge", h.plan, merge(h.plan, h.request))
	if before.PlannedBy != FromAgent {
		return
	}
	wantSame(t, "the merge changed the model's work", modelsWork(before), modelsWork(h.plan))
	for _, task := range h.plan.All() {
		if before.Task(task.ID) == nil && !task.HasBox {
			t.Fatalf("the prose task %q came back", task.Title)
		}
	}
}

func (h *history) CutTheComment(t *rapid.T) {
	if h.plan.PlannedBy != FromAgent {
		t.Skip("the plan is the rules'")
	}
	short := throughJSON(t, h.plan.WithoutDetails())
	wantSame(t, "the cut lost something", modelsWork(h.plan), modelsWork(&short))
	wantSame(t, "the cut lost a box", h.plan.LeftOut(), short.LeftOut())
	h.plan = merge(&short, h.request)
}

func (h *history) Retitle(t *rapid.T) {
	id := anyID(t, h.plan)
	h.pinnedTitles[id] = "Person " + id
	_, err := h.plan.UpdateByPerson(id, Edit{Title: new(h.pinnedTitles[id])}, tuesday)
	wantSame(t, "a person's edit", nil, err)
}

func (h *history) Tick(t *rapid.T) {
	h.plan.SetStatus(anyID(t, h.plan), rapid.SampledFrom([]Status{Pending, Complete}).Draw(t, "status"), tuesday)
}

// Check runs after each of the other methods.
func (h *history) Check(t *rapid.T) {
	p := h.plan
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	for id, title := range h.pinnedTitles {
		if task := p.Task(id); task == nil || task.Title != title {
			t.Fatalf("%s lost a person's title: %+v", id, task)
		}
	}
	for _, box := range h.request.Open() {
		hasTask := slices.ContainsFunc(p.Tasks, func(t Task) bool { return t.Quote == box.Quote })
		isListed := slices.ContainsFunc(p.Boxes, func(b Box) bool { return b.Text == box.Title })
		if box.HasBox && !hasTask && !isListed {
			t.Fatalf("the box %q is lost", box.Title)
		}
	}
}

func TestTheModelsPlanInRandomSequences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		request := anyRequest(t)
		t.Repeat(rapid.StateMachineActions(&history{request, merge(new(Empty()), request), map[string]string{}}))
	})
}
