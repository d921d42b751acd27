package mcpserver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/store"
)

func TestFinishTask(t *testing.T) {
	c := connect(t, "")
	c.text("create_task", args{"title": "Explain the cache", "mode": "ask"})
	c.text("create_task", args{"title": "Explain the queue", "mode": "ask", "dependencies": []string{"T1"}})
	if got := c.text("finish_task", args{"task_ids": []string{"T2"}, "summary": "Early."}); !strings.HasPrefix(got, `{"finished":[],"reason":"T2 waits for T1`) {
		t.Error(got)
	}
	out := call[finishTaskOutput](c, "finish_task", args{"task_ids": []string{"t1"}, "summary": "It keeps an hour."})
	if len(out.Finished) != 1 || out.Finished[0] != "T1" || out.Check != nil || !strings.Contains(out.Next, "Explain the queue") {
		t.Errorf("%+v", out)
	}
	c.refused("finish_task", args{"task_ids": []string{"T2"}, "summary": "", "verification": "passed"}, "Unknown argument: verification")
	c.refused("finish_task", args{"task_ids": []string{"T2"}, "summary": "", "check": "true"}, "Unknown argument: check")
}

func TestInARunAnEditReturnsTheNextBrief(t *testing.T) {
	c := connect(t, "")
	check(t, c.store.SaveRun(store.Run{Command: store.CommandRun, Modes: mode.Builtin()}))
	first := call[createTaskOutput](c, "create_task", args{"title": "Explain the cache", "mode": "ask"})
	second := call[createTaskOutput](c, "create_task", args{"title": "Explain the queue", "mode": "ask"})
	blocked := call[updateTaskOutput](c, "update_task", args{"task_id": "T1", "status": "blocked", "summary": "Which cache?"})
	if !strings.Contains(first.Next, "Do T1") || second.Next != "" || !strings.Contains(blocked.Next, "Do T2") {
		t.Errorf("got %q, %q and %q", first.Next, second.Next, blocked.Next)
	}
}

func TestATaskShowsTheRunsCheckAndNotTheGuess(t *testing.T) {
	c := connect(t, "")
	check(t, os.WriteFile(filepath.Join(c.repo, "go.mod"), []byte("module shop\n"), 0o644))
	if got := c.text("create_task", args{"title": "Add a cache", "mode": "code"}); !strings.Contains(got, `"check":"go test ./..."`) {
		t.Fatalf("no guess in %s", got)
	}
	check(t, c.store.SaveRun(store.Run{Check: "make verify", Modes: mode.Builtin()}))
	for _, got := range []string{
		c.text("update_task", args{"task_id": "T1", "notes": "Soon."}), c.text("get_task", args{"task_id": "T1"}),
		c.text("list_tasks", args{"full_details": true}), c.text("next_task", args{}), c.read("baton://plan"),
	} {
		if !strings.Contains(got, `"check":"make verify"`) {
			t.Error(got)
		}
	}
}

func TestArgumentsInsideAListAreChecked(t *testing.T) {
	c := connect(t, "")
	c.refused("set_plan", args{"tasks": []args{{"title": "a", "mode": "code"}, {"title": "b"}}}, "Missing required argument: tasks[1].mode")
	c.refused("set_plan", args{"tasks": []args{{"title": "a", "mode": "code", "depends_on": "T1"}}}, "Unknown argument: tasks[0].depends_on")
}
