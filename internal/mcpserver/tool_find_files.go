package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/sanitize"
)

var findFilesTool = tool{
	name:        "find_files",
	description: "Rank the repository's files and functions for a description, error or symbol.",
	details:     "Like `baton locate`, it gives a reason for each.",
	effect:      reads,
	handler:     handle(findFiles),
}

const defaultFileLimit = 10

type findFilesInput struct {
	Query string `json:"query"`
	Limit int    `json:"limit,omitempty" min:"1" jsonschema:"Default 10"`
}

type findFilesOutput struct {
	Files  []plan.File  `json:"files"`
	Places []plan.Place `json:"places"`
	Note   string       `json:"note,omitempty"`
}

func findFiles(ctx context.Context, s *orchestrate.Session, in findFilesInput) (findFilesOutput, error) {
	if strings.TrimSpace(in.Query) == "" {
		return findFilesOutput{}, errors.New("query is empty: say what the files are about")
	}
	found, err := locate.Search(ctx, s.Repo(), request.ParseText("", in.Query), cmp.Or(in.Limit, defaultFileLimit))
	if errors.Is(err, checkout.ErrNoCheckout) {
		return findFilesOutput{[]plan.File{}, []plan.Place{}, errorText(err)}, nil
	}
	return findFilesOutput{Files: lists.Map(found.Files, viewFile), Places: lists.Map(found.Places, viewFoundPlace)}, err
}

func viewFoundPlace(p plan.Place) plan.Place {
	p.Path, p.Name, p.Reason = sanitize.Clean(p.Path), sanitize.Clean(p.Name), sanitize.Clean(p.Reason)
	return p
}
