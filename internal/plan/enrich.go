package plan

import (
	"cmp"
	"slices"
)

// An Enrichment is what the repository adds to a plan. Unlike an [Edit], it does
// not mark a field as edited, so planning again can find other files.
type Enrichment struct {
	// Files go into the plan's list, unless it has their paths already.
	Files    []File
	Specs    []string
	Warnings []string
	// OwnersOf gives the owners of each listed file that has none yet. It may be nil.
	OwnersOf func(path string) []string
	// Tasks holds what each task gets, by id.
	Tasks map[string]TaskEnrichment
}

// A TaskEnrichment is what the repository adds to one task.
type TaskEnrichment struct {
	Files, Specs []string
	// Check replaces the task's own, unless it is empty.
	Check string
}

// Enrich adds to the plan and its tasks. It leaves alone a task's files and
// references if a person or an agent has set them.
func (p *Plan) Enrich(e Enrichment) {
	p.Files = appendMissing(p.Files, e.Files, func(f File) string { return f.Path })
	for i := range p.Files {
		if f := &p.Files[i]; f.Owners == nil && e.OwnersOf != nil {
			f.Owners = e.OwnersOf(f.Path)
		}
	}
	p.Specs = appendMissing(p.Specs, e.Specs, itself)
	p.Warnings = appendMissing(p.Warnings, e.Warnings, itself)
	for i := range p.Tasks {
		t := &p.Tasks[i]
		found := e.Tasks[t.ID]
		t.Check = cmp.Or(found.Check, t.Check)
		if !t.IsEdited("files") {
			t.Files = appendMissing(t.Files, found.Files, itself)
		}
		if !t.IsEdited("planning_references") {
			t.PlanningReferences = appendMissing(t.PlanningReferences, found.Specs, itself)
		}
	}
}

// appendMissing appends each of more whose key the list does not have yet.
func appendMissing[T any](list, more []T, key func(T) string) []T {
	have := make(map[string]bool, len(list))
	for _, item := range list {
		have[key(item)] = true
	}
	list = slices.Clip(list)
	for _, item := range more {
		if !have[key(item)] {
			list, have[key(item)] = append(list, item), true
		}
	}
	return list
}

func itself(text string) string { return text }
