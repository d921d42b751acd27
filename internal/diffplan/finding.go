package diffplan

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// findings returns a task for each thing that the diff shows and its author may have missed, the gravest first.
func (d *Diff) findings(p *plan.Plan, say wording) []plan.Task {
	return slices.Concat(d.stillUsed(say), d.migrations(say), d.workflows(say), d.deletedTests(say), d.untested(say), d.missingChangelog(p, say))
}

// settled returns as complete the earlier plan's findings that no longer hold and that someone has worked
// on. The merge would keep those as they are, while it removes the others.
func (d *Diff) settled(earlier *plan.Plan, findings []plan.Task) []plan.Task {
	if len(d.head.unchanged) == 0 {
		return nil // Without a checkout, a finding may hold unseen.
	}
	gone := lists.Filter(earlier.All(), func(t *plan.Task) bool {
		holds := slices.ContainsFunc(findings, func(f plan.Task) bool { return f.Key == t.Key })
		wouldStay := t.HasProgress() && t.Status != plan.Skipped
		return IsFinding(t) && wouldStay && !holds
	})
	return lists.Map(gone, func(old *plan.Task) plan.Task {
		t := newFinding(old.Key, old.Mode)
		t.Title, t.Description, t.Status = old.Title, old.Description, plan.Complete
		return t
	})
}

// IsFinding reports whether the task is one that the diff gave, other than a review.
func IsFinding(t *plan.Task) bool {
	return t.Origin == plan.FromPullRequest && !t.IsFeedback() && t.Linked == nil
}

func newFinding(key, slug string) plan.Task {
	return plan.Task{Key: key, Mode: slug, Origin: plan.FromPullRequest}
}

// findingOnFiles returns a finding that a push to one of the files reopens. The key also names its texts.
func (w wording) findingOnFiles(key, slug string, files []*file) plan.Task {
	t := newFinding(key, slug)
	t.Files, t.Basis = paths(files), digestOfFiles(files)
	t.Title, t.Description = w.text(key), w.text(key+"_description", w.sample(t.Files))
	return t
}

// setPlaces gives the task the first places, and adds the files of all. The further places become its steps.
func setPlaces(t *plan.Task, places []plan.Place) {
	files := slices.Concat(t.Files, lists.Map(places, func(p plan.Place) string { return p.Path }))
	t.Places, t.Files = lists.First(places, plan.MaxPlaces), lists.First(lists.Unique(files), MaxTaskFiles)
	t.Steps = lists.Map(lists.First(places[len(t.Places):], MaxTaskFiles), func(p plan.Place) plan.Step { return plan.Step{Text: p.String()} })
}

// firstChange returns the place of the file's first added line of code, or else of its first removed one.
func (f *file) firstChange(reason string) plan.Place {
	number := 1
	if first := lists.Find(slices.Concat(f.head.changed(), f.old.changed()), func(l line) bool { return l.Code != "" }); first != nil {
		number = min(first.number, f.head.lastNumber())
	}
	return plan.Place{Path: f.Path, Start: number, End: number, Reason: reason}
}
