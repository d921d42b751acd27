package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/window"
)

var taskResource = resource{
	uri:         "baton://tasks/{id}",
	name:        "task",
	description: "One task, uncut.",
	mimeType:    "application/json",
	read:        readTask,
}

func readTask(_ context.Context, s *orchestrate.Session, id string) (string, error) {
	if p, err := s.Plan(); err == nil {
		if named := p.Lookup(id); named != nil {
			id = named.ID
		}
	}
	task, err := s.Task(id)
	return window.JSON(taskViewer(s)(task)), err
}
