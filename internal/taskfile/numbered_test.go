package taskfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

const kiroTasks = `# Implementation Plan: Invoices

## Tasks

- [x] 1. Set up the project
  - Create src/invoice.ts
  - _Requirements: 1.1, 1.2_
- [ ]* 1.1 Write unit tests for the types
- [-] 2. Build the store
  - [x] 2.1 Create the table
  - [ ]\* 2.2 Write property tests
    - **Validates: Requirements 2.1**
  - [~] 2.3 Add the repository
- [ ] 3. Build the page
- [ ] 3.1 Add the list view
- [ ] 4. Checkpoint - Ensure all tests pass

## Notes

- Every step should be reviewed before the next one starts
`

const kiroOutline = `
T1 complete [] Set up the project
T5 pending [T1] Write unit tests for the types
T2 in-progress [T1 T6 T8] Build the store
T6 complete [T1] Create the table
T7 pending [T6] Write property tests
T8 pending [T6] Add the repository
T3 pending [T2 T9] Build the page
T9 pending [T2] Add the list view
T4 pending [T3] Checkpoint - Ensure all tests pass`

func TestKiroWhereverItIsPasted(t *testing.T) {
	for name, text := range map[string]string{
		"file":     kiroTasks,
		"Windows":  "\ufeff" + strings.ReplaceAll(kiroTasks, "\n", "\r\n"),
		"no-break": strings.ReplaceAll(kiroTasks, " ", "\u00a0"),
		"colours":  strings.ReplaceAll(kiroTasks, "\n-", "\x1b[0m\n\x1b[32m-"),
		"prose":    "Please do these.\n\n" + kiroTasks + "\nThanks!",
		"fence":    "Please do these.\n\n```markdown\n" + kiroTasks + "```\nThanks!",
	} {
		p := parsed(t, text, Options{})
		if diff := cmp.Diff(kiroOutline, outline(p)); diff != "" || p.Title != "Invoices" {
			t.Errorf("%s: %s\n%s", name, p.Title, diff)
		}
	}
}

func TestKiroDetails(t *testing.T) {
	p := parsed(t, kiroTasks, Options{})
	first, optional := p.Task("T1"), p.Task("T7")
	if got := fmt.Sprint(first.Steps, first.Files); got != "[{Create src/invoice.ts true}] [src/invoice.ts]" || !strings.Contains(first.Description, "Requirements: 1.1, 1.2") {
		t.Errorf("got %s and %q", got, first.Description)
	}
	const want = "Write property tests\n\nValidates: Requirements 2.1\n\nPart of: Build the store\nThis task is optional."
	if optional.Description != want || optional.Imported.ID != "2.2" || optional.Imported.Format != Kiro {
		t.Errorf("got %q and %+v", optional.Description, optional.Imported)
	}
	if got := fmt.Sprint(plan.IDs(p.Graph().Ready()), optional.Mode, p.Task("T4").Mode); got != "[T8 T5 T7]testcode" {
		t.Errorf("the ready tasks and the modes are %s", got)
	}
	roundTrips(t, "Kiro", &p)
}

