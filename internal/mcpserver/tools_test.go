package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

// savePlan starts the client's folder with the tasks, numbered from T1.
func (c *client) savePlan(request string, tasks ...plan.Task) {
	p := plan.Empty()
	for i, task := range tasks {
		task.ID, task.Status, task.Mode = plan.ID(i+1), plan.Pending, "code"
		task.CreatedAt, task.UpdatedAt = plan.Timestamp(time.Now()), plan.Timestamp(time.Now())
		p.Tasks = append(p.Tasks, task)
	}
	check(c.t, c.store.Start(p, request))
}

func someTasks(n int) []plan.Task {
	tasks := make([]plan.Task, n)
	for i := range tasks {
		tasks[i] = plan.Task{
			Title:       fmt.Sprintf("Add the rate limit to endpoint %d", i),
			Description: "Reject requests that are over the quota with 429, and set the headers that say when to try again.",
		}
	}
	return tasks
}

type listing struct {
	Tasks      []plan.Task
	TotalCount int `json:"total_count"`
	paging
}

func TestTheLoop(t *testing.T) {
	c := connect(t, "")
	if offer := call[nextTaskOutput](c, "next_task", nil); offer.Task != nil || !strings.Contains(offer.Reason, "no tasks") {
		t.Errorf("%+v", offer)
	}
	c.text("create_task", args{"title": "Choose the quotas", "mode": "architect"})
	c.text("create_task", args{"title": "Add the limiter", "mode": "code", "dependencies": []string{"T1"}})
	for _, id := range []string{"T1", "T2"} {
		task := call[nextTaskOutput](c, "next_task", args{"claim": true}).Task
		out := call[boomerangOutput](c, "boomerang", args{"task": task.ID, "targetMode": task.Mode, "returnContext": true})
		if out.Status != "delegated" || out.TaskID != id || out.Agent != task.Mode || out.TokensUsed != window.Count(out.Result) ||
			strings.Contains(out.Result, "did T1") != (id == "T2") {
			t.Errorf("%+v", out)
		}
		done := call[plan.Task](c, "update_task", args{"task_id": id, "status": "complete", "summary": "did " + id, "branch": "work/" + id, "commit": "abc1234"})
		if done.Status != plan.Complete || done.TokensUsed <= out.TokensUsed || done.Duration == 0 || done.Origin != plan.FromAgent || len(done.Commits) != 1 {
			t.Errorf("%+v", done)
		}
	}
	held := window.Count("did T1") + window.Count("did T2") + window.Count("# Add the limiter")
	if used := call[getContextUsageOutput](c, "get_context_usage", nil); used.Current != held || used.Max != 4000 || used.Agent != nil {
		t.Errorf("%+v", used)
	}
	if got := call[listing](c, "list_tasks", args{"branch": "work/T2", "status": "complete"}); got.TotalCount != 1 || got.Tasks[0].ID != "T2" {
		t.Errorf("%+v", got)
	}
	c.text("update_task", args{"task_id": "T1", "remove": true})
	var whole plan.Plan
	check(t, json.Unmarshal([]byte(c.read("baton://plan")), &whole))
	if check(t, whole.Validate()); len(whole.Tasks) != 1 || whole.Tasks[0].Summary != "did T2" {
		t.Errorf("%+v", whole)
	}
}

func TestTwoTiers(t *testing.T) {
	c := connect(t, "tasks")
	c.savePlan("", someTasks(15)...)
	if n := window.Count(c.text("list_tasks", nil)); n > 850 {
		t.Errorf("15 summaries cost %d tokens", n)
	}
	type loose struct{ Tasks []args }
	keys := slices.Sorted(maps.Keys(call[loose](c, "list_tasks", nil).Tasks[0]))
	if !slices.Equal(keys, []string{"created_at", "id", "status", "title", "updated_at"}) {
		t.Errorf("a summary has %v", keys)
	}
	full := call[loose](c, "list_tasks", args{"full_details": true, "offset": 3, "limit": 1}).Tasks
	if one := call[args](c, "get_task", args{"task_id": "T4"}); len(full) != 1 || window.JSON(full[0]) != window.JSON(one) || one["dependencies"] == nil {
		t.Errorf("%v and %v", full, one)
	}
	if past := call[listing](c, "list_tasks", args{"offset": 99}); past.Tasks == nil || len(past.Tasks) != 0 || past.TotalCount != 15 {
		t.Errorf("%+v", past)
	}
}

func TestLongListsComeInPages(t *testing.T) {
	c := connect(t, "")
	c.savePlan("", someTasks(700)...)
	for _, full := range []bool{false, true} {
		seen := 0
		for more := true; more; {
			got := call[listing](c, "list_tasks", args{"offset": seen, "full_details": full})
			if got.Tasks[0].ID != plan.ID(seen+1) || got.TotalCount != 700 {
				t.Fatalf("a page starts at %s", got.Tasks[0].ID)
			}
			seen, more = seen+len(got.Tasks), got.NextOffset > 0
			if more && (got.NextOffset != seen || got.Note == "") || !more && seen != 700 {
				t.Fatalf("after %d tasks: %+v", seen, got.paging)
			}
		}
	}
	var whole plan.Plan
	if err := json.Unmarshal([]byte(c.read("baton://plan")), &whole); err != nil || len(whole.Tasks) != 700 {
		t.Errorf("the pages of the plan hold %d tasks: %v", len(whole.Tasks), err)
	}
}

