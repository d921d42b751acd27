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

// An Assignment is a delegated task with its brief. The caller still has to start the subagent.
type Assignment struct {
	Task, Mode string
	// Agent names the subagent to give the brief to.
	Agent  string
	Brief  string
	Tokens int
}

// Delegate claims a task for a mode and makes its brief. The task is an id, also
// as a task file writes it, or text: the open task that says the same, or else a new one.
// With returnAfter the main thread returns to its present mode when the task ends.
//
// A task in progress is delegated again, unless another running server holds it.
func (s *Session) Delegate(ctx context.Context, task, slug string, returnAfter bool) (Assignment, error) {
	snapshot, err := s.readOnly()
	if err != nil {
		return Assignment{}, err
	}
	target, err := snapshot.targetMode(slug)
	if err != nil {
		return Assignment{}, err
	}
	found, err := s.findOrCreate(ctx, snapshot.plan, task, target.Slug)
	if err != nil {
		return Assignment{}, err
	}
	assignment, err := update(s, func(op operation) (Assignment, error) { return op.delegate(ctx, found.ID, target, returnAfter) })
	if err == nil {
		_ = s.recordBase(ctx, s.opened) // finish_task tries again, and reports the error.
	}
	return assignment, err
}

func (op operation) delegate(ctx context.Context, id string, target mode.Mode, returnAfter bool) (Assignment, error) {
	from, err := op.currentMode()
	if err == nil {
		err = op.checkStart(id)
	}
	if err != nil {
		return Assignment{}, err
	}
	d, err := op.claim(id, target.Slug)
	if err != nil {
		return Assignment{}, err
	}
	brief, err := op.brief(ctx, briefRequest{tasks: []*plan.Task{op.plan.Task(id)}, reader: boomerangReader, isResumed: d.BriefTokens > 0})
	if d.BriefTokens = window.Count(brief); returnAfter {
		d.ReturnTo = cmp.Or(d.ReturnTo, from.Slug)
	}
	op.setMode(target.Slug)
	return Assignment{Task: id, Mode: target.Slug, Agent: op.run.Agent(target.Slug), Brief: brief, Tokens: d.BriefTokens}, err
}

func (op operation) targetMode(slug string) (mode.Mode, error) {
	m, err := op.run.Modes.Find(slug)
	switch {
	case err != nil:
		return m, err
	case op.run.Command == store.CommandRefine:
		return m, errRefining
	case op.run.Command == store.CommandRun && m.Slug == mode.Orchestrator:
		return m, errors.New("you are the orchestrator: delegate to a mode that does the work")
	}
	return m, nil
}

// titleBytes is how much of a task given as text makes its title.
const titleBytes = 200

// findOrCreate returns the task that text stands for.
func (s *Session) findOrCreate(ctx context.Context, p *plan.Plan, text, slug string) (plan.Task, error) {
	if text = strings.TrimSpace(text); text == "" {
		return plan.Task{}, errors.New("task is empty: give a task's id, or say what is to be done")
	}
	id, rest, _ := strings.Cut(text, " ")
	if task := p.Lookup(text); task != nil {
		return *task, nil
	} else if isOnlyIDs(text) {
		return plan.Task{}, fmt.Errorf("%w. Give one id of those that list_tasks shows", plan.UnknownTaskError{ID: text})
	}
	for _, task := range p.Open() {
		if text == task.Title || text == task.Description {
			return *task, nil
		}
	}
	// "T3: any words" and "3.1 The task's title" mean that task, but "404 pages lack a title" is new work.
	isLabel := strings.HasPrefix(id, "T") && strings.HasSuffix(id, ":")
	if task := p.Lookup(id); task != nil && (isLabel || strings.EqualFold(strings.TrimLeft(rest, "-–—: "), task.Title)) {
		return *task, nil
	} else if isLabel && plan.LooksLikeID(id) {
		return plan.Task{}, fmt.Errorf("%w. For new work, leave the id out", plan.UnknownTaskError{ID: strings.TrimSuffix(id, ":")})
	}
	return s.Create(ctx, plan.Edit{Title: new(titleOf(text)), Description: &text, Mode: &slug})
}

// isOnlyIDs reports whether the text is one id or a list of them, and so no title.
func isOnlyIDs(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`[](),"' `, r) })
	return plan.LooksLikeID(text) || !slices.ContainsFunc(words, func(word string) bool { return !plan.LooksLikeID(word) })
}

// titleOf returns the title of a task that is given as text.
func titleOf(text string) string {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(sanitize.Clean(text)), "\n")
	return shorten.AtBoundary(firstLine, titleBytes)
}

func (op operation) checkStart(id string) error {
	task, err := findTask(op.plan, id)
	if err = cmp.Or(err, op.checkStatusChange(id, plan.InProgress)); err != nil {
		return err
	}
	if task.Status.Closed() {
		return fmt.Errorf("%s is %s: to do it again, first set its status to pending", task.ID, task.Status)
	}
	if open := op.plan.Graph().WaitsFor(&task); len(open) > 0 {
		return fmt.Errorf("%s waits for %s: next_task gives a task that is ready", task.ID, shorten.List(open, maxListed))
	}
	holder, err := op.session.holderName()
	if err != nil {
		return err
	}
	if d := op.state.Delegation(task.ID); d != nil && task.Status == plan.InProgress && d.Holder != holder && op.session.store.Holds(d.Holder) {
		return fmt.Errorf("%s is in progress in another session: take another task, or set its status to pending to take it over", task.ID)
	}
	return nil
}

// claim marks the task in progress in the mode, and returns its delegation,
// which is now the newest.
func (op operation) claim(id, slug string) (*store.Delegation, error) {
	holder, err := op.session.holderName()
	if err != nil {
		return nil, err
	}
	op.rememberEditRights(id, slug)
	task, err := op.plan.Update(id, plan.Edit{Status: new(plan.InProgress), Mode: &slug}, op.session.now())
	if err != nil {
		return nil, err
	}
	d := store.Delegation{Task: id, TokensBefore: task.TokensUsed}
	if open := op.state.Delegation(id); open != nil {
		d = *open
	}
	d.Mode, d.Holder, d.Started = slug, holder, op.session.now().UTC()
	op.state.Delegations = append(slices.DeleteFunc(op.state.Delegations, func(d store.Delegation) bool { return d.Task == id }), d)
	return op.state.Delegation(id), nil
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

// endDelegation closes the task's delegation, if it has one, and records its cost.
func (op operation) endDelegation(id string) {
	i := slices.IndexFunc(op.state.Delegations, func(d store.Delegation) bool { return d.Task == id })
	if i < 0 {
		return
	}
	d, task := op.state.Delegations[i], op.plan.Task(id)
	op.state.Delegations = slices.Delete(op.state.Delegations, i, i+1)

	tokens := 0
	// This is an estimate, for when no hook has recorded or will record what the model really used.
	if task.TokensUsed == d.TokensBefore && !slices.Contains(op.state.Handout.Launched, id) {
		tokens = d.BriefTokens + window.Count(task.Summary)
	}
	op.plan.AddCost(id, tokens, max(time.Millisecond, op.session.now().Sub(d.Started)))
	if d.ReturnTo == "" {
		return
	}
	// If a task was delegated after this one, its mode stays, and it takes over the mode to return to.
	for j := i; j < len(op.state.Delegations); j++ {
		if later := &op.state.Delegations[j]; later.ReturnTo != "" {
			later.ReturnTo = d.ReturnTo
			return
		}
	}
	op.setMode(d.ReturnTo)
}
