package mcpserver

import (
	"context"
	"fmt"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
)

// The client checks the tokens of every reply. These tests check that nothing is lost on the way.

const japaneseLine = "請求書の消費税を、端数の丸め方も含めて見直す。\n"

func japaneseText(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprint(&text, i, japaneseLine)
	}
	return text.String()
}

func TestJapaneseListsComeInSmallerPages(t *testing.T) {
	c := connect(t, "")
	tasks := make([]plan.Task, 60)
	for i := range tasks {
		tasks[i] = plan.Task{Title: "請求書", Description: japaneseText(20)}
	}
	c.savePlan("", tasks...)
	for seen := 0; seen < len(tasks); {
		got := call[listing](c, "list_tasks", args{"offset": seen, "full_details": true})
		if got.Tasks[0].ID != plan.ID(seen+1) || got.Tasks[0].Description != tasks[0].Description {
			t.Fatalf("the page from %d starts with %+v", seen, got.Tasks[0])
		}
		if seen += len(got.Tasks); seen < len(tasks) && got.NextOffset != seen {
			t.Fatalf("after %d tasks: %+v", seen, got.paging)
		}
	}
}

func TestJapaneseTextsAreCutByTokens(t *testing.T) {
	c, long := connectSpecs(t), japaneseText(1300) // within the limit in characters
	c.savePlan(long, plan.Task{Title: "請求書", Description: long})
	c.shows("get_task", args{"task_id": "T1"}, "tokens. The resource baton://tasks/")
	c.shows("optimize_context", args{"context": args{"log": long}, "maxTokens": 100_000}, "More was cut than maxTokens asks", `"truncatedKeys":["log"]`)
	c.putSpec("009-long/README.md", "---\nstatus: planned\n---\n"+long)
	viewed := ""
	for page := (specViewOutput{}); viewed == "" || page.NextOffset > 0; viewed += page.Content {
		page = call[specViewOutput](c, "view", args{"specPath": "9", "offset": page.NextOffset})
	}
	for source, text := range map[string]string{"view": viewed, "spec": c.read("spec://9"), "request": c.read("baton://request")} {
		if !strings.Contains(text, strings.TrimSpace(long)) {
			t.Errorf("the pages of %s lost text", source)
		}
	}
	prompt, err := c.GetPrompt(context.Background(), &sdk.GetPromptParams{
		Name: "create-feature-spec", Arguments: map[string]string{"featureName": "x", "description": long},
	})
	check(t, err)
	c.checkSize("a prompt", prompt.Messages[0].Content.(*sdk.TextContent).Text)
	c.checkSize("a refusal", errorText(orchestrate.Refusal(long)))
}

func TestABriefFitsAReplyWhateverTheWindow(t *testing.T) {
	c := connect(t, "")
	c.savePlan(japaneseText(1000), plan.Task{Title: "請求書"})
	session, err := orchestrate.Open(c.repo, c.store, orchestrate.MaxWindow)
	check(t, err)
	defer session.Close()
	out, err := session.Delegate(t.Context(), "T1", "code", false)
	if err != nil || out.Tokens > orchestrate.MaxBriefTokens || out.Tokens < orchestrate.MaxBriefTokens/2 {
		t.Errorf("the brief has %d tokens: %v", out.Tokens, err)
	}
}
