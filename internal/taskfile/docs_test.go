package taskfile

import (
	"os"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/comment"
)

func TestManualsExample(t *testing.T) {
	data, err := os.ReadFile("../../docs/task-files.md")
	if err != nil {
		t.Fatal(err)
	}
	block := func(language string) string {
		_, text, _ := strings.Cut(string(data), "```"+language+"\n")
		text, _, _ = strings.Cut(text, "```")
		return text
	}
	p := parsed(t, block("markdown"), Options{Hints: Hints{Path: ".kiro/specs/invoices/tasks.md"}})
	if got := comment.Plain(&p); block("text") == "" || !strings.Contains(got, block("text")) {
		t.Errorf("the example's plan is:\n%s", got)
	}
}
