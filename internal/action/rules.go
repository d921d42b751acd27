package action

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"sync"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/thread"
)

// rules are the repository's files that shape a plan, each read on first use.
type rules struct {
	modes     func() mode.Set
	templates func() []string
}

// rulesFor reads the checkout, except on a pull request: there the checkout may
// be the author's, who must not choose the modes that bind the agent.
func (j *job) rulesFor(ctx context.Context, subject thread.Subject) *rules {
	ref, pull := "", cmp.Or(subject.Pull, j.event.Pull)
	if pull != nil {
		ref = pull.BaseRef
	}
	if known := j.rules[ref]; known != nil {
		return known
	}
	var base fs.FS
	if pull != nil {
		base = j.api.Files(ctx, ref)
	}
	read := func(use func(fs.FS)) {
		if base != nil {
			use(base)
		} else if checkout, err := os.OpenRoot(j.context.Workspace); err == nil {
			defer checkout.Close()
			use(checkout.FS())
		}
	}
	j.rules[ref] = &rules{
		modes: sync.OnceValue(func() mode.Set {
			modes := mode.Builtin()
			var warnings []roomodes.Warning
			read(func(files fs.FS) { modes, warnings = roomodes.Load(files) })
			for _, warning := range warnings {
				j.warn(warning.String())
			}
			return modes
		}),
		templates: sync.OnceValue(func() (templates []string) {
			read(func(files fs.FS) { templates = request.Templates(files) })
			return templates
		}),
	}
	return j.rules[ref]
}

func (j *job) modes(ctx context.Context, subject thread.Subject) mode.Set {
	return j.rulesFor(ctx, subject).modes()
}

// redacted returns the comments without credentials.
func (j *job) redacted(comments []discussion.Comment) []discussion.Comment {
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
	in.Comments = j.redacted(in.Comments)
	in.Request.Templates = rules.templates()
	planning := planner.Options{MaxSubtasks: options.MaxSubtasks, Language: options.Language, Modes: rules.modes(), Earlier: earlier, Now: j.process.Now()}
	return pipeline.NewDraft(in, planning)
}
