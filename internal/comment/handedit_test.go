package comment

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/baton-action/baton/internal/plan"
)

func editableComment(t *testing.T, notes Notes) string {
	s := &State{Plan: plan.Empty(), Notes: notes}
	s.Plan.Constraints = []string{"Keep the API"}
	for i, title := range []string{"Add a `<csv> · *x*` writer", "Add a button", "Add a job"} {
		s.Plan.Tasks = append(s.Plan.Tasks, plan.Task{ID: plan.ID(i + 1), Title: title, Mode: "code", Status: plan.Pending, Notes: "A detail"})
	}
	s.Plan.Tasks[1].Dependencies, s.Plan.Tasks[1].Issue = []string{"T1"}, 8
	return mustRender(t, s)
}

func wantEdits(t *testing.T, body, oldBody string, want ...HandEdit) {
	t.Helper()
	got := HandEdits(strings.ReplaceAll(body, "\n", "\r\n"), oldBody)
	for i := range min(len(got), len(want)) {
		if want[i].Typed == "" {
			got[i].Typed = ""
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s\nin:\n%s", diff, body)
	}
}

func TestHandEdits(t *testing.T) {
	const second, third = "- [ ] **T2** Add a button · *code* · after T1 · #8\n", "- [ ] **T3** Add a job · *code*\n"
	const codeNote = "See:\n```\n- [ ] not a task\n</details>\n```"
	for name, c := range map[string]struct {
		from, to string
		want     []HandEdit
	}{
		"a tick":             {"[ ] **T2**", "[X] **T2**", nil},
		"a title":            {"**T2** Add a button ·", "**T2** Show List<T> if a > b ·", []HandEdit{{Kind: Retitled, ID: "T2", Value: "Show List<T> if a > b"}}},
		"a line typed anew":  {second, "* [ ] **T2** Draw it\n", []HandEdit{{Kind: Retitled, ID: "T2", Value: "Draw it"}}},
		"a mode":             {"job · *code*", "job · *docs*", []HandEdit{{Kind: ModeChanged, ID: "T3", Value: "docs"}}},
		"a plain mode":       {"button · *code*", "button · docs", []HandEdit{{Kind: ModeChanged, ID: "T2", Value: "docs"}}},
		"a new dependency":   {"job · *code*", "job · *code* · After t1-T2", []HandEdit{{Kind: WaitsChanged, ID: "T3", Value: "T1 T2"}}},
		"ids in other forms": {"job · *code*", "job · *code* · after Ｔ１ and T2", []HandEdit{{Kind: WaitsChanged, ID: "T3", Value: "T1 T2"}}},
		"no dependency":      {" · after T1", "", []HandEdit{{Kind: WaitsChanged, ID: "T2"}}},
		"a struck title":     {"**T3** Add a job ·", "**T3** ~~Add a job~~ ·", []HandEdit{{Kind: StruckOut, ID: "T3"}}},
		"a struck line":      {third, "- [ ] ~~**T3** Add a job · *code*~~\n", []HandEdit{{Kind: StruckOut, ID: "T3"}}},
		"words after a mode": {"job · *code*", "job · *code* ask Ann", []HandEdit{{Kind: Overwritten, ID: "T3", Typed: "- [ ] **T3** Add a job · *code* ask Ann"}}},
		"words after ids":    {"after T1 ·", "after T1 or so ·", []HandEdit{{Kind: Overwritten, ID: "T2"}}},
		"a bold mode":        {"job · *code*", "job · **docs**", []HandEdit{{Kind: ModeChanged, ID: "T3", Value: "docs"}}},
		"ids after a mode":   {"job · *code*", "job · *code* after T1", []HandEdit{{Kind: WaitsChanged, ID: "T3", Value: "T1"}}},
		"a loose tick":       {"[ ] **T3**", "[x ] **T3**", nil},
		"an unknown mark":    {"[ ] **T3**", "[-] **T3**", []HandEdit{{Kind: Overwritten, ID: "T3"}}},
		"no id":              {third, "-[ ] Add a job\n", nil},
		"a plain id":         {third, "- [ ] T3: Add a cron job\n", []HandEdit{{Kind: Retitled, ID: "T3", Value: "Add a cron job"}}},
		"no title":           {"Add a job ·", " ·", []HandEdit{{Kind: Retitled, ID: "T3"}}},
		"single tildes":      {"Add a job ·", "~Add a job~ ·", []HandEdit{{Kind: StruckOut, ID: "T3"}}},
		"a struck marker":    {third, "~~- [ ] **T3** Add a job · *code*~~\n", []HandEdit{{Kind: StruckOut, ID: "T3"}}},
		"words after tildes": {"Add a job ·", "~~Add a job~~ not needed ·", []HandEdit{{Kind: Overwritten, ID: "T3"}}},
		"a gap, then indent": {third, third + "\n  Use cron.\n", []HandEdit{{Kind: Annotated, ID: "T3", Typed: "  Use cron."}}},
		"renumbered down":    {second + third, "- [ ] **T2** Add a job · *code*\n", []HandEdit{{Kind: LineDeleted, ID: "T2"}}},
		"renumbered up": {
			second + third, "- [ ] **T2** New\n- [ ] **T3** Add a button · *code* · after T2\n- [ ] **T4** Add a job · *code* · after T3\n",
			[]HandEdit{{Kind: LineAdded, Value: "New"}, {Kind: Overwritten, ID: "T2"}, {Kind: WaitsChanged, ID: "T3", Value: "T2"}},
		},
		"no-break spaces":   {"- [ ] **T3** ", "-\u00a0[\u00a0]\u00a0**T3**\u00a0", nil},
		"a wrapped title":   {"Add a job ·", "Add a job\nfor mail ·", []HandEdit{{Kind: Retitled, ID: "T3", Value: "Add a job for mail"}}},
		"no box":            {"- [ ] **T3**", "- **T3**", []HandEdit{{Kind: LineBroken, Typed: "- **T3** Add a job · *code*"}}},
		"no dash":           {"- [ ] **T3**", "[ ] **T3**", []HandEdit{{Kind: LineBroken}}},
		"no line break":     {"#8\n", "#8", []HandEdit{{Kind: LineBroken}}},
		"an empty item":     {third, third + "- [ ] \n", nil},
		"a Japanese item":   {third, third + "・通知する\n", []HandEdit{{Kind: LineAdded, Value: "通知する"}}},
		"a Japanese indent": {third, third + "\u3000メモ\n", []HandEdit{{Kind: Annotated, ID: "T3"}}},
		"a deleted line":    {second, "", []HandEdit{{Kind: LineDeleted, ID: "T2"}}},
		"a moved line":      {second + third, third + second, []HandEdit{{Kind: LinesMoved, ID: "T2"}}},
		"new lines":         {third, "- One\n" + third + "- [x] Two\n  - Step\n", []HandEdit{{Kind: LineAdded, Value: "One", Typed: "- One"}, {Kind: LineAdded, Value: "Two", Typed: "- [x] Two\n  - Step"}}},
		"a copied line":     {third, "- [ ] **T3** Other · *code* · #8 · ask Ann\n" + third, []HandEdit{{Kind: LineAdded, Value: "Other · ask Ann"}}},
		"an indented line":  {third, third + "  use cron\n  not at\n", []HandEdit{{Kind: Annotated, ID: "T3", Typed: "  use cron\n  not at"}}},
		"above the marker":  {planMarker, "Read this\n" + planMarker, []HandEdit{{Kind: NoteAbove, Value: "Read this"}}},
		"beside the marker": {planMarker, "Read this " + planMarker, []HandEdit{{Kind: NoteAbove, Value: "Read this"}}},
		"below the marker":  {" -->\n", " -->\n" + codeNote + "\n\n", []HandEdit{{Kind: NoteAbove, Value: codeNote}}},
		"below the list":    {third, third + "\n" + codeNote + "\n", []HandEdit{{Kind: NoteBelow, Value: codeNote}}},
		"Baton's line":      {"Keep the API", "Break the API", []HandEdit{{Kind: Overwritten, Typed: "- Break the API"}}},
		"Baton's list":      {"Keep the API", "Keep the API\n- Be quick", []HandEdit{{Kind: Overwritten, Typed: "- Be quick"}}},
		"less of Baton's":   {"- Keep the API\n", "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			body := editableComment(t, Notes{})
			if !strings.Contains(body, c.from) {
				t.Fatalf("there is no %q in:\n%s", c.from, body)
			}
			wantEdits(t, strings.Replace(body, c.from, c.to, 1), "", c.want...)
		})
	}
}

