package locate

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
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
	// byKind holds the files that the whole request's words find, and named those whose paths it has.
	byKind map[filekind.Kind][]plan.File
	named  []plan.File
	// boost is what the best files for the request gain in a task's ranking.
	boost map[int]float32
}

// FilesForPlan finds files for the request and for the given tasks of the plan. Where
// the evidence is weak it names nothing.
func (x *Index) FilesForPlan(p *plan.Plan, tasks []*plan.Task) PlanFiles {
	s := &planSearch{
		index: x, plan: p, say: message.Catalog(p.Language), found: PlanFiles{ByTask: map[string][]plan.File{}},
		byKind: map[filekind.Kind][]plan.File{}, boost: map[int]float32{},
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
	s.found.Places = ranked.shownPlaces(s.say)
	for _, m := range matches {
		s.boost[m.file] = maxBoost * max(0, 1-(matches[0].score-m.score)/boostRange)
	}
	certain, likely := x.strongMatches(x.request, x.corpus(filekind.Code), matches, maxPlanFiles, planMargin, s.say)
	s.byKind[filekind.Code] = slices.Concat(certain, likely)[:min(maxTaskFiles, len(certain)+len(likely))]
	if s.codeAsks > 1 && len(certain) > 0 {
		likely = nil // The words of several asks together fit files that none of them is about.
	}
	// The steps of a bug report create files on the reporter's machine, and not in the repository.
	isReport := s.plan.Analysis.Kind == plan.Bug || s.plan.Analysis.Kind == plan.Question
	s.named = slices.DeleteFunc(s.namedFiles(x.request, "locate.named"), func(f plan.File) bool { return f.New && isReport })
	s.found.ForRequest = lists.UniqueBy(slices.Concat(certain, likely, s.named), pathOf)
}

func (s *planSearch) filesOf(t *plan.Task) []plan.File {
	switch q := s.index.tasks[t.ID]; {
	case len(t.Files) > 0 || t.IsEdited("files"):
		return s.ownFiles(t)
	case t.Origin == plan.FromPlaybook:
		return s.requestFiles(t, kindOfMode(t.Mode))
	case q != nil:
		return s.taskFiles(t, q)
	}
	return nil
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
		return plan.File{Path: path, Reason: s.say.Text("locate.listed"), New: !s.index.tree.Has(path)}
	})
}
