package pullplan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// MaxLinkedIssues is how many of the issues that a pull request closes are read.
const MaxLinkedIssues = 3

// A LinkedIssue is an issue that the pull request closes.
type LinkedIssue struct {
	Number int
	// Plan is nil if it is not known now. The earlier plan's tasks for the issue then stay as they are.
	Plan *plan.Plan
	// IsCarriedOut is set if the pull request has the work of this plan's runs. Its open tasks
	// are then known to be left, whatever the diff touches.
	IsCarriedOut bool
}

// ClosedIssues returns the issues of the repository that a description names after one of
// GitHub's closing keywords, as in "Fixes #12". The repository is written "owner/name".
func ClosedIssues(description, repository string) []int {
	name := regexp.QuoteMeta(repository)
	closing := regexp.MustCompile("(?i)`[^`]*`|" + `\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:(?:` + name + `)?#|https?://[^/\s]+/` + name + `/issues/)(\d{1,9})\b`)
	var numbers []int
	for line, kind := range markdown.Lines(sanitize.Clean(description)) {
		for _, match := range closing.FindAllStringSubmatch(line, -1) {
			if number, _ := strconv.Atoi(match[1]); number > 0 && kind == markdown.Prose {
				numbers = append(numbers, number)
			}
		}
	}
	return lists.First(lists.Unique(numbers), MaxLinkedIssues)
}

func (d drafter) linkedTasks(p *plan.Plan, changes []diffplan.Change) []plan.Task {
	var tasks []plan.Task
	for _, issue := range d.Issues {
		if issue.Plan == nil {
			tasks = append(tasks, d.unchanged(func(t plan.Task) bool { return t.Linked != nil && t.Linked.Issue == issue.Number })...)
			continue
		}
		isTouched := touchedBy(changes, issue.Plan)
		for _, t := range issue.Plan.Open() {
			isListed := slices.ContainsFunc(p.Tasks, func(own plan.Task) bool { return strings.EqualFold(own.Title, t.Title) })
			isLeft := issue.IsCarriedOut || len(changes) > 0 && !isTouched(t)
			if leavesCode(t) && isLeft && !isListed {
				tasks = append(tasks, d.linkedTask(issue, t))
			}
		}
	}
	return tasks
}

// leavesCode is false for a task whose result no diff would show.
func leavesCode(t *plan.Task) bool {
	isDiagnosis := t.Mode == mode.Debug && t.Key != plan.ReproduceKey
	return !isDiagnosis && !slices.Contains([]string{mode.Review, mode.Ask, mode.Architect}, t.Mode)
}

// linkedTask copies one of the issue's tasks. A run on the pull request sees nothing else of the issue's
// plan, so the copy also says why the task is blocked, what it follows and which constraints hold.
func (d drafter) linkedTask(issue LinkedIssue, t *plan.Task) plan.Task {
	number := strconv.Itoa(issue.Number)
	list := func(key string, items []string) string {
		const maxItems, maxItemChars = 10, 300
		if len(items) == 0 {
			return ""
		}
		lines := lists.Map(lists.First(items, maxItems), func(item string) string { return "- " + shorten.ToChars(sanitize.Line(item), maxItemChars) })
		return d.say(key, number) + "\n" + strings.Join(lines, "\n")
	}
	earlier := lists.Map(t.Dependencies, func(id string) string { return issue.Plan.Task(id).Title })
	linked := plan.Task{
		Title: t.Title, Description: t.Description, Mode: t.Mode, Steps: t.Steps, Acceptance: t.Acceptance,
		Quote: markdown.Paragraphs(list("linked_after", earlier), list("linked_constraints", issue.Plan.Constraints)),
		Key:   "linked:" + number + ":" + t.ID, Linked: &plan.LinkedTask{Issue: issue.Number, ID: t.ID},
	}
	if t.Status == plan.Blocked && t.Summary != "" {
		linked.Description = shorten.ToBytes(markdown.Paragraphs(list("linked_blocked", []string{t.Summary}), t.Description), plan.MaxTextBytes)
	}
	if t.Key == plan.ReproduceKey { // The pull request has the fix, so the test is no longer expected to fail.
		linked.Mode = mode.Test
	}
	return linked
}

// touchedBy returns the test of whether the diff may have done one of the issue's tasks. The
// files of a task are guesses, so any sign counts: a missed task is better than a wrong one.
func touchedBy(changes []diffplan.Change, issue *plan.Plan) func(*plan.Task) bool {
	kinds, paths, words := map[filekind.Kind]bool{}, map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		kinds[filekind.Of(c.Path)], paths[c.Path], paths[c.PreviousPath] = true, true, true
		changed := lists.Filter(strings.Split(c.Patch, "\n"), func(line string) bool { return !strings.HasPrefix(line, " ") })
		for _, term := range terms.Of(c.Path + "\n" + strings.Join(changed, "\n")) {
			words[term] = true
		}
	}
	// titlesWith counts the titles that have a term. Only a term of one title says which task a change is for.
	titlesWith, codeTasks := map[string]int{}, 0
	for _, t := range issue.All() {
		for _, term := range lists.Unique(terms.Of(t.Title)) {
			titlesWith[term]++
		}
		if t.Mode == mode.Code {
			codeTasks++
		}
	}
	return func(t *plan.Task) bool {
		switch {
		case slices.ContainsFunc(t.Files, func(path string) bool { return paths[path] }):
			return true
		case t.Mode == mode.Test || t.Key == plan.ReproduceKey:
			return kinds[filekind.Test] || kinds[filekind.Fixture] || words["assert"]
		case t.Mode == mode.Docs:
			return kinds[filekind.Doc]
		case t.Mode == mode.Code && codeTasks == 1:
			return true
		}
		own := lists.Filter(lists.Unique(terms.Of(t.Title)), func(term string) bool { return titlesWith[term] == 1 })
		return 2*len(lists.Filter(own, func(term string) bool { return words[term] })) >= len(own)
	}
}
