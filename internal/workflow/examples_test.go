package workflow

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite docs/examples, the README's workflows and the results in testdata")

// examples returns the files of docs/examples by name.
func examples() map[string]string {
	plan := Workflow{Uses: PlaceholderUses, Watched: []string{"CI"}}
	claude := plan
	claude.Claude, claude.Check = true, "make test"
	parallel := claude
	parallel.Label = "baton:run"
	return map[string]string{
		"plan.yml": plan.String(), "claude.yml": claude.String(),
		"forks.yml": render("forks.yml", plan), "parallel.yml": render("parallel.yml", parallel),
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// golden compares a file with its wanted text, or with -update writes it.
func golden(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(read(t, path), want); diff != "" {
		t.Errorf("%s is out of date; run go test ./internal/workflow -update (-file +wanted):\n%s", path, diff)
	}
}

func TestTheExamplesComeFromTheTemplates(t *testing.T) {
	for name, text := range examples() {
		golden(t, "../../docs/examples/"+name, text)
	}
}

func TestTheReadmesWorkflowsComeFromTheTemplates(t *testing.T) {
	const readme = "../../README.md"
	golden(t, readme, regexp.MustCompile("(?s)```yaml\nname: Baton\n.*?```").ReplaceAllStringFunc(read(t, readme), func(block string) string {
		name := "plan.yml"
		if strings.Contains(block, "claude-code-action") {
			name = "claude.yml"
		}
		return "```yaml\n" + examples()[name] + "```"
	}))
}
