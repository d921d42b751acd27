package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/slash"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// table returns the rows of the page's tables whose first heading is the given one.
func table(t *testing.T, path, heading string) [][]string {
	t.Helper()
	var rows [][]string
	inside := false
	for line := range strings.Lines(read(t, path)) {
		cells := strings.Split(strings.Trim(strings.TrimSpace(line), "| "), " | ")
		switch {
		case !strings.HasPrefix(line, "|"):
			inside = false
		case cells[0] == heading:
			inside = true
		case inside && !strings.HasPrefix(line, "|-"):
			rows = append(rows, cells)
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no table of %s", path, heading)
	}
	return rows
}

func codeSpans(text string) []string {
	var spans []string
	for _, match := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(text, -1) {
		spans = append(spans, match[1])
	}
	return spans
}

func TestTheManualListsTheInputsAndOutputs(t *testing.T) {
	type entry struct{ Description, Default string }
	var manifest struct{ Inputs, Outputs map[string]entry }
	if err := yaml.Unmarshal([]byte(read(t, "action.yml")), &manifest); err != nil {
		t.Fatal(err)
	}
	for heading, entries := range map[string]map[string]entry{"Input": manifest.Inputs, "Output": manifest.Outputs} {
		rows := table(t, "docs/action.md", heading)
		if len(rows) != len(entries) {
			t.Errorf("docs/action.md has %d rows of %s, and action.yml %d", len(rows), heading, len(entries))
		}
		for _, cells := range rows {
			e := entries[strings.Trim(cells[0], "`")]
			if cells[len(cells)-1] != e.Description || heading == "Input" && strings.Trim(cells[1], "`–") != e.Default {
				t.Errorf("docs/action.md says %q, and action.yml %+v", cells, e)
			}
		}
	}
}

func TestTheManualListsTheCommands(t *testing.T) {
	var documented, known []string
	for _, cells := range table(t, "docs/commands.md", "Command") {
		documented = append(documented, strings.Trim(cells[0], "`")+" "+fmt.Sprint(strings.Contains(cells[1], "author may")))
	}
	for _, form := range slash.Forms() {
		known = append(known, strings.TrimSpace("/baton "+string(form.Verb)+" "+form.Arguments)+" "+fmt.Sprint(form.Author))
	}
	if !slices.Equal(documented, known) {
		t.Errorf("docs/commands.md has\n%q, and the code\n%q", documented, known)
	}
}

func TestTheReadmeHasTheWorkflowThatIsTested(t *testing.T) {
	readme := read(t, "README.md")
	for _, name := range []string{"plan.yml", "claude.yml"} {
		if !strings.Contains(readme, "```yaml\n"+read(t, "docs/examples/"+name)+"```") {
			t.Errorf("README.md does not have docs/examples/%s as it is", name)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	link, code := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range append(pages, "README.md", "SECURITY.md") {
		if strings.HasPrefix(page, "docs") && !strings.Contains(read(t, "README.md"), "("+filepath.ToSlash(page)+")") {
			t.Errorf("README.md does not link to %s", page)
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading := strings.ReplaceAll(strings.TrimPrefix(match[2], "#"), "-", "."); heading != "" &&
				!regexp.MustCompile(`(?mi)^#+ `+heading+`$`).MatchString(read(t, target)) {
				t.Errorf("%s: %s has no heading %s", page, target, match[2])
			}
		}
	}
}
