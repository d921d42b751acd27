package mcpserver

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func (c *client) putSpec(name, text string) {
	c.t.Helper()
	file := filepath.Join(c.repo, "specs", name)
	check(c.t, os.MkdirAll(filepath.Dir(file), 0o755))
	check(c.t, os.WriteFile(file, []byte(text), 0o644))
}

// shows makes a call whose result must contain each of the texts.
func (c *client) shows(name string, arguments args, want ...string) {
	c.t.Helper()
	got := c.text(name, arguments)
	for _, text := range want {
		if !strings.Contains(got, text) {
			c.t.Errorf("%s lacks %s:\n%s", name, text, got)
		}
	}
}

const cacheSpec = "---\nstatus: planned\ncreated: 2025-02-01\ntags: [api]\ndepends_on: [001]\n---\n# Cache\n\nKeep logins.<!-- hidden -->\n"

func connectSpecs(t *testing.T) *client {
	c := connect(t, "orchestration,specs,tasks")
	c.putSpec("001-login/README.md", "---\nstatus: complete\ncreated: 2025-01-01\npriority: high\ntags: [api, web]\n---\n# Login\n")
	c.putSpec("002-cache/README.md", cacheSpec)
	c.putSpec("002-cache/DESIGN.md", "```\ncode\n```\n")
	c.putSpec("002-cache/flow.png", "\x00")
	c.putSpec("003-broken/README.md", "---\nstatus: [\n---\n")
	return c
}

func TestSpecToolsRead(t *testing.T) {
	c := connectSpecs(t)
	const broken = `"broken":[{"spec":"003-broken"`
	c.shows("list", args{"tags": []string{"api", "web"}}, `"path":"specs/001-login"`, `"total_count":1`, broken)
	c.shows("board", nil, `"complete":[{"name":"001-login"`, `"in-progress":[]`, broken)
	c.shows("stats", nil, `"total":2`, `"byTag":{"api":2,"web":1}`, `"recentlyUpdated":[{"name":"002-cache"`, broken)
	c.shows("search", args{"query": "login"}, `"results":[{"spec":{"name":"001-login"`, `"lineNumber":9`, `"total_count":2`)
	c.shows("deps", args{"specPath": "login"}, `"dependencies":[]`, `"dependents":["002-cache"]`)
	c.shows("files", args{"specPath": "2", "type": "assets"}, `"files":[{"name":"flow.png","path":"specs/002-cache/flow.png","type":"assets","size":1}]`)
	c.shows("tokens", args{"specPath": "2", "includeSubSpecs": true, "detailed": true}, `{"path":"DESIGN.md","tokens":6,"lines":3}`, `"code":6`)
	c.shows("validate", nil, `"passed":false`, `"spec":"003-broken","severity":"error"`)
	c.shows("validate", args{"specs": []string{"1", "2"}}, `"passed":true`)
	c.shows("view", args{"specPath": "002-cache", "json": true}, `"content":"# Cache\n\nKeep logins.\n"`)
	c.shows("view", args{"specPath": "2/DESIGN.md"}, `code`)
	c.shows("check", nil, `"hasConflicts":false`)
	c.putSpec("archived/002-old/README.md", cacheSpec)
	c.shows("check", nil, `{"number":2,"specs":["specs/002-cache","specs/archived/002-old"]}`)

	c.refused("view", args{"specPath": "2"}, "could be any of")
	c.refused("view", args{"specPath": "99"}, "Spec not found: 99")
	c.refused("view", args{"specPath": "cache/../../go.mod"}, "leaves the specs folder")
	c.refused("view", args{"specPath": "cache/flow.png"}, "not UTF-8 text")
}

func TestSpecToolsWrite(t *testing.T) {
	c := connectSpecs(t)
	c.shows("create", args{"name": "Rate limits", "tags": []string{"api"}}, `"path":"specs/004-rate-limits"`)
	c.shows("update", args{"specPath": "4", "status": "in-progress", "tags": []string{}, "assignee": "sam"}, `"success":true`)
	c.shows("list", args{"assignee": "sam"}, `"title":"Rate limits","status":"in-progress","priority":"medium","assignee":"sam"`)
	c.refused("update", args{"specPath": "4"}, "nothing to update")
	c.refused("update", args{"specPath": "3", "status": "planned"}, "left untouched")
	c.shows("archive", args{"specPath": "4"}, `"path":"specs/archived/004-rate-limits"`)
	c.shows("list", nil, `"total_count":2`)
	c.shows("list", args{"includeArchived": true}, `"total_count":3`)

	c.refused("create", args{"name": "saved", "fromPlan": true}, "no tasks")
	c.text("create_task", args{"title": "Add a bucket"})
	c.shows("create", args{"name": "saved", "fromPlan": true}, `"file":"specs/005-saved/README.md"`)
	c.shows("view", args{"specPath": "saved"}, "- [ ] T001 Add a bucket")
}

