package request

import (
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func contentOf(in Input, kind plan.Kind) content {
	d := parseDocument(in)
	d.kind = kind
	return d.collect()
}

func quotes(c content) []string {
	var all []string
	for _, ask := range c.asks {
		all = append(all, ask.Quote)
	}
	return all
}

func TestAsks(t *testing.T) {
	both := []string{"Add a", "Add b"}
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"bullets with no space":    {"やること\n-画面を追加\n-APIを追加", []string{"画面を追加", "APIを追加"}},
		"boxes with no bullet":     {"[ ] Add a\n☐ Add b", both},
		"numbers in brackets":      {"(1) Add a\n(2) Add b", both},
		"a list from 3":            {"Later on\n3. Add a\n4. Add b", both},
		"HTML":                     {"<h2>Tasks</h2><ul><li>Add a</li><li>Add b</li></ul>", both},
		"boxes in a quotation":     {"> - [ ] Add a\n> - [ ] Add b\n\n> Please add c.", both},
		"an item as a heading":     {"- Backend:\n  - [ ] Add a\n- Out of scope:\n  - Add c\n- Frontend:\n  - [ ] Add b", both},
		"a label ends at its list": {"**Out of scope**\n- Add c\n\nPlease add a retry flag.", []string{"Please add a retry flag."}},
		"a lead-in that asks":      {"Add a format flag to the exporter:\n- csv\n- json", []string{"Add a format flag to the exporter:"}},
		"requirements and tasks":   {"## Requirements\n- It is fast\n## Tasks\n- Add a\n- Add b", both},
		"criteria that are tasks":  {"## Definition of done\n- [ ] Add a\n- [ ] Add b", both},
		"an ask made twice":        {"We need a dark theme.\n## Proposal\nAdd a dark theme.", []string{"We need a dark theme."}},
		"a choice":                 {"We could do either of these:\n- Add a\n- Add b", nil},
		"links and definitions":    {"- [Test the waters](a.md)\n- [Add more](b.md)\n\nValues:\n- `on` - Force it\n- `off` - Disable it", nil},
		"work for another day":     {"- [ ] Add a\n- [ ] (separate PR) Add c\n- [ ] Add b", both},
		"an indented paste":        {"**Type:** Task\n\n    **Tasks:**\n    - Add a\n- Add b", both},
		"a prohibition":            {"- Add a\n- Never log the rows\n- Add b\n\nNo need to add c.", both},
		"benefits":                 {"This would allow us to:\n- Add a\n- Add b", nil},
		"radio buttons":            {"- [ ] Bug\n- [x] Feature request\n- [ ] Question", nil},
		"pledges":                  {"- [x] I agree to the terms\n- [ ] Checked for duplicates", nil},
		"fields":                   {"- OS: Linux\n- Version: 2", nil},
		"a table of data":          {"| Input | Time |\n|---|---|\n| a | 1 s |", nil},
		"code in an item":          {"- Add a\n  ```\n  - Add c\n  ```\n- Add b\n\n<pre>\n- Add d\n</pre>", both},
		"a fence never closed":     {"- Add a\n- Add b\n```\n- Add c", both},
		"a comment never closed":   {"- Add a\n- Add b\n<!--\n- Add c", both},
		"a comment mark in a line": {"- Handle the <!-- mark\n- Add b\n\n<!-- Add c -->", []string{"Handle the <!-- mark", "Add b"}},
		"a comment mark in code":   {"- Add `<!--`\n- Add b", []string{"Add `<!--`", "Add b"}},
	} {
		if got := quotes(contentOf(Input{Title: "Some work", Body: c.body}, plan.Feature)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAListInAReportIsARecipe(t *testing.T) {
	c := contentOf(Input{Title: "Crash", Body: "1. Create a project\n2. Click Build\n3. It crashes"}, plan.Bug)
	if len(c.asks) != 0 || len(c.repro) != 3 {
		t.Errorf("got asks %q and steps %q", quotes(c), c.reproSteps())
	}
}

func TestAPullRequestsAttestationsAreNoWork(t *testing.T) {
	body := "- [x] The summary is clear\n- [x] History is linear\n\nLeft:\n- [ ] Add a"
	if got := quotes(contentOf(Input{Title: "Work", Body: body, PullRequest: true}, plan.Feature)); !slices.Equal(got, []string{"Add a"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnIssueFormsBoxesAreKnown(t *testing.T) {
	form := "body:\n  - type: checkboxes\n    attributes:\n      options:\n        - label: \"Tell the **duty** engineer\"\n"
	got := quotes(contentOf(Input{Title: "Work", Body: "- [x] Tell the duty engineer\n- [ ] Add a", Templates: []string{form}}, plan.Feature))
	if !slices.Equal(got, []string{"Add a"}) {
		t.Errorf("got %q", got)
	}
}

func TestTitle(t *testing.T) {
	for _, c := range []struct{ title, body, subject string }{
		{"[Bug] 【至急】 It hangs", "", "It hangs"},
		{"feat(cli)!: add a flag", "", "add a flag"},
		{"🐛 Feature idea: pin notes", "", "pin notes"},
		{"Compile error: no such type", "", "Compile error: no such type"},
		{"wallet: add a flag", "", "wallet: add a flag"},
		{"", "# Dark theme\nPlease.", "Dark theme"},
		{"", "## Summary\nAdd a theme. It is nice.", "Add a theme"},
		{"", "---\ntitle: \"From the matter\"\n---\nText", "From the matter"},
		{"", "Build a shop with:\n  - a cart", "Build a shop"},
	} {
		if got := parseDocument(Input{Title: c.title, Body: c.body}).subject; got != c.subject {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
