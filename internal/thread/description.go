package thread

import (
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
)

func (s *issueSync) description(branch string) comment.PullDescription {
	return comment.PullDescription{
		State: s.last.state, Site: s.syncer.Site, Issue: s.options.Number, PlanURL: s.last.comment.URL, Branch: branch, SpentOnIssue: s.last.spent(),
	}
}

// updateDescriptions keeps the description of the plan's pull request in step with the plan. A
// failure is only a warning, since the plan is saved and the next job tries again.
func (s *issueSync) updateDescriptions(ctx context.Context) {
	if err := s.writeDescriptions(ctx); err != nil {
		s.syncer.Warn("The pull request's description is behind the plan: " + err.Error())
	}
}

// writeDescriptions reads the plan again after each write, because another job may have written a
// newer plan's description just before.
func (s *issueSync) writeDescriptions(ctx context.Context) error {
	for range maxPasses {
		if s.last == nil || s.last.state == nil || !s.mayWrite() {
			return nil
		}
		hasWritten := false
		for _, name := range s.last.state.Branches.WithPull() {
			wrote, err := s.writeDescription(ctx, name)
			if err != nil {
				return err
			}
			hasWritten = hasWritten || wrote
		}
		if !hasWritten {
			return nil
		}
		if err := s.updateComment(ctx); err != nil {
			return err
		}
	}
	return nil
}

// writeDescription updates Baton's section in the description of a branch's pull request. Only a
// delivery adds the section where there is none.
func (s *issueSync) writeDescription(ctx context.Context, branch string) (bool, error) {
	branches := s.last.state.Branches
	mayAdd := s.branches.delivery != nil && s.branches.delivery.Report.Pull.Branch == branch
	listed, isListed := s.branches.pulls[branch]
	if isListed && !mayAdd && !slices.ContainsFunc(listed, func(pull github.Pull) bool { return comment.HasPullSection(pull.Body) }) {
		return false, nil
	}
	description := s.description(branch)
	description.SpentOnPull = s.branches.spentOnPull[branches.Find(branch).Pull]
	var renderErr error
	wrote, err := s.syncer.API.EditDescription(ctx, branches.Find(branch).Pull, func(body string) string {
		if mayAdd || comment.HasPullSection(body) {
			body, renderErr = description.Update(body)
		}
		return body
	})
	return wrote, errors.Join(err, renderErr)
}

// AddPullCost adds the cost of all runs on a pull request to its description, if that has Baton's section.
func (syncer *Syncer) AddPullCost(ctx context.Context, number int, spent comment.Spent) error {
	pull, err := syncer.API.Pull(ctx, number)
	if err != nil {
		return err
	}
	section, ok := comment.ParsePullSection(pull.Body)
	if !ok || section.Spent == spent {
		return nil
	}
	s, err := syncer.newSync(ctx, SyncOptions{Number: section.Issue, Access: MayUpdate, Pull: &pull})
	if err != nil {
		return err
	}
	// The section is not trusted, so its issue is only read until that plan names this pull request.
	if p, err := s.readThread(ctx); err != nil || p.state == nil || p.state.Branches.Find(pull.HeadRef) == nil {
		return err
	}
	s.branches.spentOnPull = map[int]comment.Spent{number: spent}
	if err := s.updateComment(ctx); err != nil {
		return err
	}
	return s.writeDescriptions(ctx)
}
