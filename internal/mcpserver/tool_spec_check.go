package mcpserver

import (
	"fmt"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/spec"
)

var specCheckTool = tool{
	name:        "check",
	description: "Find spec numbers that are used twice.",
	details:     "Archived specs count too.",
	effect:      reads,
	handler:     handle(readSpecs(specCheck)),
}

type specCheckOutput struct {
	HasConflicts bool           `json:"hasConflicts"`
	Conflicts    []specConflict `json:"conflicts"`
	Message      string         `json:"message"`
}

type specConflict struct {
	Number int      `json:"number"`
	Specs  []string `json:"specs"`
}

func specCheck(f *spec.Folder, _ struct{}) (specCheckOutput, error) {
	conflicts := lists.Map(f.Conflicts(), func(specs []*spec.Spec) specConflict {
		return specConflict{specs[0].Number, lists.Map(spec.Paths(specs), specText)}
	})
	if len(conflicts) == 0 {
		return specCheckOutput{false, conflicts, "No number is used twice."}, nil
	}
	return specCheckOutput{true, conflicts, fmt.Sprintf("Numbers used more than once: %d. Rename all but one folder of each.", len(conflicts))}, nil
}
