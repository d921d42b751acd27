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

// The keys of the playbook's tasks, besides [plan.ReproduceKey]. Stored plans have them, so they
// cannot change. A task's title is the entry "NAME_title" of the message catalog.
const (
	keyPrefix   = "playbook:"
	fixKey      = keyPrefix + "fix"
	testKey     = keyPrefix + "test"
	documentKey = keyPrefix + "document"
	checksKey   = keyPrefix + "checks"
	reviewKey   = keyPrefix + "review"
)

// withPlaybook adds the tasks that the author did not list, as far as the limit leaves
// room: a failing test before a bug's fix, the tests and docs that the criteria call for, a test
// plan's open checks, and a pull request's review.
func withPlaybook(candidates []candidate, req *request.Request, limit int, say message.Catalog) []candidate {
	room := limit - len(candidates)
	if req.PullRequest {
		room = max(room, min(limit-1, 2)) // Finished work can be grouped to make room.
	}
	if room > 0 && needsReproduction(req) {
		candidates, room = slices.Insert(candidates, 0, playbookTask(plan.ReproduceKey, mode.Debug, beforeAsks, say)), room-1
	}
	for _, extra := range []struct{ key, slug string }{{testKey, mode.Test}, {documentKey, mode.Docs}} {
		if room > 0 && onlyCriteriaAskFor(extra.slug, req) {
			candidates, room = append(candidates, playbookTask(extra.key, extra.slug, afterAsks, say)), room-1
		}
	}
	hasTestTask := slices.ContainsFunc(req.Asks, func(a request.Ask) bool { return a.Activity == mode.Test && !a.Status.Closed() })
	if len(req.Checks) > 0 && (req.PullRequest || !hasTestTask) {
		candidates, room = append(candidates, playbookTask(checksKey, mode.Test, afterAsks, say)), room-1
	}
	if room > 0 && req.PullRequest {
		candidates = append(candidates, playbookTask(reviewKey, mode.Review, afterChecks, say))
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

// onlyCriteriaAskFor reports whether an open criterion calls for work in a mode that no ask has.
// An author's own list of tasks is taken to be complete.
func onlyCriteriaAskFor(slug string, req *request.Request) bool {
	isCovered := slices.ContainsFunc(req.Asks, func(a request.Ask) bool { return a.Activity == slug || a.Source == request.Tasked })
	isWanted := slices.ContainsFunc(req.Criteria, func(c request.Criterion) bool { return c.Activity == slug && c.IsWork })
	hasOwnTest := slug == mode.Test && (needsReproduction(req) || len(req.Checks) > 0)
	return isWanted && !isCovered && !hasOwnTest && !req.PullRequest
}

func playbookTask(key, slug string, stage stage, say message.Catalog) candidate {
	title := say.Text("planner." + strings.TrimPrefix(key, keyPrefix) + "_title")
	return candidate{ask: request.Ask{Activity: slug}, stage: stage, task: plan.Task{
		Title: title, Mode: slug, Status: plan.Pending, Origin: plan.FromPlaybook, Key: key,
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
