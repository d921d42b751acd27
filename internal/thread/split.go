package thread

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// maxSubIssues is how many sub-issues GitHub allows an issue.
const maxSubIssues = 100

// split opens a sub-issue for each open task that has none. If it fails halfway, its
// progress is saved, and the same command continues from there.
func (s *issueSync) split(ctx context.Context) error {
	if !s.mayWrite() {
		return nil
	}
	sp := splitter{
		sync: s, api: s.syncer.API, state: s.last.cloneState(), issues: maps.Clone(s.last.issues),
		canLinkParent: !s.options.Subject.IsPull, canLinkBlockers: true,
	}
	err := sp.run(ctx)
	if err != nil {
		s.answerInvocation(invalid, say("split_stopped", strconv.Itoa(len(s.createdSubIssues)), comment.Code(s.syncer.Site.Trigger+" split")))
	} else {
		s.answerInvocation(accepted)
	}
	return errors.Join(err, s.updateComment(ctx))
}

// A splitter is the state of one split command.
type splitter struct {
	sync   *issueSync
	api    *github.Client
	state  *comment.State
	issues map[int]github.Issue
	// These are cleared when the server turns out not to support that kind of link. The
	// sub-issue's text and the plan's line still refer to each other.
	canLinkParent, canLinkBlockers bool
}

func (sp *splitter) run(ctx context.Context) error {
	for _, t := range sp.state.Plan.Graph().Ordered() {
		if t.Status.Closed() || slices.Contains(sp.state.Linked, t.Issue) {
			continue
		}
		if t.Issue == 0 {
			if err := sp.createIssue(ctx, t); err != nil {
				return err
			}
		}
		if err := sp.linkIssue(ctx, t); err != nil {
			return err
		}
		sp.sync.linkedSubIssues = append(sp.sync.linkedSubIssues, t.Issue)
	}
	return nil
}

func (sp *splitter) createIssue(ctx context.Context, t *plan.Task) error {
	if err := sp.api.Pace(ctx); err != nil {
		return err
	}
	marker := comment.SubIssue{Parent: sp.sync.options.Number, Plan: sp.sync.last.comment.ID, Task: t.ID}
	title, body := marker.Render(sp.state, sp.sync.syncer.Site)
	issue, err := sp.api.CreateIssue(ctx, title, body, func(existing github.Issue) bool {
		found, ok := comment.ParseSubIssue(existing.Body)
		return ok && found == marker
	})
	if err != nil {
		return err
	}
	sp.state.Plan.SetIssue(t.ID, issue.Number)
	sp.issues[issue.Number] = issue
	sp.sync.createdSubIssues = append(sp.sync.createdSubIssues, issue)
	return nil
}

// linkIssue links a task's issue to its parent, and to the issues of the tasks it waits for.
func (sp *splitter) linkIssue(ctx context.Context, t *plan.Task) error {
	issue, exists := sp.issues[t.Issue]
	if !exists {
		return nil
	}
	if len(sp.state.Linked)+len(sp.sync.linkedSubIssues) >= maxSubIssues {
		sp.canLinkParent = false
	}
	if err := sp.link(ctx, &sp.canLinkParent, sp.api.AddSubIssue, sp.sync.options.Number, issue.ID); err != nil {
		return err
	}
	for _, id := range sp.state.Plan.Graph().WaitsFor(t) {
		if blocker, exists := sp.issues[sp.state.Plan.Task(id).Issue]; exists {
			if err := sp.link(ctx, &sp.canLinkBlockers, sp.api.AddBlockedBy, issue.Number, blocker.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// link calls add if *supported is set, and clears it if the server lacks that kind of link.
func (sp *splitter) link(ctx context.Context, supported *bool, add func(context.Context, int, int64) error, number int, otherID int64) error {
	if !*supported {
		return nil
	}
	if err := sp.api.Pace(ctx); err != nil {
		return err
	}
	err := add(ctx, number, otherID)
	if errors.Is(err, github.ErrUnsupported) {
		*supported = false
		return nil
	}
	return err
}
