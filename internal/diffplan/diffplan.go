// Package diffplan makes a pull request's plan about its diff: one review with the
// risky files first, or several for a large diff, and a test task if code changed
// and no test did.
//
// It sees only paths and line counts, and does no I/O. Areas are in area.go,
// risks in risks.yaml, and the tasks' wording in task.go.
package diffplan

import (
	"math"
	"strconv"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// The limits on the paths that a diff puts in a plan. The riskiest and largest
// are kept, and descriptions count them all.
const (
	MaxPlanFiles = 100
	MaxTaskFiles = 30
)

// A diff with more than maxLinesOfOneReview lines to read gets up to maxReviews reviews.
const (
	maxLinesOfOneReview = 1000
	maxReviews          = 4
)

// genericReview is the key of the task that the planner gives a pull request
// whose diff it has not seen.
const genericReview = "playbook:review"

// A Change is one changed file, as GitHub's API lists it.
type Change struct {
	Path, PreviousPath, Status string
	Additions, Deletions       int
	// Patch has the hunks of a unified diff. It is empty for a binary or a large change.
	Patch string
}

// The values of [Change.Status] that mean more than "modified".
const (
	added   = "added"
	removed = "removed"
	renamed = "renamed"
)

// Extend adds what the diff leaves to do to a newly made plan, lists the changed
// files, and raises the complexity for risk and size. Total is how many files
// the pull request changes, which is more than len(changes) past GitHub's cap.
//
// Open tasks stay within maxSubtasks, except that there is always a review. With
// no changes, the planner's own review task stays.
func Extend(p *plan.Plan, changes []Change, total, maxSubtasks int, now time.Time) {
	say := wording{message.Catalog(p.Language)}
	if total > len(changes) {
		p.Warnings = append(p.Warnings, say.text("capped", strconv.Itoa(len(changes)), strconv.Itoa(total)))
	}
	if len(changes) == 0 {
		return
	}
	p.DropDrafted(genericReview)
	files := classify(changes)
	for _, t := range tasks(files, maxSubtasks-len(p.Open()), say) {
		if _, err := p.Add(t, now); err != nil {
			p.Warnings = append(p.Warnings, err.Error())
			break
		}
	}
	everything := oneArea(files)
	p.Files = listFiles(everything, p.Files, say)
	assess(&p.Analysis, everything, max(total, len(changes)), say)
}

// tasks returns the reviews and the test task. If there is room for only one task, the tests are a step of it.
func tasks(files []file, room int, say wording) []plan.Task {
	all, withoutTests := oneArea(files), oneArea(untested(files))
	var tests []plan.Task
	if len(withoutTests.files) > 0 && room > 1 {
		tests = append(tests, say.test(withoutTests))
	}
	areas := []area{all}
	if reviews := min(maxReviews, room-len(tests)); all.lines() > maxLinesOfOneReview && reviews > 1 {
		areas = fold(group(files), reviews)
	}
	reviews := lists.Map(areas, func(a area) plan.Task { return say.review(a, len(areas) == 1) })
	if len(withoutTests.files) > 0 && len(tests) == 0 {
		reviews[0].Steps = append(reviews[0].Steps, plan.Step{Text: say.text("test_step", say.sample(withoutTests.files))})
	}
	return append(reviews, tests...)
}

// listFiles puts the changed files before any others that the plan has.
func listFiles(all area, others []plan.File, say wording) []plan.File {
	changed := lists.Map(all.first(MaxPlanFiles), func(f file) plan.File {
		return plan.File{Path: f.Path, Reason: say.reason(f), Removed: f.Status == removed}
	})
	return lists.UniqueBy(append(changed, others...), func(f plan.File) string { return f.Path })
}

// assess raises the complexity to what the diff shows, if the description showed less.
func assess(a *plan.Analysis, all area, total int, say wording) {
	lines := all.lines()
	// One point for each fivefold: 1 for a line or two, 3 at 250 lines, 5 at 6,000.
	complexity := 1 + math.Log(1+float64(lines)/10)/math.Log(5) + math.Log10(float64(total))
	a.Reasons = append(a.Reasons, say.text("size", say.count(total), strconv.Itoa(lines)))
	for i, r := range all.risks() {
		complexity += r.Weight / float64(i+1)
		a.Reasons = append(a.Reasons, say.text("touches", say.text(r.Name)))
	}
	a.Complexity = min(10, max(a.Complexity, math.Round(2*complexity)/2))
}
