package mcpserver

import (
	"github.com/baton-action/baton/internal/spec"
)

var specBoardTool = tool{
	name:        "board",
	description: "Show the specs by status.",
	details:     "`counts` covers all pages. It omits `archived/`.",
	effect:      reads,
	handler:     handle(readSpecs(specBoard)),
}

type specBoardInput struct {
	Offset int `json:"offset,omitempty" min:"0"`
}

type specBoardOutput struct {
	Columns map[string][]specView `json:"columns"`
	Counts  map[string]int        `json:"counts"`
	brokenSpecs
	paging
}

func specBoard(f *spec.Folder, in specBoardInput) (specBoardOutput, error) {
	out := specBoardOutput{Columns: map[string][]specView{}, Counts: viewCounts(f.Stats().ByStatus), brokenSpecs: viewBroken(f)}
	for _, status := range spec.Statuses() {
		out.Columns[status] = []specView{}
	}
	var cards []specView
	cards, out.paging = page(out, f.Board(), in.Offset, 0, viewSpec)
	for _, card := range cards {
		out.Columns[card.Status] = append(out.Columns[card.Status], card)
	}
	return out, nil
}
