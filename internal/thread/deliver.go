package thread

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// A Delivery asks the post step to bring a run's code into the plan's pull request, and to open that if there is none.
//
// Jobs that end at once open only one. Each has posted its result first, so all see the branches
// in the same order and choose the oldest as the head, and GitHub refuses a second pull request from it.
type Delivery struct {
	Draft bool
	// Branches names those that this job looks after: its run's, and those that earlier runs left unmerged.
	Branches []string
	// Template returns the repository's template for a description. It is called only for a new pull request.
	Template func(context.Context) string
	// Report is the run's report, whose field Pull the delivery sets.
	Report *comment.Report
}

func (d *Delivery) includes(branch string) bool { return slices.Contains(d.Branches, branch) }

// deliver carries out the delivery, and adds the outcome to the result's comment. A refusal that
// only a person can lift is a warning, and any other failure an error too.
func (s *issueSync) deliver(ctx context.Context, d *Delivery) error {
	if !s.mayWrite() || s.postedResult == nil {
		return nil
	}
	s.branches.delivery = d
	err := s.bringIntoPull(ctx, d)
	if err == nil {
		err = s.writeDescriptions(ctx)
	}
	pull := &d.Report.Pull
	if pull.Forbidden = errors.Is(err, github.ErrPullsForbidden); err != nil && !pull.Forbidden {
		pull.Failure = err.Error()
	}
	if pull.Forbidden || errors.Is(err, github.ErrForbidden) || errors.Is(err, comment.ErrNoRoom) {
		s.syncer.Warn(err.Error())
		err = nil
	}
	if reviseErr := s.reviseResult(ctx, d); reviseErr != nil {
		s.syncer.Warn("Only the job's summary has the report on the pull request: " + reviseErr.Error())
	}
	return err
}

// reviseResult writes the delivery's merges and its report into this job's result comment.
func (s *issueSync) reviseResult(ctx context.Context, d *Delivery) error {
	was := s.postedResult.Body
	result, err := comment.ParseResult(was)
	if err != nil {
		return err
	}
	if len(s.branches.mergedInto) > 0 {
		result.MergedInto = s.branches.mergedInto
	}
	body, err := result.Revise(d.Report, s.syncer.Site)
	if err != nil || body == was {
		return err
	}
	saved, err := s.syncer.API.UpdateComment(ctx, s.postedResult.ID, was, body)
	if err == nil {
		s.postedResult = &saved
	}
	return err
}

