package action

import (
	"slices"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// The values of the input comment_when.
const (
	commentAlways     = "always"
	commentWhenUseful = "useful"
	commentWhenAsked  = "asked"
)

// whyNoComment returns the reason why the plan gets no comment that nobody asked for,
// or "" if it gets one.
func (in inputs) whyNoComment(p *plan.Plan) string {
	switch {
	case in.commentWhen == commentWhenAsked:
		return "comment_when is asked"
	case p.Analysis.NoContent && !hasFinding(p):
		return "the text asks for nothing"
	case p.Analysis.Complexity < in.minComplexity:
		return "the complexity is below min_complexity"
	case in.commentWhen == commentWhenUseful && isOfDiff(p) && !hasWorkBeforeReview(p):
		return "comment_when is useful, and nothing is left to do but the review"
	case in.commentWhen == commentWhenUseful && !isOfDiff(p) && !isUseful(p):
		return "comment_when is useful, and there are neither two asks, nor a place, nor anything related"
	}
	return ""
}

func isOfDiff(p *plan.Plan) bool { return slices.ContainsFunc(p.All(), diffplan.IsReview) }

func hasFinding(p *plan.Plan) bool { return slices.ContainsFunc(p.Open(), diffplan.IsFinding) }

// hasWorkBeforeReview reports whether a pull request has a finding, an open box, a review thread or a failed
// check. A review has steps only for findings that had no room as tasks.
func hasWorkBeforeReview(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Open(), func(t *plan.Task) bool { return !diffplan.IsReview(t) || len(t.Steps) > 0 })
}

// isUseful reports whether the plan says more than the request's title does.
func isUseful(p *plan.Plan) bool {
	asks := lists.Filter(p.Tasks, func(t plan.Task) bool { return t.Origin == plan.FromRequest })
	hasPlaces := len(p.Places) > 0 || lists.Find(p.Tasks, func(t plan.Task) bool { return len(t.Places) > 0 }) != nil
	return len(asks) >= 2 || hasPlaces || len(p.Related) > 0
}
