package plan

import (
	"cmp"
	"slices"
)

// WithoutDetails returns the plan without the details that planning the request again gives
// back. What a person or the model wrote stays.
func (p *Plan) WithoutDetails() Plan {
	short := p.Clone()
	short.Files, short.Places, short.Related, short.Specs, short.Warnings = nil, nil, nil, nil, nil
	short.Analysis.Reasons, short.Analysis.SuggestedApproach = nil, ""
	if p.PlannedBy != FromAgent {
		short.Constraints, short.Analysis.Questions = nil, nil
	}
	for _, t := range short.All() {
		t.Places = nil
		if !t.Regenerable() {
			continue
		}
		t.Check, t.Imported = "", nil
		if check := t.FailedCheck; check != nil {
			t.FailedCheck = &FailedCheck{Name: check.Name, URL: check.URL, Awaited: check.Awaited}
		}
		if t.CanRegenerate(stepsField) {
			t.Steps = nil
		}
		if t.CanRegenerate("title") { // Once the title is edited, only the quote identifies the ask.
			if t.Quote != "" && t.Matchable() {
				t.Fingerprint = t.fingerprint()
			}
			t.Quote = ""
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

// RestoreTitles gives each task without a title the one that is listed for its id. If its
// line was deleted, the id stands in until the task is removed or planned again.
func (p *Plan) RestoreTitles(titles map[string]string) {
	for _, t := range p.All() {
		t.Title = cmp.Or(t.Title, titles[t.ID], t.ID)
	}
}

// CanRegenerate reports whether planning again gives the task these fields back.
func (t *Task) CanRegenerate(fields ...Field) bool {
	return t.Regenerable() && !slices.ContainsFunc(fields, t.IsEdited)
}
