package orchestrate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// MaxFindings is how many findings one review can turn into tasks.
const MaxFindings = 20

// findingsSeparator stands between a review's own summary and the list of its findings.
const findingsSeparator = "\n\n- "

func isReview(t *plan.Task) bool { return t.Mode == mode.Review }

func (a *attempt) checkFindings() error {
	switch {
	case len(a.findings) == 0:
		return nil
	case len(a.tasks) > 1 || a.mayChangeFiles(a.tasks[0]):
		return errors.New("findings are for a review that is finished alone: add other work with create_task")
	case len(a.findings) > MaxFindings:
		return fmt.Errorf("findings is limited to %d items: join those that have one cause", MaxFindings)
	}
	return nil
}

// addFindings adds a task for each finding, and returns their ids. After the first round
// of fixing, another review reads the fixes.
func (op operation) addFindings(review string, findings []string) (ids []string, err error) {
	round := op.state.Reviews.Round[review] + 1
	for _, finding := range findings {
		edit := plan.Edit{Title: new(titleOf(finding)), Mode: new(mode.Code), Dependencies: &[]string{review}}
		if *edit.Title != strings.TrimSpace(finding) {
			edit.Description = &finding
		}
		task, err := op.create(edit)
		if err != nil {
			return nil, err
		}
		op.setRound(task.ID, round)
		ids = append(ids, task.ID)
	}
	if len(ids) == 0 || round >= store.MaxReviewRounds {
		return ids, nil
	}
	title := message.Catalog(op.plan.Language).Text("sidecar.review_fixes", shorten.List(ids, maxListed))
	task, err := op.create(plan.Edit{Title: &title, Mode: new(mode.Review), Dependencies: &ids})
	op.setRound(task.ID, round)
	return ids, err
}

// countRound gives its round to a task that the agent adds. One that is added during a review
// or right after it fixes a finding. A further review belongs to the latest round.
func (op operation) countRound(task *plan.Task) {
	rounds := op.state.Reviews.Round
	if op.run.Command != store.CommandRun {
		return
	}
	if isReview(task) {
		op.setRound(task.ID, slices.Max(append(slices.Collect(maps.Values(rounds)), 0)))
		return
	}
	review := op.state.Reviews.Latest
	if current := lists.Find(slices.Concat(op.tasksOfRun(plan.InProgress), op.state.TasksAtHand()), isReview); review == "" && current != nil {
		review = (*current).ID
	}
	if review != "" {
		op.setRound(task.ID, rounds[review]+1)
	}
}

func (op operation) setRound(id string, round int) {
	if round == 0 {
		return
	}
	if op.state.Reviews.Round == nil {
		op.state.Reviews.Round = map[string]int{}
	}
	op.state.Reviews.Round[id] = round
}

// pastLastRound returns the open findings that this run may not fix.
func (op operation) pastLastRound() []*plan.Task {
	return lists.Filter(op.plan.Open(), func(t *plan.Task) bool { return op.state.Reviews.Round[t.ID] > store.MaxReviewRounds })
}

// toReview returns the section of a review's brief that lists the commits and files of the
// work so far. A review of fixes gets only those of the fixes. A pull request has commits that no
// task of its plan made, so its review gets the whole diff.
func (op operation) toReview(ctx context.Context, review *plan.Task) string {
	const maxCommits, maxFiles = 40, 100
	tasks := op.plan.All()
	if op.state.Reviews.Round[review.ID] > 0 && len(review.Dependencies) > 0 {
		tasks = lists.Map(review.Dependencies, op.plan.Task)
	} else if op.run.PullBase != "" {
		return section("What to review", bullet(say("brief.pull_diff", "origin/"+oneLine(op.run.PullBase))))
	}
	var ids, files []string
	for _, t := range tasks {
		if len(t.Commits) > 0 {
			ids, files = append(ids, t.Commits...), append(files, t.Files...)
		}
	}
	if ids = lists.Unique(ids); len(ids) == 0 {
		return ""
	}
	// The tasks' own files and the run's stand in where git lacks the commits, as before the agent's step.
	files = append(files, op.state.Gate.ChangedFiles...)
	if commits, err := op.session.checkout().Commits(ctx, ids); err == nil && len(commits) == len(ids) {
		files = slices.Concat(lists.Map(commits, func(c gate.Commit) []string { return c.Files })...)
	}
	lines := []string{"Commits, which `git show` shows: " + shorten.List(ids, maxCommits)}
	if len(files) > 0 {
		lines = append(lines, "Files: "+shorten.List(lists.Unique(files), maxFiles))
	}
	return section("What to review", strings.Join(lists.Map(lines, bullet), "\n"))
}
