package mcpserver

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/spec"
)

var specDepsTool = tool{
	name:        "deps",
	description: "Show what a spec depends on, what depends on it, and cycles.",
	details: "`waiting` dependencies are neither complete nor archived, and `missing` ones name no single spec. `cycles` include the dependencies' " +
		"own.",
	effect:  reads,
	handler: handle(readSpecs(specDeps)),
}

type specDepsOutput struct {
	Spec         specView   `json:"spec"`
	Dependencies []string   `json:"dependencies"`
	Dependents   []string   `json:"dependents"`
	Waiting      []string   `json:"waiting,omitempty"`
	Missing      []string   `json:"missing,omitempty"`
	Related      []string   `json:"related,omitempty"`
	Cycles       [][]string `json:"cycles,omitempty"`
}

func specDeps(f *spec.Folder, in specPathInput) (specDepsOutput, error) {
	found, err := f.Find(in.SpecPath)
	if err != nil {
		return specDepsOutput{}, err
	}
	d := f.Deps(found)
	waiting := slices.DeleteFunc(slices.Clone(d.Dependencies), func(s *spec.Spec) bool { return s.Status == spec.Complete || s.IsArchived() })
	return specDepsOutput{
		Spec: viewSpec(found), Dependencies: specNames(d.Dependencies), Dependents: specNames(d.Dependents), Waiting: specNames(waiting),
		Missing: lists.Map(d.Missing, specText), Related: specNames(d.Related), Cycles: lists.Map(d.Cycles, specNames),
	}, nil
}
