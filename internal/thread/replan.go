package thread

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
)

// A TextEdit is an event's report that someone edited the title or the body.
type TextEdit struct {
	By github.User
	// OldTitle and OldBody are nil if that part did not change.
	OldTitle, OldBody *string
}

// draft returns the draft for the newest text, and a record of what it was made from.
func (s *issueSync) draft(ctx context.Context, options comment.Source, earlier []plan.Task) (pipeline.Draft, comment.Source, error) {
	source := comment.Source{
		Text: s.subject.digest(), At: s.subject.UpdatedAt, Commit: cmp.Or(s.subject.head(), s.syncer.Defaults.Commit),
		MaxSubtasks: options.MaxSubtasks, Language: options.Language,
	}
	key := fmt.Sprint(source.Text, source.Commit, source.MaxSubtasks, source.Language)
	if draft, cached := s.drafts[key]; cached {
		return draft, source, nil
	}
	draft, err := s.syncer.Draft(ctx, *s.subject, source, earlier)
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
	draft, source, err := s.draft(ctx, s.syncer.Defaults, nil)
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
	if s.options.Subject == nil {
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
	if !required && !s.options.Replan {
		return nil
	}
	options := old
	if s.options.Replan {
		options = s.syncer.Defaults
	}
	earlier := slices.Clone(p.state.Plan.Tasks)
	if options.MaxSubtasks != old.MaxSubtasks {
		// With a new limit, the asks of tasks that nobody has worked on are grouped afresh.
		earlier = slices.DeleteFunc(earlier, func(t plan.Task) bool { return !t.HasProgress() })
	}
	draft, source, err := s.draft(ctx, options, earlier)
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
		return nil // This job has no checkout, so its only change would be to remove the files.
	}
	s.adoptPlan(p, result, source, changed)
	return nil
}

// adoptPlan replaces the state's plan, unless the new one does not fit in a comment.
func (s *issueSync) adoptPlan(p *pass, result pipeline.Result, source comment.Source, subjectChanged bool) {
	next, old := *p.state, p.state.Source
	next.Plan, next.Cut = result.Plan, false
	if !result.Revision.IsZero() || source.Text != old.Text {
		next.Revision = result.Revision
	}
	if source.Text != old.Text {
		next.Lines = next.Lines.Next(s.subject.Request(), source.At.Sub(old.At) <= QuietPeriod)
		next.Edits = s.recordEditors(next.Edits, old.Text)
	}
	// The source is kept if only its commit or time is new, to avoid a needless write.
	planChanged := !p.state.Cut && !next.Plan.Equal(&p.state.Plan)
	if subjectChanged || planChanged || source.NoCheckout != old.NoCheckout {
		next.Source = source
	}
	if _, err := comment.Render(&next, s.syncer.Site); err != nil {
		s.syncer.Warn("The plan stays as it was, since " + err.Error() + ". Split the issue, or lower max_subtasks.")
		return
	}
	p.state = &next
}

// differsFrom reports whether the text or the diff is not the one that a plan was made from.
func (s *Subject) differsFrom(source comment.Source) bool {
	return s.digest() != source.Text || s.Pull != nil && s.head() != source.Commit
}

// refreshSubject fetches the issue if the event disagrees with the plan, because the
// event may be the older of the two. A read-only sync keeps the event's text, which
// is what the event's sender saw.
func (s *issueSync) refreshSubject(ctx context.Context, planned comment.Source) error {
	if s.subject.FromInput || s.options.Access == ReadOnly || !s.subject.differsFrom(planned) {
		return nil
	}
	fetched, err := s.subject.refetch(ctx, s.syncer.API)
	if github.IsInaccessible(err) {
		return nil
	}
	if err == nil && !fetched.UpdatedAt.Before(s.subject.UpdatedAt) {
		s.subject = &fetched
	}
	return err
}

// recordEditors adds whoever may have turned the old text into the newest one. If the
// event does not explain the whole change, the author is added too, as the only person
// without write access who can edit the text.
func (s *issueSync) recordEditors(edits []comment.Edit, oldText string) []comment.Edit {
	editors := []string{s.subject.Author.Login}
	if edit, event := s.options.TextEdit, s.options.Subject; edit != nil {
		textBefore := textDigest(*cmp.Or(edit.OldTitle, &event.Title), *cmp.Or(edit.OldBody, &event.Body))
		if textBefore == oldText && event.digest() == s.subject.digest() {
			editors = nil
		}
		editors = append(editors, edit.By.Login)
	}
	at := s.subject.UpdatedAt
	// Edits are kept for a day, because a command can wait in a queue for hours.
	edits = slices.DeleteFunc(slices.Clone(edits), func(e comment.Edit) bool {
		return slices.Contains(editors, e.By) || e.At.Before(at.AddDate(0, 0, -1))
	})
	for _, login := range slices.Compact(editors) {
		edits = append(edits, comment.Edit{By: login, At: at})
	}
	return edits
}
