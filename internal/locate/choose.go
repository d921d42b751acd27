package locate

import (
	"path"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/terms"
)

// How far behind the best file another may be and still be named. The margin is
// narrow for one that only shares words, and for any in a task, because tasks that
// share a file cannot run side by side.
const wideMargin, narrowMargin = 2, 1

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
	case len(named) > 0 && len(mentionsIn(t.Title, false)) == 0 && len(t.Steps) > 0:
		return append(a.search(q, kind), named...) // a step names them, and the rest is still to find
	case len(named) > 0:
		return named // the author has said where
	}
	// A request for one thing says more about it than the task's one line does.
	if t.Regenerable() && a.asks == 1 && kind != filekind.Config {
		if files := a.forWhole(t, kind); len(files) > 0 {
			return files
		}
	}
	files := a.search(q, kind)
	if len(files) == 0 && kind == filekind.Config {
		files = a.search(q, filekind.Code)
	}
	if len(files) == 0 && kind == filekind.Code && words().Settings.spelledIn(t.Title) {
		files = a.search(q, filekind.Config)
	}
	if len(files) == 0 && (kind == filekind.Doc || t.Regenerable() && a.codeAsks == 1) {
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
	case t.Origin != plan.FromPlaybook && (words().Config.in(q.title) || q.dependency):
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
	certain, likely := a.weigh(q, kind)
	files := slices.Concat(certain, likely)
	if q == a.main {
		a.forRequest[kind] = files
	}
	return files
}

// weigh ranks the files of a kind for a task, and chooses among them.
func (a *attacher) weigh(q *query, kind filekind.Kind) (certain, likely []plan.File) {
	f := focus{pool: a.pool(kind), handicap: map[filekind.Kind]float32{kind: 0}, context: a.context}
	if kind == filekind.Code {
		f.handicap[filekind.Asset], f.handicap[filekind.Sample], f.handicap[filekind.Config], f.handicap[filekind.Other] = 1, 2, 3, 3
	}
	matches := slices.DeleteFunc(a.rank(q, f, shortlist), func(m match) bool {
		_, suits := f.handicap[a.kind(m.file)]
		return !suits
	})
	return a.choose(q, f.pool, matches, taskFiles, narrowMargin, a.say)
}

// choose returns those of the best n matches that the request points at, and then
// those close to the best that share enough of its words.
func (x *index) choose(q *query, in *pool, matches []match, n int, margin float32, say message.Catalog) (certain, likely []plan.File) {
	clues, j := x.clues(q, in), x.newJudge(q, in, matches)
	for _, m := range matches[:min(n, len(matches))] {
		e, behind := x.evidence(m, clues, in), matches[0].score-m.score
		file := plan.File{Path: x.files[m.file].Path, Reason: e.reason(say)}
		switch {
		case behind <= margin && j.certain(e):
			certain = append(certain, file)
		case behind <= narrowMargin && j.likely(e, m.score):
			likely = append(likely, file)
		}
	}
	return certain, likely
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

// codeUnderTest returns the code that a test task is about: what it names or
// describes, or else that of the tasks before it.
func (a *attacher) codeUnderTest(t *plan.Task, q *query) []string {
	var before []string
	for _, id := range t.Dependencies {
		if task := a.plan.Task(id); task != nil {
			before = append(before, task.Files...)
		}
	}
	var own []plan.File
	if q == a.main {
		own = a.search(q, filekind.Code)
	} else {
		// Words alone count for less than what the tasks before it change.
		certain, likely := a.weigh(q, filekind.Code)
		own = slices.Concat(certain, slices.DeleteFunc(likely, func(f plan.File) bool {
			return len(before) > 0 && !slices.Contains(before, f.Path) && !(cues{terms.Of(filekind.Name(f.Path))}).in(q.title)
		}))
	}
	if len(own) == 0 {
		return before
	}
	return pathsOf(own)
}

// testsFor returns the tests beside the code that a test task is about, or else
// beside that of the request.
func (a *attacher) testsFor(t *plan.Task, q *query, code []plan.File) []plan.File {
	paths := pathsOf(code)
	if len(paths) == 0 {
		paths = a.codeUnderTest(t, q)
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
