package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/sanitize"
)

var requestResource = resource{
	uri:         "baton://request",
	name:        "request",
	description: "The issue or text that the plan was made from, uncut.",
	mimeType:    "text/markdown",
	read:        readRequest,
}

func readRequest(_ context.Context, s *orchestrate.Session, _ string) (string, error) {
	request, err := s.Request()
	if request == "" {
		return "No request has been saved.", err
	}
	return sanitize.Quote(request), err
}
