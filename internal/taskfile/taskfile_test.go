package taskfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/plan"
)

func parsed(t rapid.TB, text string, o Options) plan.Plan {
	t.Helper()
	p, ok, err := Parse(text, o)
	if !ok || err != nil {
		t.Fatalf("got %v, %v for:\n%.2000s", ok, err, text)
	}
	return p
}

// outline has a line for each task, and then the warnings.
func outline(p plan.Plan) string {
	var lines []string
	for _, t := range p.Tasks {
		lines = append(lines, fmt.Sprint(t.ID, " ", t.Status, " ", t.Dependencies, " ", t.Title))
	}
	return "\n" + strings.Join(append(lines, p.Warnings...), "\n")
}

const loginTasks = `# Tasks: Login

- [P] tasks touch different files

## Phase 1: Setup

- [X] T001 Make the folder
- [x] T002 [P] Add the linter
- [ ] T003 [P] Add the
      formatter

**Checkpoint**: ready

## Phase 2: User Story 1

- [ ] T004 [P] [US1] Add src/user.py per plan.md
  - name
  - [x] mail

` + "```bash\n# Phase 9: an example\n```" + `

### Implementation

- [ ] **T005** [P] [US1] Add a session
- [ ] Wire it up
`

const loginOutline = `
T1 complete [] Make the folder
T2 complete [T1] Add the linter
T3 pending [T1] Add the formatter
T4 pending [T2 T3] Add src/user.py per plan.md
T5 pending [T2 T3] Add a session
T6 pending [T4 T5] Wire it up`

