package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/slash"
)

// An AgentRequest is a writer's run or refine command that has been approved.
type AgentRequest struct {
	// Refine is set if the agent is to improve the plan and not carry it out.
	Refine   bool
	Guidance string
	// Comments are those of the author and of writers as they stood at the command, oldest first.
	Comments []discussion.Comment
	// Task is the one task to do. Empty means the whole plan.
	Task string
	// BaseBranch is the branch to start from. Empty means the default branch.
	BaseBranch string
}

// whyUnavailable returns the reason why nobody can give the command here, or nil.
func (s *issueSync) whyUnavailable(c slash.Command) *remark {
	pull := s.options.Subject.Pull
	switch {
	case c.StartsAgent() && s.options.Invocation.OtherIssue:
		return say("elsewhere", comment.Code(string(c.Verb)))
	case c.StartsAgent() && pull != nil && pull.Fork:
		return say("fork", comment.Code(string(c.Verb)))
	}
	return nil
}

// approveAgent answers a writer's run or refine. It returns nil if the agent must not start.
func (s *issueSync) approveAgent(ctx context.Context, c slash.Command) *AgentRequest {
	state := s.last.state
	if s.subject.digest() != state.Source.Text && !s.keepsTaskPlan(s.last) {
		s.answerInvocation(invalid, say("plan_behind"))
		return nil
	}
	thread := s.commentsThatCount(ctx, s.last, s.stoodAtCommand)
	if !s.approveText(ctx, c, thread.comments) {
		return nil
	}
	guidance := thread.others.Apply(c.Text, s.options.Invocation.At)
	agent := &AgentRequest{Refine: c.Verb == slash.Refine, Guidance: guidance, BaseBranch: state.Branches.Latest()}
	// The command's own comment is left out if the guidance is all that it says.
	agent.Comments = slices.DeleteFunc(thread.comments, func(said discussion.Comment) bool {
		return said.URL == s.options.Invocation.Comment.URL && said.Body == agent.Guidance
	})
	_, problem := existingIDs(&state.Plan, c.Tasks, nil)
	if problem == nil && !agent.Refine {
		problem = s.chooseWork(agent, c)
	}
	if problem != nil {
		s.answerInvocation(invalid, problem)
		return nil
	}
	s.answerInvocation(agentStarted)
	// A workflow's own command needs no sidecar: it may only approve the run for other jobs.
	if s.options.NoSidecar && !s.options.Invocation.FromInput {
		s.answerInvocation(agentStarted, say("needs_sidecar", comment.Code(s.syncer.Site.Trigger+" "+string(c.Verb))))
	}
	return agent
}

// authorizeAutoRefine reports whether a writer opened the issue, if the options ask for that.
// Only writers can edit such an issue, so its text needs no other approval.
func (s *issueSync) authorizeAutoRefine(ctx context.Context) bool {
	if s.options.WhyNoRefine == nil {
		return false
	}
	writer, _ := s.isWriter(ctx, s.subject.Author)
	if writer {
		s.options.WhyNoComment = s.options.WhyNoRefine
	}
	return writer
}

// approveAutoRefine returns nil unless the rules' plan of the event's text is in a comment.
func (s *issueSync) approveAutoRefine() *AgentRequest {
	if s.last == nil || !s.last.hasComment() {
		return nil
	}
	if state := s.last.state; state.Plan.PlannedBy == plan.FromAgent || state.Closed || state.Source.Text != s.options.Subject.digest() {
		return nil
	}
	return &AgentRequest{Refine: true}
}

// chooseWork sets a run's task and base branch. It returns the problem if there is
// nothing that the run could do.
func (s *issueSync) chooseWork(agent *AgentRequest, c slash.Command) *remark {
	state := s.last.state
	if len(c.Tasks) == 1 {
		base, found := state.Branches.BaseFor(state.Plan.Graph().Upstream(c.Tasks[0]))
		if !found {
			return say("scattered", c.Tasks[0])
		}
		agent.Task, agent.BaseBranch = c.Tasks[0], base
	} else if _, found := state.Branches.BaseFor(dependenciesOfOpenTasks(&state.Plan)); !found {
		s.syncer.Warn("The finished tasks' code is on several branches, and the agent starts from " + agent.BaseBranch + " alone. Merge the others to give it all.")
	}
	hasWork := slices.ContainsFunc(state.Plan.Open(), func(t *plan.Task) bool { return agent.Task == "" || t.ID == agent.Task })
	if !hasWork && !s.options.Invocation.Rerun {
		return say("nothing_open")
	}
	return nil
}

func dependenciesOfOpenTasks(p *plan.Plan) []*plan.Task {
	var dependencies []*plan.Task
	for _, t := range p.Open() {
		dependencies = append(dependencies, lists.Map(t.Dependencies, p.Task)...)
	}
	return dependencies
}
