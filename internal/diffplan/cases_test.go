package diffplan

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/plan"
)

var update = flag.Bool("update", false, "rewrite the tasks in testdata")

// A tree is the text of each file by its path.
type tree map[string]string

// changesBetween lists the changes as GitHub does.
func changesBetween(base, head tree) []Change {
	var changes []Change
	all := maps.Clone(base)
	maps.Copy(all, head)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if base[path] == head[path] {
			continue
		}
		_, hunks, _ := strings.Cut(string(diff.Diff("a", []byte(base[path]), "b", []byte(head[path]))), "+++ b\n")
		c := Change{Path: path, Status: "modified", Patch: hunks, Additions: strings.Count(hunks, "\n+"), Deletions: strings.Count(hunks, "\n-")}
		if base[path] == "" {
			c.Status = added
		} else if head[path] == "" {
			c.Status = removed
		}
		changes = append(changes, c)
	}
	return changes
}

// readOn reads a pull request against a checkout of the files. The repository keeps a changelog if it has CHANGELOG.md.
func readOn(t *testing.T, files tree, pull Pull) *Diff {
	t.Helper()
	root, fsys := t.TempDir(), fstest.MapFS{}
	for path, text := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, fsys); err != nil {
		t.Fatal(err)
	}
	opened, err := checkout.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	pull.FindChangelog = func(string) (Changelog, bool) { return Changelog{Path: "CHANGELOG.md"}, files["CHANGELOG.md"] != "" }
	d, err := Read(t.Context(), pull, &opened)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func planOn(t *testing.T, files tree, pull Pull) plan.Plan {
	t.Helper()
	p := plan.Empty()
	readOn(t, files, pull).Extend(&p, new(plan.Empty()), 10, time.Unix(0, 0))
	return p
}

func listTasks(p plan.Plan) string {
	var text strings.Builder
	for _, t := range p.Tasks {
		text.WriteString(t.Title + " [" + t.Mode + "]\n")
		for _, place := range t.Places {
			text.WriteString("  " + place.String() + "\n")
		}
	}
	return text.String()
}

// applyEdits reads lines of "old ==> new", in which \n stands for a line break.
func applyEdits(t *testing.T, text, edits string) string {
	t.Helper()
	for edit := range strings.Lines(edits) {
		old, replacement, _ := strings.Cut(strings.ReplaceAll(strings.TrimSuffix(edit, "\n"), `\n`, "\n"), " ==>")
		if !strings.Contains(text, old) {
			t.Fatalf("%q is not in %q", old, text)
		}
		text = strings.ReplaceAll(text, old, strings.TrimPrefix(replacement, " "))
	}
	return text
}

// Each file in testdata has a repository, and then pull requests against it. Such a pull request is a
// section "pull TITLE", sections "add PATH", "edit PATH" and "remove PATH", and the section "tasks".
func TestTheTasksOfPullRequests(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		base, head, title := tree{}, tree{}, ""
		for i, section := range archive.Files {
			switch verb, name, _ := strings.Cut(section.Name, " "); verb {
			case "pull":
				head, title = maps.Clone(base), name
			case "add":
				head[name] = string(section.Data)
			case "edit":
				head[name] = applyEdits(t, head[name], string(section.Data))
			case "remove":
				delete(head, name)
			case "tasks":
				t.Run(filepath.Base(path)+"/"+title, func(t *testing.T) {
					got := tasksOnEitherTree(t, base, head, title)
					if *update {
						archive.Files[i].Data = []byte(got)
					} else if diff := cmp.Diff(string(section.Data), got); diff != "" {
						t.Errorf("the tasks changed (-want +got); if that is right, run with -update:\n%s", diff)
					}
				})
			default:
				base[section.Name] = string(section.Data)
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// tasksOnEitherTree also checks that the plan is the same on the base, on the head, and on a base
// whose changed files have gained lines at the top since.
func tasksOnEitherTree(t *testing.T, base, head tree, title string) string {
	t.Helper()
	pull := Pull{Title: title, Changes: changesBetween(base, head)}
	movedOn := maps.Clone(base)
	for _, c := range pull.Changes {
		if c.Status == "modified" {
			movedOn[c.Path] = "\n\n" + base[c.Path]
		}
	}
	want := planOn(t, head, pull)
	for name, files := range map[string]tree{"the base": base, "a later base": movedOn} {
		if diff := cmp.Diff(want, planOn(t, files, pull)); diff != "" {
			t.Errorf("the plan differs on %s (-head +there):\n%s", name, diff)
		}
	}
	if got := listTasks(want); strings.Contains(got, "diffplan.") || strings.Contains(got, "{0}") {
		t.Errorf("a message is missing: %s", got)
	}
	return listTasks(want)
}
