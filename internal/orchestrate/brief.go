package orchestrate

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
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

var wording = embedded.YAML[briefWording](briefYAML)

// briefParts are the parts of a brief, cleaned and not yet cut to a budget.
type briefParts struct {
	opening, role, closing, cutNotice string
	// work is what people and agents wrote about the task, section by section.
	work []string
	// upstream has a line for each task that this one builds on.
	upstream []string
	// request is as much as the window holds. It gets the room that is left.
	request string
	// requestIsCut is set if the window has cut or evicted some of the request.
	requestIsCut bool
}

// brief loads the window with what the task needs, and writes the task's brief from it.
func (op operation) brief(task *plan.Task, m mode.Mode, resumed bool) (string, error) {
	w, err := op.openWindow()
	if err != nil {
		return "", err
	}
	op.loadDependencies(task)
	request, err := op.loadRequest()
	if err != nil {
		return "", err
	}
	parts := instructions(task, m, resumed)
	parts.request = w.Text(requestKey)
	parts.requestIsCut = parts.request != request
	parts.work = append(describe(task),
		section("Constraints", bullets(op.plan.Constraints)),
		section("Notes", w.Text(notesKey(task.ID))),
	)
	parts.upstream = op.summaries(task)
	if request == "" { // With no saved request, the task's text takes its place.
		op.putRequest(parts.work[0])
	}
	return parts.fit(op.session.windowSize), nil
}

// loadDependencies makes the task's notes and its direct dependencies' summaries the
// items with the highest priority. Earlier tasks' summaries stay only while there is room.
func (op operation) loadDependencies(task *plan.Task) {
	for i := range op.state.Window.Items {
		op.state.Window.Items[i].Priority = priorityEarlier
	}
	share := max(op.session.windowSize/(len(task.Dependencies)+1), 32)
	for _, id := range task.Dependencies {
		summary := sanitize.Clean(op.plan.Task(id).Summary)
		op.state.Window.Put(summaryKey(id), window.Cut(summary, share), priorityFresh, op.session.windowSize)
	}
	op.state.Window.Put(notesKey(task.ID), window.Cut(sanitize.Clean(task.Notes), share), priorityFresh, op.session.windowSize)
}

// summaries lists the direct dependencies first, since a cut takes the end.
func (op operation) summaries(task *plan.Task) []string {
	var direct, further []string
	for _, before := range op.plan.Graph().Upstream(task.ID) {
		line := "- " + before.ID + " (" + string(before.Status) + "), " + sanitize.Clean(before.Title)
		summary := op.state.Window.Text(summaryKey(before.ID))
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

// instructions writes the trusted parts, which come from Baton and from the repository's modes.
func instructions(task *plan.Task, m mode.Mode, resumed bool) briefParts {
	say := wording()
	fill := strings.NewReplacer("{id}", task.ID, "{name}", oneLine(m.Name), "{check}", oneLine(task.Check)).Replace
	parts := briefParts{
		opening:   fill(say.Opening),
		role:      sanitize.Clean(markdown.Paragraphs(m.RoleDefinition, m.CustomInstructions)),
		closing:   say.Closing,
		cutNotice: fill(say.Cut),
	}
	if resumed {
		parts.opening += " " + say.Resumed
	}
	if task.Check != "" && m.May(mode.Command) {
		parts.closing = markdown.Paragraphs(fill(say.Check), parts.closing)
	}
	return parts
}

func oneLine(text string) string {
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
				sections[0] = markdown.Paragraphs(sections[0], text)
			}
		case plan.StepsFact:
			sections = append(sections, section("Steps", bullets(plan.StepTexts(fact.Steps, "[ ] ", "[x] "))))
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

// fit returns the fullest brief within the budget of tokens. The request is
// cut first, and then the longest of the other parts.
func (parts briefParts) fit(budget int) string {
	fits := func(brief string) bool {
		return shorten.UTF16Len(window.JSON(brief)) <= MaxBriefChars && window.Count(brief) <= budget
	}
	if whole := parts.render(parts.request, parts.requestIsCut); fits(whole) {
		return whole
	}
	if fits(parts.render("", true)) {
		return parts.render(window.CutTo(parts.request, func(part string) bool { return fits(parts.render(part, true)) }), true)
	}
	for limit := min(budget, MaxBriefChars/4); limit > minPart; limit = limit * 4 / 5 {
		parts.cutParts(limit)
		if brief := parts.render("", true); fits(brief) {
			return brief
		}
	}
	// The window is too small for Baton's own sentences, so the brief only says where to find the task.
	minimal := func(task string) string {
		return markdown.Paragraphs(parts.opening, parts.cutNotice, sanitize.Quote(task))
	}
	if task := window.CutTo(parts.work[0], func(task string) bool { return fits(minimal(task)) }); task != "" {
		return minimal(task)
	}
	return window.Cut(markdown.Paragraphs(parts.opening, parts.cutNotice), budget)
}

// The fewest tokens to which a part of a brief is cut, and a line of upstream.
const minPart, minLine = 12, 40

// cutParts cuts each part to limit tokens. The lines of upstream share one part.
func (parts *briefParts) cutParts(limit int) {
	parts.role = window.Cut(parts.role, limit)
	for i := range parts.work {
		parts.work[i] = window.Cut(parts.work[i], limit)
	}
	share, room := max(limit/max(len(parts.upstream), 1), minLine), limit
	for i := range parts.upstream {
		if room < minPart {
			parts.upstream = append(parts.upstream[:i], window.CutMark)
			break
		}
		parts.upstream[i] = window.Cut(parts.upstream[i], min(share, room))
		room -= window.Count(parts.upstream[i])
	}
}

// render puts everything that people and agents wrote inside a quotation that marks it as untrusted.
func (parts briefParts) render(request string, cut bool) string {
	quoted := sanitize.Quote(markdown.Paragraphs(
		markdown.Paragraphs(parts.work...),
		section("Done before this task", strings.Join(parts.upstream, "\n")),
		section("The request that the plan was made from", request),
	))
	notice := ""
	if cut || strings.Contains(quoted, window.CutMark) {
		notice = parts.cutNotice
	}
	return markdown.Paragraphs(parts.opening, parts.role, quoted, notice, parts.closing)
}

func section(heading, body string) string {
	if strings.TrimSpace(body) == "" {
		return ""
	}
	return "## " + heading + "\n" + body
}

func bullets(items []string) string {
	return strings.Join(lists.Map(items, func(item string) string { return "- " + sanitize.Clean(item) }), "\n")
}
