package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

// A typedBox is a checkbox in a generated request. Its name occurs nowhere else.
type typedBox struct {
	name   string
	isOpen bool
}

var (
	openMarks   = []string{"[ ]", "[]", "[\u00a0]", "[?]", "[-]", "[/]", "[~]", "☐"}
	tickedMarks = []string{"[x]", "[X]", "[ x ]", "[✅]", "[✔️]", "☑️"}
	boxHeadings = []string{
		"", "## Tasks", "### Priority 1", "## Milestone", "## Backend", "**Phase 2**", "## Acceptance criteria", "## Test plan",
		"## Notes", "## Background", "## Open questions", "## Steps to reproduce", "## Alternatives", "## Related", "## Setup",
		"## Expected behaviour", "## Done", "## Examples", "We could do either of these:", "- Storage:",
	}
	boxTexts = []string{"Add the %s", "Remove %s from the list", "Write tests for %s", "Do not change %s", "Cache %s when it is large"}
)

// drawChecklist returns a body of boxes under all sorts of headings, some of them nested.
func drawChecklist(t *rapid.T) (string, []typedBox) {
	var body strings.Builder
	var boxes []typedBox
	for range rapid.IntRange(1, 4).Draw(t, "sections") {
		fmt.Fprintf(&body, "\n%s\n", rapid.SampledFrom(boxHeadings).Draw(t, "heading"))
		for i := range rapid.IntRange(1, 4).Draw(t, "boxes") {
			box := typedBox{name: fmt.Sprintf("part%dz", len(boxes)), isOpen: rapid.IntRange(0, 3).Draw(t, "state") == 3}
			mark := rapid.SampledFrom(map[bool][]string{true: openMarks, false: tickedMarks}[box.isOpen]).Draw(t, "mark")
			indent := strings.Repeat("  ", rapid.IntRange(0, min(i, 1)).Draw(t, "depth"))
			fmt.Fprintf(&body, "%s- %s %s\n", indent, mark, fmt.Sprintf(rapid.SampledFrom(boxTexts).Draw(t, "text"), box.name))
			boxes = append(boxes, box)
		}
	}
	return body.String(), boxes
}

func TestNoBoxVanishesAndAnOpenOneLeavesWorkOpen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body, boxes := drawChecklist(t)
		in := request.Input{Title: "Locker booking", Body: body, Labels: []string{rapid.SampledFrom([]string{"", "bug", "question", "docs"}).Draw(t, "label")}}
		p, err := parseAndPlan(in, planner.Options{MaxSubtasks: rapid.IntRange(1, 12).Draw(t, "limit")})
		if err != nil {
			t.Fatal(err)
		}
		shown := render(p)
		for _, box := range boxes {
			if !strings.Contains(shown, box.name) {
				t.Fatalf("%s vanished from\n%s\n%s", box.name, body, shown)
			}
			if box.isOpen && len(p.Open()) == 0 {
				t.Fatalf("%s is open, but no task is:\n%s\n%s", box.name, body, shown)
			}
		}
	})
}

func TestTheAuthorsCharactersArriveUnchanged(t *testing.T) {
	word := rapid.SampledFrom([]string{
		"_private", "_config.yml", "test_*", "**/*.go", "src/**/*.bak", "*.md", "*args", "**kwargs", "__init__", "a_b_c", "2*3", "x**2",
		"<table>", "<pre>", "<details>", "<summary>", "<li>", "<h1>", "<s>", "<div>", "List<T>", "a<b", "R&D", "~/.cache", "$HOME", `C:\temp`,
		"`a_*b*`", "`１２：３`", "`“it’s”`", "[0]", "👩‍💻", "❤️‍🔥", "1️⃣", "می\u200cخواهم", "café", "files",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := "Handle " + strings.Join(rapid.SliceOfN(word, 1, 4).Draw(t, "words"), " ") + " again"
		p, err := parseAndPlan(request.Input{Title: text, Body: "- [ ] " + text + "\n- [ ] Add a flag\n"}, planner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if want := []string{text, "Add a flag"}; p.Title != text || p.Tasks[0].Quote != text || !slices.Equal(titles(p), want) {
			t.Fatalf("%q became\n%s", text, render(p))
		}
	})
}

func TestNoContent(t *testing.T) {
	template := "## Describe the bug\nWhat went wrong, in a line or two.\n\n## Steps\n1. step 1\n"
	for _, c := range []struct {
		request request.Input
		want    bool
	}{
		{request.Input{Title: "test"}, true},
		{request.Input{Title: "Bug", Body: "..."}, true},
		{request.Input{Title: "[Bug]: ", Body: "### What happened?\n\n_No response_\n\n### Terms\n\n- [x] I agree to the Code of Conduct"}, true},
		{request.Input{Title: "qwer", Body: template, Templates: []string{template}}, true},
		{request.Input{Title: "qwer", Body: "**Describe the bug**\nA clear and concise description of what the bug is.\n\n**To Reproduce**\n" +
			"Steps to reproduce the behavior:\n1. Go to '...'\n2. Click on '....'\n3. Scroll down to '....'\n4. See error\n\n" +
			"**Desktop (please complete the following information):**\n - OS: [e.g. iOS]\n - Version [e.g. 22]"}, true},
		{request.Input{Title: "Export hangs", Body: template, Templates: []string{template}}, false},
		{request.Input{Title: "Localization"}, false},
		{request.Input{Title: "Bug", Body: "Export hangs on large files."}, false},
		{request.Input{Title: "Bug", Body: "![](shot.png)"}, false},
		{request.Input{Title: "help", Body: "```\npanic: no such file\n```"}, false},
	} {
		if got := mustPlan(t, c.request, planner.Options{}).Analysis.NoContent; got != c.want {
			t.Errorf("%+v: got %v", c.request, got)
		}
	}
}

func TestAnEarlierBugPlanKeepsItsIDsAndProgress(t *testing.T) {
	const title, proposal = "Export hangs", "We should close the file."
	for body, fix := range map[string]plan.Task{
		"":       {Title: "Fix: " + title, Origin: plan.FromPlaybook, Key: "playbook:fix"},
		proposal: {Title: "Close the file", Origin: plan.FromRequest, Quote: proposal},
	} {
		fix.ID, fix.Mode, fix.Status = "T2", "code", plan.InProgress
		old := plan.Plan{Version: plan.Version, Tasks: []plan.Task{
			{ID: "T1", Title: "Reproduce and find the cause: " + title, Mode: "debug", Status: plan.Complete, Origin: plan.FromPlaybook, Key: plan.ReproduceKey},
			fix,
			{ID: "T3", Title: "Add a regression test: " + title, Mode: "test", Status: plan.Pending, Origin: plan.FromPlaybook, Key: "playbook:regression"},
		}}
		fresh := mustPlan(t, request.Input{Title: title, Body: body, Labels: []string{"bug"}}, planner.Options{Earlier: old.Tasks})
		merged, _ := plan.Merge(&old, &fresh, time.Time{})
		var got []string
		for _, task := range merged.Tasks {
			got = append(got, fmt.Sprint(task.ID, " ", task.Status, " ", task.Title))
		}
		if want := []string{"T1 complete Reproduce it in a failing test", "T2 in-progress Fix it"}; !slices.Equal(got, want) {
			t.Errorf("with the body %q: got %q", body, got)
		}
	}
}
