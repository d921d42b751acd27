package locate

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// The limits of what [Attach] adds to a plan.
const (
	// MaxSearchedTasks bounds the open tasks that get a search of their own.
	MaxSearchedTasks = 500
	// MaxNamedFiles bounds the files that the request, or one task, gets by naming them.
	MaxNamedFiles = 20

	// planFiles and taskFiles bound those that they get by their words.
	planFiles, taskFiles = 5, 3
)

// PlanFiles are the files that the search finds for a plan.
type PlanFiles struct {
	// ForRequest are the files for the request as a whole.
	ForRequest []plan.File
	// ByTask holds each task's files, by id. They include those that the task came with.
	ByTask map[string][]plan.File
}

// FilesForPlan finds files for the request and for the tasks with the given ids,
// whatever their status. It does not change the plan. Where the evidence is weak
// it names nothing.
func (ix *Index) FilesForPlan(ctx context.Context, original *plan.Plan, text request.Text, ids []string) (PlanFiles, error) {
	p := new(original.Clone())
	p.Files = nil
	texts, textOf := searches(p, text, ids)
	x, queries, err := read(ctx, ix.tree, texts)
	if err != nil {
		return PlanFiles{}, err
	}
	a := newAttacher(x, p, message.Catalog(p.Language))
	a.attachRequest()
	found := PlanFiles{ForRequest: slices.Clone(p.Files), ByTask: map[string][]plan.File{}}
	// Tests go last, since they follow the code that other tasks were given.
	for _, tests := range []bool{false, true} {
		for i := range p.Tasks {
			t := &p.Tasks[i]
			switch {
			case !slices.Contains(ids, t.ID) || (t.Mode == mode.Test) != tests:
				continue
			case len(t.Files) > 0 || t.IsEdited("files"):
				a.complete(t)
			case t.Origin == plan.FromPlaybook || textOf[i] > 0:
				a.give(t, a.filesFor(t, queries[textOf[i]]))
			}
			for _, path := range t.Files {
				if at := slices.IndexFunc(p.Files, func(f plan.File) bool { return f.Path == path }); at >= 0 {
					found.ByTask[t.ID] = append(found.ByTask[t.ID], p.Files[at])
				}
			}
		}
	}
	return found, nil
}

// searches returns the texts to search for, and which of them each task has. The
// first is the whole request's.
func searches(p *plan.Plan, text request.Text, ids []string) (texts []request.Text, textOf []int) {
	texts, textOf = []request.Text{text}, make([]int, len(p.Tasks))
	for i := range p.Tasks {
		t := &p.Tasks[i]
		if slices.Contains(ids, t.ID) && t.Origin != plan.FromPlaybook && len(t.Files) == 0 && len(texts) <= MaxSearchedTasks {
			textOf[i], texts = len(texts), append(texts, ownWords(t))
		}
	}
	return texts, textOf
}

// ownWords leaves out the description of a task that has a quote: the planner wrote it.
func ownWords(t *plan.Task) request.Text {
	lines := []string{t.Quote}
	if t.Quote == "" {
		lines[0] = t.Description
	}
	for _, step := range t.Steps {
		lines = append(lines, step.Text)
	}
	return request.ParseText(t.Title, strings.Join(lines, "\n"))
}

// An attacher hands out the files of one plan.
type attacher struct {
	*index
	plan *plan.Plan
	say  message.Catalog
	// asks counts the tasks that are not a playbook's, and codeAsks those of them
	// that are for neither documents nor tests.
	asks, codeAsks int
	listed         map[string]bool
	// request is the files found for the request as a whole, and requestNames
	// those that it names.
	request, requestNames []plan.File
	// context is what the best of the request's ranking gain in a task's.
	context map[int]float32
	// forRequest keeps what the whole request found for each kind of file.
	forRequest map[filekind.Kind][]plan.File
}

func newAttacher(x *index, p *plan.Plan, say message.Catalog) *attacher {
	a := &attacher{
		index: x, plan: p, say: say,
		listed: map[string]bool{}, context: map[int]float32{}, forRequest: map[filekind.Kind][]plan.File{},
	}
	for _, f := range p.Files {
		a.listed[f.Path] = true
	}
	for i := range p.Tasks {
		if t := &p.Tasks[i]; t.Origin == plan.FromRequest {
			a.asks++
			if t.Mode != mode.Docs && t.Mode != mode.Test {
				a.codeAsks++
			}
		}
	}
	return a
}

func (a *attacher) attachRequest() {
	const contextWeight, contextReach = 1.5, 4
	f := a.requestFocus(a.main)
	matches := a.rankRequest(a.main, f, shortlist)
	for _, m := range matches {
		a.context[m.file] = contextWeight * max(0, 1-(matches[0].score-m.score)/contextReach)
	}
	certain, likely := a.choose(a.main, f.pool, matches, planFiles, wideMargin, a.say)
	a.request = slices.Concat(certain, likely)
	if a.codeAsks > 1 && len(certain) > 0 {
		likely = nil // the words of several asks together fit files that none of them is about
	}
	// A report's steps make files on the reporter's machine, not in the repository.
	isReport := a.plan.Analysis.Kind == plan.Bug || a.plan.Analysis.Kind == plan.Question
	a.requestNames = slices.DeleteFunc(a.named(a.main), func(f plan.File) bool { return f.New && isReport })
	if len(a.plan.Files) == 0 { // those of a diff are better than any guess
		for _, f := range slices.Concat(certain, likely, a.requestNames) {
			a.list(f)
		}
	}
}

// complete adds to a task that came with files. Those of a diff need their tests,
// and those of a task file may not exist yet.
func (a *attacher) complete(t *plan.Task) {
	if t.Origin == plan.FromPlaybook {
		if t.Mode == mode.Test {
			a.give(t, a.testsBeside(t.Files))
		}
		return
	}
	for _, path := range t.Files {
		if fs.ValidPath(path) && !strings.Contains(path, "*") {
			a.list(plan.File{Path: path, Reason: a.say.Text("locate.listed"), New: !a.tree.Has(path)})
		}
	}
}

func (a *attacher) give(t *plan.Task, files []plan.File) {
	for _, f := range files {
		if !slices.Contains(t.Files, f.Path) {
			t.Files = append(t.Files, f.Path)
			a.list(f)
		}
	}
}

func (a *attacher) list(f plan.File) {
	if !a.listed[f.Path] {
		a.listed[f.Path] = true
		a.plan.Files = append(a.plan.Files, f)
	}
}
