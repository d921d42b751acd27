package mcpserver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func withChecklist(t *testing.T) *client {
	t.Helper()
	c, p := connect(t, DefaultToolsets), plan.Empty()
	for _, title := range []string{"Add a CSV writer", "Add a nightly mail job"} {
		p.Tasks = append(p.Tasks, plan.Task{
			ID: plan.ID(len(p.Tasks) + 1), Title: title, Mode: "code", Status: plan.Pending, Origin: plan.FromRequest, HasBox: true, Dependencies: []string{},
		})
	}
	check(t, c.store.Start(p, "Export reports"))
	return c
}

func TestSetPlanWritesEnrichesAndReports(t *testing.T) {
	c := withChecklist(t)
	check(t, os.WriteFile(filepath.Join(c.repo, "go.mod"), []byte("module x\n"), 0o644))
	check(t, os.WriteFile(filepath.Join(c.repo, "rows.go"), []byte("package x\n\nfunc StreamRows() {}\n"), 0o644))
	out := call[setPlanOutput](c, "set_plan", args{
		"kind": "refactor", "approach": "Stream them.", "questions": []string{"Which\nseparator?", " "},
		"tasks": []args{
			{"id": "1", "title": "Make `StreamRows`\nflush", "mode": "code", "steps": []string{"Flush"}},
			{"id": "T1", "title": "Write csv.go", "mode": "code", "dependencies": []string{"1"}, "files": []string{filepath.Join(c.repo, "csv.go")}},
		},
	})
	if len(out.Tasks) != 2 || out.Tasks[0].Title != "Make `StreamRows` flush" || !strings.Contains(out.Note, `"Add a nightly mail job"`) {
		t.Errorf("got %+v", out)
	}
	state, err := c.store.Load()
	check(t, err)
	p := &state.Plan
	if added := p.Task("T3"); !slices.Equal(added.Files, []string{"rows.go"}) || added.Check == "" || len(added.Steps) != 1 {
		t.Errorf("the new task is %+v", added)
	}
	if kept := p.Task("T1"); !slices.Equal(kept.Dependencies, []string{"T3"}) || !slices.Equal(kept.Files, []string{"csv.go"}) {
		t.Errorf("the kept task is %+v", kept)
	}
	if p.PlannedBy != plan.FromAgent || p.Analysis.Kind != plan.Refactor || !slices.Equal(p.Analysis.Questions, []string{"Which separator?"}) {
		t.Errorf("the plan is %+v", p)
	}
}

func TestSetPlanRefusesABadPlanWhole(t *testing.T) {
	c := withChecklist(t)
	before := c.read("baton://plan")
	good := args{"title": "Alpha", "mode": "code"}
	for want, arguments := range map[string]args{
		"give at least one":              {"tasks": []args{}},
		"questions is limited to 3":      {"tasks": []args{good}, "questions": strings.Fields("a b c d")},
		"Use one of: bug":                {"tasks": []args{good}, "kind": "epic"},
		"approach is limited":            {"tasks": []args{good}, "approach": strings.Repeat("x", plan.MaxTextBytes+1)},
		"tasks[1]: a task needs a title": {"tasks": []args{good, {"title": " ", "mode": "code"}}},
		"wizard":                         {"tasks": []args{good, {"title": "Beta", "mode": "wizard"}}},
		"not a path inside":              {"tasks": []args{good, {"title": "Beta", "mode": "code", "files": []string{"../x"}}}},
		"steps is limited":               {"tasks": []args{{"title": "Beta", "mode": "code", "steps": make([]string, plan.MaxListItems+1)}}},
		"which this call would remove":   {"tasks": []args{{"title": "Beta", "mode": "code", "dependencies": []string{"T2"}}}},
	} {
		c.refused("set_plan", arguments, want)
	}
	if after := c.read("baton://plan"); after != before {
		t.Errorf("the plan changed:\n%s", after)
	}
}