func TestAHugeTaskIsCutAndServedWhole(t *testing.T) {
	c := connect(t, "")
	long := strings.Repeat("\"𠮷\" and a line\n", 9000) + "THE END"
	c.savePlan(long, plan.Task{Title: "Long", Description: long, Notes: long, Steps: slices.Repeat([]plan.Step{{Text: "a step"}}, 3000)})
	for tool, arguments := range map[string]args{
		"get_task": {"task_id": "T1"}, "update_task": {"task_id": "T1", "summary": long}, "list_tasks": {"full_details": true}, "next_task": nil,
	} {
		if got := c.text(tool, arguments); !strings.Contains(got, "baton://tasks/") || len(got) < MaxReplyChars/2 {
			t.Errorf("%s: %.200s", tool, got)
		}
	}
	c.text("boomerang", args{"task": "T1", "targetMode": "debug"})
	var task plan.Task
	check(t, json.Unmarshal([]byte(c.read("baton://tasks/T1")), &task))
	if task.Description != long || !strings.Contains(c.read("baton://request"), long) {
		t.Error("a resource lost text")
	}
}

func TestUnknownResources(t *testing.T) {
	c := connect(t, "")
	for uri, want := range map[string]string{
		"baton://nothing": "Unknown resource", "baton://tasks/T4": "Unknown task: T4",
		"baton://plan?page=2": "pages 1 to 1", "baton://plan?page=x": "pages 1 to 1",
	} {
		if _, err := c.ReadResource(context.Background(), &sdk.ReadResourceParams{URI: uri}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", uri, err)
		}
	}
}

func TestNothingHiddenReachesTheModel(t *testing.T) {
	c := connect(t, "")
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	bad := "Seen<!-- UNSEEN --> \u202e![UNSEEN](x.png) " + secret
	list := []string{bad}
	p := plan.Empty()
	p.Title, p.Constraints, p.Warnings, p.Specs, p.Files = bad, list, list, list, []plan.File{{Path: bad, Reason: bad, Owners: list}}
	p.Analysis.SuggestedApproach, p.Analysis.Reasons, p.Analysis.Questions = bad, list, list
	p.Tasks = []plan.Task{{
		ID: "T1", Status: plan.Pending, Mode: "code", Title: bad, Description: bad, Quote: bad, Check: bad, Summary: bad, Notes: bad,
		Steps: []plan.Step{{Text: bad}}, Acceptance: list, Files: list, PlanningReferences: list, Branches: list, Commits: list,
	}}
	check(t, c.store.Start(p, bad))
	modes := window.JSON(args{"customModes": []args{{"slug": "odd", "name": bad, "roleDefinition": bad, "whenToUse": bad, "groups": []string{"read"}}}})
	check(t, os.WriteFile(filepath.Join(c.repo, ".roomodes"), []byte(modes), 0o600))
	for _, text := range []string{
		c.text("list_tasks", nil), c.text("next_task", nil), c.text("list_modes", nil), c.text("switch_mode", args{"mode": "odd"}),
		c.text("boomerang", args{"task": "T1", "targetMode": "odd"}), c.text("decompose_task", args{"task": bad}),
		c.read("baton://plan"), c.read("baton://request"), c.read("baton://tasks/T1"),
	} {
		if !strings.Contains(text, "Seen") || strings.Contains(text, "UNSEEN") || strings.Contains(text, "\u202e") || strings.Contains(text, secret) {
			t.Errorf("not clean: %s", text)
		}
	}
}

func TestManyLargeModes(t *testing.T) {
	c := connect(t, "")
	file := "customModes:\n"
	for i := range 300 {
		file += fmt.Sprintf("- {slug: mode-%d, name: Mode, groups: [read], roleDefinition: %s}\n", i, strings.Repeat("You do one thing well. ", 75))
	}
	check(t, os.WriteFile(filepath.Join(c.repo, ".roomodes"), []byte(file+"- {slug: broken}\n"), 0o600))
	first := call[listModesOutput](c, "list_modes", nil)
	second := call[listModesOutput](c, "list_modes", args{"offset": first.NextOffset})
	if len(first.Modes)+len(second.Modes) != 308 || second.NextOffset != 0 || len(first.Warnings) != 1 {
		t.Errorf("%d and %d modes, %v", len(first.Modes), len(second.Modes), first.Warnings)
	}
	if got := call[switchModeOutput](c, "switch_mode", args{"mode": "mode-299"}); len(got.Mode.RoleDefinition) < 1700 || got.PreviousMode.Slug != "code" {
		t.Errorf("%+v", got)
	}
	c.refused("switch_mode", args{"mode": "pilot"}, "Unknown mode: pilot")
}

func TestADamagedStateIsReportedByEveryTool(t *testing.T) {
	c := connect(t, "")
	check(t, os.WriteFile(filepath.Join(c.store.Dir(), "state.json"), []byte("{"), 0o600))
	for tool, arguments := range map[string]args{
		"list_tasks": nil, "next_task": nil, "get_context_usage": nil, "create_task": {"title": "a"},
		"switch_mode": {"mode": "ask"}, "boomerang": {"task": "a", "targetMode": "ask"},
	} {
		c.refused(tool, arguments, "state.json is damaged")
	}
}

func FuzzArguments(f *testing.F) {
	f.Add([]byte(`{"task_id":"T1","status":"complete","files":["a"],"remove":null}`))
	f.Add([]byte(`{"context":{"a":[1e400]},"maxTokens":5.0}`))
	f.Add([]byte(`{"limit":1e2,"offset":-0}`))
	f.Add([]byte(`{"task_ids":"[1, \"T001\"]","summary":"","findings":"null"}`))
	f.Fuzz(func(t *testing.T, arguments []byte) {
		for _, tool := range merge(toolsetNames()).tools {
			if valid, err := tool.readArguments(arguments, emptyPlan); err == nil {
				check(t, decodeJSON(valid, reflect.New(tool.handler.input).Interface()))
			}
		}
	})
}
