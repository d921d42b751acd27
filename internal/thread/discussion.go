package thread

import (
	"cmp"
	"context"
	"slices"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/slash"
)

// The most text that is read, newest first, of writers' comments and of those of an author who
// is no writer. They are counted apart, so that the author cannot push a writer's out.
const (
	maxWriterBytes = 1 << 20
	maxAuthorBytes = 256 << 10
)

// Discussion reads the comments of the subject's author and of writers, oldest first, for a
// caller that does not sync. It warns if GitHub does not say who is a writer.
func (syncer *Syncer) Discussion(ctx context.Context, subject Subject) ([]discussion.Comment, error) {
	comments, err := syncer.API.Comments(ctx, subject.Number)
	if err != nil {
		return nil, err
	}
	return syncer.readerOf(subject).commentsThatCount(ctx, &pass{comments: comments}, func(github.Comment) bool { return true }).comments, nil
}

// readerOf returns an issueSync that is only for reading the subject.
func (syncer *Syncer) readerOf(subject Subject) *issueSync {
	return &issueSync{syncer: syncer, subject: &subject, permissionErrors: map[string]error{}}
}

// countedComments is the part of an issue's thread that the planner and the agent may read.
type countedComments struct {
	// comments are the author's and writers', oldest first, without their commands and
	// without other people's words.
	comments []discussion.Comment
	// others removes the quotes of everyone else's comments from a text.
	others *discussion.QuoteFilter
}

// commentsThatCount picks the author's and writers' from the comments for which include is true.
func (s *issueSync) commentsThatCount(ctx context.Context, p *pass, include func(github.Comment) bool) countedComments {
	byPeople := lists.Filter(s.commentsAsSent(p), s.isByPerson)
	candidates := lists.Filter(byPeople, func(c github.Comment) bool { return include(c) && !slash.IsBareCommand(c.Body, s.syncer.Site.Trigger) })
	slices.Reverse(candidates)
	writers := s.findWriters(ctx, p, candidates)
	// The author has no say in a plan that a workflow made from a text of its own.
	authorCounts := !s.subject.FromInput && !s.keepsTaskPlan(p)
	counts := func(c github.Comment) bool {
		return writers[c.Author.Login] || authorCounts && c.Author.Is(s.subject.Author)
	}
	byOthers := lists.Filter(byPeople, func(c github.Comment) bool { return !counts(c) })
	counted := countedComments{others: quoteFilterFor(byOthers)}
	room := map[bool]int{true: maxWriterBytes, false: maxAuthorBytes}
	for _, c := range lists.Filter(candidates, counts) {
		byWriter := writers[c.Author.Login]
		if room[byWriter] -= len(c.Body); room[byWriter] < 0 {
			continue
		}
		if body := counted.others.Apply(slash.Prose(c.Body, s.syncer.Site.Trigger), c.UpdatedAt); body != "" {
			counted.comments = append(counted.comments, discussion.Comment{Author: c.Author.Login, ByWriter: byWriter, Body: body, URL: c.URL, At: c.UpdatedAt})
		}
	}
	slices.Reverse(counted.comments)
	return counted
}

// quoteFilterFor returns a filter that removes quotes of the comments from a text.
func quoteFilterFor(comments []github.Comment) *discussion.QuoteFilter {
	return discussion.NewQuoteFilter(lists.Map(comments, func(c github.Comment) discussion.Comment {
		return discussion.Comment{Body: c.Body, At: c.CreatedAt}
	}))
}

// findWriters looks up the comments' authors until it has met [MaxStrangers] others or a look-up
// fails. Past that, it goes by the plan: a comment that gave it a task was a writer's.
func (s *issueSync) findWriters(ctx context.Context, p *pass, newestFirst []github.Comment) map[string]bool {
	hasTask := map[string]bool{}
	if p.state != nil {
		hasTask = lists.Set(lists.Map(p.state.Plan.Tasks, func(t plan.Task) string { return t.CommentURL }))
	}
	byAuthor := lists.Filter(newestFirst, func(c github.Comment) bool { return c.Author.Is(s.subject.Author) || s.startedJob(c) })
	withBoxes := lists.Filter(newestFirst, func(c github.Comment) bool { return markdown.HasBox(c.Body) })
	writers, strangers, hasFailed := map[string]bool{}, map[string]bool{}, false
	for _, c := range slices.Concat(byAuthor, withBoxes, newestFirst) {
		login := c.Author.Login
		if !hasFailed && len(strangers) < MaxStrangers {
			writer, err := s.isWriter(ctx, c.Author)
			if hasFailed = err != nil; !hasFailed && !writer {
				strangers[login] = true
			}
			writers[login] = writer
		}
		writers[login] = writers[login] || !strangers[login] && c.URL != "" && hasTask[c.URL]
	}
	return writers
}

// stoodAtCommand reports whether the comment was there, as it is now, when the job's command was given.
func (s *issueSync) stoodAtCommand(c github.Comment) bool {
	command := s.options.Invocation
	return c.ID <= cmp.Or(command.Comment.ID, c.ID) && !c.UpdatedAt.After(command.At)
}

// discussionToPlan returns the comments that a draft is made from. If the job may start the
// agent, those are the ones that stood at the command, and any that the plan has tasks from.
func (s *issueSync) discussionToPlan(ctx context.Context, p *pass) []discussion.Comment {
	return s.commentsThatCount(ctx, p, func(c github.Comment) bool {
		if !s.agentRequested || s.stoodAtCommand(c) {
			return true
		}
		return p.state != nil && slices.ContainsFunc(p.state.Plan.Tasks, func(t plan.Task) bool { return t.CommentURL == c.URL })
	}).comments
}
