package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// This file translates between the names that the model gives its tasks and their ids.

// idsFor returns the id that each written task gets. One without an id of the plan keeps
// the open task that has the same title, so that the same work is not listed twice.
func (p *Plan) idsFor(written []WrittenTask) ([]string, error) {
	if len(written) > MaxTasks {
		return nil, ErrTooManyTasks
	}
	ids, isNamed := make([]string, len(written)), map[string]bool{}
	for i, w := range written {
		name := strings.ToUpper(w.ID)
		if p.Task(name) != nil {
			ids[i] = name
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

// idsByName maps each written task's id and title, in lower case, to the id that it gets.
func idsByName(written []WrittenTask, ids []string) map[string]string {
	names := map[string]string{}
	for i, w := range written {
		names[strings.ToLower(*w.Edit.Title)] = ids[i]
	}
	for i, w := range written {
		names[strings.ToLower(w.ID)] = ids[i]
	}
	return names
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
		case name != "" && names[strings.ToLower(name)] != "":
			ids = append(ids, names[strings.ToLower(name)])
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

// inWrittenNames rewords a cycle with the model's own names for its tasks, since it
// has not seen the ids of the new ones.
func inWrittenNames(err error, written []WrittenTask, ids []string) error {
	cycle, isCycle := errors.AsType[CycleError](err)
	if !isCycle {
		return err
	}
	return CycleError{lists.Map(cycle.IDs, func(id string) string {
		if i := slices.Index(ids, id); i >= 0 {
			return cmp.Or(written[i].ID, *written[i].Edit.Title)
		}
		return id
	})}
}