func TestSpecWritesFollowTheMode(t *testing.T) {
	c := connectSpecs(t)
	for _, line := range []string{"init -q", "add .", "-c user.name=A -c user.email=a@example.com -c commit.gpgsign=false commit -qm A"} {
		check(t, exec.Command("git", append([]string{"-C", c.repo}, strings.Fields(line)...)...).Run())
	}
	c.text("switch_mode", args{"mode": "ask"})
	c.refused("create", args{"name": "new"}, "ask mode may not edit")
	c.refused("update", args{"specPath": "2", "status": "complete"}, "ask mode may not edit")
	c.refused("archive", args{"specPath": "2"}, "ask mode may not edit")
	c.refused("backfill", nil, "ask mode may not edit")
	c.shows("backfill", args{"dryRun": true}, `"updated":["001-login","002-cache"]`, `"skipped":[{"spec":"003-broken"`)
	c.text("switch_mode", args{"mode": "architect"})
	c.refused("archive", args{"specPath": "2"}, "flow.png")
	if got := call[specViewOutput](c, "view", args{"specPath": "2", "raw": true}); got.Content != cacheSpec {
		t.Errorf("a refused write left:\n%s", got.Content)
	}
	c.shows("backfill", args{"specs": []string{"2"}}, `"updated":["002-cache"]`)
}

func TestSpecResourcesAndPrompts(t *testing.T) {
	c := connectSpecs(t)
	for uri, want := range map[string]string{
		"spec://002-cache":   "- Status: planned\n\n# Cache",
		"spec://2/DESIGN.md": "code",
		"board://kanban":     "## planned (1)\n\n- **002-cache** · Cache · api",
		"stats://overview":   "- api: 2",
	} {
		if got := c.read(uri); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", uri, want, got)
		}
	}
	for name, arguments := range map[string]map[string]string{
		"create-feature-spec": {"featureName": "Quotas", "description": "Per team"},
		"find-related-specs":  {"topic": "caching"},
		"update-spec-status":  {"specPath": "002", "newStatus": "complete"},
	} {
		result, err := c.GetPrompt(context.Background(), &sdk.GetPromptParams{Name: name, Arguments: arguments})
		check(t, err)
		for _, value := range arguments {
			if got := result.Messages[0].Content.(*sdk.TextContent).Text; !strings.Contains(got, value) {
				t.Errorf("%s lacks %q:\n%s", name, value, got)
			}
		}
	}
}

func (c *client) putManySpecs(n int) {
	for i := 1; i <= n; i++ {
		c.putSpec(fmt.Sprintf("%03d-part-of-the-system/README.md", i), fmt.Sprintf("---\nstatus: planned\ncreated: '2025-01-01'\ntags:\n  - api\n  - web\n"+
			"priority: high\ndepends_on:\n  - %d\nupdated_at: '2025-01-02T10:00:00.000Z'\ntransitions:\n  - status: planned\n    at: '2025-01-02T10:00:00.000Z'\n"+
			"---\n\n# Part %d of the system\n\n%s", i+1, i, strings.Repeat("A line of the design, of about the usual length for one.\n", 150)))
	}
}

func TestSpecRepliesArePaged(t *testing.T) {
	c := connect(t, "specs")
	c.putManySpecs(250)
	for i := range 12 {
		c.putSpec(fmt.Sprintf("%d-%s/README.md", 900+i, strings.Repeat("broken", 30)), "No status")
	}
	first := call[specListOutput](c, "list", nil)
	second := call[specListOutput](c, "list", args{"offset": first.NextOffset})
	if len(first.Specs) != first.NextOffset || len(first.Specs)+len(second.Specs) != 250 || second.NextOffset != 0 || first.BrokenCount != 12 {
		t.Errorf("got pages of %d and %d: %s", len(first.Specs), len(second.Specs), first.Note)
	}
	if got := first.Specs[0].DependsOn; !slices.Equal(got, []string{"2"}) {
		t.Errorf("depends_on is %q", got)
	}

	long := cacheSpec + strings.Repeat("\"日本語\"\t\\\n", 10_000)
	c.putSpec("500-long/README.md", long)
	got := ""
	for offset := 0; got == "" || offset > 0; {
		part := call[specViewOutput](c, "view", args{"specPath": "500", "raw": true, "offset": offset})
		got, offset = got+part.Content, part.NextOffset
	}
	if got != long {
		t.Errorf("the parts have %d of %d bytes", len(got), len(long))
	}
}

// BenchmarkSpecs1000 calls through HTTP and the client, on specs of 8 KB.
func BenchmarkSpecs1000(b *testing.B) {
	c := connect(b, "specs")
	c.putManySpecs(1000)
	for _, tool := range []struct {
		name      string
		arguments args
	}{{"list", nil}, {"search", args{"query": "design length"}}} {
		b.Run(tool.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				if result, text := c.send(tool.name, tool.arguments); result.IsError {
					b.Fatal(text)
				}
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
