package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// MaxQuestions is how many questions a plan asks at most.
const MaxQuestions = 3

// An Overview is what the model says about a request as a whole.
type Overview struct {
	// Kind is empty, and Constraints nil, to keep those of the plan.
	Kind        Kind     `json:"kind,omitempty"`
	Approach    string   `json:"approach,omitempty"`
	Constraints []string `json:"constraints,omitzero"`
	Questions   []string `json:"questions,omitempty"`
}

// A WrittenTask is one task as the model gives it to [Plan.SetPlan].
type WrittenTask struct {
	// ID is that of a task to keep. Any other text only names a new task, for the
	// dependencies of the others.
	ID string
	// Edit has a title and a mode. Without dependencies, the task waits for nothing.
	Edit Edit
	// Steps is nil to keep the task's steps.
	Steps []string
}

// A Rewrite lists, by id, what [Plan.SetPlan] did.
type Rewrite struct {
	Added, Removed []string
	// Kept are the open tasks that the model left out and that stay, because a person added
	// or edited them or because they have work.
	Kept []string
	// Refused describes each value that was not taken because a person had set another,
	// such as "the mode of T2".
	Refused []string
}

// SetPlan replaces the open tasks with those that the model wrote, whole or not at all.
// Finished tasks and what people set stay. So do the fields that a kept task is not given.
func (p *Plan) SetPlan(overview Overview, written []WrittenTask, now time.Time) (Rewrite, error) {
	ids, err := p.idsFor(written)
	if err != nil {
		return Rewrite{}, err
	}
	var rewrite Rewrite
	isWritten := lists.Set(ids)
	for _, t := range p.Open() {
		if !isWritten[t.ID] && t.staysIfLeftOut() {
			rewrite.Kept = append(rewrite.Kept, t.ID)
		} else if !isWritten[t.ID] {
			rewrite.Removed = append(rewrite.Removed, t.ID)
		}
	}
	next := p.Clone()
	next.removeLeftOut(rewrite.Removed)
	next.takeOver(overview)
	for _, id := range ids {
		if next.Task(id) == nil {
			next.Tasks = append(next.Tasks, Task{ID: id, Status: Pending, Origin: FromAgent, Dependencies: []string{}, CreatedAt: Timestamp(now)})
			rewrite.Added = append(rewrite.Added, id)
		}
	}
	names := map[string]string{}
	for i, w := range written {
		names[w.ID] = ids[i]
	}
	for i, w := range written {
		if w.Edit.Dependencies, err = next.resolveDependencies(w, names, rewrite.Removed); err != nil {
			return Rewrite{}, fmt.Errorf("tasks[%d] %w", i, err)
		}
		rewrite.Refused = append(rewrite.Refused, next.Task(ids[i]).rewrite(w, now)...)
	}
	finished := lists.Filter(next.All(), func(t *Task) bool { return t.Status.Closed() && !isWritten[t.ID] })
	next.sortTasks(slices.Concat(IDs(finished), ids))
	next.addBoxes(boxesWithoutTask(p, &next))
	next.LastID = next.lastIDToStore()
	if err := next.Validate(); err != nil {
		return Rewrite{}, inWrittenNames(err, written, ids, rewrite.Added)
	}
	*p = next
	return rewrite, nil
}

// idsFor returns the id that each written task gets. One without an id of the plan keeps
// the open task that has the same title, so that the same work is not listed twice.
func (p *Plan) idsFor(written []WrittenTask) ([]string, error) {
	if len(written) > MaxTasks {
		return nil, ErrTooManyTasks
	}
	ids, isNamed := make([]string, len(written)), map[string]bool{}
	for i, w := range written {
		name := w.ID
		if t := p.Task(strings.ToUpper(name)); t != nil {
			ids[i], name = t.ID, t.ID
		}
		if name != "" && isNamed[name] {
			return nil, fmt.Errorf("two tasks have the id %.50q: give each id once, or leave it out for a new task", w.ID)
		}
		isNamed[name] = true
	}
	unnamed := lists.Filter(p.Open(), func(t *Task) bool { return !isNamed[t.ID] })
	highest := p.highestID()
	for i, w := range written {
		if ids[i] != "" {
			continue
		}
		if same := slices.IndexFunc(unnamed, func(t *Task) bool { return strings.EqualFold(t.Title, *w.Edit.Title) }); same >= 0 {
			ids[i] = unnamed[same].ID
			unnamed = slices.Delete(unnamed, same, same+1)
		} else {
			highest++
			ids[i] = ID(highest)
		}
	}
	return ids, nil
}

// resolveDependencies returns the ids of the tasks that a written task waits for.
func (p *Plan) resolveDependencies(w WrittenTask, names map[string]string, removed []string) (*[]string, error) {
	ids := []string{}
	if w.Edit.Dependencies == nil {
		return &ids, nil
	}
	for _, name := range *w.Edit.Dependencies {
		id, _ := ParseID(name)
		switch {
		case name != "" && names[name] != "":
			ids = append(ids, names[name])
		case slices.Contains(removed, id):
			return nil, fmt.Errorf("waits for %s, which this call would remove: list that task with its id, or drop the dependency", id)
		case Number(id) <= p.LastID && p.Task(id) != nil: // Higher ids are those of the new tasks.
			ids = append(ids, id)
		default:
			return nil, fmt.Errorf("waits for %.50q, which is no task's id: give the task that you mean this id, or drop the dependency", name)
		}
	}
	return &ids, nil
}

// rewrite sets the fields that the model wrote, and describes those that it may not set.
func (t *Task) rewrite(w WrittenTask, now time.Time) (refused []string) {
	if t.Status.Closed() {
		return nil
	}
	for _, name := range t.dropPinned(&w.Edit) {
		refused = append(refused, fmt.Sprintf("the %s of %s", name, t.ID))
	}
	t.leavePlaybook(w.Edit)
	changed := w.Edit.apply(t)
	if w.Steps != nil {
		steps := lists.Map(w.Steps, func(text string) Step {
			return Step{Text: text, Done: slices.Contains(t.Steps, Step{Text: text, Done: true})}
		})
		changed = changed || !slices.Equal(steps, t.Steps)
		t.setSteps(steps)
	}
	if changed {
		t.UpdatedAt = Timestamp(now)
	}
	return refused
}

// inWrittenNames rewords a cycle with the model's own names for its new tasks, since it
// has not seen their ids.
func inWrittenNames(err error, written []WrittenTask, ids, added []string) error {
	cycle, isCycle := errors.AsType[CycleError](err)
	if !isCycle {
		return err
	}
	return CycleError{lists.Map(cycle.IDs, func(id string) string {
		if slices.Contains(added, id) {
			return written[slices.Index(ids, id)].ID
		}
		return id
	})}
}
