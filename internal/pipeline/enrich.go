package pipeline

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/spec"
)

// maxSpecs is how many related specs a plan names.
const maxSpecs = 3

// findings are what the checkout says about a request and some of its tasks.
type findings struct {
	files    locate.PlanFiles
	check    string
	owners   checkout.Owners
	warnings []string
}

// search reads the checkout once. One that is too large gives a warning and no files. The
// file that holds the request, if there is one, is left out, since it would be the best match.
func (pl Pipeline) search(ctx context.Context, p *plan.Plan, text request.Text, requestFile string, tasks []*plan.Task) (findings, error) {
	tree, err := checkout.Open(pl.Root)
	if err != nil {
		return findings{}, err
	}
	defer tree.Close()
	found := findings{check: tree.TestCommand(), owners: tree.Owners()}
	index, err := locate.NewIndex(ctx, tree.Without(requestFile), text, tasks)
	if errors.Is(err, checkout.ErrTooLarge) {
		found.warnings = []string{message.Catalog(p.Language).Text("locate.too_large", strconv.Itoa(checkout.MaxEntries), strconv.Itoa(checkout.MaxTreeBytes>>30))}
		return found, nil
	} else if err == nil {
		found.files = index.FilesForPlan(p, tasks)
	}
	return found, err
}

// enrichAll adds the findings and the specs to a plan that was just merged. A file of a
// task that a person or an agent added keeps the reason that it has in earlierFiles.
func (pl Pipeline) enrichAll(p *plan.Plan, found findings, draft Draft, earlierFiles []plan.File) {
	tasks := slices.DeleteFunc(p.All(), isFinishedWork)
	if draft.sources.Request.PullRequest { // The checkout may not have the lines of the pull request's head.
		found.files.Places, found.files.PlacesByTask = nil, nil
	}
	specs, err := spec.Related(pl.Root, p.Title, draft.text.Body(), maxSpecs)
	if err != nil {
		found.warnings = append(found.warnings, message.Catalog(p.Language).Text("comment.specs_unread", err.Error()))
	}
	// A spec that a pull request changes is among its files, and not in every checkout.
	specs = slices.DeleteFunc(specs, func(spec string) bool { return isChangedFile(p, spec) })
	e := found.enrichment(tasks, specs, draft.options.Modes)
	for i, f := range e.Files {
		wasKept := slices.ContainsFunc(tasks, func(t *plan.Task) bool { return !t.CanRegenerate("files") && slices.Contains(t.Files, f.Path) })
		if earlier := lists.Find(earlierFiles, func(earlier plan.File) bool { return earlier.Path == f.Path }); earlier != nil && wasKept {
			e.Files[i].Reason = earlier.Reason
		}
	}
	if len(p.Files) == 0 { // The files of a diff are better than any search.
		e.Files = slices.Concat(found.files.ForRequest, e.Files)
	}
	e.Places = found.files.Places
	p.Enrich(e)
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

// ForAdded returns the files, the check and the plan's specs for tasks that were added since
// the plan was made. The caller passes them to [plan.Plan.Enrich].
func (pl Pipeline) ForAdded(ctx context.Context, p *plan.Plan, ids []string, modes mode.Set) (plan.Enrichment, error) {
	tasks := lists.Filter(p.All(), func(t *plan.Task) bool { return slices.Contains(ids, t.ID) && !isFinishedWork(t) })
	found, err := pl.search(ctx, p, request.ParseText(p.Title, ""), "", tasks)
	if errors.Is(err, checkout.ErrNoCheckout) {
		err = nil
	}
	for id, places := range found.files.PlacesByTask { // The checkout may not have the lines of a pull request's head.
		found.files.PlacesByTask[id] = lists.Filter(places, func(place plan.Place) bool { return !isChangedFile(p, place.Path) })
	}
	// The plan's check is reused, because this job may have another checkout or none.
	if other := lists.Find(p.Tasks, func(t plan.Task) bool { return t.Check != "" }); other != nil {
		found.check = other.Check
	}
	return found.enrichment(tasks, p.Specs, modes), err
}

// enrichment gives the check only to a task whose mode may run commands.
func (found findings) enrichment(tasks []*plan.Task, specs []string, modes mode.Set) plan.Enrichment {
	if modes == nil {
		modes = mode.Builtin()
	}
	e := plan.Enrichment{Specs: specs, Warnings: found.warnings, OwnersOf: found.owners.Of, Tasks: map[string]plan.TaskEnrichment{}}
	for _, t := range tasks {
		forTask := plan.TaskEnrichment{Specs: specs, Places: found.files.PlacesByTask[t.ID]}
		if m, err := modes.Find(t.Mode); err == nil && m.May(mode.Command) {
			forTask.Check = found.check
		}
		if t.Origin == plan.FromPullRequest || diffplan.IsReview(t) { // It brings its own places and files.
			forTask.Places = t.Places
			e.Tasks[t.ID] = forTask
			continue
		}
		for _, f := range found.filesOf(t) {
			forTask.Files, e.Files = append(forTask.Files, f.Path), append(e.Files, f)
		}
		e.Tasks[t.ID] = forTask
	}
	return e
}
