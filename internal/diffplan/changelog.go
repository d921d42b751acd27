package diffplan

import (
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A Changelog is where the repository's changes get their entries before a release.
type Changelog struct {
	// Path is a file with a section for unreleased changes, or a folder if Fragments is set.
	Path      string
	Fragments bool
}

func (c Changelog) hasFragment(f checkout.File) bool {
	return strings.HasPrefix(f.Path, c.Path+"/") && !rules().NoFragment.MatchString(path.Base(f.Path))
}

// missingChangelog returns a task if the product's logic changes, the repository keeps a changelog by
// hand, and the pull request neither adds to it, nor waives it, nor has an open box for it.
func (d *Diff) missingChangelog(p *plan.Plan, say wording) []plan.Task {
	edits := d.logicEdits()
	isExpected := len(edits) > 0 && !d.isUpkeep && !d.waivesChangelog
	if !isExpected || !d.isComplete || d.head.tree == nil {
		return nil
	}
	changelog, found := d.findChangelog(edits[0].file.Path)
	isEntry := func(f *file) bool {
		return f.Path == changelog.Path || strings.HasPrefix(f.Path, changelog.Path+"/") || f.kind == filekind.Doc && filekind.IsRecord(f.Path)
	}
	isAskedFor := slices.ContainsFunc(p.Open(), func(t *plan.Task) bool { return rules().ChangelogTask.MatchString(t.Title) })
	if !found || isAskedFor || slices.ContainsFunc(d.files, isEntry) {
		return nil
	}
	t := newFinding("changelog", mode.Docs)
	t.Description = say.text("changelog_description", edits[0].file.Path, changelog.Path)
	if changelog.Fragments {
		t.Title = say.text("changelog_fragment", code(changelog.Path+"/"))
		if other := lists.Find(d.head.unchanged, changelog.hasFragment); other != nil {
			setPlaces(&t, []plan.Place{{Path: other.Path, Start: 1, End: 1, Reason: say.text("fragment_place")}})
			t.Files = nil // That fragment is only an example.
		}
		return []plan.Task{t}
	}
	heading := unreleasedHeading(d.head.source(changelog.Path).lines)
	if heading == nil {
		return nil
	}
	t.Title, t.Files = say.text("changelog_entry", code(changelog.Path)), []string{changelog.Path}
	setPlaces(&t, []plan.Place{{Path: changelog.Path, Start: heading.number, End: heading.number, Reason: say.text("changelog_place")}})
	return []plan.Task{t}
}

// unreleasedHeading returns the heading of the unreleased changes if other changes have entries
// there. A project whose section is empty may write its changelog only when it releases.
func unreleasedHeading(lines []line) *line {
	at := slices.IndexFunc(lines, func(l line) bool { return rules().Unreleased.MatchString(l.Text) })
	if at < 0 {
		return nil
	}
	for _, l := range lines[at+1:] {
		text := strings.TrimSpace(l.Text)
		if marker := markdown.ListMarkerLen(text); marker > 0 && strings.ContainsFunc(text[marker:], isWordCharacter) {
			return &lines[at]
		} else if rules().Release.MatchString(text) {
			break
		}
	}
	return nil
}
