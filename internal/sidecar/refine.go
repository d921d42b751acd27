package sidecar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

// MaxRefineBytes bounds the prompt of refine, measured as a JSON string. With [MaxArgsBytes] it
// keeps the Claude Code Action's inputs within one environment variable.
const MaxRefineBytes = 36 << 10

type refineData struct {
	promptData
	// Request, Thread, Draft and Places are cleaned and framed as untrusted text. Only
	// Request is never empty.
	Request, Thread, Draft, Places string
	RequestIsCut                   bool
	// UnlistedTasks counts the tasks at the plan's end that Draft has no room for.
	UnlistedTasks int
	Modes         string
	// IsModelPlan is set if an earlier call of set_plan wrote the draft.
	IsModelPlan bool
	// HasRemoved is set if someone has removed a task.
	HasRemoved bool
	// Reproduction is the id of the open task that reproduces a bug, if there is one.
	Reproduction string
}

// refinePrompt returns the prompt with which the agent writes the plan. isAction says
// that the Claude Code Action runs the agent, and not a person.
func refinePrompt(job Job, isAction bool) string {
	data := refineData{promptData: newPromptData(job, isAction), IsModelPlan: job.Plan.PlannedBy == plan.FromAgent, HasRemoved: len(job.Plan.Removed)+len(job.Plan.RemovedTitles) > 0}
	for _, t := range job.Plan.Open() {
		if t.Key == plan.ReproduceKey {
			data.Reproduction = t.ID
		}
	}
	request := strings.TrimSpace(sanitize.Clean(job.Request))
	// The request gets the room that the other parts leave. Escapes can double a text's
	// size in JSON, so the room shrinks until the whole prompt fits.
	for room := MaxRefineBytes; ; room = room * 9 / 10 {
		data.Draft, data.UnlistedTasks = draftWithin(&job.Plan, room/3)
		data.Thread = discussion.Quote(job.Comments, room/4)
		data.Places = quoteLines(placeLines(&job.Plan), room/10)
		data.Modes = shorten.AtBoundary(modeLines(job.modes()), room/10)
		shown := shorten.AtBoundary(request, room-len(data.Draft+data.Thread+data.Places+data.Modes))
		data.Request, data.RequestIsCut = sanitize.Quote(shown), len(shown) < len(request)
		if prompt := escapeClosingTag(render("refine", data)); len(window.JSON(prompt)) <= MaxRefineBytes || room == 0 {
			return prompt
		}
	}
}

// draftWithin lists the plan in about maxBytes: with the tasks' details if they fit, and
// else with one line for each task. It counts the tasks that do not fit even so.
func draftWithin(p *plan.Plan, maxBytes int) (draft string, unlisted int) {
	overview := overviewLines(p)
	lines := slices.Clone(overview)
	for _, t := range p.All() {
		lines = append(append(lines, taskLine(t)), detailLines(t)...)
	}
	if len(strings.Join(lines, "\n")) <= maxBytes {
		return quoteLines(lines, maxBytes), 0
	}
	lines = linesWithin(overview, maxBytes/4)
	tasks := linesWithin(lists.Map(p.All(), taskLine), maxBytes-len(strings.Join(lines, "\n")))
	return quoteLines(append(lines, tasks...), maxBytes), len(p.Tasks) - len(tasks)
}

func overviewLines(p *plan.Plan) []string {
	var lines []string
	if p.Analysis.KindIsCertain {
		lines = labelled("Kind: ", string(p.Analysis.Kind))
	}
	return slices.Concat(lines, labelled("Approach: ", p.Approach), labelled("Constraint: ", p.Constraints...),
		labelled("Question: ", p.Analysis.Questions...), labelled("Box that has no task: ", p.LeftOut()...),
		labelled("Removed by a person: ", p.RemovedTitles...))
}

func taskLine(t *plan.Task) string {
	remarks := []string{t.Mode, string(t.Status)}
	if t.IsBox() {
		remarks = append(remarks, "box")
	}
	if len(t.Dependencies) > 0 {
		remarks = append(remarks, "after "+strings.Join(t.Dependencies, " "))
	}
	for _, name := range t.SetByPerson() {
		remarks = append(remarks, string(name)+" set by a person")
	}
	return cleanLine(fmt.Sprintf("%s (%s) %s", t.ID, strings.Join(remarks, ", "), t.Title))
}

// detailLines leaves out the description that the rules took from the request, which the prompt has whole.
func detailLines(t *plan.Task) []string {
	results := slices.Concat(labelled("  Notes: ", t.Notes), labelled("  Result: ", t.Summary))
	if t.Status.Closed() {
		return results
	}
	var lines []string
	if !t.CanRegenerate("description") && t.Description != t.Title {
		lines = labelled("  Description: ", t.Description)
	}
	return slices.Concat(lines, labelled("  Step: ", plan.StepTexts(t.Steps, "", "(done) ")...),
		labelled("  Done when: ", t.Acceptance...), labelled("  Files: ", strings.Join(t.Files, ", ")), results)
}

// placeLines lists the places of the plan and of its open tasks, and then its other files.
func placeLines(p *plan.Plan) []string {
	places := slices.Clone(p.Places)
	for _, t := range p.Open() {
		places = append(places, t.Places...)
	}
	places = lists.UniqueBy(places, func(place plan.Place) string { return place.Path + ":" + place.Lines() })
	lines := lists.Map(places, plan.Place.String)
	for _, f := range p.Files {
		if !slices.ContainsFunc(places, func(place plan.Place) bool { return place.Path == f.Path }) {
			lines = append(lines, markdown.Join(": ", f.Path, f.Reason))
		}
	}
	return labelled("- ", append(lines, p.Specs...)...)
}

func modeLines(modes mode.Set) string {
	const maxUseChars = 200
	var lines []string
	for _, m := range modes {
		if m.Slug != mode.Orchestrator {
			lines = append(lines, markdown.Join(": ", m.Slug, shorten.ToChars(m.WhenToUse, maxUseChars)))
		}
	}
	return strings.Join(labelled("- ", lines...), "\n")
}

// labelled returns a cleaned line for each text that is not empty.
func labelled(label string, texts ...string) []string {
	lines := lists.Filter(lists.Map(texts, cleanLine), func(line string) bool { return line != "" })
	return lists.Map(lines, func(line string) string { return label + line })
}

// cleanLine cleans one text alone, so that markup left open in it cannot hide the next.
func cleanLine(text string) string {
	const maxLineBytes = 2 << 10
	return strings.ReplaceAll(shorten.ToBytes(sanitize.Line(sanitize.Clean(text)), maxLineBytes), "<!--", "&lt;!--")
}

// linesWithin returns the first lines that fit in maxBytes, each with a line feed.
func linesWithin(lines []string, maxBytes int) []string {
	for i, line := range lines {
		if maxBytes -= len(line); maxBytes < 0 {
			return lines[:i]
		}
		maxBytes--
	}
	return lines
}

// quoteLines frames the lines that fit as untrusted text. It returns "" for none.
func quoteLines(lines []string, maxBytes int) string {
	if lines = linesWithin(lines, maxBytes+1); len(lines) == 0 {
		return ""
	}
	return sanitize.Quote(strings.Join(lines, "\n"))
}
