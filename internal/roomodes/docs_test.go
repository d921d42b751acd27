package roomodes

import (
	"os"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
)

func manual(t *testing.T) string {
	data, err := os.ReadFile("../../docs/modes.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestManualListsTheBuiltinModes(t *testing.T) {
	_, table, _ := strings.Cut(manual(t), "| Mode | May also |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := strings.Split(strings.ToLower(table), "\n")
	for _, m := range mode.Builtin() {
		row := strings.Join(lists.Filter(rows, func(row string) bool { return strings.Contains(row, "`"+m.Slug+"`") }), "")
		for group, words := range map[mode.Group]string{
			mode.Edit: "edit", mode.Command: "run commands", mode.Modes: "subagents", mode.GitRead: "read git", mode.GitWrite: "commit",
		} {
			if row == "" || strings.Contains(row, words) != m.May(group) {
				t.Errorf("docs/modes.md is wrong about the group %s of %s: %q", group, m.Slug, row)
			}
		}
	}
}

func TestManualsExampleWorks(t *testing.T) {
	_, example, _ := strings.Cut(manual(t), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	modes, warnings := Load(repo(File, example))
	m, _ := modes.Find("migrations")
	for path, want := range map[string]bool{"db/migrate/1.sql": true, "db/migrate/old/1.sql": false} {
		if got, err := MayEdit(m, path, nil); got != want || err != nil || warnings != nil {
			t.Errorf("%s: got %v, %v, %v", path, got, err, warnings)
		}
	}
}
