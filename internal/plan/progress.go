package plan

import (
	"slices"
	"strings"
	"time"
)

// This file has the edits that record the progress of work. None of them can break
// a rule of the plan, so they return no error. They ignore an id that the plan
// does not have, because a task can be removed while work on it is reported.

// SetStatus sets a task's status, which must be one of [Statuses].
func (p *Plan) SetStatus(id string, status Status, now time.Time) {
	if t := p.Task(id); t != nil && t.Status != status {
		if t.Status == Complete {
			t.Verification = "" // What the check showed no longer holds for a task that is reopened.
		}
		t.Status, t.UpdatedAt = status, Timestamp(now)
	}
}

// PrefixSummary puts a sentence of Baton's own before a task's summary.
func (p *Plan) PrefixSummary(id, sentence string) {
	if t := p.Task(id); t != nil {
		t.Summary = strings.TrimSpace(sentence + " " + t.Summary)
	}
}

// AddCost adds to the tokens and the time that a task has used.
func (p *Plan) AddCost(id string, tokens int, elapsed time.Duration) {
	if t := p.Task(id); t != nil {
		t.TokensUsed, t.Duration = t.TokensUsed+tokens, t.Duration+elapsed.Milliseconds()
	}
}

// Code is where a task's work is in git.
type Code struct {
	// ChangedFiles is set if the work changed the checkout, committed or not.
	ChangedFiles bool     `json:"changed_files,omitempty"`
	Branches     []string `json:"branches,omitempty"`
	Commits      []string `json:"commits,omitempty"`
}

// Code returns a copy of what the task records about its work in git.
func (t *Task) Code() Code {
	return Code{ChangedFiles: t.ChangedFiles, Branches: slices.Clone(t.Branches), Commits: slices.Clone(t.Commits)}
}

// SetCode replaces what a task records about its work in git. It corrects an
// agent's report with what git or GitHub shows.
func (p *Plan) SetCode(id string, code Code) {
	if t := p.Task(id); t != nil {
		t.ChangedFiles, t.Branches, t.Commits = code.ChangedFiles, code.Branches, withoutAbbreviations(code.Commits)
	}
}

// withoutAbbreviations drops each hash that is only the start of another one in the list.
func withoutAbbreviations(commits []string) []string {
	return slices.DeleteFunc(slices.Clone(commits), func(short string) bool {
		return slices.ContainsFunc(commits, func(full string) bool {
			return len(full) > len(short) && strings.EqualFold(full[:len(short)], short)
		})
	})
}

// SetIssue records the number of a task's sub-issue.
func (p *Plan) SetIssue(id string, number int) {
	if t := p.Task(id); t != nil {
		t.Issue = number
	}
}

// StopWaiting removes a task's dependencies on the tasks that are still open.
func (p *Plan) StopWaiting(id string) {
	if t := p.Task(id); t != nil {
		open := p.Graph().WaitsFor(t)
		t.Dependencies = slices.DeleteFunc(slices.Clone(t.Dependencies), func(dependency string) bool { return slices.Contains(open, dependency) })
	}
}

// SetApproach records how to go about the open tasks, and lists the modes that the plan has now.
func (p *Plan) SetApproach(approach string, needsOrchestration bool) {
	p.Analysis.SuggestedApproach, p.Analysis.RequiresOrchestration, p.Analysis.RequiredModes = approach, needsOrchestration, p.Modes()
}
