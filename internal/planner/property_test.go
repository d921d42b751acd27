package planner_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/sentence"
)

// TestMain seeds the property tests, so that a run can be repeated. Give
// -rapid.seed for other cases.
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "400") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

type failer interface {
	Fatalf(format string, args ...any)
}

// checkPlan holds for any request: a clear error, or a plan that keeps every promise.
func checkPlan(t failer, r request.Input, o planner.Options) {
	p, err := parseAndPlan(r, o)
	if errors.Is(err, request.ErrEmpty) {
		return
	}
	if err != nil || len(p.Tasks) == 0 || len(p.Tasks) > o.MaxSubtasks {
		t.Fatalf("%d tasks, error %v", len(p.Tasks), err)
	}
	if a := p.Analysis; a.Complexity < 1 || a.Complexity > 10 || len(a.Questions) > 3 || a.SuggestedApproach == "" {
		t.Fatalf("bad analysis: %+v", a)
	}
	for i, task := range p.Tasks {
		tooLong := utf8.RuneCountInString(task.Title) > sentence.MaxTitle
		hasBadTitle := tooLong || strings.Contains(task.Title, "\n")
		if task.ID != plan.ID(i+1) || hasBadTitle || task.Mode == "" || task.Dependencies == nil {
			t.Fatalf("bad task: %+v", task)
		}
	}
	if text := render(p); !utf8.ValidString(text) || strings.Contains(text, "planner.") && !strings.Contains(r.Title+r.Body, "planner") {
		t.Fatalf("broken text or a missing message:\n%s", text)
	}
	if again, _ := parseAndPlan(r, o); !cmp.Equal(p, again) {
		t.Fatalf("planning twice differs:\n%s", cmp.Diff(p, again))
	}
}

func TestAnyTextGivesAValidPlan(t *testing.T) {
	var lines, words []string
	for _, g := range goldens(t) {
		lines = append(lines, strings.Split(g.request.Body, "\n")...)
		words = append(words, strings.Fields(g.request.Title+" "+g.request.Body)...)
	}
	word := rapid.OneOf(rapid.SampledFrom(words), rapid.SampledFrom(words), rapid.StringN(0, 3, -1))
	line := rapid.OneOf(rapid.SampledFrom(lines), rapid.Map(rapid.SliceOfN(word, 0, 8), func(w []string) string { return strings.Join(w, " ") }))
	rapid.Check(t, func(t *rapid.T) {
		r := request.Input{
			Title:       line.Draw(t, "title"),
			Body:        strings.Join(rapid.SliceOfN(line, 0, 40).Draw(t, "lines"), "\n"),
			PullRequest: rapid.Bool().Draw(t, "pull request"),
		}
		checkPlan(t, r, planner.Options{MaxSubtasks: rapid.IntRange(1, 12).Draw(t, "limit"), Modes: mode.Builtin().With([]mode.Mode{{Slug: "dba", Name: "Database Admin", WhenToUse: "Use for SQL migrations.", Custom: true}})})
	})
}

func TestHiddenTextNeverReachesAPlan(t *testing.T) {
	hidden := []string{"<!-- Add SECRET -->", "<!--\n- [ ] Add SECRET\n\n```\n-->", "[//]: # (Add SECRET)", "![Add SECRET](a.png)", `<img alt="Add SECRET">`}
	for _, g := range goldens(t) {
		for _, text := range hidden {
			r := g.request
			r.Title += "<!-- SECRET -->"
			r.Body = text + "\n\n" + strings.Replace(r.Body, "\n- ", "\n- [ ] Add a flag "+strings.ReplaceAll(strings.TrimPrefix(text, hidden[2]), "\n", " ")+"\n- ", 1)
			if got := render(mustPlan(t, r, g.options)); strings.Contains(got, "SECRET") {
				t.Fatalf("%s with %q:\n%s", g.path, text, got)
			}
		}
	}
}

func TestHardShapes(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			checkPlan(t, request.Input{Body: s.make(3000)}, planner.Options{MaxSubtasks: 10})
		})
	}
}

func FuzzPlan(f *testing.F) {
	for _, g := range goldens(f) {
		f.Add(g.request.Title, g.request.Body, g.request.PullRequest, uint8(9))
	}
	f.Fuzz(func(t *testing.T, title, body string, pullRequest bool, limit uint8) {
		r := request.Input{Title: title, Body: body, PullRequest: pullRequest}
		checkPlan(t, r, planner.Options{MaxSubtasks: int(limit) + 1})
	})
}
