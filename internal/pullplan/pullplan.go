// Package pullplan adds to a pull request's plan what stands between it and the merge, apart
// from its description and its diff: review threads (threads.go), failed checks (checks.go)
// and the open tasks of the issues that it closes (linked.go).
//
// It does no I/O. Package thread reads these things from GitHub.
package pullplan

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// The most open tasks of each kind that a plan has. Later ones come in as these are closed.
const (
	MaxThreads     = 50
	MaxChecks      = 10
	MaxLinkedTasks = 10
)

// Feedback is what GitHub has about a pull request besides its text and its diff.
type Feedback struct {
	Threads []Thread
	Checks  []Check
	Issues  []LinkedIssue

	// ThreadsUnknown and ChecksUnknown are set if some could not be read. The earlier
	// plan's tasks for the missing ones then stay as they are.
	ThreadsUnknown, ChecksUnknown bool
	// IsFromRun is set if the pull request has the work of an issue's runs.
	IsFromRun bool
	// Earlier are the tasks of the earlier plan.
	Earlier []plan.Task
}

// Extend adds the tasks to a newly made plan. Checks come first, because the repository's own
// check proves nothing about other work while it fails.
func Extend(p *plan.Plan, feedback *Feedback, changes []diffplan.Change, now time.Time) {
	d := drafter{Feedback: feedback, catalog: message.Catalog(p.Language)}
	if feedback.IsFromRun { // Its title is the issue's, and the issue's own plan says what is left of that.
		p.DropDrafted(func(t *plan.Task) bool { return t.Origin == plan.FromRequest && !t.HasBox })
	}
	for _, kind := range []struct {
		tasks   []plan.Task
		limit   int
		warning string
	}{
		{d.checkTasks(), MaxChecks, "too_many_checks"},
		{d.threadTasks(), MaxThreads, "too_many_threads"},
		{d.linkedTasks(p, changes), MaxLinkedTasks, "too_many_linked"},
	} {
		open := 0
		for _, t := range kind.tasks {
			if t.Status != plan.Complete && !d.staysClosed(t.Key, t.Basis) {
				open++
			}
			if open > kind.limit && d.earlier(t.Key) == nil {
				continue
			}
			t.Origin, p.Analysis.NoContent = plan.FromPullRequest, false
			if _, err := p.Add(t, now); err != nil {
				p.Warnings = append(p.Warnings, err.Error())
				return
			}
		}
		if open > kind.limit {
			p.Warnings = append(p.Warnings, d.say(kind.warning, strconv.Itoa(kind.limit), strconv.Itoa(open)))
		}
	}
}

// A drafter writes tasks in the plan's language.
type drafter struct {
	*Feedback
	catalog message.Catalog
}

func (d drafter) say(key string, values ...string) string {
	return d.catalog.Text("pullplan."+key, values...)
}

// earlier returns the earlier plan's task with the key, or nil.
func (f *Feedback) earlier(key string) *plan.Task {
	return lists.Find(f.Earlier, func(t plan.Task) bool { return t.Key == key })
}

// staysClosed reports whether the earlier plan has closed the task, and nothing has happened
// since that could reopen it. Such a task does not count towards a limit.
func (f *Feedback) staysClosed(key, basis string) bool {
	t := f.earlier(key)
	return t != nil && t.Status.Closed() && t.Stated != plan.Complete && t.Basis == basis
}

// unchanged returns the earlier tasks that keep chooses as they were drafted, so that merging leaves them as they are.
func (f *Feedback) unchanged(keep func(plan.Task) bool) []plan.Task {
	return lists.Map(lists.Filter(f.Earlier, keep), func(t plan.Task) plan.Task {
		return plan.Task{
			Title: t.Title, Description: t.Description, Mode: t.Mode, Status: cmp.Or(t.Stated, plan.Pending), Quote: t.Quote,
			Acceptance: t.Acceptance, Files: slices.Clone(t.Files), Places: t.Places,
			Key: t.Key, Basis: t.Basis, Thread: t.Thread, FailedCheck: t.FailedCheck, Linked: t.Linked,
		}
	})
}
