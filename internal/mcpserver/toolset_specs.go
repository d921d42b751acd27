package mcpserver

import (
	"context"
	_ "embed"
	"time"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/spec"
)

//go:embed toolset_specs.md
var specsInstructions string

var specsToolset = toolset{
	name:         "specs",
	summary:      "Reads and edits a lean-spec folder, as [Specs](specs.md) describes. It is off by default.",
	instructions: specsInstructions,
	tools: []*tool{
		&specArchiveTool,
		&specBackfillTool,
		&specBoardTool,
		&specCheckTool,
		&specCreateTool,
		&specDepsTool,
		&specFilesTool,
		&specListTool,
		&specSearchTool,
		&specStatsTool,
		&specTokensTool,
		&specUpdateTool,
		&specValidateTool,
		&specViewTool,
	},
	resources: []*resource{
		&boardResource,
		&specResource,
		&statsResource,
	},
	prompts: []*prompt{
		&createFeatureSpecPrompt,
		&findRelatedSpecsPrompt,
		&updateSpecStatusPrompt,
	},
}

// readSpecs turns a function of the specs folder into one of a session. The
// folder is scanned for each call, since other tools edit it too.
func readSpecs[In, Out any](read func(*spec.Folder, In) (Out, error)) func(context.Context, *orchestrate.Session, In) (Out, error) {
	return func(_ context.Context, s *orchestrate.Session, in In) (out Out, err error) {
		f, err := spec.Open(s.Repo())
		if err != nil {
			return out, err
		}
		defer f.Close()
		return read(f, in)
	}
}

// editSpecs runs change with what the session's modes may edit.
func editSpecs(s *orchestrate.Session, change func(*spec.Editor) error) error {
	return spec.Edit(s.Repo(), time.Now(), s.MayEdit, change)
}
