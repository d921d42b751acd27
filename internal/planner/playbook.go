package planner

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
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
	hasTestTask := slices.ContainsFunc(req.Asks, func(a request.Ask) bool { return a.Activity == mode.Test })
	if room > 0 && len(req.Checks) > 0 && (req.PullRequest || !hasTestTask) {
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

// attachReproSteps gives the author's steps to the task that reproduces or diagnoses the bug.
func attachReproSteps(candidates []candidate, req *request.Request) {
	at := slices.IndexFunc(candidates, func(c candidate) bool { return c.ask.Activity == mode.Debug && !c.task.Status.Closed() })
	if at < 0 || req.PullRequest {
		return
	}
	for _, text := range shortenAll(lists.First(req.Repro, maxReproSteps)) {
		candidates[at].task.Steps = append(candidates[at].task.Steps, plan.Step{Text: text})
	}
}
