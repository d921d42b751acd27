// Package diffplan adds to a pull request's plan what its diff shows: findings that the author
// may have missed, and a review with the risky places first.
//
// [Read] joins the patches with the checkout (file.go, head.go), and finds the edits to each
// function (edits.go, rank.go). [Diff.Extend] then makes the tasks. Each kind of finding has a
// file and a line in finding.go, and the patterns are in rules.yaml. The review is in review.go,
// its places are chosen in places.go, and what it says of a function is in reasons.go.
//
// A wrong finding costs more than a missed one, so each rule stays silent when in doubt.
package diffplan

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// The limits on the paths that a diff puts in a plan. The riskiest and largest
// are kept, and descriptions count them all.
const (
	MaxPlanFiles = 100
	MaxTaskFiles = 30
)

// GenericReview is the key of the task that the planner gives a pull request
// whose diff it has not seen.
const GenericReview = "playbook:review"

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

// A Pull is what is known of a pull request.
type Pull struct {
	Title, Body string
	Labels      []string
	Changes     []Change
	// Total counts the changed files, which is more than len(Changes) past GitHub's cap.
	Total int
	// FindChangelog returns where a change to the file takes its entry.
	FindChangelog func(file string) (Changelog, bool)
}

// A Diff is a pull request's changes, read together with the repository.
type Diff struct {
	title string
	files []*file
	edits []*edit
	total int
	// isComplete is set if GitHub listed every changed file. If not, what seems to be missing may be in the rest.
	isComplete bool
	// isUpkeep is set if the title announces a change that users do not notice.
	isUpkeep, waivesChangelog bool
	findChangelog             func(file string) (Changelog, bool)
	head                      *head
	removedNames              []removedName
}

// Read reads the changes against a checkout of the base, the head or the merge commit. With a nil tree,
// or one that is empty or too large, it reads the patches alone. The tree stays in use until [Diff.Extend] returns.
func Read(ctx context.Context, pull Pull, tree *checkout.Tree) (*Diff, error) {
	d := &Diff{
		title: pull.Title, total: max(pull.Total, len(pull.Changes)), isComplete: pull.Total <= len(pull.Changes),
		findChangelog:   pull.FindChangelog,
		isUpkeep:        slices.ContainsFunc(rules().UpkeepTitles, func(title *regexp.Regexp) bool { return title.MatchString(pull.Title) }),
		waivesChangelog: slices.ContainsFunc(append([]string{pull.Title, pull.Body}, pull.Labels...), rules().NoChangelog.MatchString),
	}
	d.head = &head{tree: tree}
	d.files = lists.Map(pull.Changes, func(c Change) *file { return readFile(c, d.head.checkoutText) })
	assignAreas(d.files)
	d.edits = findEdits(d.files)
	d.removedNames = removedNames(d.files)
	words := lists.Map(d.removedNames, func(n removedName) string { return n.Name })
	for _, e := range riskiestFirst(d.files) {
		if e.rate(d.title); isDistinctive(e.Name) && len(e.before) > 0 {
			words = append(words, e.Name)
		}
	}
	err := d.head.read(ctx, d.files, words)
	if errors.Is(err, checkout.ErrNoCheckout) || errors.Is(err, checkout.ErrTooLarge) {
		err = nil
	}
	return d, err
}

// Extend adds the findings and the reviews to a newly made plan, lists the changed files, and raises
// the complexity for risk and size. The earlier plan tells what has been reviewed.
//
// Open tasks stay within maxSubtasks, except that there is always a review and that those from GitHub's
// threads and checks do not count. Findings that have no room become the review's steps. With no changes, the planner's own review task stays.
func (d *Diff) Extend(p, earlier *plan.Plan, maxSubtasks int, now time.Time) {
	say := wording{message.Catalog(p.Language)}
	if !d.isComplete {
		p.Warnings = append(p.Warnings, say.text("capped", strconv.Itoa(len(d.files)), strconv.Itoa(d.total)))
	}
	if len(d.files) == 0 {
		return
	}
	p.DropDrafted(func(t *plan.Task) bool { return t.Key == GenericReview })
	d.addNamedFiles(p)
	add := func(t plan.Task) {
		if _, err := p.Add(t, now); err != nil {
			p.Warnings = lists.Unique(append(p.Warnings, err.Error()))
		}
	}
	findings := d.findings(p, say)
	room := maxSubtasks - len(lists.Filter(p.Open(), func(t *plan.Task) bool { return t.Origin != plan.FromPullRequest }))
	withRoom := lists.First(findings, max(0, room-1))
	for _, t := range slices.Concat(d.settled(earlier, findings), withRoom) {
		add(t)
	}
	history := reviewHistory{earlier, map[string]bool{}}
	reviews := d.reviews(room-len(withRoom), history, say)
	for _, t := range findings[len(withRoom):] {
		reviews[0].Steps = append(reviews[0].Steps, plan.Step{Text: say.text("finding_step", t.Title, t.Description)})
	}
	changingCode := plan.IDs(lists.Filter(p.Open(), func(t *plan.Task) bool { return changesCode(t.Mode) }))
	for _, t := range reviews {
		t.Dependencies = changingCode
		add(t)
	}
	// The comment folds what the author reports as done, so the tasks in view get the first ids.
	p.NumberDraftedLast(func(t *plan.Task) bool { return t.Origin == plan.FromRequest && t.Status == plan.Complete })
	everything := oneArea(d.files)
	p.Files = listFiles(everything, history, p.Files, say)
	assess(&p.Analysis, everything, d.total, say)
}

func changesCode(slug string) bool {
	return slug == mode.Code || slug == mode.Debug || slug == mode.Test
}

// listFiles puts the changed files before any others that the plan has.
func listFiles(all area, history reviewHistory, others []plan.File, say wording) []plan.File {
	changed := lists.Map(lists.First(all.files, MaxPlanFiles), func(f *file) plan.File {
		return plan.File{Path: f.Path, Reason: say.reason(f), Removed: f.Status == removed, Digest: f.digest, ChangedSinceReview: history.isChanged[f.Path]}
	})
	return lists.UniqueBy(append(changed, others...), func(f plan.File) string { return f.Path })
}

// assess raises the complexity to what the diff shows, if the description showed less.
func assess(a *plan.Analysis, all area, total int, say wording) {
	lines := all.lines()
	// One point for each fivefold: 1 for a line or two, 3 at 250 lines, 5 at 6,000.
	complexity := 1 + math.Log(1+float64(lines)/10)/math.Log(5) + math.Log10(float64(total))
	a.Reasons = append(a.Reasons, say.text("size", say.counted("files", total), strconv.Itoa(lines)))
	for i, r := range all.risks() {
		complexity += r.Weight / float64(i+1)
		a.Reasons = append(a.Reasons, say.text("touches", say.text(r.Name)))
	}
	a.Complexity = min(10, max(a.Complexity, math.Round(2*complexity)/2))
}
