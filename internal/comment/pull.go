package comment

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
)

// This file has what is particular to the plan of a pull request.

// isOfPull goes by the changed files, or by the review in a plan that lists none.
func isOfPull(p *plan.Plan) bool {
	isReview := func(t *plan.Task) bool { return diffplan.IsReview(t) || t.Key == diffplan.GenericReview }
	return slices.ContainsFunc(p.Files, func(f plan.File) bool { return f.Digest != "" }) || slices.ContainsFunc(p.All(), isReview)
}

// isFolded is true for a task that the pull request's description reports as done, unless someone has
// added to it since. It keeps its line inside the fold, so that it can be unticked and edited as any other.
func (r *renderer) isFolded(t *plan.Task) bool {
	isReported := t.Origin == plan.FromRequest && t.Stated == plan.Complete && t.CommentURL == ""
	return r.isPull && isReported && t.Status == plan.Complete && t.Summary+t.Notes == ""
}

// unfolded returns the tasks that the list shows.
func (r *renderer) unfolded() []*plan.Task { return slices.DeleteFunc(r.plan.All(), r.isFolded) }

// reportedDone folds the lines of the tasks that the description reports as done.
func (r *renderer) reportedDone(c cut) string {
	lines := lists.Map(lists.Filter(r.plan.All(), r.isFolded), func(t *plan.Task) string { return r.line(t, c) })
	return collapsed(r.say("reported_done", strconv.Itoa(len(lines))), strings.Join(lines, "\n"))
}

// isFromDiff reports whether the task's places are the evidence of a finding, or where a review starts.
func isFromDiff(t *plan.Task) bool { return diffplan.IsFinding(t) || diffplan.IsReview(t) }

func (r *renderer) isOpenChecks(t *plan.Task) bool { return r.isPull && t.Key == "playbook:checks" }

// isEvidenceOfAFinding reports whether an open finding already links the place.
func (r *renderer) isEvidenceOfAFinding(place plan.Place) bool {
	isSame := func(other plan.Place) bool { return other.Path == place.Path && other.Start == place.Start }
	return slices.ContainsFunc(r.plan.Open(), func(t *plan.Task) bool { return diffplan.IsFinding(t) && slices.ContainsFunc(t.Places, isSame) })
}

// evidence lists the places of an open finding or review below its line, each with its reason.
// For the task that stands for a test plan's open boxes, it lists those.
func (r *renderer) evidence(t *plan.Task) string {
	switch {
	case t.Status.Closed():
		return ""
	case r.isOpenChecks(t):
		return bullets("  ", t.Acceptance)
	case !isFromDiff(t):
		return ""
	}
	return markdown.Join("\n", lists.Map(t.Places, func(place plan.Place) string {
		if place.Reason == "" {
			return ""
		}
		link := r.placeLink(place)
		if r.files[place.Path].Removed {
			link = r.fileLink(place.Path, item(r.shortPath(place.Path)))
		}
		reason := Text(place.Reason)
		if diffplan.IsReview(t) {
			reason = r.linkCitedLines(reason)
		}
		return "  - " + r.say("place", link, reason)
	})...)
}

// citedLine matches a code span such as `src/flags.py:41`.
var citedLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`([^`\\s]+\\.\\w+):(\\d+)`") })

// linkCitedLines links the lines that a reason cites. Files of one name keep their whole paths.
func (r *renderer) linkCitedLines(reason string) string {
	return citedLine().ReplaceAllStringFunc(reason, func(span string) string {
		parts := citedLine().FindStringSubmatch(span)
		file, line, label := parts[1], parts[2], r.shortPath(parts[1])
		if strings.Count(reason, "/"+label+":") > 1 || len(r.namesakes[label]) > 0 && r.files[file].Path == "" {
			label = file
		}
		return r.blobLink(file, "#L"+line, item(label)+":"+line)
	})
}

// changedSinceReview links the files that a push changed after the review was complete.
func (r *renderer) changedSinceReview(t *plan.Task) string {
	const few = 5
	changed := lists.Filter(t.Files, func(path string) bool { return r.files[path].ChangedSinceReview })
	if len(changed) == 0 || !diffplan.IsReview(t) {
		return ""
	}
	links := lists.Map(lists.First(changed, few), func(file string) string { return r.fileLink(file, Text(r.shortPath(file))) })
	if len(changed) > few {
		links = append(links, "…")
	}
	return r.say("changed_since_review", strings.Join(links, ", "))
}
