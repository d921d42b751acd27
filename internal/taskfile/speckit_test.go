package taskfile

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

const taskTable = `# Tasks: Lockers

## Phase 1: Setup

| ID | Task | Depends on | Status |
|---|---|---|---|
| T001 | Create the table | - | Done |
| **T002** | Add a \| b | T001 | 🔄 In progress |
| T003 | Send the receipt | None | Not done |
| T004 | Add refunds | T001-T003 | ⬜ |
| | Tell the staff | T004 | To do |
| | Total: 5 | | |
`

func TestSpecKitForms(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"unusual marks": {"## Phase 1\n- [✅] T001 A\n- [ x ] T002 B\n- ［Ｘ］\u3000T003 C\n- ✅ T004 D\n- [DONE] T005 E\n-[] T006 F\n- [?] T007 G\n- [\u00a0] T008 H\n[ ] T009 I\n- [S] T010 J\n" +
			"## Summary\n- ✅ T001-T005 are done\n- ✅ T001 passes\n- [P] T011 is an example", `
T1 complete [] A
T2 complete [T1] B
T3 complete [T2] C
T4 complete [T3] D
T5 complete [T4] E
T6 pending [T5] F
T7 pending [T6] G
T8 pending [T7] H
T9 pending [T8] I
T10 pending [T9] J`},

		"ticked copies": {"## Phase 1\n- [ ] T001 Add the table\n- [x] T002 [P] Add the form\n- [ ] T002 Add the form.\n- [ ] T003 Add login tests\n- [x] T003 Add login\n## Done\n- [x] T001 Add the table (in db.sql)", `
T1 complete [] Add the table
T2 complete [T1] Add the form
T3 pending [T2] Add login tests
T4 complete [T3] Add login
T002 is listed twice. It is one task, with the further of the two statuses.
The id T003 is used more than once. Each task is kept, and a dependency on it means the first.
T001 is listed twice. It is one task, with the further of the two statuses.`},

		"ticked stages": {"## Phase 1\n- [ ] T001 [P] A\n- [x] T002 [P] B\n## Phase 2\n- [x] T003 C\n- [-] T004 D\n## Phase 3\n- [ ] T005 E\n- [ ] T006 F", `
T1 pending [] A
T2 complete [] B
T3 complete [T1 T2] C
T4 skipped [T1 T3] D
T5 pending [T1 T4] E
T6 pending [T5] F`},

		"a table": {taskTable, `
T1 complete [] Create the table
T2 in-progress [T1] Add a | b
T3 pending [] Send the receipt
T4 pending [T1 T2 T3] Add refunds
T5 pending [T4] Tell the staff`},

		"tables with other columns": {"## Phase 1\nDone | Task | Description | Parallel\n-|-|-|-\nYes | T001 | A | \n[ ] | T002 | B | yes\nNo | T003 | C | [P]\n\n" +
			"| 状態 | タスク |\n|:-:|---|\n| ✅ | T004 D |\n| - | T005: E |", `
T1 complete [] A
T2 pending [T1] B
T3 pending [T1] C
T4 complete [T2 T3] D
T5 pending [T2 T3 T4] E`},

		"a table that sums up the list": {"- [ ] T001 A\n- [ ] T002 B\n\n| ID | Task | Status |\n|-|-|-|\n| T001 | A | Done |\n| T001-T002 | All | Open |", "\nT1 pending [] A\nT2 pending [T1] B"},
	} {
		if diff := cmp.Diff(c.want, outline(parsed(t, c.text, Options{Language: "en"}))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestResultsWithIDsAreNoTasks(t *testing.T) {
	for _, text := range []string{"| ID | Description | Status |\n|-|-|-|\n| T001 | Login | Fails |\n| T002 | Logout | Passes |", "- ✅ T001 passes\n- ❌ T002 fails"} {
		if _, ok, _ := Parse(text, Options{}); ok {
			t.Errorf("taken for a task list:\n%s", text)
		}
	}
}

func TestAGuessedModeMayEditTheTasksFile(t *testing.T) {
	p := parsed(t, "- [ ] T001 Document the types in src/user.ts\n- [ ] T002 Document src/user.ts in README.md\n- [ ] T003 [docs] Document src/user.ts", Options{})
	if got := fmt.Sprint(lists.Map(p.Tasks, func(t plan.Task) string { return t.Mode })); got != "[code docs docs]" {
		t.Error(got)
	}
}

func TestAnOpenBoxUnderATickedTaskKeepsItOpen(t *testing.T) {
	for item, want := range map[string]plan.Status{
		"B\n  - [x] One\n  - [ ] Two":               plan.Pending,
		"B\n  - [x] One\n  - [-] Two\n  - A remark": plan.Complete,
		"B\n  ```\n  - [ ] An example\n  ```":       plan.Complete,
		"B <!-- baton: mode=code -->\n  - [ ] Two":  plan.Complete,
	} {
		if got := parsed(t, "## Phase 1\n- [x] T001 A\n- [x] T002 "+item+"\n", Options{}).Tasks[1].Status; got != want {
			t.Errorf("%q is %s", item, got)
		}
	}
}
