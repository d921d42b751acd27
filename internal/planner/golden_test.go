package planner_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

var update = flag.Bool("update", false, "rewrite the plans in testdata/plans")

// A golden is one file of testdata/plans.
type golden struct {
	path    string
	archive *txtar.Archive
	request request.Input
	options planner.Options
}

func goldens(tb testing.TB) []golden {
	tb.Helper()
	paths, _ := filepath.Glob("../../testdata/plans/*.txtar")
	if len(paths) == 0 {
		tb.Fatal("no cases in testdata/plans")
	}
	var all []golden
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		var head struct {
			Title       string
			Labels      []string
			PullRequest bool `yaml:"pull_request"`
			MaxSubtasks int  `yaml:"max_subtasks"`
		}
		if err := yaml.Unmarshal(archive.Files[0].Data, &head); err != nil {
			tb.Fatal(path, err)
		}
		g := golden{path: path, archive: archive, options: planner.Options{MaxSubtasks: head.MaxSubtasks}}
		g.request = request.Input{Title: head.Title, Body: string(archive.Files[1].Data), Labels: head.Labels, PullRequest: head.PullRequest}
		for _, template := range archive.Files[2 : len(archive.Files)-1] {
			g.request.Templates = append(g.request.Templates, string(template.Data))
		}
		all = append(all, g)
	}
	return all
}

func parseAndPlan(in request.Input, o planner.Options) (plan.Plan, error) {
	parsed, err := request.Parse(in, o.Modes)
	if err != nil {
		return plan.Plan{}, err
	}
	return planner.Plan(parsed, o)
}

func mustPlan(tb testing.TB, r request.Input, o planner.Options) plan.Plan {
	tb.Helper()
	p, err := parseAndPlan(r, o)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestGoldenPlans(t *testing.T) {
	for _, g := range goldens(t) {
		t.Run(filepath.Base(g.path), func(t *testing.T) {
			got := render(mustPlan(t, g.request, g.options))
			want := &g.archive.Files[len(g.archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(g.path, txtar.Format(g.archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("the plan changed (-want +got); if that is right, run with -update:\n%s", diff)
			}
		})
	}
}

func render(p plan.Plan) string {
	var b strings.Builder
	list := func(label string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				fmt.Fprintf(&b, "%s: %s\n", label, strings.ReplaceAll(strings.ReplaceAll(text, "\n\n", "\n"), "\n", "\n      "))
			}
		}
	}
	a, kind := p.Analysis, string(p.Analysis.Kind)
	if a.NoContent {
		kind = "no content"
	} else if !a.KindIsCertain {
		kind += "?"
	}
	fmt.Fprintf(&b, "%s\n%s, %s, complexity %v, orchestrate %v\n", p.Title, p.Language, kind, a.Complexity, a.RequiresOrchestration)
	list("reasons", strings.Join(a.Reasons, "; "))
	list("question", a.Questions...)
	list("constraint", p.Constraints...)
	list("warning", p.Warnings...)
	for _, t := range p.Tasks {
		fmt.Fprintf(&b, "\n%s %s [%s] %s\n", t.ID, t.Status, t.Mode, t.Title)
		list("    after", strings.Join(t.Dependencies, " "))
		list("    key", t.Key)
		list("    quote", t.Quote)
		list("    description", t.Description)
		for _, step := range t.Steps {
			list(map[bool]string{false: "    step", true: "    step (done)"}[step.Done], step.Text)
		}
		list("    accept", t.Acceptance...)
	}
	return b.String()
}
