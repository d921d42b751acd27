package mcpserver

import (
	"slices"

	"github.com/baton-action/baton/internal/spec"
	"github.com/baton-action/baton/internal/window"
)

var specTokensTool = tool{
	name:        "tokens",
	description: "Count the tokens of a spec, or of a file in it.",
	details: "Tokens are o200k. `includeSubSpecs` adds its other Markdown files, and `detailed` a `breakdown` by kind of text. `recommendation` " +
		"changes above 2,000, 3,500 and 5,000.",
	effect:  reads,
	handler: handle(readSpecs(specTokens)),
}

type specTokensInput struct {
	specPathInput
	IncludeSubSpecs bool `json:"includeSubSpecs,omitempty"`
	Detailed        bool `json:"detailed,omitempty"`
}

type specTokensOutput struct {
	Spec           string           `json:"spec"`
	Total          int              `json:"total"`
	Files          []specFileTokens `json:"files"`
	Breakdown      specBreakdown    `json:"breakdown,omitzero"`
	Recommendation string           `json:"recommendation"`
}

type specFileTokens struct {
	Path   string `json:"path"`
	Tokens int    `json:"tokens"`
	Lines  int    `json:"lines"`
}

type specBreakdown struct {
	FrontMatter int `json:"frontmatter"`
	Prose       int `json:"prose"`
	Code        int `json:"code"`
	Tables      int `json:"tables"`
}

func specTokens(f *spec.Folder, in specTokensInput) (out specTokensOutput, err error) {
	found, name, err := f.FindFile(in.SpecPath)
	if err != nil {
		return out, err
	}
	files := []spec.File{{Name: name}}
	if in.IncludeSubSpecs {
		others, err := f.Files(found)
		if err != nil {
			return out, err
		}
		files = append(files, slices.DeleteFunc(others, func(file spec.File) bool { return !file.IsDocument() || file.Name == name })...)
	}
	for _, file := range files {
		text, err := f.Read(found, file.Name)
		if err != nil {
			return out, err
		}
		tokens := window.Count(text)
		out.Total += tokens
		out.Files = append(out.Files, specFileTokens{specText(file.Name), tokens, spec.CountLines(text)})
		if in.Detailed {
			out.Breakdown.add(spec.Split(text))
		}
	}
	out.Spec, out.Recommendation = specText(found.Name), tokenAdvice(out.Total)
	return out, nil
}

func (b *specBreakdown) add(parts spec.Parts) {
	b.FrontMatter += window.Count(parts.FrontMatter)
	b.Prose += window.Count(parts.Prose)
	b.Code += window.Count(parts.Code)
	b.Tables += window.Count(parts.Tables)
}

func tokenAdvice(tokens int) string {
	switch {
	case tokens > 5000:
		return "Over 5,000 tokens: split it, and read only the part that you need."
	case tokens > 3500:
		return "Over 3,500 tokens: consider moving details into files beside the README."
	case tokens > 2000:
		return "Over 2,000 tokens: fine to read whole, but keep it from growing."
	}
	return "Short enough to read whole."
}
