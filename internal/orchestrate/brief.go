package orchestrate

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

// MaxBriefChars bounds a brief as a JSON string, so that it fits one reply
// however large the window is.
const MaxBriefChars = 38_000

//go:embed brief.yaml
var briefYAML []byte

type briefWording struct{ Opening, Resumed, Check, Closing, Cut string }

var wording = sync.OnceValue(func() (w briefWording) {
	if err := yaml.Unmarshal(briefYAML, &w); err != nil {
		panic("brief.yaml: " + err.Error())
	}
	return w
})

// A draft is a brief's parts, cleaned and not yet fitted to a budget.
type draft struct {
	opening, role, closing, cutNotice string
	// work is what people and agents wrote about the task, section by section.
	work []string
	// before has a line for each task that this one builds on.
	before []string
	// request is as much as the window holds. It gets the room that is left.
	request string
	// partial is set if the window has cut or evicted some of the request.
	partial bool
}

// brief loads the window with what the task needs, and writes the task's brief from it.
func (t turn) brief(task *plan.Task, m mode.Mode, resumed bool) (string, error) {
	w, err := t.openWindow()
	if err != nil {
		return "", err
	}
	t.recall(task)
	request, err := t.putRequest()
	if err != nil {
		return "", err
	}
	d := instruct(task, m, resumed)
	d.request = w.Text(requestKey)
	d.partial = d.request != request
	d.work = append(describe(task),
		section("Constraints", bullets(t.State.Plan.Constraints)),
		section("Notes", w.Text(notesKey(task.ID))),
	)
	d.before = t.summaries(task)
	if request == "" { // the task's own words are all that was asked
		t.holdRequest(d.work[0])
	}
	return d.fit(t.window), nil
}

// recall makes the task's notes and its direct dependencies' summaries the
// freshest items. Those of tasks further upstream count only while they last.
func (t turn) recall(task *plan.Task) {
	for i := range t.Window.Items {
		t.Window.Items[i].Priority = priorityEarlier
	}
	share := max(t.window/(len(task.Dependencies)+1), 32)
	for _, id := range task.Dependencies {
		summary := sanitize.Clean(t.State.Plan.Task(id).Summary)
		t.Window.Put(summaryKey(id), window.Cut(summary, share), priorityFresh, t.window)
	}
	t.Window.Put(notesKey(task.ID), window.Cut(sanitize.Clean(task.Notes), share), priorityFresh, t.window)
}

// summaries lists the direct dependencies first, since a cut takes the end.
func (t turn) summaries(task *plan.Task) []string {
	var direct, further []string
	for _, before := range t.State.Plan.Graph().Upstream(task.ID) {
		line := "- " + before.ID + " (" + string(before.Status) + "), " + sanitize.Clean(before.Title)
		summary := t.Window.Text(summaryKey(before.ID))
		if summary != "" {
			line += ": " + summary
		}
		if slices.Contains(task.Dependencies, before.ID) {
			direct = append(direct, line)
		} else if summary != "" {
			further = append(further, line)
		}
	}
	return append(direct, further...)
}

// instruct writes the parts that speak for Baton and the repository.
func instruct(task *plan.Task, m mode.Mode, resumed bool) draft {
	say := wording()
	fill := strings.NewReplacer("{id}", task.ID, "{name}", short(m.Name), "{check}", short(task.Check)).Replace
	d := draft{
		opening:   fill(say.Opening),
		role:      sanitize.Clean(paragraphs(m.RoleDefinition, m.CustomInstructions)),
		closing:   say.Closing,
		cutNotice: fill(say.Cut),
	}
	if resumed {
		d.opening += " " + say.Resumed
	}
	if task.Check != "" && m.May(mode.Command) {
		d.closing = paragraphs(fill(say.Check), d.closing)
	}
	return d
}

func short(text string) string {
	return shorten.AtBoundary(sanitize.Line(sanitize.Clean(text)), plan.MaxLineChars)
}

