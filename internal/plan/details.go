package plan

import "slices"

// WithoutDetails returns the plan without the details that planning the request again gives
// back. What someone added or edited stays.
func (p *Plan) WithoutDetails() Plan {
	short := p.Clone()
	short.Constraints, short.Files, short.Specs, short.Warnings = nil, nil, nil, nil
	short.Analysis.Reasons, short.Analysis.Questions, short.Analysis.SuggestedApproach = nil, nil, ""
	for i := range short.Tasks {
		t := &short.Tasks[i]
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

// CanRegenerate reports whether planning again gives the task these fields back.
func (t *Task) CanRegenerate(fields ...Field) bool {
	return t.Regenerable() && !slices.ContainsFunc(fields, t.IsEdited)
}