// bringIntoPull takes one step in each round, and then brings the plan up to date. A round opens the
// pull request or merges branches into it. If someone has just merged or closed it, the next opens another.
func (s *issueSync) bringIntoPull(ctx context.Context, d *Delivery) error {
	const maxRounds = 6
	report := &d.Report.Pull
	for range maxRounds {
		if err := s.updateComment(ctx); err != nil || s.last.state == nil {
			return err
		}
		branches := s.last.state.Branches
		waiting, head := s.waitingBranches(branches), branches.PullBranch()
		ours := lists.Filter(waiting, func(name string) bool { return d.includes(name) && !slices.Contains(report.Conflicts, name) })
		report.Number, report.Branch = 0, ""
		var err error
		switch {
		case head == nil && len(ours) > 0:
			err = s.openPull(ctx, d, waiting[0])
		case head == nil || !s.isRunBranch(head):
			return nil
		default:
			report.Number, report.Branch = head.Pull, head.Name
			// A branch that started from another target would bring that one's commits along.
			ours = lists.Filter(ours, func(name string) bool { return branches.TargetOf(name) == branches.TargetOf(head.Name) })
			if len(ours) == 0 {
				return nil
			}
			err = s.mergeIntoPull(ctx, d, head, ours)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mergeIntoPull merges the branches into the pull request's. If that is still open afterwards, it
// has their commits. The result's comment then says so, and any job's next write records it in the plan.
func (s *issueSync) mergeIntoPull(ctx context.Context, d *Delivery, head *plan.Branch, names []string) error {
	merged := map[string]string{}
	var mergeErr error
	for _, name := range names {
		switch err := s.syncer.API.MergeBranch(ctx, head.Name, name); {
		case err == nil:
			merged[name] = head.Name
		case errors.Is(err, github.ErrConflict):
			d.Report.Pull.Conflicts = append(d.Report.Pull.Conflicts, name)
			s.syncer.Warn(err.Error())
		default:
			mergeErr = cmp.Or(mergeErr, err)
		}
	}
	pull, err := s.syncer.API.Pull(ctx, head.Pull)
	if err != nil {
		return cmp.Or(mergeErr, err)
	}
	if pull.State != "open" {
		s.branches.learn(pull)
		d.Report.Pull = comment.PullReport{}
		return nil
	}
	maps.Copy(merged, s.branches.mergedInto)
	s.branches.mergedInto = merged
	_ = s.reviseResult(ctx, d) // The delivery tries again at its end, and then warns.
	return mergeErr
}

// applyDeliveries records the merges that this job and the results of others report.
func (s *issueSync) applyDeliveries(p *pass) {
	if len(p.state.Branches) < 2 || len(p.state.Branches.Open()) == 0 {
		return
	}
	mergedInto := map[string]string{}
	for _, c := range lists.Filter(p.comments, s.isResultComment) {
		result, _ := comment.ParseResult(c.Body) // One that cannot be read reports none.
		maps.Copy(mergedInto, result.MergedInto)
	}
	maps.Copy(mergedInto, s.branches.mergedInto)
	for _, name := range p.state.Branches.Open() {
		head := p.state.Branches.Find(mergedInto[name])
		hasLaterCode := !p.state.Branches.Find(name).AddedAt.IsZero()
		if head != nil && head.State != plan.Deleted && !hasLaterCode {
			p.state.Branches = p.state.Branches.MergeInto(name, head.Name, time.Time{}, &p.state.Plan, s.syncer.Now)
		}
	}
}

// waitingBranches names the tips that are in no pull request, oldest first.
func (s *issueSync) waitingBranches(branches plan.Branches) []string {
	return lists.Filter(branches.Tips(), func(name string) bool {
		b := branches.Find(name)
		return b.Pull == 0 && s.isRunBranch(b)
	})
}

// isRunBranch goes by the name too. The agent says where it pushed, and could name anybody's branch.
func (s *issueSync) isRunBranch(b *plan.Branch) bool {
	return !b.IsTarget && (plan.HasRunPrefix(b.Name) || strings.Contains(b.Name, "issue-"+strconv.Itoa(s.options.Number)+"-"))
}

// branchesToDeliver names the branches that a delivery checks: its own, and the head of a new pull
// request. To check all the branches of parallel jobs would use up the token's rate limit.
func (s *issueSync) branchesToDeliver(branches plan.Branches, d *Delivery) []string {
	names := lists.Filter(branches.Open(), d.includes)
	if branches.PullBranch() == nil {
		return append(names, lists.First(s.waitingBranches(branches), 1)...)
	}
	return names
}

func (s *issueSync) openPull(ctx context.Context, d *Delivery, head string) error {
	report := &d.Report.Pull
	report.Branch, report.Base = head, cmp.Or(s.last.state.Branches.TargetOf(head), s.syncer.Site.DefaultBranch)
	description := s.description(head)
	body, err := description.NewBody(d.Template(ctx))
	if err != nil {
		return err
	}
	request := github.NewPull{Title: description.Title(), Body: body, Head: head, Base: report.Base, Draft: d.Draft}
	pull, err := s.syncer.API.OpenPull(ctx, request)
	if errors.Is(err, github.ErrNoDrafts) {
		request.Draft, report.NotDraft = false, true
		pull, err = s.syncer.API.OpenPull(ctx, request)
	}
	if err != nil {
		return err
	}
	s.branches.learn(pull)
	report.Number, report.Opened = pull.Number, pull.Author.Is(s.me) && pull.Body == body
	return nil
}
