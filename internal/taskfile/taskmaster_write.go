package taskfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/window"
)

// WriteTaskMaster writes the plan as a Task Master tasks.json with one tag,
// from which [Parse] reads the same tasks, statuses, modes and dependencies. An
// empty tag means the one that the plan was read from, or else master.
func WriteTaskMaster(w io.Writer, p *plan.Plan, tag string) error {
	if err := p.Validate(); err != nil {
		return err
	}
	type metadata struct {
		Created     time.Time `json:"created,omitzero"`
		Updated     time.Time `json:"updated,omitzero"`
		Description string    `json:"description"`
	}
	type content struct {
		Tasks    []*outTask `json:"tasks"`
		Metadata metadata   `json:"metadata"`
	}
	meta := metadata{Description: p.Title}
	for i, t := range p.All() {
		tag = cmp.Or(tag, markOf(t).Tag)
		if i == 0 || t.CreatedAt.Before(meta.Created) {
			meta.Created = t.CreatedAt
		}
		if t.UpdatedAt.After(meta.Updated) {
			meta.Updated = t.UpdatedAt
		}
	}
	var b bytes.Buffer
	if err := json.Indent(&b, marshal(map[string]content{cmp.Or(tag, defaultTag): {outTasks(p), meta}}), "", "  "); err != nil {
		return err
	}
	_, err := io.WriteString(w, b.String()+"\n")
	return err
}

// An outTask is a task or a subtask as Task Master stores it.
type outTask struct {
	ID           int               `json:"id"`
	Title        string            `json:"title"`
	Description  string            `json:"description"`
	Details      string            `json:"details"`
	TestStrategy string            `json:"testStrategy"`
	Status       string            `json:"status"`
	Dependencies []json.RawMessage `json:"dependencies"`
	Subtasks     []*outTask        `json:"subtasks,omitzero"`

	other  object
	parent *outTask
	// fileID is the id that it was read with.
	fileID string
	status plan.Status
}

// isShelvedWithParent reports whether the subtask's status may be only its parent's.
func (t *outTask) isShelvedWithParent() bool {
	return isShelved(t.status) && t.status == t.parent.status
}

// MarshalJSON puts the other keys after Task Master's usual ones.
func (t *outTask) MarshalJSON() ([]byte, error) {
	type usual outTask
	head := bytes.TrimSuffix(marshal((*usual)(t)), []byte("}"))
	return slices.Concat(head, []byte(","), marshal(t.other)[1:]), nil
}

// marshal encodes values that cannot fail, and leaves <, > and & readable.
func marshal(v any) []byte { return []byte(window.JSON(v)) }

func markOf(t *plan.Task) plan.Imported {
	if t.Imported == nil || t.Imported.Format != TaskMaster {
		return plan.Imported{}
	}
	return *t.Imported
}

// outTasks returns the top-level tasks, with their subtasks and dependencies.
func outTasks(p *plan.Plan) []*outTask {
	top, byID := nest(p)
	for _, t := range p.All() {
		o := byID[t.ID]
		for _, id := range t.Dependencies {
			if dep := byID[id]; dep.parent != o && (o.parent == nil || !slices.Contains(markOf(t).Implied, dep.fileID)) {
				o.dependOn(dep)
			}
		}
	}
	return top
}

// nest puts each subtask back under its parent, and gives all their numbers.
// One whose parent is gone, or is a subtask too, becomes a task.
func nest(p *plan.Plan) (top []*outTask, byID map[string]*outTask) {
	top, byID = []*outTask{}, map[string]*outTask{}
	parents := map[string]*outTask{}
	for _, t := range p.All() {
		o, mark := outOf(t), markOf(t)
		byID[t.ID], o.status = o, t.Status
		if o.parent = parents[mark.Parent]; o.parent != nil {
			if was, _ := statusOf(mark.Status); mark.Status != "" && !was.Closed() && o.isShelvedWithParent() {
				o.Status = mark.Status
			}
			o.ID, o.parent.Subtasks = number(strings.TrimPrefix(mark.ID, mark.Parent+".")), append(o.parent.Subtasks, o)
			continue
		}
		o.ID, o.Subtasks, top = cmp.Or(number(mark.ID), plan.Number(t.ID)), outSteps(t.Steps), append(top, o)
		if mark.ID != "" && mark.Parent == "" {
			parents[mark.ID] = o
		}
	}
	renumber(top)
	for _, o := range top {
		renumber(o.Subtasks)
	}
	return top, byID
}

func renumber(tasks []*outTask) {
	for i, n := range numbered(lists.Map(tasks, func(t *outTask) int { return t.ID })) {
		tasks[i].ID = n
	}
}

func (t *outTask) dependOn(dep *outTask) {
	id := marshal(dep.ID)
	switch {
	case dep.parent != nil && dep.parent != t.parent:
		id = marshal(strconv.Itoa(dep.parent.ID) + "." + strconv.Itoa(dep.ID))
	case dep.parent == nil && t.parent != nil && slices.ContainsFunc(t.parent.Subtasks, func(s *outTask) bool { return s.ID == dep.ID }):
		t = t.parent // in the subtask, the number would mean its sibling
	}
	t.Dependencies = append(t.Dependencies, id)
}

func outOf(t *plan.Task) *outTask {
	mark := markOf(t)
	o := &outTask{Title: t.Title, Description: t.Description, Status: wordFor(t.Status), Dependencies: []json.RawMessage{}, other: object{}}
	if o.fileID = mark.ID; mark.Format == "" {
		o.other["priority"] = marshal("medium")
	}
	maps.Copy(o.other, mark.Other)
	if at := mark.DetailsAt; at > 0 && at <= len(t.Description) && strings.HasSuffix(t.Description[:at], detailsGap) {
		o.Description, o.Details = t.Description[:at-len(detailsGap)], t.Description[at:]
	}
	o.Description = cmp.Or(o.Description, t.Title)
	if was, _ := statusOf(mark.Status); mark.Status != "" && was == t.Status {
		o.Status = mark.Status
	}
	kept := texts(o.other[criteriaKey])
	criteria := slices.DeleteFunc(slices.Clone(t.Acceptance), func(c string) bool { return slices.Contains(kept, c) })
	for i := 0; len(criteria) > 1 && i < len(criteria); i++ {
		criteria[i] = sanitize.Line(criteria[i])
	}
	o.TestStrategy = strings.Join(criteria, "\n")
	o.setNote(note{Mode: t.Mode, Files: t.Files, Summary: t.Summary, Notes: t.Notes, Criteria: len(criteria) > 1})
	return o
}

func outSteps(steps []plan.Step) []*outTask {
	subtasks := []*outTask{}
	for _, step := range steps {
		o := &outTask{Title: step.Text, Description: step.Text, Status: wordFor(plan.Pending), Dependencies: []json.RawMessage{}, other: object{}}
		if step.Done {
			o.Status = wordFor(plan.Complete)
		}
		o.setNote(note{Step: true})
		subtasks = append(subtasks, o)
	}
	return subtasks
}

func (t *outTask) setNote(n note) {
	meta, ok := objectOf(t.other["metadata"])
	if !ok {
		meta = object{}
	}
	meta["baton"] = marshal(n)
	t.other["metadata"] = marshal(meta)
}