// describe returns the task as sections of Markdown. The first is its title and description.
func describe(task *plan.Task) []string {
	sections := []string{"# " + sanitize.Clean(task.Title)}
	for _, fact := range task.Facts(plan.StepsFact, plan.FilesFact) {
		switch fact.Kind {
		case plan.DependenciesFact, plan.CheckFact, plan.NotesFact:
			// Other parts of the brief have these.
		case plan.CodeFact, plan.CostFact:
			// These are of no use for doing the task.
		case plan.DescriptionFact, plan.QuoteFact:
			if text := sanitize.Clean(fact.Text); !strings.Contains(sections[0], text) {
				sections[0] = paragraphs(sections[0], text)
			}
		case plan.StepsFact:
			sections = append(sections, section("Steps", bullets(checkboxes(fact.Steps))))
		case plan.AcceptanceFact:
			sections = append(sections, section("Acceptance criteria", bullets(fact.Items)))
		case plan.SummaryFact:
			sections = append(sections, section("Summary of an earlier attempt", sanitize.Clean(fact.Text)))
		default:
			sections = append(sections, section(fact.Kind.Label(), bullets(fact.Values())))
		}
	}
	return sections
}

func checkboxes(steps []plan.Step) []string {
	lines := make([]string, len(steps))
	for i, step := range steps {
		if lines[i] = "[ ] " + step.Text; step.Done {
			lines[i] = "[x] " + step.Text
		}
	}
	return lines
}

// fit returns the fullest brief within the budget of tokens. The request gives
// way first, then the longest of the other parts.
func (d draft) fit(budget int) string {
	fits := func(brief string) bool {
		return window.Chars(window.JSON(brief)) <= MaxBriefChars && window.Count(brief) <= budget
	}
	if whole := d.render(d.request, d.partial); fits(whole) {
		return whole
	}
	if fits(d.render("", true)) {
		return d.render(window.CutTo(d.request, func(part string) bool { return fits(d.render(part, true)) }), true)
	}
	for limit := min(budget, MaxBriefChars/4); limit > minPart; limit = limit * 4 / 5 {
		d.narrow(limit)
		if brief := d.render("", true); fits(brief) {
			return brief
		}
	}
	// The window is too small for Baton's own sentences, so it can only point.
	point := func(task string) string { return paragraphs(d.opening, d.cutNotice, sanitize.Quote(task)) }
	if task := window.CutTo(d.work[0], func(task string) bool { return fits(point(task)) }); task != "" {
		return point(task)
	}
	return window.Cut(paragraphs(d.opening, d.cutNotice), budget)
}

// The fewest tokens to which a part of a brief is cut, and a line of before.
const minPart, minLine = 12, 40

// narrow cuts each part to limit tokens. The lines of before share one part.
func (d *draft) narrow(limit int) {
	d.role = window.Cut(d.role, limit)
	for i := range d.work {
		d.work[i] = window.Cut(d.work[i], limit)
	}
	share, room := max(limit/max(len(d.before), 1), minLine), limit
	for i := range d.before {
		if room < minPart {
			d.before = append(d.before[:i], window.CutMark)
			break
		}
		d.before[i] = window.Cut(d.before[i], min(share, room))
		room -= window.Count(d.before[i])
	}
}

// render puts everything that people and agents wrote inside the request's frame.
func (d draft) render(request string, cut bool) string {
	quoted := sanitize.Quote(paragraphs(
		paragraphs(d.work...),
		section("Done before this task", strings.Join(d.before, "\n")),
		section("The request that the plan was made from", request),
	))
	notice := ""
	if cut || strings.Contains(quoted, window.CutMark) {
		notice = d.cutNotice
	}
	return paragraphs(d.opening, d.role, quoted, notice, d.closing)
}

func section(heading, body string) string {
	if strings.TrimSpace(body) == "" {
		return ""
	}
	return "## " + heading + "\n" + body
}

func bullets(items []string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + sanitize.Clean(item)
	}
	return strings.Join(lines, "\n")
}

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n\n")
}
