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
	texts, queryOf := []Query{{p.Title, body}}, map[string]int{}
	for i := range p.Tasks {
		if t := &p.Tasks[i]; !t.Status.Closed() && t.Origin != plan.FromPlaybook && len(texts) <= MaxSearchedTasks {
			queryOf[t.ID] = len(texts)
			texts = append(texts, ownWords(t))
		}
	}
	x, queries, err := read(ctx, tree, texts)
	if errors.Is(err, checkout.ErrTooLarge) {
		p.Warnings = append(p.Warnings, say.Text("locate.too_large", strconv.Itoa(checkout.MaxEntries), strconv.Itoa(checkout.MaxTreeBytes>>30)))
		return nil
	} else if err != nil {
		return err
	}
	a := newAttacher(x, p, say, len(texts) == 2)
	a.attachRequest()
	// Tests go last, since they follow the code that other tasks were given.
	for _, tests := range []bool{false, true} {
		for i := range p.Tasks {
			if t := &p.Tasks[i]; !t.Status.Closed() && (t.Mode == mode.Test) == tests {
				if err := ctx.Err(); err != nil {
					return err
				}
				if at, ok := queryOf[t.ID]; ok || t.Origin == plan.FromPlaybook {
					a.attachTask(t, queries[at])
				}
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
	// single says that the request asks for one thing, so all of it is about that.
	single bool
	listed map[string]bool
	// request is the files for the request as a whole, and context what the best
	// of its ranking gain in a task's.
	request []plan.File
	context map[int]float32
	// forRequest keeps what the whole request found for each kind of file.
	forRequest map[filekind.Kind][]plan.File
}

func newAttacher(x *index, p *plan.Plan, say message.Catalog, single bool) *attacher {
	a := &attacher{
		index: x, plan: p, say: say, single: single,
		listed: map[string]bool{}, context: map[int]float32{}, forRequest: map[filekind.Kind][]plan.File{},
	}
	for _, f := range p.Files {
		a.listed[f.Path] = true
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
	a.request = a.choose(a.main, f.pool, matches, planFiles, requestMargin)
	if len(a.plan.Files) > 0 {
		return // those of a diff or a task file are better than any guess
	}
	// A report's steps make files on the reporter's machine, not in the repository.
	isReport := a.plan.Analysis.Kind == plan.Bug || a.plan.Analysis.Kind == plan.Question
	for _, f := range slices.Concat(a.request, a.named(a.main)) {
		if !f.New || !isReport {
			a.list(f)
		}
	}
}

func (a *attacher) attachTask(t *plan.Task, q *query) {
	var files []plan.File
	switch {
	case len(t.Files) == 0:
		files = a.filesFor(t, q)
	case t.Origin == plan.FromPlaybook:
		if t.Mode == mode.Test {
			files = a.testsBeside(t.Files)
		}
	default:
		for _, path := range t.Files {
			if fs.ValidPath(path) && !strings.Contains(path, "*") {
				a.list(plan.File{Path: path, Reason: a.say.Text("locate.listed"), New: !a.tree.Has(path)})
			}
		}
	}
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
