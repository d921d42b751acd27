package orchestrate

import (
	"context"
	"os"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/taskfile"
)

// Analyze drafts a plan for the text and returns its analysis. It saves nothing.
func (s *Session) Analyze(text string) (plan.Analysis, error) {
	draft, err := s.draft(text, 0)
	return draft.Plan.Analysis, err
}

// Decompose plans the text as "baton plan" does, and saves nothing. Zero for
// maxSubtasks means the planner's default.
func (s *Session) Decompose(ctx context.Context, text string, maxSubtasks int) (plan.Plan, error) {
	draft, err := s.draft(text, maxSubtasks)
	if err != nil {
		return plan.Plan{}, err
	}
	result, err := pipeline.Pipeline{Root: s.repo}.Finish(ctx, draft, new(plan.Empty()))
	return result.Plan, err
}

func (s *Session) draft(text string, maxSubtasks int) (pipeline.Draft, error) {
	settings, err := s.Settings()
	if err != nil {
		return pipeline.Draft{}, err
	}
	repo, err := os.OpenRoot(s.repo)
	if err != nil {
		return pipeline.Draft{}, err
	}
	defer repo.Close()
	sources := pipeline.Sources{Request: request.Input{Body: text, Templates: request.Templates(repo.FS())}}
	sources.Hints.CurrentTag = taskfile.CurrentTag(repo.FS())
	return pipeline.NewDraft(sources, planner.Options{MaxSubtasks: maxSubtasks, Modes: settings.Run.Modes, Now: s.now()})
}

// AddPlan adds the tasks and constraints of a plan made from text to the saved
// one, and returns the tasks under their new ids. In a folder that has never
// had a task, the text becomes the request.
func (s *Session) AddPlan(made plan.Plan, text string) ([]plan.Task, error) {
	return update(s, func(op operation) ([]plan.Task, error) {
		if op.plan.AdoptRequest(&made) {
			op.state.NewRequest = &text
			if op.state.Window != nil {
				op.putRequest(text)
			}
		}
		tasks, err := op.plan.AddAll(made.Tasks, plan.FromAgent, op.session.now())
		op.state.Created = append(op.state.Created, lists.Map(tasks, func(t plan.Task) string { return t.ID })...)
		return tasks, err
	})
}
