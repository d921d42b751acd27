package diffplan

import (
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
)

// untestedKey is the key that the task has had since the first release.
const untestedKey = "test:" + otherArea

// logicEdits returns the edits that change what the product does, the riskiest first.
func (d *Diff) logicEdits() []*edit {
	return lists.Filter(riskiestFirst(d.files), func(e *edit) bool { return e.file.kind == filekind.Code && e.changesLogic() })
}

// untested returns a task for the changed code that has a test file which the pull request leaves alone.
func (d *Diff) untested(say wording) []plan.Task {
	if !d.isComplete || d.isUpkeep {
		return nil
	}
	var places []plan.Place
	var tests []string
	for _, e := range lists.First(lists.UniqueBy(d.logicEdits(), func(e *edit) *file { return e.file }), MaxTaskFiles) {
		if d.mayBeTestedByChange(e.file) {
			continue
		}
		if test := d.testOf(e); test != "" {
			places, tests = append(places, e.place(d.whyUntested(e, test, say))), append(tests, test)
		}
	}
	if len(places) == 0 {
		return nil
	}
	t := newFinding(untestedKey, mode.Test)
	t.Title, t.Acceptance = say.text("test"), []string{say.text("test_acceptance")}
	t.Description = say.text("test_description", say.sample(lists.Map(places, func(p plan.Place) string { return p.Path })), say.sample(lists.Unique(tests)))
	t.Files = tests
	setPlaces(&t, places)
	return []plan.Task{t}
}

// whyUntested names the test file, and the first test in it that calls the function.
func (d *Diff) whyUntested(e *edit, test string, say wording) string {
	isCalledBy := func(c testCase) bool { return isDistinctive(e.Name) && wordsOf(c.lines)[e.Name] }
	if caller := lists.Find(d.head.source(test).testCases(), isCalledBy); caller != nil {
		return say.text("untested_case", quote(caller.name), code(test))
	} else if test == e.file.Path {
		return say.text("untested_inline")
	}
	return say.text("untested_place", code(test))
}

// changesTests reports whether the file has a changed test or changed test data.
func (f *file) changesTests() bool {
	isTestFile := f.kind == filekind.Test || f.kind == filekind.Fixture || filekind.InTestFolder(f.Path)
	return isTestFile && f.Status != removed || slices.ContainsFunc(f.head.changed(), func(l line) bool { return l.isInlineTest })
}

// mayBeTestedByChange reports whether a test that the pull request changes may reach the file. It cannot
// only if it is named after other changed code, in another folder, and neither has to do with the file.
func (d *Diff) mayBeTestedByChange(f *file) bool {
	isNear := func(other *file) bool {
		return path.Dir(other.Path) == path.Dir(f.Path) || other.names(f) || f.names(other)
	}
	return slices.ContainsFunc(lists.Filter(d.files, (*file).changesTests), func(test *file) bool {
		isUnitTest := len(test.subjects) > 0 && filekind.SameLanguage(test.Path, f.Path)
		return !isUnitTest || test.names(f) || slices.ContainsFunc(test.subjects, isNear)
	})
}

// names reports whether the file's text has the other file's name, or that of a definition which changes there.
func (f *file) names(other *file) bool {
	has := func(name string) bool { return name != "" && strings.Contains(f.head.text, name) }
	return has(filekind.Name(other.Path)) || slices.ContainsFunc(other.edits, func(e *edit) bool { return has(e.Name) || has(e.Parent) })
}

func isNamedAfter(test, code string) bool {
	return filekind.Subject(test) == filekind.Subject(code) && filekind.MayTest(test, code)
}

// testOf returns the file whose tests an edit belongs with, or "": the file itself if it has tests, the
// nearest that is named after it, or the only one that names the function.
func (d *Diff) testOf(e *edit) string {
	code := e.file.Path
	if slices.ContainsFunc(e.file.head.lines, func(l line) bool { return l.isInlineTest }) {
		return code
	}
	isTest := func(file string) bool { return filekind.Of(file) == filekind.Test && filekind.SameLanguage(file, code) }
	named := lists.Filter(d.head.unchanged, func(f checkout.File) bool { return f.Kind == filekind.Test && isNamedAfter(f.Path, code) })
	slices.SortStableFunc(named, func(a, b checkout.File) int { return filekind.Nearness(code, b.Path) - filekind.Nearness(code, a.Path) })
	for _, test := range lists.First(named, 3) {
		if path.Dir(test.Path) == path.Dir(code) || namesDeclaration(d.head.source(test.Path), e.file.head) {
			return test.Path
		}
	}
	if naming := lists.Filter(d.head.mentions[e.Name], isTest); len(naming) == 1 && d.head.changed[naming[0]] == nil && d.isOnlyDefinition(e) {
		return naming[0]
	}
	return ""
}

// namesDeclaration tells a file's test from the test of another file with the same name.
func namesDeclaration(test, code *source) bool {
	words := wordsOf(test.lines)
	return slices.ContainsFunc(code.declarations, func(d symbols.Declaration) bool {
		return words[d.Name] && (d.Parent == "" || isDistinctive(d.Name) && d.Public)
	})
}
