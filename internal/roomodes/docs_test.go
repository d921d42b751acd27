package roomodes

import (
	"fmt"
	"os"
	"strings"
	"testing"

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
	var table strings.Builder
	for _, m := range mode.Builtin() {
		var may []string
		for _, g := range m.Groups {
			text := "`" + string(g.Group) + "`"
			if g.TaskFiles {
				g.Description += "; the task's files"
			}
			if g.FileRegex != "" {
				text += " (" + g.Description + ")"
			}
			may = append(may, text)
		}
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", m.Slug, m.Description, strings.Join(may, ", "))
	}
	if !strings.Contains(manual(t), "|\n"+table.String()+"\n") {
		t.Errorf("the table in docs/modes.md should be:\n%s", &table)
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