func TestNotesStayUntilTheyAreEdited(t *testing.T) {
	body := editableComment(t, Notes{Above: "- First\n\n</details>", Below: "Last"})
	wantEdits(t, body, "")
	wantEdits(t, body+"\n\nMore", "", HandEdit{Kind: NoteBelow, Value: "Last\n\nMore"})
	wantEdits(t, strings.TrimSuffix(body, "Last"), "", HandEdit{Kind: NoteBelow})
	wantEdits(t, "New\n"+body, "", HandEdit{Kind: NoteAbove, Value: "New\n\n- First\n\n</details>"})
	damaged := body[:60] + body[64:]
	wantEdits(t, damaged, "", HandEdit{Kind: NoteAbove, Value: "- First\n\n</details>"}, HandEdit{Kind: NoteBelow, Value: "Last"})
}

func TestTheFirstReleasesCommentIsNoEdit(t *testing.T) {
	body := readFixture(t, "plan.md")
	wantEdits(t, body, "")
	wantEdits(t, "Above\n"+body+"\nBelow", "", HandEdit{Kind: NoteAbove, Value: "Above"}, HandEdit{Kind: NoteBelow, Value: "Below"})
	first := Lines(body)[0]
	wantEdits(t, strings.Replace(body, first.Title, "Other", 1), "", HandEdit{Kind: Retitled, ID: first.ID, Value: "Other"})
	wantEdits(t, strings.Replace(body, "\n\n<details>", "\n\nBetween\n\n<details>", 1), body, HandEdit{Kind: NoteBelow, Value: "Between"})
	for _, note := range []string{"Between", "**Note:** ask Ann", "**Agreed**\n- one\n- two", "```\ncode\n```"} {
		wantEdits(t, strings.Replace(body, "\n\n<details>", "\n\n"+note+"\n\n<details>", 1), "", HandEdit{Kind: NoteBelow, Value: note})
	}
	wantEdits(t, strings.Replace(body, "#3\n", "#3 · ask Ann\n  - an icon\n", 1), "",
		HandEdit{Kind: Overwritten, ID: "T2"}, HandEdit{Kind: Annotated, ID: "T2", Typed: "  - an icon"})
	wantEdits(t, strings.Replace(body, "public API\n", "public API\n- Be quick\n", 1), "", HandEdit{Kind: Overwritten, Typed: "- Be quick"})
}

