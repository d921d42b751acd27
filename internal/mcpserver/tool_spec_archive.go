package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/spec"
)

var specArchiveTool = tool{
	name:        "archive",
	description: "Archive a spec: set its status and move its folder.",
	details:     "It keeps its number in `archived/`.",
	effect:      destroys,
	handler:     handle(specArchive),
}

type specPathInput struct {
	SpecPath string `json:"specPath" id:"plain"`
}

// specWriteOutput is the result of a write to one spec.
type specWriteOutput struct {
	Success bool   `json:"success"`
	Path    string `json:"path"`
	Message string `json:"message"`
}

func specArchive(_ context.Context, s *orchestrate.Session, in specPathInput) (out specWriteOutput, err error) {
	err = editSpecs(s, func(e *spec.Editor) error {
		found, err := e.Find(in.SpecPath)
		if err != nil {
			return err
		}
		to, err := e.Archive(found)
		out = specWriteOutput{true, specText(to), specText(found.Name + " is archived in " + to + ".")}
		return err
	})
	return out, err
}
