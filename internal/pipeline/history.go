package pipeline

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/history"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A History finds the changes and the issues that relate to a plan. It asks its source
// each question once, because one job finishes the same draft several times.
type History struct {
	Source history.Source
	// Commit is the checkout's. It may be empty if the source is git.
	Commit string
	// Failed is told of each lookup that failed. The plan is made without it.
	Failed func(error)

	answers map[string]history.Result
}

// related returns the plan's related items. Without a History, and for a request that needs
// none, it keeps those of the earlier plan that still apply.
func (h *History) related(ctx context.Context, p *plan.Plan, draft Draft, earlier *plan.Plan) []plan.Related {
	in := draft.sources.Request
	isNeeded := !in.PullRequest && !p.Analysis.NoContent && len(p.Open()) > 0
	if h == nil || !isNeeded {
		samePlaces := slices.Equal(p.Places, earlier.Places)
		return slices.DeleteFunc(slices.Clone(earlier.Related), func(r plan.Related) bool { return r.Kind != plan.RelatedIssue && !samePlaces })
	}
	question := history.Request{
		Title: p.Title, Body: in.Body, Language: p.Language, Number: draft.sources.Number,
		Templates: in.Templates, Places: p.Places, Commit: h.Commit,
	}
	key := fmt.Sprintf("%#v", question)
	answer, isKnown := h.answers[key]
	if !isKnown {
		answer = h.Source.Look(ctx, question)
		if h.answers == nil {
			h.answers = map[string]history.Result{}
		}
		h.answers[key] = answer
		for _, err := range answer.Errors() {
			h.Failed(err)
		}
	}
	return answer.Related(earlier)
}

// addChangelogStep gives the last task that changes code a step for the changelog, if the
// repository keeps one. A pull request's plan and the model's get none.
func (pl Pipeline) addChangelogStep(p *plan.Plan, draft Draft) {
	isForUsers := p.Analysis.Kind == plan.Bug || p.Analysis.Kind == plan.Feature
	if !isForUsers || draft.sources.Request.PullRequest || p.PlannedBy == plan.FromAgent {
		return
	}
	var last *plan.Task
	for _, t := range p.All() {
		// The steps of a task file's task, and of one that joins several boxes, are all the author's.
		takesStep := t.CanRegenerate("steps") && t.Imported == nil && (t.Matchable() || !t.HasBox)
		if t.Mode == mode.Code && takesStep && !isFinishedWork(t) {
			last = t
		}
	}
	bestFile := ""
	if len(p.Places) > 0 {
		bestFile = p.Places[0].Path
	}
	changelog, found := history.FindChangelog(os.DirFS(pl.Root), bestFile)
	isAskedFor := slices.ContainsFunc(p.Files, func(f plan.File) bool { return f.Path == changelog.Path })
	if last == nil || !found || isAskedFor {
		return
	}
	key := "pipeline.changelog_entry"
	if changelog.Fragments {
		key = "pipeline.changelog_fragment"
	}
	p.Enrich(plan.Enrichment{Steps: map[string]string{last.ID: message.Catalog(p.Language).Text(key, changelog.Path)}})
}
