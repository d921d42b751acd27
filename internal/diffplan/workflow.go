package diffplan

import (
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// workflows returns a task for the workflows that gain a right or lose a safeguard. It takes in the other
// changed workflows only if the pull request is about the product, where a reviewer may overlook them.
func (d *Diff) workflows(say wording) []plan.Task {
	isAboutProduct := !d.isUpkeep && slices.ContainsFunc(d.files, func(f *file) bool { return f.kind == filekind.Code && len(f.edits) > 0 })
	var files []*file
	var hazards, others []plan.Place
	for _, f := range lists.Filter(d.files, (*file).isWorkflow) {
		switch found := d.workflowHazards(f, say); {
		case len(found) > 0:
			files, hazards = append(files, f), append(hazards, found...)
		case isAboutProduct && (f.diff == nil && f.lines() > 0 || essenceOf(f.old.lines) != essenceOf(f.head.lines)):
			files, others = append(files, f), append(others, say.workflowChange(f))
		}
	}
	if len(files) == 0 {
		return nil
	}
	t := say.findingOnFiles("workflow", mode.Code, files)
	setPlaces(&t, append(hazards, others...))
	return []plan.Task{t}
}

// workflowChange quotes the first line that a workflow gains, or else the first that it loses, but for labels.
func (w wording) workflowChange(f *file) plan.Place {
	saysWhatRuns := func(l line) bool { return !rules().Workflows.Label.MatchString(l.Code) }
	gained, lost := lists.Find(f.head.changed(), saysWhatRuns), lists.Find(f.old.changed(), saysWhatRuns)
	switch {
	case f.Status == added:
		return f.firstChange(w.text("is_new"))
	case f.Status == removed:
		return f.firstChange(w.text("is_gone"))
	case gained != nil:
		return plan.Place{Path: f.Path, Start: gained.number, End: gained.number, Reason: w.text("now_has", quote(gained.Code))}
	case lost != nil:
		return f.firstChange(w.text("no_longer_has", quote(lost.Code)))
	}
	return f.firstChange(w.text("is_changed"))
}

// workflowHazards returns the added lines with a hazard that is new to the workflow and was not moved
// there from another, the gravest first.
func (d *Diff) workflowHazards(f *file, say wording) []plan.Place {
	const fewLines = 10
	var places []plan.Place
	for _, hazard := range rules().Workflows.Hazards {
		if hazard.Minor && (area{files: d.files}).lines() <= fewLines {
			continue
		}
		before := slices.Concat(f.old.lines, d.otherWorkflowLines(hazard.Minor))
		isKnown := lists.Set(lists.Map(before, func(l line) string { return hazard.find(l.Code) }))
		for _, l := range f.head.changed() {
			if found := hazard.find(l.Code); found != "" && !isKnown[found] {
				isKnown[found] = true
				places = append(places, plan.Place{Path: f.Path, Start: l.number, End: l.number, Reason: say.text(hazard.Name, quote(found))})
			}
		}
	}
	return places
}

// otherWorkflowLines returns the lines that the pull request removes from workflows, or all that they had.
func (d *Diff) otherWorkflowLines(all bool) []line {
	var lines []line
	for _, f := range lists.Filter(d.files, (*file).isWorkflow) {
		lines = append(lines, lists.Filter(f.old.lines, func(l line) bool { return all || l.isChanged })...)
	}
	for _, f := range d.head.unchanged {
		if all && f.Kind == filekind.Config && rules().Workflows.Globs.match(f.Path) {
			lines = append(lines, d.head.source(f.Path).lines...)
		}
	}
	return lines
}

func (f *file) isWorkflow() bool { return rules().Workflows.Globs.match(f.Path) }
