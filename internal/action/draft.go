package action

import (
	"context"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/thread"
)

// redactComments returns the comments without credentials.
func (j *job) redactComments(comments []discussion.Comment) []discussion.Comment {
	return lists.Map(comments, func(c discussion.Comment) discussion.Comment {
		c.Body = sanitize.Redact(c.Body, j.inputs.token)
		return c
	})
}

// draft makes the draft plan of the subject. A credential that the author
// pasted is not repeated in the plan.
func (j *job) draft(ctx context.Context, subject thread.Subject, options comment.Source, earlier []plan.Task) (pipeline.Draft, error) {
	in, err := subject.Sources(ctx, j.api)
	if err != nil {
		return pipeline.Draft{}, err
	}
	rules := j.rulesFor(ctx, subject)
	in.Request.Title = sanitize.Redact(in.Request.Title, j.inputs.token)
	in.Request.Body = sanitize.Redact(in.Request.Body, j.inputs.token)
	in.Comments = j.redactComments(in.Comments)
	in.Request.Templates = rules.templates()
	planning := planner.Options{MaxSubtasks: options.MaxSubtasks, Language: options.Language, Modes: rules.modes(), Earlier: earlier, Now: j.process.Now()}
	return pipeline.NewDraft(in, planning)
}
