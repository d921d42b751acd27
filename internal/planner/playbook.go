package planner

import (
	_ "embed"
	"slices"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// A playbookStep is one entry of playbooks.yaml, which explains the fields.
type playbookStep struct {
	Key, Mode, When string
	Stage           int
}

//go:embed playbooks.yaml
var playbooksYAML []byte

var playbooks = embedded.YAML[map[string][]playbookStep](playbooksYAML)

// withPlaybook adds the steps of the request's playbook, as far as the limit leaves room.
func withPlaybook(candidates []candidate, req *request.Request, complexity float64, limit int, say message.Catalog) []candidate {
	book, room := string(req.Kind), limit-len(candidates)
	if req.PullRequest {
		book, room = "pull_request", max(room, min(limit-1, 2)) // Finished work can be grouped to make room.
	} else if req.Traits.IsTrivial || !needsPlaybook(req, complexity) {
		book = "listed"
	}
	wantsDocs := slices.ContainsFunc(req.Criteria, func(c request.Criterion) bool { return c.Activity == mode.Docs })
	conditions := map[string]bool{
		"": true, "complex": complexity > highComplexity, "risky": len(req.Traits.Risks) > 0, "security": req.Traits.Risks["security"] != "",
		"user_visible": req.Traits.IsUserVisible || wantsDocs, "docs_required": wantsDocs, "adds_behaviour": !req.Traits.IsRemoval, "has_checks": len(req.Checks) > 0,
	}
	var before, after []candidate
	for _, step := range (*playbooks())[book] {
		hasMode := func(c candidate) bool { return c.ask.Activity == step.Mode }
		isCovered := !req.PullRequest && (slices.ContainsFunc(candidates, hasMode) || slices.ContainsFunc(before, hasMode))
		if room <= 0 || isCovered || !conditions[step.When] {
			continue
		}
		if room--; step.Stage < 0 {
			before = append(before, step.candidate(book, req, say))
		} else {
			after = append(after, step.candidate(book, req, say))
		}
	}
	return slices.Concat(before, candidates, after)
}

// minParts is the number of listed parts from which a feature needs a design as a whole.
const minParts = 4

// needsPlaybook reports whether there is code to write and the author has not said how to
// go about it. A list of a large feature's parts does not say that.
func needsPlaybook(req *request.Request, complexity float64) bool {
	parts, hasTasks, hasOpenCode := 0, false, false
	for _, ask := range req.Asks {
		hasTasks = hasTasks || ask.Source == request.Tasked
		hasOpenCode = hasOpenCode || ask.Activity == mode.Code && ask.Status == plan.Pending
		if ask.Activity == mode.Code && !ask.Clause.Imperative {
			parts++
		}
	}
	switch {
	case !hasOpenCode, hasTasks:
		return false
	case !request.HasList(req.Asks):
		return true
	case req.Kind == plan.Bug:
		return len(req.Repro) > 0
	}
	isListOfParts := parts >= minParts && parts*4 >= len(req.Asks)*3
	return req.Kind == plan.Feature && complexity > highComplexity && isListOfParts
}

func (step playbookStep) candidate(book string, req *request.Request, say message.Catalog) candidate {
	key := step.Key + "_title"
	if req.Topic.IsNoun && book == string(plan.Feature) && req.Text.Language == string(say) {
		key += "_of"
	}
	return candidate{ask: request.Ask{Activity: step.Mode}, stage: step.Stage, task: plan.Task{
		Title: titleFromCatalog(say, key, req.Topic.Text), Description: say.Text("planner." + step.Key + "_description"),
		Mode: step.Mode, Status: plan.Pending, Origin: plan.FromPlaybook, Key: "playbook:" + step.Key,
	}}
}
