package orchestrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// A Handover is a task on its way out. Nothing has been done about it yet.
type Handover struct {
	Task, Mode string
	// Agent names the subagent to give the brief to.
	Agent  string
	Brief  string
	Tokens int
}

// Delegate claims a task for a mode and makes its brief. The task is an id, or
// text: the open task that says the same, or else a new one. With comeBack the
// main thread returns to its present mode when the task ends.
//
// A task in progress is taken up again, unless another living server holds it.
func (s *Session) Delegate(ctx context.Context, task, slug string, comeBack bool) (Handover, error) {
	var out Handover
	err := s.update(func(t turn) error {
		target, err := t.target(slug)
		if err != nil {
			return err
		}
		from, err := t.current()
		if err != nil {
			return err
		}
		id, err := t.resolve(ctx, task, target.Slug)
		if err != nil {
			return err
		}
		if err := t.mayStart(t.State.Plan.Task(id)); err != nil {
			return err
		}
		d, err := t.claim(id, target.Slug)
		if err != nil {
			return err
		}
		brief, err := t.brief(t.State.Plan.Task(id), target, d.BriefTokens > 0)
		if err != nil {
			return err
		}
		d.BriefTokens = window.Count(brief)
		if comeBack {
			d.ReturnTo = cmp.Or(d.ReturnTo, from.Slug)
		}
		t.enter(target.Slug)
		out = Handover{Task: id, Mode: target.Slug, Agent: t.Run.Agent(target.Slug), Brief: brief, Tokens: d.BriefTokens}
		return nil
	})
	return out, err
}

func (t turn) target(slug string) (mode.Mode, error) {
	m, err := t.Modes.Find(slug)
	switch {
	case err != nil:
		return m, err
	case t.Command == store.CommandRefine:
		return m, errRefining
	case t.Command == store.CommandRun && m.Slug == mode.Orchestrator:
		return m, errors.New("you are the orchestrator: delegate to a mode that does the work")
	}
	return m, nil
}

// titleBytes is how much of a task given as text makes its title.
const titleBytes = 200

// resolve returns the id of the task that text stands for.
func (t turn) resolve(ctx context.Context, text, slug string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", errors.New("task is empty: give a task's id, or say what is to be done")
	}
	if _, isID := plan.ParseID(text); isID {
		task, err := find(&t.State.Plan, text)
		if err != nil {
			return "", err
		}
		return task.ID, nil
	}
	for _, task := range t.State.Plan.Tasks {
		if !task.Status.Closed() && (text == task.Title || text == task.Description || text == task.ID+": "+task.Title) {
			return task.ID, nil
		}
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(sanitize.Clean(text)), "\n")
	task, err := t.create(ctx, plan.Edit{Title: new(shorten.AtBoundary(firstLine, titleBytes)), Description: &text, Mode: &slug})
	return task.ID, err
}

func (t turn) mayStart(task *plan.Task) error {
	if err := t.maySet(task.ID, plan.InProgress); err != nil {
		return err
	}
	if task.Status.Closed() {
		return fmt.Errorf("%s is %s: to do it again, first set its status to pending", task.ID, task.Status)
	}
	if open := t.State.Plan.Graph().WaitsFor(task); len(open) > 0 {
		return fmt.Errorf("%s waits for %s: next_task gives a task that is ready", task.ID, some(open))
	}
	holder, err := t.holderName()
	if err != nil {
		return err
	}
	if d := t.Delegation(task.ID); d != nil && task.Status == plan.InProgress && d.Holder != holder && t.store.Holds(d.Holder) {
		return fmt.Errorf("%s is in progress in another session: take another task, or set its status to pending to take it over", task.ID)
	}
	return nil
}

// claim marks the task in progress in the mode, and returns its delegation,
// which is now the newest.
func (t turn) claim(id, slug string) (*store.Delegation, error) {
	holder, err := t.holderName()
	if err != nil {
		return nil, err
	}
	task, err := t.State.Plan.Update(id, plan.Edit{Status: new(plan.InProgress), Mode: &slug}, t.now())
	if err != nil {
		return nil, err
	}
	d := store.Delegation{Task: id, TokensBefore: task.TokensUsed}
	if open := t.Delegation(id); open != nil {
		d = *open
	}
	d.Mode, d.Holder, d.Started = slug, holder, t.now().UTC()
	t.Delegations = append(slices.DeleteFunc(t.Delegations, func(d store.Delegation) bool { return d.Task == id }), d)
	return t.Delegation(id), nil
}

func (s *Session) holderName() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holder == nil {
		holder, err := s.store.Hold()
		if err != nil {
			return "", err
		}
		s.holder = holder
	}
	return s.holder.Name(), nil
}

// bringBack closes the task's delegation, if it has one, and records its cost.
func (t turn) bringBack(id string) {
	i := slices.IndexFunc(t.Delegations, func(d store.Delegation) bool { return d.Task == id })
	if i < 0 {
		return
	}
	d, task := t.Delegations[i], t.State.Plan.Task(id)
	t.Delegations = slices.Delete(t.Delegations, i, i+1)

	tokens := 0
	if task.TokensUsed == d.TokensBefore { // no hook has recorded what the model really used
		tokens = d.BriefTokens + window.Count(task.Summary)
	}
	t.State.Plan.AddCost(id, tokens, max(time.Millisecond, t.now().Sub(d.Started)))
	if d.ReturnTo == "" {
		return
	}
	// A task that went out later keeps its mode, and inherits the way back.
	for j := i; j < len(t.Delegations); j++ {
		if later := &t.Delegations[j]; later.ReturnTo != "" {
			later.ReturnTo = d.ReturnTo
			return
		}
	}
	t.enter(d.ReturnTo)
}
