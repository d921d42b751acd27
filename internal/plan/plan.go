// Package plan is the model that every other package shares: a plan, its
// tasks, the graph of their dependencies, and the ways in which they change.
//
// It does no I/O and reads no clock. Other packages build drafts, and change an
// existing plan only through this package:
//
//   - edit.go has what people and agents do, and progress.go what work records.
//   - [Plan.SetPlan] replaces the open tasks with those that the model wrote.
//   - [Merge] and [Plan.Enrich] are the two steps of planning again.
//   - [Changes] carry one run's edits to a plan that may have changed meanwhile.
package plan

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// Version is the version of the plan's JSON form.
const Version = 1

// MaxTasks bounds a plan, wherever its tasks come from.
const MaxTasks = 5000

// A Plan is a request broken into tasks.
type Plan struct {
	Version     int      `json:"version"`
	Title       string   `json:"title"`
	Language    string   `json:"language"`
	Analysis    Analysis `json:"analysis"`
	Constraints []string `json:"constraints,omitempty"`
	Files       []File   `json:"files,omitempty"`
	Tasks       []Task   `json:"tasks"`

	// Places are where the search has strong evidence that the work is, the likeliest first.
	Places []Place `json:"places,omitempty"`
	// Related lists the changes to those places, and then the issues that resemble the request.
	Related []Related `json:"related,omitempty"`

	// PlannedBy is [FromAgent] once the model has written the plan, and empty while it is the rules'.
	PlannedBy Origin `json:"planned_by,omitempty"`
	// Approach is the model's account of the likely cause and of how to go about the work.
	Approach string `json:"approach,omitempty"`
	// Outdated is set if the request's text has changed since the model wrote the plan.
	Outdated bool `json:"outdated,omitempty"`
	// Rewrites counts how often the model has written the plan.
	Rewrites int `json:"rewrites,omitempty"`
	// Boxes are the author's checkboxes that have no task of their own in the model's plan.
	Boxes []Box `json:"boxes,omitempty"`

	// Specs are the paths of the repository's specs that relate to the request.
	Specs []string `json:"specs,omitempty"`
	// Warnings say what a reader should know about how the plan was made, such
	// as a stated cycle that had to be broken.
	Warnings []string `json:"warnings,omitempty"`
	// LastID is the highest task number ever given, kept only once its task is
	// gone, so that the id is not given again.
	LastID int `json:"last_id,omitempty"`
	// Removed holds the fingerprints of planned tasks that someone removed, so
	// that planning again does not bring them back.
	Removed []string `json:"removed,omitempty"`
	// RemovedTitles are those of the tasks that people removed last, so that the model does not plan them again.
	RemovedTitles []string `json:"removed_titles,omitempty"`
}

// Analysis is what the planner concludes about the request as a whole.
type Analysis struct {
	Kind Kind `json:"kind"`
	// KindIsCertain is set if a label, a type, a form, a tag, clear evidence or the model
	// gives the kind. Otherwise it is a guess, which the comment does not show.
	KindIsCertain bool `json:"kindIsCertain,omitempty"`
	// NoContent is set if the request says nothing, as an untouched template does.
	NoContent bool `json:"noContent,omitempty"`
	// Complexity runs from 1 to 10.
	Complexity            float64  `json:"complexity"`
	RequiredModes         []string `json:"requiredModes"`
	RequiresOrchestration bool     `json:"requiresOrchestration"`
	SuggestedApproach     string   `json:"suggestedApproach"`
	Reasons               []string `json:"reasons,omitempty"`
	Questions             []string `json:"questions,omitempty"`
}

// Kind is what sort of request a plan answers.
type Kind string

// The kinds of request.
const (
	Bug      Kind = "bug"
	Feature  Kind = "feature"
	Question Kind = "question"
	Docs     Kind = "docs"
	Refactor Kind = "refactor"
	Chore    Kind = "chore"
)

// Kinds lists every kind of request.
func Kinds() []Kind { return []Kind{Bug, Feature, Question, Docs, Refactor, Chore} }

// A File is a file of the repository that the work is likely to touch.
type File struct {
	// Path is relative to the repository's root, with forward slashes.
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// New marks a path that the author named and that does not exist yet.
	New bool `json:"new,omitempty"`
	// Removed marks a file that a pull request deletes.
	Removed bool `json:"removed,omitempty"`
	// Digest identifies what a pull request changes in the file. It stays the same in a rebase.
	Digest string `json:"digest,omitempty"`
	// ChangedSinceReview marks a file that a push changed after its review was complete.
	ChangedSinceReview bool `json:"changed_since_review,omitempty"`
	// Owners come from CODEOWNERS, as written there.
	Owners []string `json:"owners,omitempty"`
}

// Task returns the task with the given id, or nil. The pointer is into
// p.Tasks and lasts until a task is added or removed.
func (p *Plan) Task(id string) *Task {
	for i := range p.Tasks {
		if p.Tasks[i].ID == id {
			return &p.Tasks[i]
		}
	}
	return nil
}

// All returns pointers to the tasks, which last as long as that of [Plan.Task].
func (p *Plan) All() []*Task {
	all := make([]*Task, len(p.Tasks))
	for i := range all {
		all[i] = &p.Tasks[i]
	}
	return all
}

// Open returns the tasks that are neither complete nor skipped.
func (p *Plan) Open() []*Task {
	return lists.Filter(p.All(), func(t *Task) bool { return !t.Status.Closed() })
}

// Modes lists the modes of the plan's tasks, in order of first use.
func (p *Plan) Modes() []string {
	return slices.DeleteFunc(lists.Unique(lists.Map(p.Tasks, func(t Task) string { return t.Mode })), func(slug string) bool { return slug == "" })
}

// Clone returns a copy that shares no task or list with p.
func (p *Plan) Clone() Plan {
	c := *p
	c.Analysis.RequiredModes = slices.Clone(p.Analysis.RequiredModes)
	c.Analysis.Reasons = slices.Clone(p.Analysis.Reasons)
	c.Analysis.Questions = slices.Clone(p.Analysis.Questions)
	c.Constraints = slices.Clone(p.Constraints)
	c.Files = slices.Clone(p.Files)
	c.Places = slices.Clone(p.Places)
	c.Related = slices.Clone(p.Related)
	c.Boxes = slices.Clone(p.Boxes)
	c.Specs = slices.Clone(p.Specs)
	c.Warnings = slices.Clone(p.Warnings)
	c.Removed = slices.Clone(p.Removed)
	c.RemovedTitles = slices.Clone(p.RemovedTitles)
	c.Tasks = lists.Map(p.All(), (*Task).clone)
	return c
}

// Empty returns a valid plan with no tasks.
func Empty() Plan {
	return Plan{
		Version:  Version,
		Language: "en",
		Analysis: Analysis{Kind: Chore, Complexity: 1, RequiredModes: []string{}},
		Tasks:    []Task{},
	}
}

// MarkOutdated records that the request's text has changed. It does nothing to a plan of
// the rules, which follows the text.
func (p *Plan) MarkOutdated() { p.Outdated = p.PlannedBy == FromAgent }
