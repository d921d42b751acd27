package comment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// reportTasks are the tasks of a run's plan, by what the run did to them.
type reportTasks struct {
	// done and skipped were closed in this run. blocked and open are what is left of the run's work.
	done, skipped, blocked, open []*plan.Task
	// reopened are the open tasks that have a new summary, such as work that was not pushed.
	reopened []*plan.Task
	// hasReady is set if one of the open tasks could have been started.
	hasReady bool
	// added, edited and removed are ids.
	added, edited, removed []string
	changes                map[string]plan.Change
}

func (tasks *reportTasks) hasNews() bool { return len(tasks.changes) > 0 }

func (report *Report) tasksByOutcome() reportTasks {
	tasks := reportTasks{changes: map[string]plan.Change{}}
	for _, c := range report.Changes {
		switch {
		case c.Outline != nil:
			continue
		case c.Added:
			tasks.added = append(tasks.added, c.ID)
		case c.Removed:
			tasks.removed = append(tasks.removed, c.ID)
		case c.Replans():
			tasks.edited = append(tasks.edited, c.ID)
		}
		tasks.changes[c.ID] = c
	}
	ready := lists.Set(plan.IDs(report.Plan.Graph().Ready()))
	for _, t := range report.Plan.All() {
		c := tasks.changes[t.ID]
		hasNews := c.Edit.Status != nil || c.Edit.Summary != nil
		isInRun := report.Command == "run" && (report.Task == "" || report.Task == t.ID || c.Added)
		switch {
		case shownStatus(t) == plan.Complete && c.Edit.Status != nil:
			tasks.done = append(tasks.done, t)
		case t.Status == plan.Skipped && c.Edit.Status != nil:
			tasks.skipped = append(tasks.skipped, t)
		case t.Status == plan.Blocked && (isInRun || hasNews):
			tasks.blocked = append(tasks.blocked, t)
		case !t.Status.Closed() && isInRun:
			tasks.open, tasks.hasReady = append(tasks.open, t), tasks.hasReady || ready[t.ID]
		}
		if t.Status == plan.Pending && c.Edit.Summary != nil && t.Summary != "" {
			tasks.reopened = append(tasks.reopened, t)
		}
	}
	return tasks
}

// name leaves out the id of a task that the run added, which the plan comment has yet to give.
func (r *reportRenderer) name(t *plan.Task) string {
	title := r.line(t.Title)
	if r.tasks.changes[t.ID].Added {
		return title
	}
	return "**" + t.ID + "** " + title
}

func (r *reportRenderer) line(text string) string {
	return inlineProse(shorten.ToChars(text, min(reportLineChars, r.maxChars)))
}

// isAnswer reports whether the task's summary is its whole result.
func isAnswer(t *plan.Task) bool {
	return (t.Mode == mode.Ask || t.Mode == mode.Review) && t.Summary != ""
}

// doneList has a line for each task that was done, skipped or left open with a reason.
// Tasks that were finished together have one summary, which follows the last of them.
func (r *reportRenderer) doneList() string {
	done := slices.DeleteFunc(slices.Clone(r.tasks.done), isAnswer)
	tasks := slices.Concat(done, r.tasks.skipped, r.tasks.reopened)
	var lines []string
	for i, t := range lists.First(tasks, maxListItems) {
		lines = append(lines, "- "+markdown.Join(separator, r.name(t), r.outcome(t), r.commitLink(t)))
		sharesSummary := i+1 < min(len(tasks), maxListItems) && tasks[i+1].Summary == t.Summary
		if summary := r.line(t.Summary); summary != "" && !sharesSummary {
			lines = append(lines, "  "+summary)
		}
	}
	if more := len(tasks) - maxListItems; more > 0 {
		lines = append(lines, "- "+r.say("more", strconv.Itoa(more)))
	}
	return strings.Join(lines, "\n")
}

// outcome says how the task ended and what the check showed.
func (r *reportRenderer) outcome(t *plan.Task) string {
	switch {
	case isAnsweredThread(t):
		return r.say("status.answered")
	case t.Status == plan.Complete && t.FailedCheck != nil:
		return r.say("status.unconfirmed")
	case t.Status == plan.Complete && t.Verification != "":
		return r.say("verification." + string(t.Verification))
	}
	return r.say("status." + string(t.Status))
}

