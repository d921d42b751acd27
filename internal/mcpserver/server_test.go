package mcpserver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/window"
)

func TestRegistriesAreAlphabetical(t *testing.T) {
	registries := [][]string{toolsetNames()}
	for _, set := range toolsets {
		registries = append(registries,
			lists.Map(set.tools, func(t *tool) string { return t.name }),
			lists.Map(set.resources, func(r *resource) string { return r.uri }),
			lists.Map(set.prompts, func(p *prompt) string { return p.name }))
	}
	for _, names := range registries {
		if !slices.IsSorted(names) {
			t.Errorf("not in order: %v", names)
		}
	}
}

func TestToolFilesStayShort(t *testing.T) {
	for _, pattern := range []string{"server.go", "tool_*.go", "resource_*.go", "prompt_*.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			check(t, err)
			if n := strings.Count(string(data), "\n"); n > 150 && !strings.HasSuffix(path, "_test.go") {
				t.Errorf("%s has %d lines: move its work to the package below", path, n)
			}
		}
	}
}

func TestParseToolsets(t *testing.T) {
	for list, want := range map[string][]string{
		"":                           {"orchestration", "tasks"},
		" , ":                        {"orchestration", "tasks"},
		"tasks":                      {"tasks"},
		"Tasks, orchestration,tasks": {"orchestration", "tasks"},
		"tasks\r\norchestration\n":   {"orchestration", "tasks"},
	} {
		got, err := ParseToolsets(list)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("ParseToolsets(%q) = %v, %v", list, got, err)
		}
	}
	if _, err := ParseToolsets("tasks,task"); err == nil || !strings.Contains(err.Error(), `"task": choose from orchestration`) {
		t.Errorf("an unknown toolset gave %v", err)
	}
}

func TestEachToolsetListsItsOwn(t *testing.T) {
	for _, set := range toolsets {
		c := connect(t, set.name)
		tools, err := c.ListTools(context.Background(), nil)
		check(t, err)
		want := lists.Map(set.tools, func(t *tool) string { return t.name })
		if diff := cmp.Diff(want, lists.Map(tools.Tools, func(t *sdk.Tool) string { return t.Name })); diff != "" {
			t.Fatalf("%s:\n%s", set.name, diff)
		}
		for i, tool := range tools.Tools {
			effect, hints := set.tools[i].effect, tool.Annotations
			if effect == 0 || hints.ReadOnlyHint != (effect == reads) || *hints.DestructiveHint != (effect == destroys) || tool.OutputSchema == nil {
				t.Errorf("%s has the effect %d and the hints %+v", tool.Name, effect, hints)
			}
		}
		resources, err := c.ListResources(context.Background(), nil)
		check(t, err)
		templates, err := c.ListResourceTemplates(context.Background(), nil)
		check(t, err)
		prompts, err := c.ListPrompts(context.Background(), nil)
		check(t, err)
		if len(resources.Resources)+len(templates.ResourceTemplates) != len(set.resources) || len(prompts.Prompts) != len(set.prompts) {
			t.Errorf("%s lists %v, %v and %v", set.name, resources.Resources, templates.ResourceTemplates, prompts.Prompts)
		}
	}
}

func TestInstructionsReachTheModelWhole(t *testing.T) {
	got := connect(t, strings.Join(toolsetNames(), ",")).InitializeResult().Instructions
	if len(got) > 2048 || !strings.Contains(got, "next_task") || !strings.Contains(got, "boomerang") || !strings.Contains(got, "update_task") {
		t.Errorf("instructions of %d bytes:\n%s", len(got), got)
	}
}

// definitionTokens counts what a client shows a model of the default tools.
func definitionTokens(c *client) int {
	tools, err := c.ListTools(context.Background(), nil)
	check(c.t, err)
	return window.Count(window.JSON(lists.Map(tools.Tools, func(t *sdk.Tool) args {
		return args{"name": t.Name, "description": t.Description, "inputSchema": t.InputSchema}
	})))
}

func TestDefinitionsCostFewTokens(t *testing.T) {
	n := definitionTokens(connect(t, ""))
	t.Log(n, "tokens")
	if n > 1600 {
		t.Errorf("the default tools cost %d tokens", n)
	}
}

func TestWrongCalls(t *testing.T) {
	c := connect(t, "")
	for _, test := range []struct {
		tool      string
		arguments args
		want      string
	}{
		{"analyze_task", nil, "Missing required argument: task"},
		{"analyze_task", args{"task": 5}, "Invalid type for task: expected string"},
		{"analyze_task", args{"task": nil}, "Invalid type for task: expected string"},
		{"analyze_task", args{"task": "x", "context": []int{}}, "Invalid type for context: expected object"},
		{"analyze_task", args{"task": "x", "Task": "y"}, "Unknown argument: Task. This tool takes: context, task"},
		{"get_context_usage", args{"x": 1}, "Unknown argument: x. This tool takes: nothing"},
		{"switch_mode", args{"mode": "pilot"}, "Unknown mode: pilot. Known modes: architect, ask"},
		{"switch_mode", args{"mode": "ask", "preserveContext": "yes"}, "Invalid type for preserveContext: expected boolean"},
		{"optimize_context", args{"context": args{}, "maxTokens": "nine"}, "Invalid type for maxTokens: expected number"},
		{"optimize_context", args{"context": args{}, "maxTokens": 0}, "maxTokens: it must be at least 1"},
		{"optimize_context", args{"context": args{}, "maxTokens": 1e30}, "maxTokens: it must be at most"},
		{"list_tasks", args{"limit": 1.5}, "Invalid type for limit: expected integer"},
		{"list_tasks", args{"status": "soon"}, "Use one of: pending, in-progress, complete, blocked, skipped"},
		{"create_task", args{"title": "x", "files": []any{"a", 1}}, "Invalid type for files[1]: expected string"},
		{"create_task", args{"title": " \n"}, "needs a title"},
		{"get_task", args{"task_id": "T9"}, "Unknown task: T9"},
		{"get_task", args{"task_id": strings.Repeat("x", 100_000)}, "Unknown task: xxx"},
	} {
		c.refused(test.tool, test.arguments, test.want)
	}
	c.text("list_tasks", args{"status": nil})
}

func TestUnknownTool(t *testing.T) {
	c := connect(t, "tasks")
	for _, name := range []string{"launch", "boomerang", unknownTool} {
		_, err := c.CallTool(context.Background(), &sdk.CallToolParams{Name: name})
		rpc, ok := errors.AsType[*jsonrpc.Error](err)
		if !ok || rpc.Code != jsonrpc.CodeInvalidParams || !strings.HasPrefix(rpc.Message, "Unknown tool: "+name+". Known tools: create_task") {
			t.Errorf("%s gave %v", name, err)
		}
	}
	c.text("list_tasks", nil)
}
