package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

func draftWithComment(t *testing.T, body string) plan.Plan {
	t.Helper()
	comments := []discussion.Comment{{ByWriter: true, Body: body, URL: "https://example.com/c"}}
	draft, err := NewDraft(Sources{Request: request.Input{Title: "Reports", Body: twoAsks}, Comments: comments}, planner.Options{})
	must(t, err)
	return draft.Plan
}

func TestOnlyACommentsOwnBoxesBecomeTasks(t *testing.T) {
	p := draftWithComment(t, "Please rewrite the parser.\n\n1. Add a listed thing\n\n```\n- [ ] Add a sample\n```\n> - [ ] Add a quote\n\n"+
		"- [ ] Add a cache\n  - [ ] Expire entries\n- [ ] Test the cache\n")
	if len(p.Tasks) != 4 || p.Task("T3").Title != "Add a cache" || len(p.Task("T3").Steps) != 1 {
		t.Fatalf("got %+v", p.Tasks)
	}
	if last := p.Task("T4"); last.CommentURL == "" || !slices.Equal(last.Dependencies, []string{"T3"}) {
		t.Errorf("got %+v", last)
	}
}

func TestBoxesPastTheLimitGetAWarning(t *testing.T) {
	var body strings.Builder
	for i := range MaxCommentTasks + 5 {
		fmt.Fprintf(&body, "- [ ] Add exporter %d\n", i)
	}
	if p := draftWithComment(t, body.String()); len(p.Tasks) != 2+MaxCommentTasks || len(p.Warnings) != 1 {
		t.Errorf("got %d tasks and the warnings %q", len(p.Tasks), p.Warnings)
	}
}
