package comment

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// Plain returns what the comment says as text for a terminal, with nothing
// folded and no character that a terminal would act on.
func Plain(p *plan.Plan) string {
	r := newRenderer(&State{Plan: *p}, Site{})
	tasks := lists.Map(r.unfolded(), r.plainTask)
	done := lists.Map(lists.Filter(p.All(), r.isFolded), func(t *plan.Task) string { return t.ID + " " + t.Title })
	files := r.fileLines(sanitize.Line, sanitize.Line, nil)
	section := func(heading string, items []string) string {
		if len(items) == 0 {
			return ""
		}
		return heading + plainItems("  - ", items)
	}
	return markdown.Paragraphs(
		sanitize.Line(p.Title),
		section(r.say("approach"), lists.Filter(strings.Split(p.Approach, "\n"), func(line string) bool { return line != "" })),
		section(r.say("where"), lists.Map(r.shownPlaces(), plan.Place.String)),
		section(r.say("related"), lists.Map(p.Related, r.plainRelated)),
		sanitize.Line(strings.ReplaceAll(r.headline(), "**", ""))+"\n"+strings.Join(tasks, "\n"),
		section(r.say("reported_done", strconv.Itoa(len(done))), done),
		section(r.say("left_out"), p.LeftOut()),
		section(r.say("warnings"), p.Warnings),
		section(r.say("questions"), p.Analysis.Questions),
		section(r.say("constraints"), p.Constraints),
		section(r.say("files", strconv.Itoa(len(files))), files),
		section(r.say("why", strconv.FormatFloat(p.Analysis.Complexity, 'f', -1, 64)), p.Analysis.Reasons),
	)
}

func (r *renderer) plainRelated(related plan.Related) string {
	cited := r.say("related."+string(related.Kind), r.say("related.title", related.Title), r.relatedID(related))
	return markdown.Join(" ", cited, related.Reason, related.URL)
}

func plainItems(prefix string, items []string) string {
	return strings.Join(lists.Map(items, func(text string) string { return "\n" + prefix + sanitize.Line(text) }), "")
}

func (r *renderer) plainTask(t *plan.Task) string {
	const indent = "         "
	box := map[plan.Status]string{plan.Complete: "x", plan.Skipped: "-", plan.InProgress: ">", plan.Blocked: "!", plan.Pending: " "}[t.Status]
	line := fmt.Sprintf("[%s] %-4s %s  [%s]", box, t.ID, sanitize.Line(t.Title), sanitize.Line(t.Mode))
	if t.Status != plan.Pending && t.Status != plan.Complete {
		line += "  " + r.say("status."+string(t.Status))
	}
	if waits := r.graph.WaitsFor(t); len(waits) > 0 && !t.Status.Closed() {
		line += "  " + r.say("after", idList(waits))
	}
	for _, fact := range t.Facts() {
		key := "fact." + string(fact.Kind)
		switch fact.Kind {
		case plan.DependenciesFact, plan.DescriptionFact, plan.QuoteFact, plan.ReferencesFact, plan.CodeFact, plan.CostFact:
			// The terminal gets an overview. The JSON format has these facts.
		case plan.PlacesFact:
			if isFromDiff(t) {
				line += plainItems(indent, fact.Items)
				continue
			}
			place := t.Places[0]
			line += plainItems(indent, []string{r.say(key, markdown.Join(" ", place.Path+":"+place.Lines(), place.Name))})
		case plan.StepsFact:
			line += plainItems(indent+"- ", plan.StepTexts(fact.Steps, "", "✓ "))
		case plan.AcceptanceFact:
			line += plainItems(indent+r.say(key)+" ", fact.Items)
		default:
			line += plainItems(indent, []string{r.say(key, strings.Join(fact.Values(), ", "))})
		}
	}
	return line
}
