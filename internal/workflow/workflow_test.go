package workflow

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v3"
)

type files map[string]string

func repository(t *testing.T, content files) string {
	t.Helper()
	dir := t.TempDir()
	content[".git/HEAD"] = ""
	for name, text := range content {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func detect(t *testing.T, dir string, options Options) Setup {
	t.Helper()
	setup, err := Detect(dir, options)
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// parsed is as much of a workflow as the tests look at.
type parsed struct {
	Name string
	On   struct {
		WorkflowRun *struct{ Workflows []string } `yaml:"workflow_run"`
	}
	Jobs map[string]struct {
		Concurrency struct{ Queue string }
		Steps       []struct {
			If, Uses, Run string
			With          map[string]string
		}
	}
}

func parse(t *testing.T, text string) (w parsed) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &w); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return w
}

// Each file in testdata is a repository. Its last section is the check and the steps that it needs.
func TestCheckAndSetup(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive := txtar.Parse([]byte(read(t, path)))
			last := len(archive.Files) - 1
			unix, windows := files{}, files{}
			for _, file := range archive.Files[:last] {
				unix[file.Name] = string(file.Data)
				windows[file.Name] = "\ufeff" + strings.ReplaceAll(string(file.Data), "\n", "\r\n")
			}
			w := detect(t, repository(t, unix), Options{Claude: true}).Workflow
			want := strings.TrimSpace("check: "+w.Check) + "\n"
			for _, step := range w.Setup {
				want += "- " + indent(2, step) + "\n"
			}
			archive.Files[last].Data = []byte(want)
			golden(t, path, string(txtar.Format(archive)))

			if other := detect(t, repository(t, windows), Options{Claude: true}).Workflow; other.String() != w.String() {
				t.Errorf("files saved on Windows give %+v", other)
			}
			steps := parse(t, w.String()).Jobs["plan"].Steps
			if len(steps) != 3+len(w.Setup) || steps[1].With["check"] != w.Check {
				t.Errorf("the workflow is\n%s", w)
			}
			for _, step := range steps[2:] {
				if step.If != "steps.baton.outputs.run_agent == 'true'" {
					t.Errorf("%+v runs without a writer's command", step)
				}
			}
		})
	}
}

func TestEveryRuleIsValid(t *testing.T) {
	all := slices.Clone(rules().Guesses)
	for _, toolchain := range rules().Toolchains {
		all = append(all, rule{Files: toolchain.Files})
		all = append(all, slices.Concat(toolchain.Steps...)...)
	}
	for _, r := range all {
		regexp.MustCompile(r.Runs)
		if groups := regexp.MustCompile(r.Pattern).NumSubexp(); (groups == 1) != strings.Contains(r.Step, "<value>") {
			t.Errorf("%+v has %d groups", r, groups)
		}
		for _, pattern := range r.Files {
			if _, err := fs.Glob(os.DirFS("testdata"), pattern); err != nil {
				t.Errorf("%+v: %v", r, err)
			}
		}
		if r.Step != "" {
			step := parse(t, Workflow{Uses: PlaceholderUses, Claude: true, Setup: []string{r.Step}}.String()).Jobs["plan"].Steps[2]
			if (step.Uses == "") == (step.Run == "") {
				t.Errorf("%+v gives the step %+v", r, step)
			}
		}
	}
}

func TestAGivenCheckIsKeptAsItIsAndSetUp(t *testing.T) {
	dir := repository(t, files{"go.mod": "module a\n", "Cargo.toml": ""})
	for check, want := range map[string]string{
		`go vet ./... && go test -run 'A: #1' "./..."`: "Go",
		"./test.sh": "Go Rust", "true": "Go Rust", "cargo build\ncargo test": "Rust",
	} {
		setup := detect(t, dir, Options{Claude: true, Check: check})
		got := parse(t, setup.Workflow.String()).Jobs["plan"].Steps[1].With["check"]
		if got != check || strings.Join(setup.toolchains, " ") != want {
			t.Errorf("%q became %q, with %v", check, got, setup.toolchains)
		}
	}
}

