package plan

import "slices"

// Lean returns the plan without the details that planning the request again gives
// back. What someone added or edited stays.
func (p *Plan) Lean() Plan {
	lean := p.Clone()
	lean.Constraints, lean.Files, lean.Specs, lean.Warnings = nil, nil, nil, nil
	lean.Analysis.Reasons, lean.Analysis.Questions, lean.Analysis.SuggestedApproach = nil, nil, ""
	for i := range lean.Tasks {
		t := &lean.Tasks[i]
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
	return lean
}

// CanRegenerate reports whether planning again gives the task these fields back.
func (t *Task) CanRegenerate(fields ...Field) bool {
	return t.Regenerable() && !slices.ContainsFunc(fields, t.IsEdited)
}
