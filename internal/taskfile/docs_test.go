package taskfile

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestManualsExample(t *testing.T) {
	data, err := os.ReadFile("../../docs/task-files.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(data), "```markdown")
	example, _, _ = strings.Cut(example, "```")
	var got [][]string
	for _, task := range parsed(t, example, Options{}).Tasks {
		got = append(got, task.Dependencies)
	}
	if fmt.Sprint(got) != "[[] [T1] [T1] [T2 T3] [T2 T3 T4]]" {
		t.Errorf("got %v", got)
	}
}
