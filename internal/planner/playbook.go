package planner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

// fixKey is the key of the task that fixes a bug. Stored plans have it, so it cannot change.
const fixKey = "playbook:fix"

// withPlaybook adds the tasks that the author did not ask for, as far as the limit leaves
// room: a failing test before a bug's fix, a test plan's open checks, and a pull request's review.
func withPlaybook(candidates []candidate, req *request.Request, limit int, say message.Catalog) []candidate {
	room := limit - len(candidates)
	if req.PullRequest {
		room = max(room, min(limit-1, 2)) // Finished work can be grouped to make room.
	}
	if room > 0 && needsReproduction(req) {
		candidates, room = slices.Insert(candidates, 0, playbookTask("reproduce", mode.Debug, beforeAsks, say)), room-1
	}
	hasTestTask := slices.ContainsFunc(req.Asks, func(a request.Ask) bool { return a.Activity == mode.Test && !a.Status.Closed() })
	if len(req.Checks) > 0 && (req.PullRequest || !hasTestTask) {
		candidates, room = append(candidates, playbookTask("checks", mode.Test, afterAsks, say)), room-1
	}
	if room > 0 && req.PullRequest {
		candidates = append(candidates, playbookTask("review", mode.Review, afterChecks, say))
	}
	return candidates
}

// needsReproduction reports whether the request reports a fault in the code, and the
// author has not said how to go about it.
func needsReproduction(req *request.Request) bool {
	if !req.ReportsFault || req.PullRequest {
		return false
	}
	isPlanned := slices.ContainsFunc(req.Asks, func(a request.Ask) bool { return a.Source == request.Tasked || a.Activity == mode.Debug })
	hasOpenCode := slices.ContainsFunc(req.Asks, func(a request.Ask) bool { return a.Activity == mode.Code && a.Status == plan.Pending })
	isListOfFaults := request.HasList(req.Asks) && len(req.Repro) == 0
	return hasOpenCode && !isPlanned && !isListOfFaults && !req.Traits.IsTrivial
}

// playbookTask takes its title from the entry "NAME_title" of the message catalog.
func playbookTask(name, slug string, stage stage, say message.Catalog) candidate {
	return candidate{ask: request.Ask{Activity: slug}, stage: stage, task: plan.Task{
		Title: say.Text("planner." + name + "_title"), Mode: slug, Status: plan.Pending, Origin: plan.FromPlaybook, Key: "playbook:" + name,
	}}
}

// maxReproSteps keeps a long account of a bug from filling the comment.
const maxReproSteps = 12

// attachReproSteps numbers the author's steps in the description of the first open task,
// which as a rule reproduces the bug. They are not its Steps, which are work to tick off.
func attachReproSteps(candidates []candidate, req *request.Request, say message.Catalog) {
	at := slices.IndexFunc(candidates, func(c candidate) bool { return !c.task.Status.Closed() })
	isBugReport := req.ReportsFault && !req.PullRequest
	if at < 0 || len(req.Repro) == 0 || !isBugReport {
		return
	}
	lines := []string{say.Text("planner.repro_steps")}
	for i, step := range lists.First(req.Repro, maxReproSteps) {
		lines = append(lines, strconv.Itoa(i+1)+". "+shorten.ToChars(step, 2*request.MaxTitle))
	}
	if len(req.Repro) > maxReproSteps {
		lines = append(lines, "…")
	}
	t := &candidates[at].task
	t.Description = shorten.ToChars(markdown.Join("\n\n", t.Description, strings.Join(lines, "\n")), MaxDescription)
}
