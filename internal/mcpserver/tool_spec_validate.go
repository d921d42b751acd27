package mcpserver

import (
	"fmt"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/spec"
)

var specValidateTool = tool{
	name:        "validate",
	description: "Check specs for broken front matter, bad references, cycles and length.",
	details:     "`specs` defaults to all outside `archived/`, and `maxLines` to the configuration's or 400. Warnings do not fail a spec.",
	effect:      reads,
	handler:     handle(readSpecs(specValidate)),
}

type specValidateInput struct {
	Specs    []string `json:"specs,omitempty" id:"plain"`
	MaxLines int      `json:"maxLines,omitempty" min:"1"`
	Offset   int      `json:"offset,omitempty" min:"0"`
}

type specValidateOutput struct {
	Passed  bool            `json:"passed"`
	Issues  []specIssueView `json:"issues"`
	Message string          `json:"message"`
	paging
}

func specValidate(f *spec.Folder, in specValidateInput) (out specValidateOutput, err error) {
	specs, err := f.FindAll(in.Specs)
	if err != nil {
		return out, err
	}
	issues := f.Validate(specs, in.MaxLines)
	warnings := len(lists.Filter(issues, func(issue spec.Issue) bool { return issue.Warning }))
	out.Passed = warnings == len(issues)
	out.Message = fmt.Sprintf("Specs checked: %d. Errors: %d. Warnings: %d.", len(specs), len(issues)-warnings, warnings)
	out.Issues, out.paging = page(out, issues, in.Offset, 0, viewSpecIssue)
	return out, nil
}
