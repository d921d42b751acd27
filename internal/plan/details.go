package plan

import (
	"cmp"
	"slices"
)

// WithoutDetails returns the plan without the details that planning the request again gives
// back. What someone added or edited stays.
func (p *Plan) WithoutDetails() Plan {
	short := p.Clone()
	short.Constraints, short.Files, short.Specs, short.Warnings = nil, nil, nil, nil
	short.Analysis.Reasons, short.Analysis.Questions, short.Analysis.SuggestedApproach = nil, nil, ""
	for _, t := range short.All() {
		if !t.Regenerable() {
			continue
		}
		t.Steps, t.Check, t.Imported = nil, "", nil
		if t.CanRegenerate("title") {
			t.Quote = "" // once the title is edited, only the quote identifies the ask
		}
		if t.CanRegenerate("description") {
			t.Description = ""
		}
		if t.CanRegenerate("acceptance") {
			t.Acceptance = nil
		}
		if t.CanRegenerate("planning_references") {
			t.PlanningReferences = nil
		}
	}
	return short
}

// DropTitles removes the title and the files of each task that planning again gives
// back whole. The plan is invalid until [Plan.RestoreTitles] is called.
func (p *Plan) DropTitles() {
	for _, t := range p.All() {
		if t.CanRegenerate("title", "files", "description") {
			t.Title, t.Files = "", nil
		}
	}
}

// RestoreTitles gives each task without a title the one that is listed for its id.
func (p *Plan) RestoreTitles(titles map[string]string) {
	for _, t := range p.All() {
		t.Title = cmp.Or(t.Title, titles[t.ID])
	}
}

// CanRegenerate reports whether planning again gives the task these fields back.
func (t *Task) CanRegenerate(fields ...Field) bool {
	return t.Regenerable() && !slices.ContainsFunc(fields, t.IsEdited)
}
