package locate

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

const (
	// MaxNamedFiles limits the files that the request, or one task, gets by naming them.
	MaxNamedFiles = 20
	// maxPlanFiles and maxTaskFiles limit those that they get by their words.
	maxPlanFiles, maxTaskFiles = 5, 3
)

// PlanFiles are the files that the search finds for a plan.
type PlanFiles struct {
	// ForRequest are the files for the request as a whole.
	ForRequest []plan.File
	// ByTask holds each task's files, by id. They include those that the task came with.
	ByTask map[string][]plan.File
	// Places are those for the request as a whole, and PlacesByTask those of each task, by id.
	Places       []plan.Place
	PlacesByTask map[string][]plan.Place
	// CoveringTests and CoveringDocs are the existing tests and pages that clearly cover
	// the best place. They are empty if in doubt.
	CoveringTests, CoveringDocs []plan.File
}

// A planSearch is the state of one call of [Index.FilesForPlan].
type planSearch struct {
	index *Index
	plan  *plan.Plan
	say   message.Catalog
	found PlanFiles
	// asks counts the tasks from the request, and codeAsks those that are neither docs nor tests.
	asks, codeAsks int
	// code holds the files that the whole request's words find, and named those whose paths it has.
	code, named []plan.File
	// boost is what the best files for the request gain in a task's ranking.
	boost map[int]float32
}

// FilesForPlan finds files for the request and for the given tasks of the plan. Where
// the evidence is weak it names nothing.
func (x *Index) FilesForPlan(p *plan.Plan, tasks []*plan.Task) PlanFiles {
	s := &planSearch{
		index: x, plan: p, say: message.Catalog(p.Language), found: PlanFiles{ByTask: map[string][]plan.File{}, PlacesByTask: map[string][]plan.Place{}},
		boost: map[int]float32{},
	}
	for _, t := range p.Tasks {
		if t.Origin == plan.FromRequest {
			if s.asks++; t.Mode != mode.Docs && t.Mode != mode.Test {
				s.codeAsks++
			}
		}
	}
	s.searchRequest()
	// Tests go last, because they follow the code that the other tasks were given.
	for _, wantTests := range []bool{false, true} {
		for _, t := range tasks {
			if (t.Mode == mode.Test) == wantTests {
				s.found.ByTask[t.ID] = lists.UniqueBy(s.filesOf(t), pathOf)
				if places := s.placesOf(t, s.found.ByTask[t.ID]); len(places) > 0 {
					s.found.PlacesByTask[t.ID] = places
				}
			}
		}
	}
	return s.found
}

func (s *planSearch) searchRequest() {
	// The best file gets maxBoost, and one that is boostRange behind it gets nothing.
	const maxBoost, boostRange = 1.5, 4
	x := s.index
	ranked := x.rankPlaces(x.request, x.rankRequest(shortlist))
	matches := ranked.rankedFiles()
	for _, m := range matches {
		s.boost[m.file] = maxBoost * max(0, 1-(matches[0].score-m.score)/boostRange)
	}
	certain, likely := x.strongMatches(x.request, ranked.code, matches, maxPlanFiles, planMargin, s.say)
	if s.codeAsks > 1 && len(certain) > 0 {
		likely = nil // The words of several asks together fit files that none of them is about.
	}
	strong := slices.Concat(certain, likely)
	if shown := ranked.shown(); len(shown) > 0 {
		// A reader cannot tell overloads apart by their names, so the best one stands for all.
		s.found.Places = lists.UniqueBy(ranked.describeAll(shown, plan.MaxPlaces, s.say), func(p plan.Place) string {
			return p.Path + ":" + cmp.Or(p.Name, strconv.Itoa(p.Start))
		})
		best := ranked.candidate(shown[0]).place
		s.found.CoveringTests, s.found.CoveringDocs = x.coveringTests(best, s.say), x.coveringDocs(best, s.say)
	}
	ofPlaces := lists.Map(s.found.Places, func(p plan.Place) plan.File {
		if f := lists.Find(strong, func(f plan.File) bool { return f.Path == p.Path }); f != nil {
			return *f
		}
		return ranked.describeFile(p.Path, s.say)
	})
	s.code = lists.UniqueBy(slices.Concat(ofPlaces, lists.Filter(strong, ranked.isProbable)), pathOf)
	// The steps of a bug report make and name files on the reporter's machine, and not in the repository.
	isReport := s.plan.Analysis.Kind == plan.Bug || s.plan.Analysis.Kind == plan.Question
	s.named = slices.DeleteFunc(s.namedFiles(x.request, "locate.named", false), func(f plan.File) bool {
		return isReport && !slices.ContainsFunc(lists.First(matches, maxTaskFiles), func(m match) bool { return m.Path == f.Path })
	})
	s.found.ForRequest = lists.UniqueBy(slices.Concat(s.code, certain, s.named), pathOf)
}

func (s *planSearch) filesOf(t *plan.Task) []plan.File {
	switch q := s.index.tasks[t.ID]; {
	case len(t.Files) > 0 || t.IsEdited("files"):
		return s.ownFiles(t)
	case t.Key == plan.ReproduceKey:
		return s.found.CoveringTests
	case t.Origin == plan.FromPlaybook:
		return s.requestFiles(kindOfMode(t.Mode))
	case q != nil:
		return s.taskFiles(t, q)
	}
	return nil
}

// isSoleAsk reports whether the task is all that the request asks for, so that the whole text
// says more about it than its one line.
func (s *planSearch) isSoleAsk(t *plan.Task) bool { return t.Origin == plan.FromRequest && s.asks == 1 }

// placesOf returns a task's places, all of which are in its files.
func (s *planSearch) placesOf(t *plan.Task, files []plan.File) []plan.Place {
	q := s.index.tasks[t.ID]
	switch {
	case q == nil || kindOfMode(t.Mode) != filekind.Code:
		return nil
	case s.isSoleAsk(t):
		return lists.Filter(s.found.Places, func(p plan.Place) bool { return slices.Contains(pathsOf(files), p.Path) })
	}
	var matches []match
	for _, f := range lists.First(files, maxTaskFiles) {
		if i, ok := s.index.findSearchable(f.Path); ok && s.index.mayDivide(i) {
			matches = append(matches, match{File: ranking.File{Path: f.Path}, file: i})
		}
	}
	if len(matches) == 0 {
		return nil
	}
	ranked := s.index.rankPlaces(q, matches)
	return ranked.describeAll(ranked.ranking.PointedTo(), plan.MaxPlaces, s.say)
}

// ownFiles returns the files that a task came with, from a task file, a diff or an
// agent. A diff's test task also gets the tests for them.
func (s *planSearch) ownFiles(t *plan.Task) []plan.File {
	if t.Origin == plan.FromPlaybook {
		if t.Mode != mode.Test {
			return nil
		}
		return s.testsOf(t.Files)
	}
	paths := lists.Filter(t.Files, func(path string) bool { return fs.ValidPath(path) && !strings.Contains(path, "*") })
	return lists.Map(paths, func(path string) plan.File {
		return plan.File{Path: path, Reason: s.say.Text("locate.listed"), New: !s.index.tree.MayHave(path)}
	})
}
