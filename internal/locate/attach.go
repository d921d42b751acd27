package locate

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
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

// Attach ties a plan to the tree at root, which it reads once. Body is the text
// of the request. It adds to the plan's files, gives each open task that has
// none the files that suit its mode, and sets the test command on those that
// change or run code. Where the evidence is weak it names nothing.
//
// A tree past the limits leaves a warning in the plan, and no error.
func Attach(ctx context.Context, root string, p *plan.Plan, body string) error {
	tree, err := checkout.Open(root)
	if err != nil {
		return err
	}
	defer tree.Close()
	say := message.Catalog(p.Language)
	texts, textOf := searches(p, body)
	x, queries, err := read(ctx, tree, texts)
	if errors.Is(err, checkout.ErrTooLarge) {
		p.Warnings = append(p.Warnings, say.Text("locate.too_large", strconv.Itoa(checkout.MaxEntries), strconv.Itoa(checkout.MaxTreeBytes>>30)))
		return nil
	} else if err != nil {
		return err
	}
	a := newAttacher(x, p, say)
	a.attachRequest()
	// Tests go last, since they follow the code that other tasks were given.
	for _, tests := range []bool{false, true} {
		for i := range p.Tasks {
			switch t := &p.Tasks[i]; {
			case t.Status.Closed() || (t.Mode == mode.Test) != tests:
			case len(t.Files) > 0:
				a.complete(t)
			case t.Origin == plan.FromPlaybook || textOf[i] > 0:
				a.give(t, a.filesFor(t, queries[textOf[i]]))
			}
		}
	}
	setChecks(p, testCommand(tree))
	owners := tree.Owners()
	for i := range p.Files {
		if f := &p.Files[i]; f.Owners == nil {
			f.Owners = owners.Of(f.Path)
		}
	}
	return nil
}

// searches returns the texts to search for, and which of them each task has. The
// first is the whole request's.
func searches(p *plan.Plan, body string) (texts []Query, textOf []int) {
	texts, textOf = []Query{{p.Title, body}}, make([]int, len(p.Tasks))
	for i := range p.Tasks {
		t := &p.Tasks[i]
		if !t.Status.Closed() && t.Origin != plan.FromPlaybook && len(t.Files) == 0 && len(texts) <= MaxSearchedTasks {
			textOf[i], texts = len(texts), append(texts, ownWords(t))
		}
	}
	return texts, textOf
}

// ownWords leaves out the description of a task that has a quote: the planner wrote it.
func ownWords(t *plan.Task) Query {
	lines := []string{t.Quote}
	if t.Quote == "" {
		lines[0] = t.Description
	}
	for _, step := range t.Steps {
		lines = append(lines, step.Text)
	}
	return Query{t.Title, strings.Join(lines, "\n")}
}

func setChecks(p *plan.Plan, command string) {
	for i := range p.Tasks {
		t := &p.Tasks[i]
		if !t.Status.Closed() && t.Check == "" && slices.Contains([]string{mode.Code, mode.Debug, mode.Test}, t.Mode) {
			t.Check = command
		}
	}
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
		if t := &p.Tasks[i]; t.Origin != plan.FromPlaybook {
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
