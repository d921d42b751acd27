package plan

import "slices"

// This file has the fields of the tasks that stand between a pull request and its merge.
// The values are never changed in place, so copies of a task share them.

// A ReviewThread is the conversation on a pull request's lines that a task answers.
type ReviewThread struct {
	// CommentID is that of the thread's first comment, to which answers are posted.
	CommentID int64  `json:"comment_id"`
	URL       string `json:"url"`
	// Reviewer is the login of the writer who started the thread.
	Reviewer string `json:"reviewer"`
}

// A FailedCheck is a job or a status of continuous integration that failed on a pull request.
type FailedCheck struct {
	Name string `json:"name"`
	// URL is the page of the failure.
	URL string `json:"url,omitempty"`
	// Log is the part of the log that shows the failure. It is untrusted text.
	Log string `json:"log,omitempty"`
	// Awaited is set while the pull request's newest commit has no result of this check.
	Awaited bool `json:"awaited,omitempty"`
}

// A LinkedTask is a task in the plan of the issue that a pull request says it closes.
type LinkedTask struct {
	Issue int    `json:"issue"`
	ID    string `json:"id"`
}

// IsFeedback reports whether the task stands for a review thread or a failed check. Such a
// task follows GitHub: the model's plan cannot leave it out.
func (t *Task) IsFeedback() bool { return t.Thread != nil || t.FailedCheck != nil }

// followsGitHub reports whether planning the task needs no checkout.
func (t *Task) followsGitHub() bool { return t.IsFeedback() || t.Linked != nil }

// followBasis reopens a finished or blocked task if what it is about has changed since. A skipped
// task is reopened only by a new comment in its review thread, and one that had no basis yet never.
func (t *Task) followBasis(fresh *Task) {
	hasChanged := t.Basis != "" && fresh.Basis != "" && t.Basis != fresh.Basis
	isAnswered := t.Status == Complete || t.Status == Blocked || t.Status == Skipped && t.Thread != nil
	if hasChanged && isAnswered && fresh.Status == Pending {
		t.Status = Pending
	}
	t.Basis = fresh.Basis
}

// WithPullTasksOf returns the plan with the review threads, checks and linked tasks of a later
// plan, which was merged from this one. The other tasks only come to wait for the new ones.
func (p *Plan) WithPullTasksOf(later *Plan) Plan {
	merged := p.Clone()
	for _, t := range p.Tasks {
		if t.followsGitHub() && later.Task(t.ID) == nil {
			merged.drop(t.ID)
		}
	}
	for i, t := range later.Clone().Tasks {
		if !t.followsGitHub() {
			continue
		}
		if own := merged.Task(t.ID); own != nil {
			t.Check, t.PlanningReferences = own.Check, own.PlanningReferences
			if t.Status == own.Status && t.Basis == own.Basis {
				t.UpdatedAt = own.UpdatedAt
			}
			*own = t
			continue
		}
		merged.Tasks = slices.Insert(merged.Tasks, min(i, len(merged.Tasks)), t)
		for _, other := range merged.All() {
			if waiting := later.Task(other.ID); waiting != nil && slices.Contains(waiting.Dependencies, t.ID) {
				other.Dependencies = append(other.Dependencies, t.ID)
			}
		}
	}
	merged.LastID = merged.lastIDToStore()
	return merged
}