func TestNumberedLists(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"OpenSpec": {"## 1. Storage\n- [x] 1.1 A\n- [-] **1.2** B:\n  - [✅] C\n  - [ ] D\n## 2. Verification\n- [ ] 2.1 ~~E~~\n-[?] F\n- [a](url)\n- [P] G", `
T1 complete [] A
T2 pending [T1 T3 T4] B
T3 complete [T1] C
T4 pending [T3] D
T5 skipped [T2] E
T6 pending [T2 T5] F`},

		"a ticked task or parent hides no open one": {"- [ ] 1. A\n- [x] 2. B\n- [x] 3. C\n  - [ ] 3.1 D\n  - [x] 3.2 E\n- [ ] 4. F", `
T1 pending [] A
T2 complete [T1] B
T3 complete [T1 T2 T5 T6] C
T5 pending [T1 T2] D
T6 complete [T5] E
T4 pending [T3 T5] F`},

		"an optional parent": {"- [ ] 1. A\n- [ ]* 2. B\n  - [ ] 2.1 C\n  - [ ] 2.2 D\n- [ ] 3. E", `
T1 pending [] A
T2 pending [T1 T4 T5] B
T4 pending [T1] C
T5 pending [T4] D
T3 pending [T1] E`},

		"parallel marks and stated dependencies": {"- [ ] 1.1 (P) A\n- [ ] 1.2 B (P)\n- [ ] 1.3 (P) C\n  - _Depends: 1.1, 9_\n- [ ] 1.4 D depends on 3 services", `
T1 pending [] A
T2 pending [] B
T3 pending [T1] C
T4 pending [T1 T2 T3] D depends on 3 services
1.3 depends on 9, which is not in the file. That dependency is left out.`},

		"waves": {"- [ ] 1. A\n  - [ ] 1.1 B\n  - [ ] 1.2 C\n- [ ] 2. D\n  - [ ] 2.1 E\n- [ ] 3. Checkpoint\n- [ ] 4. F\n  - [ ] 4.1 G\n\n```json\n" +
			`{"waves": [{"id": 0, "tasks": ["1.1", "2.1"]}, ["1.2", "4.1"]]}` + "\n```", `
T1 pending [T5 T6] A
T5 pending [] B
T6 pending [T5 T7] C
T2 pending [T1 T7] D
T7 pending [] E
T3 pending [T2] Checkpoint
T4 pending [T3 T8] F
T8 pending [T5 T7 T3] G`},

		"a ticked copy, and numbers that start again": {"## One\n- [ ] 1. A\n- [x] 1. A\n  - [ ] 1.1 B\n## Two\n- [ ] 1. A", `
T1 complete [T2] A
T2 pending [] B
T3 pending [T1 T2] A
1 is listed twice. It is one task, with the further of the two statuses.
The id 1 is used more than once. Each task is kept, and a dependency on it means the first.`},

		"code": {"- [ ] 1.1 A\n  ```\n  - [ ] 9.9 Example\n  ```\n```\n- [S] 1.2 B\n### [x] 1.3 C", `
T1 pending [] A
T2 pending [T1] B
T3 complete [T2] C
Checkboxes in code blocks are not taken as tasks: 1.`},
	} {
		if diff := cmp.Diff(c.want, outline(parsed(t, c.text, Options{Hints: Hints{Path: "tasks.md"}}))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestWhichListsAreNumberedFormats(t *testing.T) {
	const plain, grouped, numbered = "- [ ] Add a\n- [ ] Add b\n", "## 1. Store\n- [ ] 1.1 Add a\n- [ ] 1.2 Add b\n", "- [ ] 1. Add a\n- [ ] 2. Add b\n"
	issue, prose := Options{Title: "Lockers"}, strings.Repeat("Do not change the API. ", 5)+"\n"
	for _, c := range []struct {
		text string
		o    Options
		want string
	}{
		{plain, Options{}, ""},
		{plain, Options{Hints: Hints{Path: "/r/subtasks.md"}}, ""},
		{plain, Options{Hints: Hints{Path: "/r/openspec/changes/add-a/tasks.md"}}, "openspec add-a"},
		{plain, Options{Hints: Hints{Path: "/r/.kiro/specs/add-a/tasks.md"}}, "kiro add-a"},
		{"# Tasks: Lockers\n" + plain, Options{}, "openspec Lockers"},
		{"# Tasks page is slow\n" + plain, Options{}, ""},
		{"## Tasks\n" + plain, issue, ""},
		{grouped, issue, "openspec Lockers"},
		{prose + grouped, issue, ""},
		{grouped, Options{PullRequest: true}, ""},
		{numbered, issue, ""},
		{"## Implementation plan\n" + numbered, issue, ""},
		{"# Implementation Plan\n" + numbered, issue, "kiro Lockers"},
		{"Fails on:\n- [ ] 3.11\n- [x] 3.12", Options{}, ""},
		{prose + "```\n" + grouped + "```", Options{}, ""},
	} {
		got := ""
		if p, ok, _ := Parse(c.text, c.o); ok {
			got = p.Tasks[0].Imported.Format + " " + p.Title
		}
		if got != c.want {
			t.Errorf("got %q, want %q for %+v and:\n%s", got, c.want, c.o, c.text)
		}
	}
}

func TestATemplatesBoxesAboveANumberedList(t *testing.T) {
	p := parsed(t, "- [x] I searched\n\n## 1. Store\n- [ ] 1.1 A\n- [ ] 1.2 B", Options{Title: "Lockers"})
	if got := outline(p); got != "\nT1 pending [] A\nT2 pending [T1] B\nCheckboxes above the task list are not taken as tasks: 1." {
		t.Error(got)
	}
}

func TestRenumberingKeepsProgress(t *testing.T) {
	before := parsed(t, kiroTasks, Options{})
	after := parsed(t, strings.Replace(kiroTasks, "3.1 Add the list view", "3.1 Add the route\n- [ ] 3.2 Add the list view", 1), Options{})
	if got := fmt.Sprint(plan.Match(before.Tasks, after.Tasks)); got != "[0 1 2 3 4 5 6 -1 7 8]" {
		t.Error(got)
	}
}

func TestNumberedLimits(t *testing.T) {
	for text, want := range map[string]error{
		"# Tasks\n" + strings.Repeat("- [ ] A\n", plan.MaxTasks+1):                                           plan.ErrTooManyTasks,
		kiroTasks + strings.Repeat("\n", MaxLines):                                                           errTooManyLines,
		"# Tasks\n" + strings.Repeat("- [ ] (P) A\n", 500) + "## B\n" + strings.Repeat("- [ ] (P) B\n", 500): errTooManyDependencies,
	} {
		if _, ok, err := Parse(text, Options{}); !ok || !errors.Is(err, want) {
			t.Errorf("got %v, %v, want %v", ok, err, want)
		}
	}
}

func TestOnlyTheFirstOpenBoxOfAnOutlineIsReady(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		var ticks []bool
		var write func(prefix string, depth int)
		write = func(prefix string, depth int) {
			for n := range rapid.IntRange(countIf(depth == 0), 3-depth).Draw(t, "items") {
				ticks = append(ticks, rapid.Bool().Draw(t, "ticked"))
				number := fmt.Sprint(prefix, n+1, ".")
				fmt.Fprintf(&text, "%s- %s %s Add it\n", strings.Repeat("  ", depth), box(ticks[len(ticks)-1]), number)
				write(number, depth+1)
			}
		}
		write("", 0)
		p := parsed(t, text.String(), Options{Hints: Hints{Path: "tasks.md"}})
		if got := lists.Map(p.Tasks, func(t plan.Task) bool { return t.Status == plan.Complete }); !slices.Equal(got, ticks) {
			t.Fatalf("the tasks are not the boxes:%s", outline(p))
		}
		if ready := p.Graph().Ready(); len(ready) != min(1, len(p.Open())) {
			t.Fatalf("%v are ready:%s", plan.IDs(ready), outline(p))
		}
	})
}
