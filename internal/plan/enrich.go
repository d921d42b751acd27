package plan

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// An Enrichment is what the repository adds to a plan. Unlike an [Edit], it does
// not mark a field as edited, so planning again can find other files.
type Enrichment struct {
	// Files go into the plan's list, unless it has their paths already.
	Files []File
	// Places replace the plan's own, unless there are none.
	Places   []Place
	Specs    []string
	Warnings []string
	// OwnersOf gives the owners of each listed file that has none yet. It may be nil.
	OwnersOf func(path string) []string
	// Steps holds a further step for some tasks, by id.
	Steps map[string]string
	// Tasks holds what each task gets, by id.
	Tasks map[string]TaskEnrichment
}

// A TaskEnrichment is what the repository adds to one task.
type TaskEnrichment struct {
	Files, Specs []string
	Places       []Place
	// Check replaces the task's own, unless it is empty.
	Check string
}

// Enrich adds to the plan and its tasks. It leaves alone a task's files and
// references if a person or an agent has set them.
func (p *Plan) Enrich(e Enrichment) {
	p.Files = lists.UniqueBy(slices.Concat(p.Files, e.Files), func(f File) string { return f.Path })
	for i := range p.Files {
		if f := &p.Files[i]; f.Owners == nil && e.OwnersOf != nil {
			f.Owners = e.OwnersOf(f.Path)
		}
	}
	if len(e.Places) > 0 {
		p.Places = e.Places
	}
	p.Specs = lists.Unique(slices.Concat(p.Specs, e.Specs))
	p.Warnings = lists.Unique(slices.Concat(p.Warnings, e.Warnings))
	for _, t := range p.All() {
		found, isSearched := e.Tasks[t.ID]
		if isSearched {
			t.Places = found.Places
		}
		if step := (Step{Text: e.Steps[t.ID]}); step.Text != "" && !slices.Contains(t.Steps, step) {
			t.Steps = append(slices.Clip(t.Steps), step)
		}
		t.Check = cmp.Or(found.Check, t.Check)
		if !t.IsEdited("files") {
			t.Files = lists.Unique(slices.Concat(t.Files, found.Files))
		}
		if !t.IsEdited("planning_references") {
			t.PlanningReferences = lists.Unique(slices.Concat(t.PlanningReferences, found.Specs))
		}
	}
}
