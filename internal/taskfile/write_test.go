package taskfile

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

var writers = map[string]func(io.Writer, *plan.Plan) error{
	SpecKit:    WriteSpecKit,
	TaskMaster: func(w io.Writer, p *plan.Plan) error { return WriteTaskMaster(w, p, "") },
}

func written(t rapid.TB, format string, p *plan.Plan) string {
	t.Helper()
	var b strings.Builder
	if err := writers[format](&b, p); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// essence is what has to survive a round trip, by task id.
func essence(p *plan.Plan) map[string]string {
	tasks := map[string]string{}
	for _, t := range p.Tasks {
		tasks[t.ID] = fmt.Sprint(strings.TrimSuffix(asTitle(t.Title), "…"), "|", t.Status, "|", t.Mode, slices.Sorted(slices.Values(t.Dependencies)), len(t.Steps))
	}
	return tasks
}

func roundTrips(t rapid.TB, name string, p *plan.Plan) {
	t.Helper()
	for format := range writers {
		back := parsed(t, written(t, format, p), Options{})
		if diff := cmp.Diff(essence(p), essence(&back)); diff != "" {
			t.Errorf("%s through %s:\n%.1500s", name, format, diff)
		}
	}
}

func TestAnyPlanSurvivesBothFormats(t *testing.T) {
	titles := []string{"Add it", "[P] is a mark", "Ends in [P]", "~~Old~~ way", "Hide <!-- this --> too", "Say (depends on T001)", "T002 blocks T001", "設定を追加する"}
	rapid.Check(t, func(t *rapid.T) {
		p := plan.Empty()
		p.Title = "Plan"
		order := rapid.Permutation([]int{1, 2, 3, 5, 8, 13, 1000}).Draw(t, "numbers")[:rapid.IntRange(0, 7).Draw(t, "tasks")]
		for i, n := range order {
			task := plan.Task{
				ID: plan.ID(n), Title: rapid.SampledFrom(titles).Draw(t, "title"), Description: "One\n\n- [ ] T009 two\n```",
				Status: rapid.SampledFrom(plan.Statuses()).Draw(t, "status"), Mode: rapid.SampledFrom(mode.Builtin().Slugs()).Draw(t, "mode"),
				Steps: []plan.Step{{Text: rapid.SampledFrom(titles).Draw(t, "step")}},
			}
			for _, earlier := range order[:i] {
				if rapid.Bool().Draw(t, "depends") {
					task.Dependencies = append(task.Dependencies, plan.ID(earlier))
				}
			}
			p.Tasks = append(p.Tasks, task)
		}
		p.Tasks = rapid.Permutation(p.Tasks).Draw(t, "order")
		roundTrips(t, "plan", &p)
	})
}

func TestEveryFieldSurvives(t *testing.T) {
	p := plan.Empty()
	p.Title = "Limit requests"
	p.Tasks = []plan.Task{{
		ID: "T3", Title: "Add a bucket", Description: "Per client.\n\n    refill(now)", Mode: "debug", Status: plan.Blocked,
		Steps: []plan.Step{{Text: "Take", Done: true}, {Text: "Refill"}}, Acceptance: []string{"Bursts pass", "Floods do not"},
		Files: []string{"limit/bucket.go", "LICENSE"}, Summary: "Half done", Notes: "Needs a clock", Dependencies: []string{},
	}}
	for format := range writers {
		back := parsed(t, written(t, format, &p), Options{})
		if diff := cmp.Diff(p.Tasks, back.Tasks, cmpopts.IgnoreFields(plan.Task{}, "Origin", "Quote", "Key", "Imported")); diff != "" || back.Title != p.Title {
			t.Errorf("%s: %s\n%s", format, back.Title, diff)
		}
	}
}

func TestSpecKitKeepsItsLayout(t *testing.T) {
	p := parsed(t, "# Tasks: Login\n## Phase 1: Setup\n- [X] T001 Make the folder\n## Phase 2: Story\n"+
		"- [ ] T002 [P] [US1] Add a.go\n- [ ] T003 [P] [US1] Add b.go (depends on T002)\n", Options{})
	for i := range p.Tasks {
		p.Tasks[i].Mode = mode.Code
	}
	want := `# Tasks: Login

<!-- baton: spec-kit task list -->

## Phase 1: Setup

- [x] T001 Make the folder <!-- baton: mode=code -->

## Phase 2: Story

- [ ] T002 [P] [US1] Add a.go <!-- baton: mode=code -->
- [ ] T003 [P] [US1] Add b.go (depends on T002) <!-- baton: mode=code -->
`
	if diff := cmp.Diff(want, written(t, SpecKit, &p)); diff != "" {
		t.Error(diff)
	}
}

func TestTickOutranksTheNote(t *testing.T) {
	p := parsed(t, "## Phase 1\n- [x] T001 A <!-- baton: mode=ask status=blocked -->", Options{})
	if p.Tasks[0].Status != plan.Complete || p.Tasks[0].Mode != mode.Ask {
		t.Errorf("got %+v", p.Tasks[0])
	}
}

func TestTaskMasterComesBackAsItWas(t *testing.T) {
	const file = `{"next": {"metadata": {"description": "Shop"}, "tasks": [
	{"id": 1, "title": "A", "description": "a", "details": "<d>", "testStrategy": "t\nu", "status": "review", "priority": "low", "dependencies": [],
	 "complexity": 3, "subtasks": [
		{"id": 4, "title": "B", "description": "b", "details": "", "testStrategy": "", "status": "done", "dependencies": [], "acceptanceCriteria": "c"}]},
	{"id": 7, "title": "C", "description": "c", "details": "", "testStrategy": "", "status": "deferred", "dependencies": [1], "subtasks": [
		{"id": 1, "title": "D", "description": "d", "details": "", "testStrategy": "", "status": "cancelled", "dependencies": ["1.4"]},
		{"id": 2, "title": "E", "description": "e", "details": "", "testStrategy": "", "status": "pending", "dependencies": [1]}]}]}}`
	p := parsed(t, file, Options{})
	var want, got map[string]any
	if json.Unmarshal([]byte(file), &want) != nil || json.Unmarshal([]byte(written(t, TaskMaster, &p)), &got) != nil {
		t.Fatal("not JSON")
	}
	notes := cmpopts.IgnoreMapEntries(func(_ string, v any) bool {
		meta, _ := v.(map[string]any)
		return meta["baton"] != nil
	})
	if diff := cmp.Diff(want, got, notes); diff != "" {
		t.Error(diff)
	}
	roundTrips(t, "file", &p)
}
