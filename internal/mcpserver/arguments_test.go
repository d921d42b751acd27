package mcpserver

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

func emptyPlan() *plan.Plan { return new(plan.Empty()) }

// example returns a value that the schema allows.
func example(s *jsonschema.Schema) any {
	switch {
	case s.Enum != nil:
		return s.Enum[0]
	case s.Items != nil:
		return []any{example(s.Items)}
	case s.Type == "object":
		object := args{}
		for _, name := range s.Required {
			object[name] = example(s.Properties[name])
		}
		return object
	}
	return args{"string": "x", "boolean": true, "integer": 5}[s.Type]
}

func TestEveryArgumentTakesJSONTextAndMayBeEmpty(t *testing.T) {
	var cleared []string
	for _, tool := range merge(toolsetNames()).tools {
		schema := inputSchema(t, tool)
		read := func(name string, value any) string {
			given := example(schema).(args)
			given[name] = value
			got, err := tool.readArguments([]byte(window.JSON(given)), emptyPlan)
			if err != nil {
				t.Errorf("%s with %v: %v", tool.name, given, err)
			}
			return string(got)
		}
		for name, property := range schema.Properties {
			if value := example(property); property.Type != "string" && read(name, window.JSON(value)) != read(name, value) {
				t.Errorf("%s reads %s as %s", tool.name, name, read(name, window.JSON(value)))
			}
			if !slices.Contains(schema.Required, name) && read(name, "") != read(name, nil) {
				cleared = append(cleared, tool.name+"."+name)
			}
		}
	}
	slices.Sort(cleared)
	want := "create_task.description create_task.notes update.assignee update_task.description update_task.notes update_task.summary"
	if got := strings.Join(cleared, " "); got != want {
		t.Errorf("an empty text is a value for %s", got)
	}
}

func importedTasks() []plan.Task {
	tasks := someTasks(4)
	for i, id := range []string{"1", "3.1", "3.2", "T010"} {
		tasks[i].Imported = &plan.Imported{ID: id}
	}
	return tasks
}

func TestCallsAsClientsSendThem(t *testing.T) {
	c := connectSpecs(t)
	c.savePlan("", importedTasks()...)
	for _, id := range []any{2, json.Number("2.0"), "2", "t2", "T002", "3.1", 3.1} {
		c.shows("get_task", args{"task_id": id}, `"id":"T2"`)
	}
	c.shows("list_tasks", args{"limit": "1", "offset": " 1 ", "full_details": "True", "status": "", "branch": ""}, `"id":"T2"`, `"description"`, `"next_offset":2`)
	c.shows("update_task", args{"task_id": "T010", "dependencies": `[1, "3.2"]`, "notes": "Soon"}, `"dependencies":["T1","T3"]`, "Soon")
	c.shows("update_task", args{"task_id": 4, "dependencies": "", "title": "", "mode": "", "status": "", "remove": ""}, `"dependencies":["T1","T3"]`, "endpoint 3")
	c.shows("update_task", args{"task_id": 4, "dependencies": "T2, 1"}, `"dependencies":["T2","T1"]`)
	if got := call[plan.Task](c, "update_task", args{"task_id": 4, "notes": ""}); got.Notes != "" {
		t.Errorf("the notes are still %q", got.Notes)
	}
	for _, test := range [][2]string{{"in_progress", "in-progress"}, {"done", "complete"}, {"In Progress", "in-progress"}, {"Completed", "complete"}} {
		c.shows("update_task", args{"task_id": 1, "status": test[0]}, `"status":"`+test[1]+`"`)
		c.shows("list_tasks", args{"status": test[0]}, `"total_count":1`)
		c.text("update", args{"specPath": 2, "status": test[0]})
		c.shows("view", args{"specPath": 2, "raw": "true"}, "status: "+test[1])
	}
	c.shows("finish_task", args{"task_ids": "[3.1]", "summary": "Done", "findings": ""}, `"finished":["T2"]`)
	c.shows("validate", args{"specs": "[1]"}, "Specs checked: 1.")
	c.shows("analyze_task", args{"task": "Add a cache", "context": `{"framework": "gin"}`}, "framework: gin")
	c.shows("set_plan", args{"tasks": `[{"id": "T003", "title": "Kept", "mode": "code"}, {"id": 1, "title": "New", "mode": "code", "dependencies": ["T003"]}]`, "kind": ""},
		`"id":"T3","title":"Kept"`, `"id":"T5","title":"New"`)
	if got := c.read("baton://tasks/3.1"); !strings.Contains(got, `"id":"T2"`) {
		t.Errorf("the resource is %s", got)
	}
	prompt, err := c.GetPrompt(context.Background(), &sdk.GetPromptParams{Name: "update-spec-status", Arguments: map[string]string{"specPath": "2", "newStatus": "done"}})
	if check(t, err); !strings.Contains(prompt.Messages[0].Content.(*sdk.TextContent).Text, "to complete.") {
		t.Errorf("the prompt is %+v", prompt.Messages[0].Content)
	}
	result, err := c.CallTool(context.Background(), &sdk.CallToolParams{Name: "get_task", Arguments: `{"task_id": 1}`})
	if check(t, err); result.IsError {
		t.Errorf("arguments as JSON text gave %+v", result.Content[0])
	}

	c.refused("create_task", args{"title": "x", "files": `["a"`}, "Invalid type for files: expected array")
	c.refused("create_task", args{"title": "x", "files": `["a"] ["b"]`}, "Invalid type for files: expected array")
	c.refused("create_task", args{"title": 5}, "Invalid type for title: expected string")
	c.refused("list_tasks", args{"limit": "0"}, "at least 1")
	c.refused("get_task", args{"task_id": true}, "Invalid type for task_id: expected string")
}

func TestBoomerangFindsTheTaskOrRefuses(t *testing.T) {
	c := connect(t, "")
	c.savePlan("", importedTasks()...)
	for task, want := range map[any]string{
		"T001": "T1", 1: "T1", "3.1": "T2", 3.2: "T3", "Task 3.2": "T3", "T010": "T4", "T3: in other words": "T3",
		"3.1 Add the rate limit to endpoint 1": "T2",
	} {
		c.shows("boomerang", args{"task": task, "targetMode": "code"}, `"task_id":"`+want+`"`)
	}
	for _, task := range []string{"T099", "3.3", "T0", "#2", "task 9", "1.2.3", "[T9]", "T2, T3"} {
		c.refused("boomerang", args{"task": task, "targetMode": "code"}, "Unknown task: "+task)
	}
	c.refused("boomerang", args{"task": "T9: Add a limit", "targetMode": "code"}, "Unknown task: T9")
	c.refused("boomerang", args{"task": 99, "targetMode": "code"}, "Invalid type for task: expected string")
	c.shows("boomerang", args{"task": "2 pages lack a title", "targetMode": "code"}, `"task_id":"T5"`)
}
