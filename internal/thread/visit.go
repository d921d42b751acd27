// Package thread keeps an issue's plan comment in step with everything that has
// happened on the issue: edits, ticks, commands, finished jobs, sub-issues and
// pull requests.
//
// GitHub drops queued runs, delivers events late and has no compare-and-swap.
// So no run trusts that its event is the only news. A [Visit] makes passes: each
// reads the whole thread, works out what the comment should say (pass.go), and
// writes it if it differs. The pass after a write finds nothing to do, unless
// another job wrote meanwhile, and then it puts that right. What a command asks
// beyond an edit of the plan is done after that (order.go).
package thread

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
)

// A Keeper holds what all visits of one job share.
type Keeper struct {
	API  *github.Client
	Site comment.Site
	// Draft plans an issue's text with the options in the source, for a merge into
	// the earlier tasks.
	Draft func(ctx context.Context, subject Subject, options comment.Source, earlier []plan.Task) (pipeline.Draft, error)
	// Pipeline merges and enriches the drafts, in the job's checkout.
	Pipeline *pipeline.Pipeline
	// Modes returns the modes in force on an issue.
	Modes func(context.Context, Subject) mode.Set
	// Options has the job's MaxSubtasks and Language, and its checkout's Commit.
	Options comment.Source
	Now     time.Time
	Sleep   func(context.Context, time.Duration) error
	DryRun  bool
	// Warn tells whoever reads the job's log.
	Warn func(string)
}

// Leave is how far a visit may write.
type Leave int

// The leaves.
const (
	ReadOnly Leave = iota
	MayUpdate
	MayCreate
)

// A Visit is one job's business on one issue.
type Visit struct {
	Number int
	// Subject is the issue as the event had it. If it is nil the text is not this
	// visit's business, and is read only to rebuild a damaged plan.
	Subject *Subject
	Leave   Leave
	// MinComplexity holds back a comment that nobody asked for.
	MinComplexity float64
	// Replan plans again although the text is the same.
	Replan bool

	// PlannedOn is the number of the issue whose plan this pull request carries
	// out. Commands are sent there, so that it gets no second plan.
	PlannedOn int

	// What the event says, where it is of that kind.
	TextEdit *TextEdit
	Tick     *Tick
	Order    *Order
	SubIssue *github.Issue
	Pull     *github.Pull
}

// An Outcome is how a visit left the issue.
type Outcome struct {
	// State is nil if the issue has no plan and none was made.
	State   *comment.State
	Subject *Subject
	// Comment is the plan comment. It is zero if there is none.
	Comment github.Comment
	// Unsaved is the refusal, if the token may not write what State says.
	Unsaved error
	// Agent is set if a writer has validly asked for the agent.
	Agent *Agent
}

// visit is a Visit under way.
type visit struct {
	*Keeper
	Visit
	me github.User

	// current is the newest text known, and drafts the plans made of each text.
	current *Subject
	drafts  map[string]pipeline.Draft
	// found is the digest of the text that the plan was made from when this visit
	// first read it.
	found *string
	// last is the latest pass whose work stands.
	last    *pass
	unsaved error
	answers answers

	// What this job has done that a listing may not show yet.
	result    *github.Comment
	subIssues []github.Issue
	linked    []int

	// splitting is set by a split command, oneTask by a run of one task, and
	// folding if the visit only brings in an agent's result.
	splitting, folding bool
	oneTask            string

	// What GitHub has said about branches, and whose permission it would not tell.
	branches  map[string]plan.BranchState
	unchecked map[string]error
}

// Visit brings the plan comment up to date and carries out the visit's order.
// The outcome says what is known even if there is an error.
func (k *Keeper) Visit(ctx context.Context, what Visit) (Outcome, error) {
	v, err := k.begin(ctx, what)
	if err != nil {
		return Outcome{}, err
	}
	commands := v.authorise(ctx)
	err = v.settle(ctx)
	var agent *Agent
	if err == nil {
		agent, err = v.obey(ctx, commands)
	}
	if failed := v.answer(ctx); failed != nil {
		agent, err = nil, errors.Join(err, failed)
	}
	outcome := v.outcome()
	outcome.Agent = agent
	return outcome, err
}

func (k *Keeper) begin(ctx context.Context, what Visit) (*visit, error) {
	me, err := k.API.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	return &visit{
		Keeper: k, Visit: what, me: me, current: what.Subject,
		drafts: map[string]pipeline.Draft{}, branches: map[string]plan.BranchState{}, unchecked: map[string]error{},
	}, nil
}

func (v *visit) outcome() Outcome {
	outcome := Outcome{Subject: v.current, Unsaved: v.unsaved}
	if v.last != nil {
		outcome.State, outcome.Comment = v.last.state, v.last.comment
	}
	return outcome
}

// mayWrite reports whether a write is worth trying.
func (v *visit) mayWrite() bool { return v.Leave > ReadOnly && !v.DryRun && v.unsaved == nil }

// maxPasses bounds a contest with other jobs. Each write takes in the work of
// all of them, so even twenty need only a few.
const maxPasses = 12

// settle makes passes until the comment says what the thread implies.
func (v *visit) settle(ctx context.Context) error {
	wrote := false
	for attempt := range maxPasses {
		p, err := v.read(ctx)
		switch {
		case err != nil && wrote && !errors.Is(err, comment.ErrNewer):
			v.Warn("The plan is saved, but could not be read back: " + err.Error())
			return nil
		case err != nil:
			return err
		case wrote && p.comment.ID == 0:
			return nil // the listing lags, or someone has dismissed the plan already
		}
		if err := p.reconcile(ctx); err != nil {
			return err
		}
		changed, err := p.write(ctx)
		if errors.Is(err, github.ErrChanged) {
			if err := v.Sleep(ctx, rand.N(time.Duration(attempt+1)*200*time.Millisecond)); err != nil {
				return err
			}
			continue
		}
		v.last = p
		if errors.Is(err, github.ErrForbidden) {
			v.unsaved = err
			return nil
		}
		if err != nil {
			return err
		}
		v.answers.merge(p.answers)
		if !changed {
			return p.deleteCopies(ctx)
		}
		wrote = true
	}
	return fmt.Errorf("other jobs changed the plan comment %d times while this one wrote: run this job again", maxPasses)
}