func TestWatchedWorkflows(t *testing.T) {
	content := files{}
	for name, text := range map[string]string{
		"a.yml":  "name: CI\non: pull_request",
		"b.yaml": "name: C++ [fast]!\non: [push, pull_request]",
		"c.yml":  "\"on\":\n  pull_request:\n    branches: [main]\njobs: {a: {steps: [{run: 'echo # uses: a/baton@v1'}]}}",
		"d.yml":  "name: 'a\", b: #c'\non: {pull_request: }",
		"e.yml":  "name: CI\non: pull_request",
		"f.yml":  "name: Release\non: [push, pull_request_target]",
		"g.yml":  "name: baton\non: pull_request",
		"h.yml":  "name: ${{ secrets.X }}\non: pull_request",
		"i.yml":  "name: \"a\\njobs:\"\non: pull_request",
		"j.yml":  "on: [",
		"k.yml":  "name: 2024\non: pull_request",
		"l.md":   "name: Notes\non: pull_request",
	} {
		content[folder+"/"+name] = text
	}
	setup := detect(t, repository(t, content), Options{})
	w := parse(t, setup.Workflow.String())
	if want := []string{"CI", `C\+\+ \[fast\]\!`, folder + "/c.yml", `a", b: #c`, "2024"}; !slices.Equal(w.On.WorkflowRun.Workflows, want) {
		t.Errorf("watched %q, want %q", w.On.WorkflowRun.Workflows, want)
	}
	if want := []string{folder + "/h.yml", folder + "/i.yml", folder + "/j.yml"}; !slices.Equal(setup.unread, want) {
		t.Errorf("unread %q, want %q", setup.unread, want)
	}
	if w.Name != ownName || len(setup.usingBaton) > 0 {
		t.Errorf("the name is %q, and Baton is found in %v", w.Name, setup.usingBaton)
	}
	if text := detect(t, repository(t, files{}), Options{}).Workflow.String(); strings.Contains(text, "workflow_run") {
		t.Errorf("with no workflow to watch:\n%s", text)
	}
}

func TestNoLinkLeadsOutOfTheRepository(t *testing.T) {
	for _, link := range []string{".github", File} {
		dir, outside := repository(t, files{filepath.Dir(link) + "/keep": ""}), t.TempDir()
		target := filepath.Join(outside, strings.TrimPrefix(link, ".github"))
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
		_, err := detect(t, dir, Options{}).Write()
		if written, _ := os.ReadDir(outside); err == nil || len(written) > 0 {
			t.Errorf("through %s: wrote %v, with the error %v", link, written, err)
		}
	}
}

func TestEveryExampleQueuesAndKeepsStrangersOut(t *testing.T) {
	for name, text := range examples() {
		for _, job := range parse(t, text).Jobs {
			if job.Concurrency.Queue != "max" {
				t.Errorf("%s can drop a waiting command", name)
			}
			for _, step := range job.Steps {
				action, _, _ := strings.Cut(step.Uses, "@")
				if action == "anthropics/claude-code-action" && step.With["trigger_phrase"] != "${{ steps.baton.outputs.trigger_phrase }}" {
					t.Errorf("%s has a trigger phrase that a stranger can write", name)
				}
				mayBeFork := step.With["ref"] != "" || strings.Contains(text, "\n  pull_request:") && !strings.Contains(step.If, "head.repo")
				if action == "actions/checkout" && mayBeFork {
					t.Errorf("%s can check out a fork", name)
				}
			}
		}
	}
}

func TestTheReportOfAProjectInASubfolder(t *testing.T) {
	root := repository(t, files{"web/package.json": "{}", ".github/actionlint.yml": "# Runners of the merge queue\n"})
	report, err := detect(t, filepath.Join(root, "web"), Options{Claude: true, Check: "cd web && npm test"}).Write()
	for _, want := range []string{"start at the repository's root", "install them in the check", "Add this to .github/actionlint.yml"} {
		if err != nil || !strings.Contains(report, want) {
			t.Errorf("%q is missing from %s, %v", want, report, err)
		}
	}
}
