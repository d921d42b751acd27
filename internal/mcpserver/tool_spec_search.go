package mcpserver

import (
	"cmp"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/spec"
)

var specSearchTool = tool{
	name:        "search",
	description: "Find the specs that have every word of a query, the best first.",
	details:     "The title counts most, then tags, name, description and text. It includes archived specs. `limit` defaults to 20.",
	effect:      reads,
	handler:     handle(readSpecs(specSearch)),
}

type specSearchInput struct {
	Query string `json:"query"`
	specFilterInput
}

type specSearchOutput struct {
	Results    []specResultView `json:"results"`
	TotalCount int              `json:"total_count"`
	brokenSpecs
	paging
}

type specResultView struct {
	Spec    specView        `json:"spec"`
	Score   int             `json:"score"`
	Matches []specMatchView `json:"matches"`
}

type specMatchView struct {
	Field string `json:"field" enum:"title,tags,name,description,content"`
	Text  string `json:"text"`
	Line  int    `json:"lineNumber,omitempty"`
}

func specSearch(f *spec.Folder, in specSearchInput) (specSearchOutput, error) {
	const defaultLimit = 20
	results, err := f.Search(in.Query, spec.Filter{Status: in.Status, Tags: in.Tags, Priority: in.Priority, Archived: true})
	out := specSearchOutput{TotalCount: len(results), brokenSpecs: viewBroken(f)}
	out.Results, out.paging = page(out, results, in.Offset, cmp.Or(in.Limit, defaultLimit), func(r spec.Result) specResultView {
		return specResultView{viewSpec(r.Spec), r.Score, lists.Map(r.Matches, func(m spec.Match) specMatchView {
			return specMatchView{m.Field, specText(m.Text), m.Line}
		})}
	})
	return out, err
}
