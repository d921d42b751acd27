package orchestrate

import (
	"os"
	"path/filepath"
	"testing"
)

func TestATaskMasterFileGivesTheNextTask(t *testing.T) {
	const file = `{"master": {"tasks": [{"id": 1, "title": "Launch"}]}, "billing": {"tasks": [
		{"id": 1, "title": "Polish the footer", "priority": "low"},
		{"id": 2, "title": "Fax gateway", "priority": "high", "status": "cancelled", "subtasks": [{"id": 1, "title": "Add the client"}]},
		{"id": 3, "title": "Reports", "priority": "high", "dependencies": [1], "subtasks": [
			{"id": 1, "title": "Sketch them", "status": "done"}, {"id": 2, "title": "Query them", "dependencies": [1]}]},
		{"id": 4, "title": "Charges", "priority": "high", "subtasks": [{"id": 1, "title": "Stop double charges"}]}]}}`
	b := start(t, "")
	must(t, os.MkdirAll(filepath.Join(b.repo, ".taskmaster"), 0o755))
	must(t, os.WriteFile(filepath.Join(b.repo, ".taskmaster", "state.json"), []byte(`{"currentTag": "billing"}`), 0o644))
	made, err := b.Decompose(t.Context(), file, 0)
	must(t, err)
	_, err = b.AddPlan(made, file)
	must(t, err)
	for _, want := range []string{"Stop double charges", "Polish the footer"} {
		if next := b.next(true); next.Task == nil || next.Task.Title != want {
			t.Fatalf("got %+v, want %q", next, want)
		}
	}
	if next := b.next(false); next.Task != nil {
		t.Errorf("%q is ready too", next.Task.Title)
	}
}
