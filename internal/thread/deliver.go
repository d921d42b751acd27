package thread

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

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

// deliver carries out the delivery, and adds the outcome to the report's comment. A refusal that
// only a person can lift is a warning, and any other failure an error too.
func (s *issueSync) deliver(ctx context.Context, d *Delivery) error {
	if !s.mayWrite() || s.postedResult == nil {
		return nil
	}
	s.branches.delivery = d
	pull := &d.Report.Pull
	err := s.bringIntoPull(ctx, d)
	if err == nil {
		err = s.writeDescriptions(ctx)
	}
	if pull.Forbidden = errors.Is(err, github.ErrPullsForbidden); err != nil && !pull.Forbidden {
		pull.Failure = err.Error()
	}
	if pull.Forbidden || errors.Is(err, github.ErrForbidden) || errors.Is(err, comment.ErrNoRoom) {
		s.syncer.Warn(err.Error())
		err = nil
	}
	was := s.postedResult.Body
	body := comment.WithReport(was, func(maxLength int) string { return d.Report.Markdown(s.syncer.Site, maxLength) })
	if body == was {
		return err
	}
	if _, updateErr := s.syncer.API.UpdateComment(ctx, s.postedResult.ID, was, body); updateErr != nil {
		s.syncer.Warn("Only the job's summary has the report on the pull request: " + updateErr.Error())
	}
	return err
}

// bringIntoPull asks GitHub again after each round of writes. That records them in the plan, and shows
// if the pull request was merged in the meantime, so that the code needs a new one.
func (s *issueSync) bringIntoPull(ctx context.Context, d *Delivery) error {
	const maxRounds = 5
	pull := &d.Report.Pull
	for range maxRounds {
		s.branches.pulls, s.branches.states = nil, nil
		if err := s.updateComment(ctx); err != nil || s.last.state == nil {
			return err
		}
		branches := s.last.state.Branches
		waiting := s.waitingBranches(branches)
		head := branches.PullBranch()
		if head != nil && !s.isRunBranch(head) {
			return nil
		}
		if head == nil {
			if pull.Number, pull.Branch = 0, ""; !slices.ContainsFunc(waiting, d.includes) {
				return nil
			}
			if err := s.openPull(ctx, d, waiting[0]); err != nil {
				return err
			}
			continue
		}
		pull.Number, pull.Branch = head.Pull, head.Name
		waiting = lists.Filter(waiting, func(name string) bool {
			return d.includes(name) && !slices.Contains(pull.Conflicts, name) && branches.TargetOf(name) == branches.TargetOf(head.Name)
		})
		if len(waiting) == 0 {
			return nil
		}
		for _, name := range waiting {
			if err := s.syncer.API.MergeBranch(ctx, head.Name, name); errors.Is(err, github.ErrConflict) {
				pull.Conflicts = append(pull.Conflicts, name)
				s.syncer.Warn(err.Error())
			} else if err != nil {
				return err
			}
		}
	}
	return nil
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

// isLeftToItsJob reports whether a delivery need not check a branch in full, because the job that
// pushed it does. Otherwise the requests of parallel jobs would reach the token's limit.
func (s *issueSync) isLeftToItsJob(p *pass, b plan.Branch) bool {
	if d := s.branches.delivery; d == nil || d.includes(b.Name) || b.Pull != 0 {
		return false
	}
	isNextHead := p.state.Branches.PullBranch() == nil && slices.Index(s.waitingBranches(p.state.Branches), b.Name) == 0
	return !isNextHead && !b.IsTarget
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
	s.branches.opened = &pull
	report.Number, report.Opened = pull.Number, pull.Author.Is(s.me) && pull.Body == body
	return nil
}
