package mcpserver

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

type subtasks struct {
	Subtasks []plan.Task
	paging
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
	if got.TokensUsed > 1000 || got.TokensUsed != window.Count(window.JSON(got.Context)) || got.CompressionRatio < 0.9 ||
		!slices.Equal(got.RemovedKeys, []string{"steps", "user"}) || !slices.Equal(got.TruncatedKeys, []string{"source"}) {
		t.Errorf("%+v", got)
	}
	if got = call[optimizeContextOutput](c, "optimize_context", args{"context": context, "maxTokens": 1_000_000}); got.Note == "" || len(got.Context) != 3 {
		t.Errorf("%q, with %d keys", got.Note, len(got.Context))
	}
	c.refused("optimize_context", args{"context": args{strings.Repeat("k", MaxContextKeyChars): 1}, "maxTokens": 9}, "30000 characters")
}
