package pullplan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// A Check is the latest run of one check on the pull request's head.
type Check struct {
	// ID is another for each run of the check.
	ID        int64
	Name, URL string
	// Passed and Failed are both false while the check has no result.
	Passed, Failed bool
	// Log is the result of [LogExcerpt], or empty.
	Log string
}

func (c Check) key() string   { return "check:" + c.Name }
func (c Check) basis() string { return strconv.FormatInt(c.ID, 10) }

// KnownLog returns the excerpt that the earlier plan has for this run of the check, or "".
func (f *Feedback) KnownLog(c Check) string {
	if t := f.earlier(c.key()); t != nil && t.FailedCheck != nil && t.Basis == c.basis() {
		return t.FailedCheck.Log
	}
	return ""
}

// KnownName returns the name that the earlier plan has for a job, with its workflow's in front.
// It returns the job's own name if the plan has no such check, or several.
func (f *Feedback) KnownName(job string) string {
	known := lists.Filter(f.Earlier, func(t plan.Task) bool { return t.FailedCheck != nil && strings.HasSuffix(t.Key, " / "+job) })
	if len(known) != 1 {
		return job
	}
	return strings.TrimPrefix(known[0].Key, Check{}.key())
}

// StaysClosed reports whether someone has closed the task for this run of the check.
func (f *Feedback) StaysClosed(c Check) bool { return f.staysClosed(c.key(), c.basis()) }

// checkTasks returns a task for each check that fails, or that failed before.
func (d drafter) checkTasks() []plan.Task {
	var tasks []plan.Task
	for _, c := range d.Checks {
		if c.Failed || c.Passed && d.earlier(c.key()) != nil {
			tasks = append(tasks, d.checkTask(c))
		}
	}
	// A check that has not appeared when all others have ended is no longer run.
	mayYetAppear := len(d.Checks) == 0 || slices.ContainsFunc(d.Checks, func(c Check) bool { return !c.Passed && !c.Failed })
	awaited := d.unchanged(func(t plan.Task) bool {
		hasResult := slices.ContainsFunc(tasks, func(other plan.Task) bool { return other.Key == t.Key })
		return t.FailedCheck != nil && !hasResult && (mayYetAppear || d.ChecksUnknown)
	})
	for i, t := range awaited {
		check := *t.FailedCheck
		check.Awaited = t.Status != plan.Complete && (check.Awaited || !d.ChecksUnknown)
		awaited[i].FailedCheck = &check
	}
	tasks = append(tasks, awaited...)
	slices.SortStableFunc(tasks, func(a, b plan.Task) int { return strings.Compare(a.Key, b.Key) })
	return lists.UniqueBy(tasks, func(t plan.Task) string { return t.Key })
}

func (d drafter) checkTask(c Check) plan.Task {
	name := strings.ReplaceAll(shorten.ToChars(sanitize.Line(c.Name), maxTitleChars), "`", "'")
	t := plan.Task{
		Title: d.say("check_title", name), Mode: mode.Code, Status: plan.Complete, Key: c.key(), Basis: c.basis(),
		FailedCheck: &plan.FailedCheck{Name: name},
	}
	if c.Failed {
		t.Status, t.FailedCheck = plan.Pending, &plan.FailedCheck{Name: name, URL: c.URL, Log: c.Log}
	}
	return t
}
