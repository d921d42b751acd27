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
func (pl Pipeline) enrichAll(ctx context.Context, p *plan.Plan, draft Draft, earlierFiles []plan.File) error {
	tree, err := checkout.Open(pl.Root)
	if err != nil {
		return err
	}
	defer tree.Close()
	tasks := slices.DeleteFunc(p.Graph().All(), isFinishedWork)
	found, err := findFiles(ctx, tree, p, draft.text, tasks)
	var warnings []string
	if say := message.Catalog(p.Language); errors.Is(err, checkout.ErrTooLarge) {
		warnings = append(warnings, say.Text("locate.too_large", strconv.Itoa(checkout.MaxEntries), strconv.Itoa(checkout.MaxTreeBytes>>30)))
	} else if err != nil {
		return err
	}
	specs, err := spec.Related(pl.Root, p.Title, draft.text.Body(), maxSpecs)
	if err != nil {
		warnings = append(warnings, message.Catalog(p.Language).Text("comment.specs_unread", err.Error()))
	}
	e := forTasks(tasks, found, tree.TestCommand(), specs, draft.options.Modes)
	for i, f := range e.Files {
		wasKept := slices.ContainsFunc(tasks, func(t *plan.Task) bool { return !t.CanRegenerate("files") && slices.Contains(t.Files, f.Path) })
		if at := slices.IndexFunc(earlierFiles, func(earlier plan.File) bool { return earlier.Path == f.Path }); at >= 0 && wasKept {
			e.Files[i].Reason = earlierFiles[at].Reason
		}
	}
	if len(p.Files) == 0 { // The files of a diff are better than any search.
		e.Files = slices.Concat(found.ForRequest, e.Files)
	}
	e.Specs, e.Warnings, e.OwnersOf = specs, warnings, tree.Owners().Of
	p.Enrich(e)
	return nil
}

// isFinishedWork is true for work that was finished before Baton saw it, which needs no
// files. A regenerable task that was closed later gets its files again, because the merge
// removed them and someone may reopen it.
func isFinishedWork(t *plan.Task) bool {
	if t.Regenerable() {
		return t.Stated.Closed()
	}
	return t.Status.Closed()
}

// EnrichAdded gives files, the check and the plan's specs to tasks that were added
// since the plan was made. Without a usable checkout they get no files.
func (pl Pipeline) EnrichAdded(ctx context.Context, p *plan.Plan, ids []string, modes mode.Set) error {
	tasks := slices.DeleteFunc(p.Graph().All(), func(t *plan.Task) bool { return !slices.Contains(ids, t.ID) || isFinishedWork(t) })
	if len(tasks) == 0 {
		return nil
	}
	// The other tasks' check comes first, because this job may have another checkout than theirs had.
	var check string
	for _, t := range p.Tasks {
		check = cmp.Or(check, t.Check)
	}
	var found locate.PlanFiles
	var owners checkout.Owners
	tree, err := checkout.Open(pl.Root)
	if err == nil {
		defer tree.Close()
		check, owners = cmp.Or(check, tree.TestCommand()), tree.Owners()
		found, err = findFiles(ctx, tree, p, request.ParseText(p.Title, ""), tasks)
	}
	if err != nil && !errors.Is(err, checkout.ErrNoCheckout) && !errors.Is(err, checkout.ErrTooLarge) {
		return err
	}
	e := forTasks(tasks, found, check, p.Specs, modes)
	e.OwnersOf = owners.Of
	p.Enrich(e)
	return nil
}

func findFiles(ctx context.Context, tree checkout.Tree, p *plan.Plan, text request.Text, tasks []*plan.Task) (locate.PlanFiles, error) {
	index, err := locate.NewIndex(ctx, tree, text, tasks)
	if err != nil {
		return locate.PlanFiles{}, err
	}
	return index.FilesForPlan(p, tasks), nil
}

// forTasks returns what the tasks get. The check goes only to a task whose mode may run commands.
func forTasks(tasks []*plan.Task, found locate.PlanFiles, check string, specs []string, modes mode.Set) plan.Enrichment {
	if modes == nil {
		modes = mode.Builtin()
	}
	e := plan.Enrichment{Tasks: map[string]plan.TaskEnrichment{}}
	for _, t := range tasks {
		forTask := plan.TaskEnrichment{Specs: specs}
		if m, err := modes.Find(t.Mode); err == nil && m.May(mode.Command) {
			forTask.Check = check
		}
		for _, f := range found.ByTask[t.ID] {
			forTask.Files, e.Files = append(forTask.Files, f.Path), append(e.Files, f)
		}
		e.Tasks[t.ID] = forTask
	}
	return e
}
