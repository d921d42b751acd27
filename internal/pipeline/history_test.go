package pipeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/history"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// A cannedSource gives one answer, and counts the questions.
type cannedSource struct {
	answer history.Result
	asked  int
}

func (s *cannedSource) Look(context.Context, history.Request) history.Result {
	s.asked++
	return s.answer
}

func TestRelatedIssuesAreLookedUpOnceAndSurviveAFailure(t *testing.T) {
	duplicate := []plan.Related{{Kind: plan.RelatedIssue, Number: 3, Title: "Commas", Reason: "has the same error"}}
	pl, source := newCheckout(t), &cannedSource{answer: history.Result{Issues: history.Outcome{Items: duplicate}}}
	pl.History = &History{Source: source}
	p := again(t, pl, issue(twoAsks), first(t, pl, issue(twoAsks)))
	if !slices.Equal(p.Related, duplicate) || source.asked != 1 {
		t.Errorf("got %v after %d lookups", p.Related, source.asked)
	}

	var failures []error
	source.answer = history.Result{Issues: history.Outcome{Err: errors.New("rate limit")}}
	pl.History = &History{Source: source, Failed: func(err error) { failures = append(failures, err) }}
	if p = again(t, pl, issue(twoAsks), p); !slices.Equal(p.Related, duplicate) || len(failures) != 1 {
		t.Errorf("after a failure: %v, %v", p.Related, failures)
	}
	if pl.History = nil; !slices.Equal(again(t, pl, issue(twoAsks), p).Related, duplicate) {
		t.Error("a job that looks nothing up dropped the related issue")
	}
}

func TestAChangelogGivesOneStep(t *testing.T) {
	pl := newCheckout(t)
	bug := Sources{Request: request.Input{Title: "`WriteRows` drops commas", Labels: []string{"bug"}}}
	steps := func(p *plan.Plan) []string {
		var texts []string
		for _, task := range p.Tasks {
			texts = append(texts, plan.StepTexts(task.Steps, task.Mode+": ", "")...)
		}
		return texts
	}
	if got := steps(first(t, pl, bug)); len(got) > 0 {
		t.Errorf("without a changelog: %q", got)
	}
	must(t, os.WriteFile(filepath.Join(pl.Root, "CHANGELOG.md"), []byte("# Changelog\n\n## Unreleased\n\n- Faster\n\n## 1.0.0\n\n- First\n"), 0o644))
	p := first(t, pl, bug)
	if got := steps(p); !slices.Equal(got, []string{"code: Add an entry to `CHANGELOG.md`"}) {
		t.Errorf("with a changelog: %q", got)
	}
	if !again(t, pl, bug, p).Equal(p) {
		t.Error("planning again changed the plan")
	}
}
