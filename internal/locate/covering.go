package locate

import (
	"path"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
)

// MaxCoveringFiles is the most tests, or documents, that are read to find those that name a place.
const MaxCoveringFiles = 5000

// coveringTests returns the test that clearly covers the place, if there is one. That is the
// test of its file, or else the only test that names its function.
func (x *Index) coveringTests(p *place, say message.Catalog) []plan.File {
	file := x.files[p.file].Path
	if x.kind(p.file) != filekind.Code {
		return nil
	}
	if test, ok := x.testOf(file); ok {
		testPath := x.files[test].Path
		text := x.tree.Text(testPath)
		namesPlace := slices.ContainsFunc([]string{p.Name, p.Parent}, func(name string) bool { return name != "" && hasIdentifier(text, name) })
		if namesPlace || path.Dir(testPath) == path.Dir(file) || x.isOnlySubject(file) {
			return []plan.File{{Path: testPath, Reason: say.Text("locate.tests", path.Base(file))}}
		}
	}
	tests := lists.Filter(x.filesNaming(p, filekind.Test), func(test string) bool { return filekind.MayTest(test, file) })
	if len(tests) != 1 {
		return nil
	}
	return []plan.File{{Path: tests[0], Reason: say.Text("locate.uses", p.Name)}}
}

// coveringDocs returns the pages that name the place's definition, if they are one or two.
func (x *Index) coveringDocs(p *place, say message.Catalog) []plan.File {
	const maxPages = 2
	pages := slices.DeleteFunc(x.filesNaming(p, filekind.Doc), func(page string) bool { return filekind.IsRecord(page) || isIssueTemplate(page) })
	if len(pages) > maxPages {
		return nil
	}
	return lists.Map(pages, func(page string) plan.File { return plan.File{Path: page, Reason: say.Text("locate.shares", p.Name)} })
}

// filesNaming returns the files of a kind that have the name of the place's definition. A name
// that is an ordinary word, such as "parse", gives none, and neither does one with a namesake in its file.
func (x *Index) filesNaming(p *place, kind filekind.Kind) []string {
	if p.Name == "" || p.Kind == symbols.Value || !isCompound(p.Name) || x.hasNamesake(p) {
		return nil
	}
	var paths []string
	for i, f := range x.files {
		if f.Kind == kind && x.stats[i].isSearchable {
			paths = append(paths, f.Path)
		}
	}
	if len(paths) > MaxCoveringFiles {
		return nil
	}
	return lists.Filter(paths, func(path string) bool { return hasIdentifier(x.tree.Text(path), p.Name) })
}

// hasNamesake reports whether another type in the place's file has a member of the same name.
func (x *Index) hasNamesake(p *place) bool {
	return slices.ContainsFunc(x.source(p.file).places, func(other place) bool {
		return other.Name == p.Name && other.Parent != p.Parent && other.Name != other.Parent
	})
}

// isOnlySubject reports whether no other file of code has the file's name, so that a test with
// that name can only be this file's.
func (x *Index) isOnlySubject(file string) bool {
	return len(x.filesAbout(filekind.Code, filekind.Subject(file))) <= 1
}

// filesAbout returns the code or the tests that have the [filekind.Subject].
func (x *Index) filesAbout(kind filekind.Kind, subject string) []int {
	if x.bySubject[kind] == nil {
		x.bySubject[kind] = map[string][]int{}
		for i, f := range x.files {
			if f.Kind == kind && x.stats[i].isSearchable {
				subject := filekind.Subject(f.Path)
				x.bySubject[kind][subject] = append(x.bySubject[kind][subject], i)
			}
		}
	}
	return x.bySubject[kind][subject]
}

// testOf returns the test that is named after the file. Of several, one must be the nearest.
func (x *Index) testOf(file string) (int, bool) { return x.nearestTest(file, filekind.Subject(file)) }

func (x *Index) nearestTest(file, subject string) (int, bool) {
	tests := lists.Filter(x.filesAbout(filekind.Test, subject), func(i int) bool { return filekind.MayTest(x.files[i].Path, file) })
	// A test is nearer if it shares more folders with the file, and has fewer of its own.
	distance := func(test int) int {
		testPath := x.files[test].Path
		return filekind.Nearness(testPath, testPath) - 3*filekind.Nearness(file, testPath)
	}
	slices.SortStableFunc(tests, func(a, b int) int { return distance(a) - distance(b) })
	if len(tests) == 0 || len(tests) > 1 && distance(tests[0]) == distance(tests[1]) {
		return 0, false
	}
	return tests[0], true
}