func (r *reportRenderer) commitLink(t *plan.Task) string {
	commits := r.tasks.changes[t.ID].Edit.Commits
	if len(commits) == 0 {
		return ""
	}
	return (&renderer{site: r.site}).branchAndCommits("", commits[len(commits)-1:])
}

// blockers gives each blocked task's question, or the output of its check.
func (r *reportRenderer) blockers() string {
	const maxReasonChars = 10_000 // The gate passes on 2,000 tokens of output.
	var blocks []string
	for _, same := range lists.First(bySummary(r.tasks.blocked), maxListItems) {
		blocks = append(blocks, r.heading("blocked", same), r.prose(same[0].Summary, maxReasonChars))
	}
	return markdown.Paragraphs(blocks...)
}

// answers gives each answer and each review's findings in full.
func (r *reportRenderer) answers() string {
	var blocks []string
	for _, same := range lists.First(bySummary(lists.Filter(r.tasks.done, isAnswer)), 5*maxListItems) {
		blocks = append(blocks, r.heading(same[0].Mode, same), r.prose(same[0].Summary, r.maxChars))
	}
	return markdown.Paragraphs(blocks...)
}

func bySummary(tasks []*plan.Task) [][]*plan.Task {
	return lists.GroupBy(tasks, func(t *plan.Task) string { return t.Summary })
}

func (r *reportRenderer) heading(key string, tasks []*plan.Task) string {
	const maxNamed = 5
	return "#### " + r.say("heading."+key, strings.Join(lists.Map(lists.First(tasks, maxNamed), r.name), separator))
}

// planChanges says what the run did to the plan itself.
func (r *reportRenderer) planChanges() string {
	if r.Changes.Outline() != nil {
		return r.newPlan()
	}
	var parts []string
	// An added task that the run has also closed has a line of its own.
	if added := lists.Filter(r.tasks.added, func(id string) bool { return !r.Plan.Task(id).Status.Closed() }); len(added) > 0 {
		const maxNamed = 5
		titles := lists.Map(lists.First(added, maxNamed), func(id string) string { return r.say("quoted", r.line(r.Plan.Task(id).Title)) })
		if len(added) > maxNamed {
			titles = append(titles, r.say("more", strconv.Itoa(len(added)-maxNamed)))
		}
		parts = append(parts, r.say("plan.added", strings.Join(titles, ", ")))
	}
	if len(r.tasks.edited) > 0 {
		parts = append(parts, r.say("plan.edited", idList(r.tasks.edited)))
	}
	if len(r.tasks.removed) > 0 {
		parts = append(parts, r.say("plan.removed", idList(r.tasks.removed)))
	}
	if len(parts) == 0 {
		return ""
	}
	return r.say("plan.changed", strings.Join(parts, r.say("plan.separator")))
}

// newPlan has what a person must look at in the model's plan. The plan comment has the rest.
func (r *reportRenderer) newPlan() string {
	summary := r.say("plan.rewritten")
	if r.Command == "refine" {
		summary = r.say("plan.written", strconv.Itoa(len(r.Plan.Open())))
	}
	if r.Command == "refine" && isAnswered(&r.Plan) {
		summary = markdown.Paragraphs("#### "+r.say("plan.answer"), r.prose(r.Plan.Approach, r.maxChars))
	}
	list := func(key string, texts []string) string {
		if len(texts) == 0 {
			return ""
		}
		lines := lists.Map(lists.First(texts, maxListItems), func(text string) string { return "- " + r.line(text) })
		if more := len(texts) - maxListItems; more > 0 {
			lines = append(lines, "- "+r.say("more", strconv.Itoa(more)))
		}
		return "**" + r.say(key) + "**\n" + strings.Join(lines, "\n")
	}
	return markdown.Paragraphs(summary, list("plan.questions", r.Plan.Analysis.Questions), list("plan.left_out", r.Plan.LeftOut()))
}
