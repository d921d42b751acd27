// Package thread keeps an issue's plan comment up to date with everything that has
// happened on the issue: edits, ticks, commands, agents' results, sub-issues and
// pull requests.
//
// GitHub drops queued runs, delivers events late and cannot update a comment
// atomically. So a job never assumes that its own event is the only news.
// [Syncer.Sync] works in three steps:
//
//  1. It checks who may give the commands that started the job (invocation.go).
//  2. It repeats a pass (pass.go), which reads all comments, computes the plan and
//     writes the plan comment if it differs. It stops at the first pass that has
//     nothing to write, so a write by another job at the same time is repaired.
//  3. It runs the commands that do more than edit the plan, and answers them (answer.go).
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

// A Syncer updates the plan comments of one repository, for one job.
type Syncer struct {
	API  *github.Client
	Site comment.Site
	// Draft makes the draft that will be merged into the earlier tasks.
	Draft    func(ctx context.Context, subject Subject, options comment.Source, earlier []plan.Task) (pipeline.Draft, error)
	Pipeline pipeline.Pipeline
	// Modes returns the modes that apply to an issue.
	Modes func(context.Context, Subject) mode.Set
	// Defaults has the job's MaxSubtasks, Language, Workflow and Task, and its checkout's Commit.
	Defaults comment.Source
	Now      time.Time
	Sleep    func(context.Context, time.Duration) error
	DryRun   bool
	// Warn writes a warning to the job's log. Inform writes a plain line, for what a workflow may
	// have chosen to do without.
	Warn, Inform func(string)
	// OwnWorkflow and OwnJob name the job that Baton runs in, which is no check of a pull request.
	OwnWorkflow, OwnJob string
}

// An Outcome describes the issue after a sync.
type Outcome struct {
	// State is nil if the issue has no plan and none was made.
	State   *comment.State
	Subject *Subject
	// Comment is the plan comment. It is zero if there is none.
	Comment github.Comment
	// WriteDenied is GitHub's error if the token was not allowed to save State.
	WriteDenied error
	// Spent is the cost of all runs on the issue.
	Spent comment.Spent
	// Agent is set if a writer's request for the agent was approved.
	Agent *AgentRequest
}

// An issueSync is the state of one sync, which all its passes share.
type issueSync struct {
	syncer  *Syncer
	options SyncOptions
	// me is the token's account, which is the author of Baton's comments.
	me github.User

	// subject is the newest version of the issue that this sync has seen.
	subject *Subject
	// initialText is the digest of the text that the plan was based on before this
	// sync changed anything. It is nil until there is a plan.
	initialText *string
	// last is the newest pass that was not overtaken by another job's write.
	last        *pass
	writeDenied error
	answers     answers

	// GitHub's listings can lag behind a write, so the sync remembers its own writes.
	postedResult     *github.Comment
	createdSubIssues []github.Issue
	linkedSubIssues  []int
	quotedEdits      []string

	// splitRequested is set by "/baton split", and runTask by "/baton run T3".
	splitRequested bool
	runTask        string
	// agentRequested is set by run and refine.
	agentRequested bool
	// resultOnly is set in the post step, which only reports an agent's result.
	resultOnly bool

	// These caches keep a later pass from repeating work or requests.
	drafts           map[string]pipeline.Draft
	branches         branchLookups
	permissionErrors map[string]error
	isClosedNow      *bool
}

// Sync brings the plan comment up to date and runs the invocation's commands. The
// outcome holds what is known even if there is an error.
func (syncer *Syncer) Sync(ctx context.Context, options SyncOptions) (Outcome, error) {
	s, err := syncer.newSync(ctx, options)
	if err != nil {
		return Outcome{}, err
	}
	commands := s.authorizeCommands(ctx)
	refinesAtOnce := s.authorizeAutoRefine(ctx)
	var agent *AgentRequest
	if err = s.updateComment(ctx); err == nil && refinesAtOnce {
		agent = s.approveAutoRefine()
	} else if err == nil {
		agent, err = s.runCommands(ctx, commands)
	}
	if err == nil {
		s.updateDescriptions(ctx)
	}
	if err == nil && len(commands) > 0 {
		s.sendMissedReplies(ctx)
	}
	if answerErr := s.sendAnswers(ctx); answerErr != nil {
		agent, err = nil, errors.Join(err, answerErr)
	}
	outcome := s.outcome()
	outcome.Agent = agent
	return outcome, err
}

func (syncer *Syncer) newSync(ctx context.Context, options SyncOptions) (*issueSync, error) {
	me, err := syncer.API.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	return &issueSync{
		syncer: syncer, options: options, me: me, subject: options.Subject,
		drafts: map[string]pipeline.Draft{}, permissionErrors: map[string]error{},
	}, nil
}

func (s *issueSync) outcome() Outcome {
	outcome := Outcome{Subject: s.subject, WriteDenied: s.writeDenied}
	if s.last != nil {
		outcome.State, outcome.Comment = s.last.state, s.last.comment
	}
	if outcome.State != nil {
		outcome.Spent = s.last.spent()
	}
	return outcome
}

func (s *issueSync) mayWrite() bool {
	return s.options.Access > ReadOnly && !s.syncer.DryRun && s.writeDenied == nil
}

// unlessDenied records an error that says the token lacks a permission, which stops
// all further writes. It returns any other error.
func (s *issueSync) unlessDenied(err error) error {
	if errors.Is(err, github.ErrForbidden) {
		s.writeDenied = err
		return nil
	}
	return err
}

// maxPasses limits the retries when jobs write at the same time. Each write includes
// the changes of all jobs, so even twenty jobs need only a few passes.
const maxPasses = 12

// updateComment repeats passes until one finds the plan comment up to date.
func (s *issueSync) updateComment(ctx context.Context) error {
	wrote := false
	for attempt := range maxPasses {
		p, err := s.readThread(ctx)
		switch {
		case err != nil && wrote && !errors.Is(err, comment.ErrNewer):
			s.syncer.Warn("The plan is saved, but could not be read back: " + err.Error())
			return nil
		case err != nil:
			return err
		case wrote && !p.hasComment():
			return nil // The listing lags behind our write, or someone has deleted the comment already.
		}
		if err := s.computeState(ctx, p); err != nil {
			return err
		}
		isNew := !p.hasComment()
		changed, err := s.writeComment(ctx, p)
		if errors.Is(err, github.ErrChanged) {
			if err := s.syncer.Sleep(ctx, rand.N(time.Duration(attempt+1)*200*time.Millisecond)); err != nil {
				return err
			}
			continue
		}
		s.last = p
		if err != nil {
			return s.unlessDenied(err)
		}
		s.answers.merge(p.answers)
		if !changed {
			return s.deleteDuplicates(ctx, p)
		}
		if isNew && s.options.WhyNoRefine != nil {
			return nil // The permission check took the request that a new issue has for reading back.
		}
		wrote = true
	}
	return fmt.Errorf("other jobs changed the plan comment %d times while this one wrote: run this job again", maxPasses)
}
