package thread

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
)

// draft returns the draft for the newest text, and a record of what it was made from.
func (s *issueSync) draft(ctx context.Context, p *pass, options comment.Source, earlier []plan.Task) (pipeline.Draft, comment.Source, error) {
	source := comment.Source{
		Text: s.subject.digest(), Wording: s.subject.wordingDigest(), At: s.subject.UpdatedAt, Commit: cmp.Or(s.subject.head(), s.syncer.Defaults.Commit),
		MaxSubtasks: options.MaxSubtasks, Language: options.Language, Workflow: options.Workflow, Task: s.syncer.Defaults.Task,
	}
	subject := *s.subject
	subject.Comments = s.discussionToPlan(ctx, p)
	key := textDigest(fmt.Sprint(source.Text, source.Commit, source.MaxSubtasks, source.Language), fmt.Sprint(subject.Comments))
	if draft, cached := s.drafts[key]; cached {
		return draft, source, nil
	}
	subject.Feedback = s.readFeedback(ctx, p)
	draft, err := s.syncer.Draft(ctx, subject, source, earlier)
	if err == nil {
		s.drafts[key] = draft
	}
	return draft, source, err
}

// newState finishes a draft, for an issue that has no readable state.
func (s *issueSync) newState(ctx context.Context, draft pipeline.Draft, source comment.Source, earlier *plan.Plan) (*comment.State, error) {
	result, err := s.syncer.Pipeline.Finish(ctx, draft, earlier)
	if err != nil {
		return nil, err
	}
	source.NoCheckout = result.NoCheckout
	return &comment.State{Plan: result.Plan, Source: source, Lines: comment.TextLines{}.Next(s.subject.Request(), false)}, nil
}

func (s *issueSync) makeFirstPlan(ctx context.Context, p *pass) error {
	draft, source, err := s.draft(ctx, p, s.syncer.Defaults, nil)
	if err != nil {
		return err
	}
	s.initialText = cmp.Or(s.initialText, &source.Text)
	p.state, err = s.newState(ctx, draft, source, new(plan.Empty()))
	return err
}

// replan plans again if the options ask for it, if the text or the diff has changed,
// or if the comment left out details that planning gives back.
func (s *issueSync) replan(ctx context.Context, p *pass) error {
	if s.options.Subject == nil || s.options.Replan == ReplanNever || s.keepsTaskPlan(p) {
		return nil
	}
	old := p.state.Source
	if err := s.refreshSubject(ctx, old); err != nil {
		return err
	}
	changed := s.subject.differsFrom(old)
	if changed && s.subject.UpdatedAt.Before(old.At) {
		return nil // The plan was made from a newer text than GitHub has just returned.
	}
	required := changed || p.state.Cut
	if !required && s.options.Replan < ReplanAlways {
		return nil
	}
	options := s.planningOptions(old)
	earlier := slices.Clone(p.state.Plan.Tasks)
	if options.MaxSubtasks != old.MaxSubtasks {
		// With a new limit, the asks of tasks that nobody has worked on are grouped afresh.
		earlier = slices.DeleteFunc(earlier, func(t plan.Task) bool { return !t.HasProgress() })
	}
	draft, source, err := s.draft(ctx, p, options, earlier)
	if err != nil {
		return err
	}
	result, err := s.syncer.Pipeline.Finish(ctx, draft, &p.state.Plan)
	if err != nil {
		return err
	}
	source.NoCheckout = result.NoCheckout
	losesFiles := source.NoCheckout && !old.NoCheckout
	sameOptions := options.MaxSubtasks == old.MaxSubtasks && options.Language == old.Language
	if losesFiles && sameOptions && !required {
		// This job has no checkout, so it would remove the files and the findings. Only what GitHub reports is news.
		if s.subject.IsPull {
			s.adoptPlan(p, pipeline.Result{Plan: p.state.Plan.WithPullTasksOf(&result.Plan)}, old, false)
		}
		return nil
	}
	s.adoptPlan(p, result, source, changed)
	return nil
}