func TestWordsAddedToAnyLineOfTheFirstReleaseAreFound(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(readFixture(t, "plan.md")), "\n")
	for i := 1; i < len(lines); i++ {
		for _, form := range []string{"%s urgent", "%s · urgent", "%s\n- urgent", "%s\n  - urgent", "%s\n> urgent", "%s\n**T2** urgent"} {
			edited := slices.Clone(lines)
			edited[i] = fmt.Sprintf(form, lines[i])
			if edits := HandEdits(strings.Join(edited, "\n"), ""); !strings.Contains(fmt.Sprint(edits), "urgent") {
				t.Errorf("%q gave %v", edited[i], edits)
			}
		}
	}
}

func TestACopyOfTheMarkerIsNoPlan(t *testing.T) {
	body := editableComment(t, Notes{})
	for _, text := range []string{
		"> " + strings.ReplaceAll(body, "\n", "\n> "), "```\n" + body + "\n```", "See `" + HiddenState(body) + "-->`", replyMarker + " v1 1 -->\n" + body,
	} {
		if IsPlan(text) {
			t.Errorf("the marker counts in %.30q", text)
		}
	}
}

func TestANoteThatIsLeftOpenDoesNotHideThePlan(t *testing.T) {
	for _, note := range []string{"> Ann said so ", "```\nlog\n", "Don`t start "} {
		wantEdits(t, note+editableComment(t, Notes{}), "", HandEdit{Kind: NoteAbove, Value: strings.TrimSpace(note)})
	}
}

func TestAnAnnotationIsRunningText(t *testing.T) {
	edit := HandEdit{Kind: Annotated, Typed: "  - use an\n    icon\n  - [ ] add a tooltip"}
	if got, want := edit.Annotation(), "use an icon; add a tooltip"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
