package hook

import (
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

func TestTheGuardReadsACallAsTheServerDoes(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Docs, mode.Docs)
	s.change(func(state *store.State) { state.Plan.Task("T2").Imported = &plan.Imported{ID: "3.1"} })
	s.delegate("T1", "docs")
	s.rule([]ruling{
		{"docs", nextTask, object{"claim": "true"}, "may not take other tasks"},
		{"docs", nextTask, object{"claim": "false"}, ""},
		{"docs", updateTask, object{"task_id": 2, "status": "in_progress"}, "may not take other tasks"},
		{"docs", updateTask, object{"task_id": "T001", "status": "in_progress", "mode": "", "files": ""}, ""},
		{"docs", updateTask, object{"task_id": "T1", "files": `["src/T2.go"]`}, "mode or files"},
		{"docs", finishTask, object{"task_ids": `["T2"]`, "summary": "x"}, "that it was not given"},
		{"docs", finishTask, object{"task_ids": "T1, 3.1", "summary": "x"}, "that it was not given"},
		{"docs", finishTask, object{"task_ids": 1, "summary": "x"}, ""},
	})
}

func TestEverySpellingOfCompleteNeedsACommit(t *testing.T) {
	s := startRun(t, mode.Code)
	s.delegate("T1", "code")
	s.write("src/new.go", "package main")
	for _, status := range []string{"done", "completed", "Complete"} {
		s.want(s.try("", updateTask, object{"task_id": 1, "status": status}), "uncommitted: src/new.go")
	}
}
