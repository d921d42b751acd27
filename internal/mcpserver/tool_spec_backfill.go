package mcpserver

import (
	"context"
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/spec"
)

var specBackfillTool = tool{
	name:        "backfill",
	description: "Fill in specs' missing times from git history.",
	details: "`force` replaces existing values. `specs` defaults to all outside `archived/`. A shallow clone stays unchanged: `success` is false, and" +
		" `message` says how to fetch the history.",
	effect:  destroys,
	handler: handle(specBackfill),
}

type specBackfillInput struct {
	Specs              []string `json:"specs,omitempty" id:"plain"`
	DryRun             bool     `json:"dryRun,omitempty"`
	Force              bool     `json:"force,omitempty"`
	IncludeAssignee    bool     `json:"includeAssignee,omitempty"`
	IncludeTransitions bool     `json:"includeTransitions,omitempty"`
}

type specBackfillOutput struct {
	Success bool            `json:"success"`
	Updated []string        `json:"updated"`
	Skipped []specIssueView `json:"skipped,omitempty"`
	Message string          `json:"message"`
}

func specBackfill(ctx context.Context, s *orchestrate.Session, in specBackfillInput) (out specBackfillOutput, err error) {
	err = editSpecs(s, func(e *spec.Editor) error {
		specs, err := e.FindAll(in.Specs)
		if err != nil {
			return err
		}
		changed, skipped, err := e.Backfill(ctx, specs,
			spec.BackfillOptions{DryRun: in.DryRun, Force: in.Force, Assignee: in.IncludeAssignee, Transitions: in.IncludeTransitions})
		verb := "Updated"
		if in.DryRun {
			verb = "Dry run: would update"
		}
		out = specBackfillOutput{true, specNames(changed), lists.Map(skipped, viewSpecIssue),
			fmt.Sprintf("%s %d of %d specs, and skipped %d.", verb, len(changed), len(specs), len(skipped))}
		return err
	})
	if errors.Is(err, spec.ErrShallow) {
		return specBackfillOutput{Updated: []string{}, Message: "Nothing was changed: " + err.Error()}, nil
	}
	return out, err
}
