package locate

import (
	"path"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// How far behind the best file another may be and still be named. A task's
// margin is narrow, because tasks that share a file cannot run side by side.
const requestMargin, taskMargin = 2, 1

// filesFor returns the files for a task, whose words are q.
func (a *attacher) filesFor(t *plan.Task, q *query) []plan.File {
	kind := kindFor(t, q)
	if q == a.main {
		return a.forWhole(t, kind)
	}
	named := a.named(q)
	switch {
	case kind == filekind.Test && len(suiting(named, kind)) == 0:
		return append(named, a.testsFor(t, q, named)...)
	case len(named) > 0:
		return named // the author has said where
	}
	// A request for one thing says more about it than the task's one line does.
	if a.asks == 1 && kind != filekind.Config {
		if files := a.forWhole(t, kind); len(files) > 0 {
			return files
		}
	}
	files := a.search(q, kind)
	if len(files) == 0 && kind == filekind.Config {
		files = a.search(q, filekind.Code)
	}
	if len(files) == 0 && (kind == filekind.Doc || a.codeAsks == 1) {
		files = a.forWhole(t, kind)
	}
	return files
}

// forWhole returns the files of a kind for the request as a whole.
func (a *attacher) forWhole(t *plan.Task, kind filekind.Kind) []plan.File {
	named := suiting(a.requestNames, kind)
	switch {
	case kind == filekind.Code, kind == filekind.Config:
		return slices.Concat(a.search(a.main, kind), named)
	case len(named) > 0:
		return named
	case kind == filekind.Test:
		return a.testsFor(t, a.main, nil)
	}
	return a.search(a.main, kind)
}

// suiting returns the files that a task for the kind may be given.
func suiting(files []plan.File, kind filekind.Kind) []plan.File {
	return slices.DeleteFunc(slices.Clone(files), func(f plan.File) bool {
		is := filekind.Of(f.Path)
		return is != kind && (kind != filekind.Code || is == filekind.Doc || is == filekind.Test)
	})
}

// kindFor returns the kind of file that the task changes.
func kindFor(t *plan.Task, q *query) filekind.Kind {
	switch {
	case t.Mode == mode.Docs:
		return filekind.Doc
	case t.Mode == mode.Test:
		return filekind.Test
	case t.Origin != plan.FromPlaybook && (words().Config.in(q.title) || words().Dependencies.in(q.title)):
		return filekind.Config
	}
	return filekind.Code
}

// search returns the files of a kind for which the query has strong evidence.
func (a *attacher) search(q *query, kind filekind.Kind) []plan.File {
	if q == a.main && kind == filekind.Code {
		return a.request[:min(taskFiles, len(a.request))]
	}
	if files, ok := a.forRequest[kind]; ok && q == a.main {
		return files
	}
	f := focus{pool: a.pool(kind), handicap: map[filekind.Kind]float32{kind: 0}, context: a.context}
	if kind == filekind.Code {
		f.handicap[filekind.Asset], f.handicap[filekind.Sample], f.handicap[filekind.Config], f.handicap[filekind.Other] = 1, 2, 3, 3
	}
	matches := slices.DeleteFunc(a.rank(q, f, shortlist), func(m match) bool {
		_, suits := f.handicap[a.kind(m.file)]
		return !suits
	})
	files := a.choose(q, f.pool, matches, taskFiles, taskMargin)
	if q == a.main {
		a.forRequest[kind] = files
	}
	return files
}

// choose returns those of the best n matches that are within the margin and
// have strong evidence.
func (a *attacher) choose(q *query, in *pool, matches []match, n int, margin float32) []plan.File {
	var files []plan.File
	clues := a.clues(q, in)
	for _, m := range matches[:min(n, len(matches))] {
		if e := a.evidence(m, clues, in); m.score >= matches[0].score-margin && e.strong() {
			files = append(files, plan.File{Path: a.files[m.file].Path, Reason: e.reason(a.say)})
		}
	}
	return files
}

// named returns the files whose paths the author wrote, be they there or new.
func (a *attacher) named(q *query) []plan.File {
	var files []plan.File
	for _, m := range q.mentions {
		var f plan.File
		switch {
		case len(files) == MaxNamedFiles:
			return files
		case len(m.files) == 1 && !m.foreign:
			f = plan.File{Path: a.files[m.files[0]].Path, Reason: a.say.Text("locate.named")}
		case a.isNew(m, q != a.main):
			f = plan.File{Path: m.path, Reason: a.say.Text("locate.named"), New: true}
		default:
			continue
		}
		if !slices.ContainsFunc(files, func(have plan.File) bool { return have.Path == f.Path }) {
			files = append(files, f)
		}
	}
	return files
}

// testsFor returns the tests beside the code that a test task is about: the code
// that it names or describes, or else that of the tasks before it or of the request.
func (a *attacher) testsFor(t *plan.Task, q *query, code []plan.File) []plan.File {
	if len(code) == 0 {
		code = a.search(q, filekind.Code)
	}
	paths := pathsOf(code)
	if len(paths) == 0 {
		for _, id := range t.Dependencies {
			if before := a.plan.Task(id); before != nil {
				paths = append(paths, before.Files...)
			}
		}
	}
	if tests := a.testsBeside(paths); len(tests) > 0 {
		return tests
	}
	if tests := a.search(q, filekind.Test); len(tests) > 0 || len(paths) > 0 {
		return tests[:min(1, len(tests))]
	}
	return a.testsBeside(pathsOf(a.search(a.main, filekind.Code)))
}

func (a *attacher) testsBeside(code []string) []plan.File {
	var tests []plan.File
	for _, file := range code[:min(MaxNamedFiles, len(code))] {
		if filekind.Of(file) != filekind.Code {
			continue
		}
		if test, ok := a.testOf(file); ok {
			tests = append(tests, plan.File{Path: a.files[test].Path, Reason: a.say.Text("locate.tests", path.Base(file))})
		}
	}
	return tests
}

func pathsOf(files []plan.File) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return paths
}
