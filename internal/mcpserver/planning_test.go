package mcpserver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

const libraryRequest = `Build a complete lending service for a library with:
	- Member login and permissions
	- Book catalogue search
	- Loan and return handling
	- Overdue reminders by email`

type subtasks struct {
	Subtasks []plan.Task
	paging
}

func TestFromAnalysisToDelegation(t *testing.T) {
	c := connect(t, "")
	analysis := call[plan.Analysis](c, "analyze_task", args{"task": libraryRequest, "context": args{"framework": "Rails", "replicas": 3}})
	if !analysis.RequiresOrchestration || analysis.Complexity <= 5 || !slices.Contains(analysis.RequiredModes, "code") ||
		!strings.Contains(analysis.SuggestedApproach, "framework: Rails, replicas: 3") {
		t.Errorf("%+v", analysis)
	}
	tasks := call[subtasks](c, "decompose_task", args{"task": analysis.SuggestedApproach, "maxSubtasks": 5}).Subtasks
	if len(tasks) < 3 || len(tasks) > 5 {
		t.Errorf("the approach makes %d tasks", len(tasks))
	}
	previous := "code"
	for _, task := range tasks {
		got := call[switchModeOutput](c, "switch_mode", args{"mode": task.Mode, "preserveContext": true})
		if got.Mode.Slug != task.Mode || got.PreviousMode.Slug != previous || !got.ContextPreserved {
			t.Errorf("%+v", got)
		}
		previous = task.Mode
	}
	out := call[boomerangOutput](c, "boomerang", args{"task": "Trace the stalled reminders", "targetMode": "debug", "returnContext": true})
	if out.TaskID != "T1" || out.Mode != "debug" || !strings.Contains(out.Result, "stalled reminders") || !strings.Contains(out.Result, "Debug") {
		t.Errorf("%+v", out)
	}
}

func TestDecomposeAndSave(t *testing.T) {
	c := connect(t, "")
	for _, task := range call[subtasks](c, "decompose_task", args{"task": libraryRequest, "autoAssignModes": false}).Subtasks {
		if task.Mode != "" {
			t.Errorf("%+v", task)
		}
	}
	c.text("create_task", args{"title": "Already there"})
	saved := call[subtasks](c, "decompose_task", args{"task": libraryRequest, "save": true}).Subtasks
	// Whether these tasks have an order is up to the planner. Those that do must wait for saved ids.
	ordered := !slices.ContainsFunc(saved, func(t plan.Task) bool { return slices.Contains(t.Dependencies, "T1") })
	if len(saved) < 4 || saved[0].ID != "T2" || !ordered || call[listing](c, "list_tasks", nil).TotalCount != len(saved)+1 {
		t.Errorf("%+v", saved)
	}
	c.refused("decompose_task", args{"task": libraryRequest, "save": true, "offset": 2}, "a second time")
	c.refused("decompose_task", args{"task": libraryRequest, "maxSubtasks": 100_000}, "give 1 to")
	c.refused("analyze_task", args{"task": " "}, "empty")
}

func TestManySubtasksComeInPages(t *testing.T) {
	c := connect(t, "")
	var list strings.Builder
	for i := range 200 {
		fmt.Fprintf(&list, "- [ ] Add a column for region %d to the monthly report of loans\n", i)
	}
	seen := 0
	for more := true; more; {
		got := call[subtasks](c, "decompose_task", args{"task": list.String(), "maxSubtasks": 200, "offset": seen})
		seen, more = seen+len(got.Subtasks), got.NextOffset > 0
	}
	if seen != 200 {
		t.Errorf("%d subtasks", seen)
	}
}

func TestOptimizeContext(t *testing.T) {
	c := connect(t, "")
	context := args{"source": strings.Repeat("A long <file> on one line. ", 4000), "steps": []string{"one", "two"}, "user": args{"name": "x"}}
	got := call[optimizeContextOutput](c, "optimize_context", args{"context": context, "maxTokens": 1000, "priorityKeys": []string{"source"}})
	if window.Count(window.JSON(got)) > 1000 || got.TokensUsed != window.Count(window.JSON(got.Context)) || got.CompressionRatio < 0.9 ||
		!slices.Equal(got.RemovedKeys, []string{"steps", "user"}) || !slices.Equal(got.TruncatedKeys, []string{"source"}) {
		t.Errorf("%+v", got)
	}
	if got = call[optimizeContextOutput](c, "optimize_context", args{"context": context, "maxTokens": 1_000_000}); got.Note == "" || len(got.Context) != 3 {
		t.Errorf("%q, with %d keys", got.Note, len(got.Context))
	}
	c.refused("optimize_context", args{"context": args{strings.Repeat("k", MaxContextKeyChars): 1}, "maxTokens": 9}, "30000 characters")
}

