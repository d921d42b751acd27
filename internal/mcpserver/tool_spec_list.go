package mcpserver

import (
	"github.com/baton-action/baton/internal/spec"
)

var specListTool = tool{
	name:        "list",
	description: "List specs' metadata.",
	details:     "A spec needs all the `tags`. Archived specs need `includeArchived` or `status: archived`. `broken` names up to ten unreadable specs.",
	effect:      reads,
	handler:     handle(readSpecs(specList)),
}

// specFilterInput is the filters that list and search share.
type specFilterInput struct {
	Status   string   `json:"status,omitempty" enum:"draft,planned,in-progress,complete,archived"`
	Tags     []string `json:"tags,omitempty"`
	Priority string   `json:"priority,omitempty" enum:"low,medium,high,critical"`
	Limit    int      `json:"limit,omitempty" min:"1"`
	Offset   int      `json:"offset,omitempty" min:"0"`
}

type specListInput struct {
	specFilterInput
	Assignee        string `json:"assignee,omitempty"`
	IncludeArchived bool   `json:"includeArchived,omitempty"`
}

type specListOutput struct {
	Specs      []specView `json:"specs"`
	TotalCount int        `json:"total_count"`
	brokenSpecs
	paging
}

func specList(f *spec.Folder, in specListInput) (specListOutput, error) {
	specs := f.Select(spec.Filter{Status: in.Status, Tags: in.Tags, Priority: in.Priority, Assignee: in.Assignee, Archived: in.IncludeArchived})
	out := specListOutput{TotalCount: len(specs), brokenSpecs: viewBroken(f)}
	out.Specs, out.paging = page(out, specs, in.Offset, in.Limit, viewSpec)
	return out, nil
}