func TestSpecKitWhereverItIsPasted(t *testing.T) {
	for name, text := range map[string]string{
		"file":         loginTasks,
		"Windows":      "\ufeff" + strings.ReplaceAll(loginTasks, "\n", "\r\n"),
		"no-break":     strings.ReplaceAll(loginTasks, " ", "\u00a0"),
		"prose":        "Please do these.\n\n" + loginTasks + "\nThanks!",
		"fence":        "Please do these.\n\n```markdown\n" + loginTasks + "```\nThanks!",
		"longer fence": "````\n" + loginTasks + "````\n- [x] I searched for duplicates",
		"details":      "<details><summary>tasks.md</summary>\n\n" + loginTasks + "</details>",
		"example":      "```\n- [ ] T099 Example\n```\n" + loginTasks + "<!--\n- [ ] T098 Hidden\n-->",
	} {
		p := parsed(t, text, Options{})
		if diff := cmp.Diff(loginOutline, outline(p)); diff != "" || p.Title != "Login" {
			t.Errorf("%s: %s\n%s", name, p.Title, diff)
		}
		if got := fmt.Sprint(p.Tasks[3].Files, p.Tasks[3].Steps); got != "[src/user.py] [{name false} {mail true}]" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestReading(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"stated dependencies": {`## Phase 1
- [ ] T001 [P] A
- [ ] T002 [P] B
- [ ] T003 [P] C
- [ ] T004 [P] D; depends on T001-T003
- [ ] T005 [P] E (depends on T2, T040)
- [ ] T006 [P] F
## Dependencies
- T003 (the model) blocks T006`, `
T1 pending [] A
T2 pending [] B
T3 pending [] C
T4 pending [T1 T2 T3] D; depends on T001-T003
T5 pending [T2] E
T6 pending [T3] F
T005 depends on T040, which is not in the file. That dependency is left out.`},

		"a later task is needed first": {"- [ ] T001 A (depends on T003)\n- [ ] T002 B\n- [ ] T003 C", `
T1 pending [T3] A
T2 pending [T1] B
T3 pending [] C`},

		"odd ids and boxes": {"- [x] I read the guide\n## Phase 1\n- [~] T001: A\n- [ ] ~~T001a B~~\n- [!] T001 C\n- [ ] T007 D\n## Checks\n- [x] Fast\n- [ ] Small", `
T1 in-progress [] A
T8 skipped [T1] B
T9 blocked [T1 T8] C
T7 pending [T9] D
T10 pending [T7] Checks
The id T001 is used more than once. Each task is kept, and a dependency on it means the first.
Checkboxes above the task list are not taken as tasks: 1.`},

		"tasks as headings": {"## Phase 1\n### T001: A [P]\n- [x] a\n### T002: B [P]\n### - [ ] T003 C\n**Dependencies**: T001", `
T1 complete [] A
T2 pending [] B
T3 pending [T1 T2] C`},

		"Japanese": {"## フェーズ1\n- [ ] T001 [P] 型を作る\n- [ ] T002 [P] 画面を作る（T001に依存、T009に依存）", `
T1 pending [] 型を作る
T2 pending [T1] 画面を作る（T001に依存、T009に依存）
T002 が依存する T009 はファイルにありません。この依存関係は除きました。`},

		"subtasks": {`{"master": {"tasks": [
			{"id": 1, "title": "A", "status": "done"},
			{"id": "2", "title": "B", "status": "review", "dependencies": ["1"], "subtasks": [
				{"id": 1, "title": "B1", "status": "cancelled", "dependencies": null},
				{"id": 10, "title": "B10", "status": "deferred", "dependencies": [1, 9]}]},
			{"id": 5, "title": "C", "status": "soon", "dependencies": [2.10, "2.1", 8]}]}}`, `
T1 complete [] A
T2 in-progress [T1 T6 T7] B
T6 skipped [T1] B1
T7 blocked [T1 T6] B10
T5 pending [T6 T7] C
5 has the unknown status "soon", and is taken as pending.
2.10 depends on 2.9, which is not in the file. That dependency is left out.
5 depends on 8, which is not in the file. That dependency is left out.`},

		"stated beats implied, in the older layout": {`{"meta": {}, "tasks": [
			{"id": 1, "title": "A", "dependencies": ["2.1"]},
			{"id": 2, "title": "B", "status": "done", "dependencies": [1, 2], "subtasks": [{"id": 1, "title": "B1", "dependencies": [3]}]},
			{"id": 3, "title": "C"}]}`, `
T1 pending [T4] A
T2 complete [T1 T4] B
T4 pending [T3] B1
T3 pending [] C
2.1 depends on 3, but has no sibling with that number. It waits for task 3 instead.
2 depends on 2, which closes a cycle. That dependency is left out.
Some subtasks are open although their task is done. They stay open under: 2.`},

		"JSON as editors leave it": {"// Ours\n" + `{"tasks": [{"id": 2.0, "title": "A"}, {"id": 3, "title": "B", "dependencies": 2}]}`, "\nT2 pending [] A\nT3 pending [T2] B"},

		"JSON in an issue": {"Ours:\n```json\n" + `{"tasks": [{"id": 1, "title": "A", "dependencies": []}]}` + "\n```", "\nT1 pending [] A"},
	} {
		if diff := cmp.Diff(c.want, outline(parsed(t, c.text, Options{}))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

const taggedTasks = `{"master": {"tasks": []}, "web": {"tasks": [{"id": 1, "title": "W"}]}, "api": {"tasks": [{"id": 1, "title": "A"}]}}`

func TestTags(t *testing.T) {
	if got := outline(parsed(t, taggedTasks, Options{})); got != "\nT1 pending [] W\nThis is the tag web. The file also has: api." {
		t.Error(got)
	}
	if got := outline(parsed(t, taggedTasks, Options{Tag: "api"})); got != "\nT1 pending [] A" {
		t.Error(got)
	}
	if _, ok, err := Parse(taggedTasks, Options{Tag: "x"}); !ok || !strings.Contains(fmt.Sprint(err), "master, web, api") {
		t.Error(ok, err)
	}
}

func TestKeyOutlastsRewordingAndNewTasks(t *testing.T) {
	before := parsed(t, loginTasks, Options{})
	after := parsed(t, strings.NewReplacer("a session", "sessions", "- [x] T002", "- [ ] T009 New\n- [x] T002").Replace(loginTasks), Options{})
	if before.Task("T5").Key != after.Task("T5").Key || before.Task("T6").Key != after.Task("T10").Key {
		t.Errorf("keys changed:%s%s", outline(before), outline(after))
	}
}

func TestOtherTextIsNotClaimed(t *testing.T) {
	for _, text := range []string{
		"",
		"## Phase 1\n- [ ] Add a cache\n- [ ] Test it",
		"Fails on:\n- [ ] T480\n- [x] T490",
		"## Phase 1\n- [ ] **T1** Design\n- [ ] **T2** Build",
		"The parser drops the second line of this file, and says nothing about it:\n```\n- [ ] T001 A\n- [ ] T002 B\n```",
		`{"version": "2.0.0", "tasks": [{"label": "build", "type": "shell"}]}`,
		`{"tasks": broken} is what the server sends`,
		"Loading this small file crashes the importer, which should print an error instead:\n```json\n{\"tasks\": [{\"id\": 1, \"title\": \"A\"}]}\n```",
	} {
		if _, ok, err := Parse(text, Options{}); ok || err != nil {
			t.Errorf("%q: got %v, %v", text, ok, err)
		}
	}
}

func manyTasks(n int, marks string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		if i%500 == 1 {
			b.WriteString("## Phase 1\n")
		}
		fmt.Fprintf(&b, "- [ ] T%03d %sAdd part %d of the parser in src/part%d.go\n", i, marks, i, i)
	}
	return b.String()
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]error{
		manyTasks(plan.MaxTasks+1, ""):              plan.ErrTooManyTasks,
		loginTasks + strings.Repeat("\n", MaxLines): errTooManyLines,
		manyTasks(1000, "[P] "):                     errTooManyDependencies,
		taggedTasks + strings.Repeat(" ", MaxBytes): ErrTooLarge,
	} {
		if _, ok, err := Parse(text, Options{}); !ok || !errors.Is(err, want) {
			t.Errorf("got %v, %v, want %v", ok, err, want)
		}
	}
	_, ok, err := Parse("{\"tasks\": [\n{\"title\": \"A\", \"dependencies\": [1,]}\n]}", Options{})
	if !ok || !strings.Contains(fmt.Sprint(err), "line 2") {
		t.Error(ok, err)
	}
}

func TestNamedFiles(t *testing.T) {
	got := namedFiles("Use Node.js in `./app/(shop)/[id]/page.tsx`, Dockerfile and (lib/a.rb:12); see b.md, e.g. https://x.dev/c.js, ../d.go, src/*.ts, src/e.pyを直す.")
	if diff := cmp.Diff([]string{"app/(shop)/[id]/page.tsx", "Dockerfile", "lib/a.rb", "src/e.py"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestNamedFilesWithSpaces(t *testing.T) {
	got := namedFiles("Edit `Assets/Game Scripts/Player.cs` and `My App/main.go`, then run `go vet cmd/a.go` and `bin/run.sh b.py`")
	if diff := cmp.Diff([]string{"Assets/Game Scripts/Player.cs", "My App/main.go", "cmd/a.go", "bin/run.sh", "b.py"}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(kiroTasks)
	f.Add(taskTable)
	f.Add("## 1. A\n- [ ] 1.1 (P) B (depends on 2.1)\n  - [x] C\n## 2. D\n- [ ]* 2.1 E\n```\n{\"waves\": [[\"2.1\"], [\"1.1\"]]}\n```")
	f.Add(loginTasks)
	f.Add(taggedTasks)
	f.Add("```\n## Phase 1\n### T001 A\nT001 blocks T002-T003\n- [ ] T002 [P] B (depends on T001)\n```")
	f.Add(`{"tasks":[{"id":1,"title":"A","dependencies":["1.2",2],"subtasks":[{"id":1,"dependencies":[2]},{"id":2}]},{"id":2,"dependencies":[1]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		p, ok, err := Parse(text, Options{})
		if !ok || err != nil && p.Version == 0 {
			return
		}
		if err != nil {
			t.Fatalf("the plan is not valid: %v", err)
		}
		for format := range writers {
			if back := parsed(t, written(t, format, &p), Options{}); len(back.Tasks) != len(p.Tasks) {
				t.Errorf("%s has %d of %d tasks", format, len(back.Tasks), len(p.Tasks))
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	large := parsed(b, manyTasks(5000, ""), Options{})
	for _, c := range []struct{ name, text string }{
		{"issue-256KiB", strings.Repeat("- [ ] The parser needs a test\n", 8738)},
		{"speckit-500", manyTasks(500, "")},
		{"speckit-5000", manyTasks(5000, "")},
		{"taskmaster-5000", written(b, TaskMaster, &large)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Parse(c.text, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestACycleLosesItsDependencyOnALaterTask(t *testing.T) {
	p := parsed(t, `{"tasks": [{"id": 1, "title": "Whole", "subtasks": [
		{"id": 1, "title": "Read", "dependencies": [3]},
		{"id": 2, "title": "Change", "dependencies": [1]},
		{"id": 3, "title": "Write", "dependencies": [2]}]}]}`, Options{})
	const want = `
T1 pending [T2 T3 T4] Whole
T2 pending [] Read
T3 pending [T2] Change
T4 pending [T3] Write
1.1 depends on 1.3, which closes a cycle. That dependency is left out.`
	if diff := cmp.Diff(want, outline(p)); diff != "" {
		t.Error(diff)
	}
}

func TestLongLinesKeepTheirTitlesThroughSpecKit(t *testing.T) {
	long := strings.Repeat("Check one more thing. ", 15) + "Stop"
	for _, text := range []string{
		"## Phase 1: Setup\n- [ ] T001 " + long,
		`{"tasks": [{"id": 1, "title": "` + long + `"}]}`,
	} {
		p := parsed(t, text, Options{})
		var written strings.Builder
		if err := WriteSpecKit(&written, &p); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(outline(p), outline(parsed(t, written.String(), Options{}))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTaskMasterPastedWithoutAFence(t *testing.T) {
	const file = `{"tasks": [{"id": 1, "title": "Read"}, {"id": 2, "title": "Write", "dependencies": [1]}]}`
	if got := outline(parsed(t, "# Import\n\nPlease do these.\n"+file+"\nThanks!", Options{})); got != "\nT1 pending [] Read\nT2 pending [T1] Write" {
		t.Error(got)
	}
	for _, text := range []string{"It crashes on\n" + file + strings.Repeat("\nMore about the crash.", 9), "It crashes on\n" + file[:len(file)-2]} {
		if _, ok, err := Parse(text, Options{}); ok || err != nil {
			t.Errorf("got %v, %v for:\n%s", ok, err, text)
		}
	}
}

func TestAParallelMarkBeforeTheID(t *testing.T) {
	p := parsed(t, "- [ ] T001 A\n- [ ] [P] T002 B\n- [ ] [P] **T003** C\n- [ ] T004 D", Options{})
	if got := outline(p); got != "\nT1 pending [] A\nT2 pending [T1] B\nT3 pending [T1] C\nT4 pending [T2 T3] D" {
		t.Error(got)
	}
}

func TestNamedFilesWithSpacesOutsideCodeSpans(t *testing.T) {
	for text, want := range map[string]string{
		"Fix Assets/My Game/UI Parts/Health Bar.cs.":     "Assets/My Game/UI Parts/Health Bar.cs",
		`Create "docs/user guide.md" and src/a.go`:       "docs/user guide.md, src/a.go",
		"Describe CI/CD README.md":                       "README.md",
		"Move src/Player to lib/Player.cs":               "lib/Player.cs",
		"Edit src/Player.cs Enemy.cs":                    "src/Player.cs, Enemy.cs",
		`Run "bin/run.sh b.py" and "go vet cmd/main.go"`: "bin/run.sh, b.py, cmd/main.go",
	} {
		if got := strings.Join(namedFiles(text), ", "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAnUnusualMarkIsATask(t *testing.T) {
	for mark, want := range map[string]plan.Status{
		"[レ]": plan.Complete, "**[x]**": plan.Complete, "`[x]`": plan.Complete, "**[ ]**": plan.Pending,
		"[&nbsp;]": plan.Pending, "[...]": plan.Pending, "[👨\u200d💻]": plan.Pending, "[中]": plan.Pending,
	} {
		for _, layout := range []string{"# Tasks\n- [ ] T001 A\n- %s T002 B\n- [ ] T003 C\n", "# Implementation Plan\n- [ ] 1. A\n- %s 2. B\n- [ ] 3. C\n"} {
			text := fmt.Sprintf(layout, mark)
			p, _, err := Parse(text, Options{})
			if err != nil || len(p.Tasks) != 3 || p.Tasks[1].Title != "B" || p.Tasks[1].Status != want {
				t.Errorf("%q: got %+v, %v", text, p.Tasks, err)
			}
		}
	}
}
