package thread

import (
	"context"

	"github.com/baton-action/baton/internal/github"
)

// applyClosed records whether the issue is closed. If the event disagrees with the plan it
// asks GitHub, because the event may be late.
func (s *issueSync) applyClosed(ctx context.Context, p *pass) error {
	if s.options.Subject == nil || p.state.Closed == s.subject.isClosed() {
		return nil
	}
	if s.isClosedNow == nil {
		issue, err := s.syncer.API.Issue(ctx, s.options.Number)
		if github.IsInaccessible(err) {
			issue = s.subject.Issue
		} else if err != nil {
			return err
		}
		s.isClosedNow = new(issue.State == "closed")
	}
	p.state.Closed = *s.isClosedNow
	return nil
}