// keepsTaskPlan reports whether the plan was made from the input "task" of another job, and
// nobody has asked for the plan of the issue's own text.
func (s *issueSync) keepsTaskPlan(p *pass) bool {
	return p.state != nil && p.state.Source.Task != "" && !s.subject.FromInput && s.options.Replan < ReplanOnRequest
}

// markFirstReleaseTaskPlan sets [comment.Source.Task] if the first release made the plan from that
// input. It stored the job's clock for such a plan, and GitHub's time, in whole seconds, for any
// other. It did not store the input, so the plan's title stands in for it.
func markFirstReleaseTaskPlan(state *comment.State) {
	if source := &state.Source; source.Wording == "" && source.At.Nanosecond() != 0 {
		source.Task = cmp.Or(source.Task, state.Plan.Title)
	}
}

// planningOptions returns the options with which to plan again. Another limit groups the asks
// anew, under other ids. So it is taken only on request, and from the workflow that set the old one.
func (s *issueSync) planningOptions(old comment.Source) comment.Source {
	options, own := old, s.syncer.Defaults
	if s.options.Replan >= ReplanAlways {
		options.Language = own.Language
	}
	if s.options.Replan == ReplanOnRequest && cmp.Or(old.Workflow, own.Workflow) == own.Workflow {
		options.MaxSubtasks, options.Workflow = own.MaxSubtasks, own.Workflow
	}
	return options
}

// markBoxes records which tasks are the author's boxes, before the agent gets a plan of the
// first release. Without that, set_plan could not report a box that it leaves out.
func (s *issueSync) markBoxes(ctx context.Context, p *pass) error {
	old := p.state.Source
	if !s.agentRequested || old.Wording != "" || s.subject.differsFrom(old) {
		return nil
	}
	draft, source, err := s.draft(ctx, p, old, p.state.Plan.Tasks)
	if err == nil {
		p.state.Plan.MarkBoxes(&draft.Plan)
		p.state.Source.Wording = source.Wording
	}
	return err
}

// restoreCutDetails plans the same text again if the comment was cut to fit. In a comment of the
// first release, only the details that it left out tie a retitled or removed task to its ask.
func (s *issueSync) restoreCutDetails(ctx context.Context, p *pass) {
	if !p.state.Cut || s.subject == nil || s.subject.differsFrom(p.state.Source) {
		return
	}
	if err := s.replan(ctx, p); err != nil {
		s.syncer.Warn("The details that the comment left out could not be restored: " + err.Error())
	}
}

// adoptPlan replaces the state's plan, unless the new one does not fit in a comment.
func (s *issueSync) adoptPlan(p *pass, result pipeline.Result, source comment.Source, subjectChanged bool) {
	next, old := *p.state, p.state.Source
	next.Plan, next.Cut = result.Plan, false
	// A pull request's list follows its threads, checks and pushes all the time, so only a new text is news there.
	if source.Text != old.Text || !result.Revision.IsZero() && !s.subject.IsPull {
		next.Revision = result.Revision
	}
	if source.Text != old.Text {
		next.Lines = next.Lines.Next(s.subject.Request(), source.At.Sub(old.At) <= QuietPeriod)
		next.Edits = s.recordEditors(next.Edits, old.Text)
	}
	if source.Text != old.Text && source.Wording != old.Wording {
		next.Plan.MarkOutdated()
	}
	// The source is kept if only its commit or time is new, to avoid a needless write.
	planChanged := !p.state.Cut && !next.Plan.Equal(&p.state.Plan)
	optionsChanged := source.NoCheckout != old.NoCheckout || source.MaxSubtasks != old.MaxSubtasks
	if subjectChanged || planChanged || optionsChanged {
		next.Source = source
	}
	if _, err := comment.Render(&next, s.syncer.Site); err != nil {
		s.syncer.Warn("The plan stays as it was, since " + err.Error() + ". Split the issue, or lower max_subtasks.")
		return
	}
	p.state = &next
}
