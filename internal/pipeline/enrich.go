package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/spec"
)

// maxSpecs is how many related specs a plan names.
const maxSpecs = 3

// enrichAll finds the files, the check and the specs for a plan that was just
// merged. earlierFiles have the reasons for the files that added tasks kept.
func (pl *Pipeline) enrichAll(ctx context.Context, p *plan.Plan, draft Draft, earlierFiles []plan.File) error {
	var ids, keptPaths []string
	for i := range p.Tasks {
		t := &p.Tasks[i]
		if needsEnriching(t) {
			ids = append(ids, t.ID)
		}
		if !t.CanRegenerate("files") {
			keptPaths = append(keptPaths, t.Files...)
		}
	}
	found, warnings, err := pl.findFiles(ctx, p, draft.text, ids)
	if err != nil {
		return err
	}
	specs, err := spec.Related(pl.root, p.Title, draft.text.Body(), maxSpecs)
	if err != nil {
		warnings = append(warnings, message.Catalog(p.Language).Text("comment.specs_unread", err.Error()))
	}
	e := forTasks(p, ids, found, pl.index.TestCommand(), specs, draft.options.Modes)
	for i, f := range e.Files {
		at := slices.IndexFunc(earlierFiles, func(earlier plan.File) bool { return earlier.Path == f.Path })
		if at >= 0 && slices.Contains(keptPaths, f.Path) {
			e.Files[i].Reason = earlierFiles[at].Reason
		}
	}
	if len(p.Files) == 0 { // the files of a diff are better than any search
		e.Files = slices.Concat(found.ForRequest, e.Files)
	}
	e.Specs, e.Warnings, e.OwnersOf = specs, warnings, pl.index.Owners
	p.Enrich(e)
	return nil
}

// needsEnriching leaves out work that was finished before Baton saw it. A
// regenerable task that was closed later gets its files again, since the merge
// took them away and someone may reopen it.
func needsEnriching(t *plan.Task) bool {
	if t.Regenerable() {
		return !t.Stated.Closed()
	}
	return !t.Status.Closed()
}

// EnrichAdded gives files, the check and the plan's specs to tasks that were added
// since the plan was made. Without a checkout they get no files.
func (pl *Pipeline) EnrichAdded(ctx context.Context, p *plan.Plan, ids []string, modes mode.Set) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return p.Task(id) == nil || !needsEnriching(p.Task(id)) })
	if len(ids) == 0 {
		return nil
	}
	found, _, err := pl.findFiles(ctx, p, request.ParseText(p.Title, ""), ids)
	if err != nil && !errors.Is(err, locate.ErrNoCheckout) {
		return err
	}
	// The other tasks' check comes first: this job may have another checkout than theirs had.
	var check string
	for i := range p.Tasks {
		check = cmp.Or(check, p.Tasks[i].Check)
	}
	if check == "" && pl.index != nil {
		check = pl.index.TestCommand()
	}
	e := forTasks(p, ids, found, check, p.Specs, modes)
	if pl.index != nil {
		e.OwnersOf = pl.index.Owners
	}
	p.Enrich(e)
	return nil
}

// findFiles asks the index. A checkout that is too large to search gives a warning
// and no files.
func (pl *Pipeline) findFiles(ctx context.Context, p *plan.Plan, text request.Text, ids []string) (found locate.PlanFiles, warnings []string, err error) {
	if pl.index == nil {
		if pl.index, err = locate.Open(pl.root); err != nil {
			return locate.PlanFiles{}, nil, err
		}
	}
	found, err = pl.index.FilesForPlan(ctx, p, text, ids)
	if errors.Is(err, checkout.ErrTooLarge) {
		limits := []string{strconv.Itoa(checkout.MaxEntries), strconv.Itoa(checkout.MaxTreeBytes >> 30)}
		return locate.PlanFiles{}, []string{message.Catalog(p.Language).Text("locate.too_large", limits...)}, nil
	}
	return found, nil, err
}

// forTasks returns what the tasks with the given ids get. The check goes only to
// a task whose mode may run commands.
func forTasks(p *plan.Plan, ids []string, found locate.PlanFiles, check string, specs []string, modes mode.Set) plan.Enrichment {
	if modes == nil {
		modes = mode.Builtin()
	}
	e := plan.Enrichment{Tasks: map[string]plan.TaskEnrichment{}}
	for _, id := range ids {
		task := plan.TaskEnrichment{Specs: specs}
		if m, err := modes.Find(p.Task(id).Mode); err == nil && m.May(mode.Command) {
			task.Check = check
		}
		for _, f := range found.ByTask[id] {
			task.Files, e.Files = append(task.Files, f.Path), append(e.Files, f)
		}
		e.Tasks[id] = task
	}
	return e
}
