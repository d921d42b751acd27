package diffplan

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A diff with more than maxLinesOfOneReview lines of the product to read gets up to maxReviews reviews:
// one for each area with at least minLinesOfOwnReview, and one for the rest.
const (
	maxLinesOfOneReview = 1000
	minLinesOfOwnReview = 200
	maxReviews          = 4
)

const reviewKeyPrefix = mode.Review + ":"

// IsReview reports whether the task is a review of a pull request's diff.
func IsReview(t *plan.Task) bool { return strings.HasPrefix(t.Key, reviewKeyPrefix) }

// reviews returns one review, or for a large diff one for each area, as far as there is room.
func (d *Diff) reviews(room int, since reviewHistory, say wording) []plan.Task {
	areas := d.areasToReview(min(maxReviews, room), since.earlier)
	return lists.Map(areas, func(a area) plan.Task {
		t := plan.Task{Mode: mode.Review, Origin: plan.FromPlaybook, Key: reviewKeyPrefix + a.name, Basis: digestOfFiles(a.files)}
		t.Title, t.Acceptance = say.reviewTitle(a, len(areas) == 1), []string{say.text("review_acceptance")}
		var additions, deletions int
		for _, f := range a.files {
			additions, deletions = additions+f.Additions, deletions+f.Deletions
		}
		t.Description = say.text("review_description", say.counted("files", len(a.files)), lineCounts(additions, deletions))
		toRead := a.files
		if again := since.markChanged(t.Key, a.files); len(again) > 0 {
			toRead, t.Description = again, say.text("review_again_description", say.sample(paths(again)))
		}
		t.Files, t.Places = paths(lists.Unique(slices.Concat(toRead, a.files))), d.placesToReview(toRead, say)
		return t
	})
}

// areasToReview divides the files among at most count reviews. An area that has a review in the earlier
// plan keeps it, so that a push loses no tick.
func (d *Diff) areasToReview(count int, earlier *plan.Plan) []area {
	all, areas := oneArea(d.files), group(d.files)
	own := lists.Filter(areas, func(a area) bool {
		return slices.ContainsFunc(earlier.Tasks, func(t plan.Task) bool { return t.Key == reviewKeyPrefix+a.name })
	})
	large := lists.Filter(areas, func(a area) bool { return a.productLines() >= minLinesOfOwnReview })
	if all.productLines() > maxLinesOfOneReview && len(large) > 1 {
		own = lists.UniqueBy(append(own, large...), func(a area) string { return a.name })
	}
	if len(own) < len(areas) || len(own) > count {
		own = lists.First(own, max(0, count-1))
	}
	isTaken := lists.Set(lists.Map(own, func(a area) string { return a.name }))
	if rest := lists.Filter(d.files, func(f *file) bool { return !isTaken[f.area] }); len(rest) > 0 {
		return append(own, oneArea(rest))
	}
	return own
}

func (w wording) reviewTitle(a area, isWholeDiff bool) string {
	switch {
	case isWholeDiff:
		return w.text("review_all")
	case a.name == otherArea:
		return w.text("review_rest")
	case a.name == docsArea:
		return w.text("review_docs")
	case a.name == derivedArea:
		return w.text("review_derived")
	case a.name == rootArea:
		return w.text("review_root")
	}
	return w.text("review", a.name+"/")
}

// A reviewHistory finds the files that have changed since their review was complete.
type reviewHistory struct {
	earlier *plan.Plan
	// isChanged collects their paths.
	isChanged map[string]bool
}

// markChanged returns those of a review's files that changed after it was completed. They stay
// marked, along with those of further pushes, until it is completed again.
func (h reviewHistory) markChanged(key string, files []*file) []*file {
	review := lists.Find(h.earlier.Tasks, func(t plan.Task) bool { return t.Key == key })
	if review == nil || review.Basis == "" || len(h.earlier.Files) == 0 {
		return nil
	}
	before := map[string]plan.File{}
	for _, f := range h.earlier.Files {
		before[f.Path] = f
	}
	isComplete := review.Status == plan.Complete
	wasMarked := func(f *file) bool { return !isComplete && before[f.Path].ChangedSinceReview }
	if !isComplete && !slices.ContainsFunc(files, wasMarked) {
		return nil
	}
	changed := lists.Filter(files, func(f *file) bool {
		old, wasListed := before[f.Path]
		mayHaveBeenLeftOut := !wasListed && len(before) >= MaxPlanFiles
		return wasMarked(f) || old.Digest != f.digest && !mayHaveBeenLeftOut
	})
	for _, f := range changed {
		h.isChanged[f.Path] = true
	}
	return changed
}
