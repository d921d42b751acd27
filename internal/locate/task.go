package locate

import (
	"maps"
	"path"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/terms"
)

// kindOfMode returns the kind of file that a task in the mode changes.
func kindOfMode(slug string) filekind.Kind {
	switch slug {
	case mode.Docs:
		return filekind.Doc
	case mode.Test:
		return filekind.Test
	}
	return filekind.Code
}

// taskFiles returns the files for a task whose own words are q.
func (s *planSearch) taskFiles(t *plan.Task, q *query) []plan.File {
	reasonKey := "locate.named"
	if !t.Regenerable() {
		reasonKey = "locate.listed" // The task's words are not the request's.
	}
	kind, named := kindOfMode(t.Mode), s.namedFiles(q, reasonKey, !s.isSoleAsk(t))
	if kind == filekind.Code && q.isAboutConfig() && (!s.isSoleAsk(t) || len(s.found.Places) == 0) {
		kind = filekind.Config
	}
	switch {
	case kind == filekind.Test && len(ofKind(named, kind)) == 0:
		return append(named, s.testFiles(t, q, pathsOf(named))...)
	case kind == filekind.Code && s.isSoleAsk(t):
		return slices.Concat(named, s.requestFiles(kind))
	case len(named) > 0 && len(mentionsIn(request.Line{Text: t.Title}, "", q.spaced)) == 0 && len(t.Steps) > 0:
		return append(s.search(q, kind), named...) // Only a step names files, so there may be more.
	case len(named) > 0:
		return named
	}
	files := s.search(q, kind)
	if len(files) == 0 && kind == filekind.Config && !s.isSoleAsk(t) {
		files = s.search(q, filekind.Code)
	}
	if len(files) == 0 && kind == filekind.Code && hasSpelling(t.Title, words().Settings) {
		files = s.search(q, filekind.Config)
	}
	if len(files) == 0 && (kind == filekind.Doc || t.Regenerable() && s.codeAsks == 1) {
		files = s.requestFiles(kind)
	}
	return files
}

// requestFiles returns the files of a kind for the request as a whole.
func (s *planSearch) requestFiles(kind filekind.Kind) []plan.File {
	named := ofKind(s.named, kind)
	switch {
	case kind == filekind.Code, kind == filekind.Config:
		return slices.Concat(s.code, ofKind(s.named, filekind.Code))
	case len(named) > 0:
		return named
	case kind == filekind.Test:
		return s.found.CoveringTests
	}
	return s.found.CoveringDocs
}

// ofKind returns the files of the kind. For code, that is everything but documents and tests.
func ofKind(files []plan.File, kind filekind.Kind) []plan.File {
	return slices.DeleteFunc(slices.Clone(files), func(f plan.File) bool {
		own := filekind.Of(f.Path)
		if kind == filekind.Code {
			return own == filekind.Doc || own == filekind.Test
		}
		return own != kind
	})
}

// search returns the files of a kind for which the query has strong evidence.
func (s *planSearch) search(q *query, kind filekind.Kind) []plan.File {
	return slices.Concat(s.strongFiles(q, kind))
}

func (s *planSearch) strongFiles(q *query, kind filekind.Kind) (certain, likely []plan.File) {
	x := s.index
	options := rankOptions{corpus: x.corpus(kind), penalty: map[filekind.Kind]float32{kind: 0}, boost: s.boost}
	if kind == filekind.Code {
		maps.Copy(options.penalty, map[filekind.Kind]float32{filekind.Asset: 1, filekind.Sample: 2, filekind.Config: 3, filekind.Other: 3})
	}
	matches := slices.DeleteFunc(x.rank(q, options, shortlist), func(m match) bool {
		_, isWanted := options.penalty[x.kind(m.file)]
		return !isWanted
	})
	return x.strongMatches(q, options.corpus, matches, maxTaskFiles, taskMargin, s.say)
}

// namedFiles returns the files whose paths the author wrote, whether they exist or are new.
func (s *planSearch) namedFiles(q *query, reasonKey string, isListedWork bool) []plan.File {
	var files []plan.File
	for _, m := range q.mentions {
		if len(m.files) == 1 && !m.isExternal && !m.isPassing {
			files = append(files, plan.File{Path: s.index.files[m.files[0]].Path, Reason: s.say.Text(reasonKey)})
		} else if leftOut := s.index.leftOutFilesMeant(m); len(leftOut) == 1 {
			files = append(files, plan.File{Path: leftOut[0], Reason: s.say.Text(reasonKey)})
		} else if s.index.isNewFile(m, isListedWork) {
			files = append(files, plan.File{Path: m.path, Reason: s.say.Text(reasonKey), New: true})
		}
	}
	return lists.First(lists.UniqueBy(files, pathOf), MaxNamedFiles)
}

// testFiles returns the tests for the code that a test task names or is about. If there
// are none, it returns the test that fits the task's words, or the one that covers the request's place.
func (s *planSearch) testFiles(t *plan.Task, q *query, code []string) []plan.File {
	if len(code) == 0 {
		code = s.codeUnderTest(t, q)
	}
	if tests := s.testsOf(code); len(tests) > 0 {
		return tests
	}
	if tests := s.search(q, filekind.Test); len(tests) > 0 || len(code) > 0 {
		return tests[:min(1, len(tests))]
	}
	return s.found.CoveringTests
}

// codeUnderTest returns the code that a test task describes, or else that of the tasks it waits for.
func (s *planSearch) codeUnderTest(t *plan.Task, q *query) []string {
	var earlier []string
	for _, id := range t.Dependencies {
		if task := s.plan.Task(id); task != nil {
			earlier = slices.Concat(earlier, task.Files, pathsOf(s.found.ByTask[id]))
		}
	}
	// A file that only shares words must be one of the earlier tasks', or be named in the title.
	certain, likely := s.strongFiles(q, filekind.Code)
	described := slices.Concat(certain, slices.DeleteFunc(likely, func(f plan.File) bool {
		return len(earlier) > 0 && !slices.Contains(earlier, f.Path) && !(stemmedWords{terms.Of(filekind.Name(f.Path))}).in(q.title)
	}))
	if len(described) == 0 {
		return earlier
	}
	return pathsOf(described)
}

func (s *planSearch) testsOf(code []string) []plan.File {
	var tests []plan.File
	for _, file := range code[:min(MaxNamedFiles, len(code))] {
		test, ok := s.index.testOf(file)
		if !ok && len(s.index.filesAbout(filekind.Test, filekind.Subject(file))) == 0 {
			test, ok = s.index.nearestTest(file, filekind.Subject(path.Dir(file)))
		}
		if ok && filekind.Of(file) == filekind.Code {
			tests = append(tests, plan.File{Path: s.index.files[test].Path, Reason: s.say.Text("locate.tests", path.Base(file))})
		}
	}
	return tests
}

func pathOf(f plan.File) string { return f.Path }

func pathsOf(files []plan.File) []string { return lists.Map(files, pathOf) }
