package plan

import (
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
	// Refused describes each decision of a person's that the model's plan would have
	// undone, such as "the mode of T2".
	Refused []string
}

// SetPlan replaces the open tasks with those that the model wrote, whole or not at all.
// Finished tasks and what people set stay. So do the fields that a kept task is not given.
func (p *Plan) SetPlan(overview Overview, written []WrittenTask, now time.Time) (Rewrite, error) {
	var rewrite Rewrite
	written, rewrite.Refused = p.withoutRemoved(written)
	ids, err := p.idsFor(written)
	if err != nil {
		return Rewrite{}, err
	}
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
	names := idsByName(written, ids)
	for i, w := range written {
		if w.Edit.Dependencies, err = next.resolveDependencies(w, names, rewrite.Removed); err != nil {
			return Rewrite{}, fmt.Errorf("the task %.80q %w", *w.Edit.Title, err)
		}
		rewrite.Refused = append(rewrite.Refused, next.Task(ids[i]).rewrite(w, now)...)
	}
	finished := lists.Filter(next.All(), func(t *Task) bool { return t.Status.Closed() && !isWritten[t.ID] })
	next.sortTasks(slices.Concat(IDs(finished), ids))
	next.addBoxes(boxesWithoutTask(p, &next))
	next.LastID = next.lastIDToStore()
	if err := next.Validate(); err != nil {
		return Rewrite{}, inWrittenNames(err, written, ids)
	}
	*p = next
	return rewrite, nil
}

// withoutRemoved leaves out each new task that repeats one which someone removed
// from the plan, and the dependencies on it. It describes those tasks.
func (p *Plan) withoutRemoved(written []WrittenTask) (rest []WrittenTask, refused []string) {
	isRefused := map[string]bool{}
	for _, w := range written {
		ask := Task{Title: *w.Edit.Title, Quote: *w.Edit.Title}
		isInPlan := slices.ContainsFunc(p.Tasks, func(t Task) bool { return strings.EqualFold(t.ID, w.ID) || strings.EqualFold(t.Title, ask.Title) })
		wasRemoved := p.wasRemoved(ask.fingerprint(), ask.quoteFingerprint()) || p.isRemovedByPerson(ask.Title)
		if wasRemoved && !isInPlan {
			isRefused[strings.ToLower(w.ID)], isRefused[strings.ToLower(ask.Title)] = true, true
			refused = append(refused, fmt.Sprintf("the removal of %q", ask.Title))
		} else {
			rest = append(rest, w)
		}
	}
	for i, w := range rest {
		if w.Edit.Dependencies != nil {
			rest[i].Edit.Dependencies = new(lists.Filter(*w.Edit.Dependencies, func(name string) bool { return !isRefused[strings.ToLower(name)] }))
		}
	}
	return rest, refused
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
