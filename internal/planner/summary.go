package planner

import (
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// maxApproachSteps keeps the suggested approach short enough to read.
const maxApproachSteps = 20

// Summarize recomputes the parts of the analysis that follow from the tasks:
// the modes, whether the work needs orchestrating, and the approach. The
// approach is written so that planning it again gives the same open tasks.
func Summarize(p *plan.Plan) {
	open := p.Open()
	openModes := lists.Unique(lists.Map(open, func(t *plan.Task) string { return t.Mode }))
	isMuchWork := len(open) > 3 || len(openModes) > 2
	isComplex := len(open) > 0 && p.Analysis.Complexity > highComplexity
	p.SetApproach(approach(open, message.Catalog(p.Language)), isComplex || isMuchWork)
}

func approach(open []*plan.Task, say message.Catalog) string {
	if len(open) == 0 {
		return say.Text("planner.approach_none")
	}
	if len(open) == 1 {
		return open[0].Title + " [" + open[0].Mode + "]"
	}
	shown := lists.First(open, maxApproachSteps)
	number := map[string]string{}
	for i, t := range shown {
		number[t.ID] = strconv.Itoa(i + 1)
	}
	lines := []string{say.Text("planner.approach_many")}
	for _, t := range shown {
		after := markdown.Join(", ", lists.Map(t.Dependencies, func(id string) string { return number[id] })...)
		line := number[t.ID] + ". [" + t.Mode + "] " + t.Title
		if after != "" {
			line = say.Text("planner.approach_after", line, after)
		}
		lines = append(lines, line)
	}
	if more := len(open) - len(shown); more > 0 {
		lines = append(lines, "", say.Text("planner.approach_more", strconv.Itoa(more)))
	}
	return strings.Join(lines, "\n")
}
