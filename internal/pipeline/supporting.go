package pipeline

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
)

// A supportingTask is a test or a docs task that the author did not ask for. A plan gets
// one only if the checkout has a test or a page that covers the place to change.
type supportingTask struct {
	key, mode string
	// evidence returns the files that cover the place.
	evidence func(findings) []plan.File
}

var supportingTasks = []supportingTask{
	{"playbook:test", mode.Test, func(f findings) []plan.File { return f.files.CoveringTests }},
	{"playbook:document", mode.Docs, func(f findings) []plan.File { return f.files.CoveringDocs }},
}

// withSupportingTasks returns the draft's plan with the supporting tasks for which there is
// evidence. One that the earlier plan has stays, so that a job without a checkout does not remove it.
func (d Draft) withSupportingTasks(earlier *plan.Plan, found findings) *plan.Plan {
	p := d.Plan.Clone()
	if !d.isOneFeature() {
		return &p
	}
	for _, s := range supportingTasks {
		wasPlanned := slices.ContainsFunc(earlier.Tasks, func(t plan.Task) bool { return t.Key == s.key })
		hasRoom := len(p.Tasks) < cmp.Or(d.options.MaxSubtasks, planner.DefaultMaxSubtasks)
		if !hasRoom || !wasPlanned && len(s.evidence(found)) == 0 {
			continue
		}
		task := plan.Task{
			Title: message.Catalog(p.Language).Text("pipeline." + s.mode + "_title"), Mode: s.mode,
			Origin: plan.FromPlaybook, Key: s.key, Dependencies: []string{p.Tasks[0].ID},
		}
		_, _ = p.Add(task, d.options.Now) // Its one dependency exists, so it cannot be refused.
	}
	return &p
}

// isOneFeature reports whether the request is for a feature that its author has not broken
// down. A bug's plan has its test already.
func (d Draft) isOneFeature() bool {
	p := &d.Plan
	if d.sources.Request.PullRequest || len(p.Tasks) != 1 || p.Analysis.Kind != plan.Feature {
		return false
	}
	t := p.Tasks[0]
	return t.Mode == mode.Code && t.Status == plan.Pending && t.Imported == nil
}

// filesOf returns the files that the search found for a task. Those of a supporting task are its evidence.
func (found findings) filesOf(t *plan.Task) []plan.File {
	if s := lists.Find(supportingTasks, func(s supportingTask) bool { return s.key == t.Key }); s != nil {
		return s.evidence(found)
	}
	return found.files.ByTask[t.ID]
}
