package comment

import (
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// Plain returns what the comment says as text for a terminal, with nothing
// folded and no character that a terminal would act on.
func Plain(p *plan.Plan) string {
	r := newRenderer(&State{Plan: *p}, Site{})
	tasks := make([]string, len(p.Tasks))
	for i := range p.Tasks {
		tasks[i] = r.plainTask(&p.Tasks[i])
	}
	var files []string
	for _, f := range p.Files {
		text := r.fileLink(f.Path, f.Path) + ": " + f.Reason
		if len(f.Owners) > 0 {
			text += separator + r.say("owners", strings.Join(f.Owners, ", "))
		}
		files = append(files, text)
	}
	for _, spec := range p.Specs {
		files = append(files, spec+": "+r.say("related_spec"))
	}
	section := func(heading string, items []string) string {
		if len(items) == 0 {
			return ""
		}
		return heading + plainItems("  - ", items)
	}
	return paragraphs(
		strings.TrimSpace(sanitize.Line(p.Title)+"\n"+sanitize.Line(strings.ReplaceAll(r.verdict(), "**", ""))),
		strings.Join(tasks, "\n"),
		section(r.say("warnings"), p.Warnings),
		section(r.say("questions"), p.Analysis.Questions),
		section(r.say("constraints"), p.Constraints),
		section(r.say("files", fmt.Sprint(len(files))), files),
		section(r.say("why"), p.Analysis.Reasons),
	)
}

func plainItems(prefix string, items []string) string {
	var b strings.Builder
	for _, text := range items {
		b.WriteString("\n" + prefix + sanitize.Line(text))
	}
	return b.String()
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
	line += plainItems(indent+"- ", stepTexts(t))
	var facts []string
	for _, criterion := range t.Acceptance {
		facts = append(facts, r.say("fact.acceptance")+" "+criterion)
	}
	for _, fact := range [][2]string{{"files", strings.Join(t.Files, ", ")}, {"check", t.Check}, {"summary", t.Summary}, {"notes", t.Notes}} {
		if fact[1] != "" {
			facts = append(facts, r.say("fact."+fact[0], fact[1]))
		}
	}
	return line + plainItems(indent, facts)
}