func TestFindFiles(t *testing.T) {
	c := connect(t, "")
	if got := c.text("find_files", args{"query": "RenewLoan"}); !strings.Contains(got, "has no files") {
		t.Error(got)
	}
	for name, text := range map[string]string{"loans.go": "package library\n\nfunc RenewLoan() {}\n", "books.go": "package library\n\nfunc Shelve() {}\n"} {
		check(t, os.WriteFile(filepath.Join(c.repo, name), []byte(text), 0o600))
	}
	files := call[findFilesOutput](c, "find_files", args{"query": "RenewLoan panics", "limit": 1}).Files
	if len(files) != 1 || files[0].Path != "loans.go" || files[0].Reason == "" {
		t.Errorf("%+v", files)
	}
	if got := c.text("find_files", args{"query": "zeppelin"}); got != `{"files":[],"places":[]}` {
		t.Error(got)
	}
	c.refused("find_files", args{"query": "\n"}, "query is empty")
	tasks := call[subtasks](c, "decompose_task", args{"task": "Fix the panic in RenewLoan"}).Subtasks
	if !slices.ContainsFunc(tasks, func(t plan.Task) bool { return slices.Contains(t.Files, "loans.go") }) {
		t.Errorf("%+v", tasks)
	}
}

func TestDecomposeKeepsTheOrderOfATaskFile(t *testing.T) {
	const list = "## Phase 1: Setup\n- [ ] T001 Create the schema\n\n## Phase 2: Core\n- [ ] T002 [P] Write the reader\n- [ ] T003 [P] Write the writer\n"
	for _, save := range []bool{false, true} {
		var got []string
		for _, task := range call[subtasks](connect(t, ""), "decompose_task", args{"task": list, "save": save}).Subtasks {
			got = append(got, task.ID+" after "+strings.Join(task.Dependencies, " "))
		}
		if want := []string{"T1 after ", "T2 after T1", "T3 after T1"}; !slices.Equal(got, want) {
			t.Errorf("with save %t: got %q, want %q", save, got, want)
		}
	}
}

func TestDecomposeKeepsEveryTaskOfATaskFileAndWarns(t *testing.T) {
	const list = "## Phase 1: Setup\n- [ ] T001 Create the schema\n- [ ] T002 Write the reader (depends on T009)\n"
	got := call[decomposeTaskOutput](connect(t, ""), "decompose_task", args{"task": list, "maxSubtasks": 1})
	if len(got.Subtasks) != 2 || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "T009") {
		t.Errorf("got %d tasks and the warnings %q", len(got.Subtasks), got.Warnings)
	}
}

func TestSavedSubtasksAddTheirFilesToAPlanThatHasTasks(t *testing.T) {
	c := connect(t, "")
	check(t, os.WriteFile(filepath.Join(c.repo, "loan.go"), []byte("package library\n"), 0o644))
	c.text("create_task", args{"title": "Already there"})
	c.text("decompose_task", args{"task": "Fix the date in loan.go", "save": true})
	if p := c.read("baton://plan"); !strings.Contains(p, `"files":[{"path":"loan.go"`) {
		t.Errorf("the plan does not list the file: %s", p)
	}
}

func TestATaskThatTheAgentAddsGetsFilesAndTheCheck(t *testing.T) {
	c := connect(t, "")
	check(t, os.WriteFile(filepath.Join(c.repo, "go.mod"), []byte("module library\n"), 0o644))
	check(t, os.WriteFile(filepath.Join(c.repo, "loan.go"), []byte("package library\n\nfunc RenewLoan() {}\n"), 0o644))
	task := call[plan.Task](c, "create_task", args{"title": "Limit `RenewLoan` to two renewals"})
	if !slices.Equal(task.Files, []string{"loan.go"}) || task.Check != "go test ./..." {
		t.Errorf("got the files %v and the check %q", task.Files, task.Check)
	}
	if task = call[plan.Task](c, "create_task", args{"title": "Log `RenewLoan`", "files": []string{"log.go"}}); !slices.Equal(task.Files, []string{"log.go"}) {
		t.Errorf("the agent's own files became %v", task.Files)
	}
	c.text("create_task", args{"title": "Tidy go.mod"})
	if p := c.read("baton://plan"); !strings.Contains(p, `{"path":"go.mod","reason":"listed by a task"}`) {
		t.Errorf("a file that only the agent named has another reason: %s", p)
	}
	if brief := c.text("boomerang", args{"task": "Speed up `RenewLoan`", "targetMode": "code"}); !strings.Contains(brief, "loan.go") {
		t.Errorf("the brief names no file: %s", brief)
	}
}
