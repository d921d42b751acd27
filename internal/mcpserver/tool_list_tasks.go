package mcpserver

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
)

var listTasksTool = tool{
	name:        "list_tasks",
	description: "List tasks as id, title, status and times. get_task or full_details gives the rest.",
	details:     "`total_count` applies the filters.",
	effect:      reads,
	whole:       wholeTask,
	handler:     handle(listTasks),
}

type listTasksInput struct {
	Status      plan.Status `json:"status,omitempty"`
	Branch      string      `json:"branch,omitempty"`
	Limit       int         `json:"limit,omitempty" min:"1"`
	Offset      int         `json:"offset,omitempty" min:"0"`
	FullDetails bool        `json:"full_details,omitempty"`
}

type listTasksOutput struct {
	Tasks      []taskView `json:"tasks"`
	TotalCount int        `json:"total_count"`
	paging
}

func listTasks(_ context.Context, s *orchestrate.Session, in listTasksInput) (out listTasksOutput, err error) {
	p, err := s.Plan()
	if err != nil {
		return out, err
	}
	tasks := slices.DeleteFunc(slices.Clone(p.Tasks), func(t plan.Task) bool {
		return in.Status != "" && t.Status != in.Status || in.Branch != "" && !slices.Contains(t.Branches, in.Branch)
	})
	view := summarize
	if in.FullDetails {
		view = taskViewer(s)
	}
	out.TotalCount = len(tasks)
	out.Tasks, out.paging = page(out, tasks, in.Offset, in.Limit, view)
	return out, nil
}
