package orchestrate

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// describe returns the task as sections of Markdown. The first is the label, its title and its description.
// It does not quote what the title or the brief's part of the request says already.
func (op operation) describe(ctx context.Context, task *plan.Task, label, request string) []string {
	sections := []string{"# " + label + sanitize.Clean(task.Title)}
	for _, fact := range task.Facts(plan.StepsFact, plan.PlacesFact, plan.FilesFact) {
		switch fact.Kind {
		case plan.DependenciesFact, plan.CheckFact:
			// Other parts of the brief have these.
		case plan.CodeFact, plan.CostFact:
			// These are of no use for doing the task.
		case plan.DescriptionFact, plan.QuoteFact:
			text := sanitize.Clean(fact.Text)
			isInRequest := fact.Kind == plan.QuoteFact && strings.Contains(request, text)
			if !isInRequest && !strings.Contains(strings.ToLower(sections[0]), strings.ToLower(strings.TrimRight(text, ".。"))) {
				sections[0] = markdown.Paragraphs(sections[0], text)
			}
		case plan.StepsFact:
			sections = append(sections, section("Steps", bullets(plan.StepTexts(fact.Steps, "[ ] ", "[x] "))))
		case plan.AcceptanceFact:
			sections = append(sections, section("Acceptance criteria", bullets(fact.Items)))
		case plan.FilesFact:
			sections = append(sections, section("Files", bullets(lists.Filter(fact.Items, func(path string) bool {
				return !slices.ContainsFunc(task.Places, func(p plan.Place) bool { return p.Path == path })
			}))))
		case plan.SummaryFact:
			heading := "What an earlier attempt reported or asked"
			if task.Thread != nil {
				heading = "An earlier run's reply, which the newest comments may respond to"
			}
			sections = append(sections, section(heading, sanitize.Clean(fact.Text)))
		case plan.LogFact:
			sections = append(sections, section("The end of the check's log", sanitize.Clean(fact.Text)))
		case plan.NotesFact:
			sections = append(sections, section("Notes", op.state.Window.Text(notesKey(task.ID))))
		default:
			sections = append(sections, section(fact.Kind.Label(), bullets(fact.Values())))
		}
	}
	if isReview(task) {
		sections = append(sections, op.toReview(ctx, task))
	}
	return sections
}

// describePlan returns what holds for all of the plan's tasks, without the places that the given ones have.
func (op operation) describePlan(tasks []*plan.Task) []string {
	p := op.plan
	places := lists.Filter(p.Places, func(place plan.Place) bool {
		return !slices.ContainsFunc(tasks, func(t *plan.Task) bool { return slices.Contains(t.Places, place) })
	})
	// The agent can read a change with git, but it may have no way to read an issue.
	changes := lists.Filter(p.Related, func(r plan.Related) bool { return r.Commit != "" })
	// The rules' questions are the author's own, or ask for what the request lacks.
	var questions []string
	if p.PlannedBy == plan.FromAgent {
		questions = p.Analysis.Questions
	}
	return []string{
		section("Places that the request points to", bullets(lists.Map(places, plan.Place.String))),
		section("Approach", sanitize.Clean(p.Approach)),
		section("Questions that the plan asks. Follow the approach unless a comment answers them", bullets(questions)),
		section("Constraints", bullets(p.Constraints)),
		section("Related changes", bullets(lists.Map(changes, func(r plan.Related) string {
			return shorten.Prefix(r.Commit, 12) + " \"" + r.Title + "\" " + r.Reason
		}))),
	}
}

// describeLater lists the open tasks other than the given ones. The main thread needs them to
// leave their work alone, and to judge the plan before set_plan replaces them.
func (op operation) describeLater(tasks []*plan.Task) string {
	const maxTasks, maxTitleChars = 12, 80
	later := lists.Filter(op.plan.Open(), func(t *plan.Task) bool { return !slices.Contains(tasks, t) })
	lines := lists.Map(lists.First(later, maxTasks), func(t *plan.Task) string {
		return t.ID + " (" + oneLine(t.Mode) + "): " + shorten.ToChars(oneLine(t.Title), maxTitleChars)
	})
	if len(later) > maxTasks {
		lines = append(lines, say("brief.more_tasks", strconv.Itoa(len(later)-maxTasks)))
	}
	return section("Not now", bullets(lines))
}

func oneLine(text string) string {
	return shorten.AtBoundary(sanitize.Line(sanitize.Clean(text)), plan.MaxLineChars)
}

func section(heading, body string) string {
	if strings.TrimSpace(body) == "" {
		return ""
	}
	return "## " + heading + "\n" + body
}

func bullet(item string) string { return "- " + sanitize.Clean(item) }

func bullets(items []string) string { return strings.Join(lists.Map(items, bullet), "\n") }

// summaries returns a line for each task that the given ones depend on directly, and one for
// each other task that has left a summary, the likeliest to matter first.
func (op operation) summaries(r briefRequest) (direct, earlier []string) {
	var dependencies, upstream []*plan.Task
	for _, t := range r.tasks {
		dependencies = append(dependencies, lists.Map(t.Dependencies, op.plan.Task)...)
		upstream = append(upstream, op.plan.Graph().Upstream(t.ID)...)
	}
	others := op.plan.All()
	slices.Reverse(others)
	saidBy := map[string]string{} // Tasks that were finished in one call have one summary.
	for _, t := range lists.Unique(slices.Concat(dependencies, upstream, others)) {
		isDirect := slices.Contains(dependencies, t)
		hasResult := t.Summary != "" && (t.Status.Closed() || t.Status == plan.Blocked)
		if slices.Contains(r.tasks, t) || !isDirect && !hasResult || !op.isNews(r, t.ID) {
			continue
		}
		line := "- " + t.ID + " (" + string(t.Status) + "), " + sanitize.Clean(t.Title)
		if other := saidBy[t.Summary]; other != "" {
			line += ": see " + other
		} else if t.Summary != "" {
			summary := t.Summary
			if isReview(t) && op.state.Reviews.Round[r.tasks[0].ID] > 0 && !isReview(r.tasks[0]) {
				summary, _, _ = strings.Cut(summary, findingsSeparator) // The findings are the tasks themselves.
			}
			line, saidBy[t.Summary] = line+": "+sanitize.Clean(summary), t.ID
		}
		if isDirect {
			direct = append(direct, line)
		} else {
			earlier = append(earlier, line)
		}
	}
	return direct, earlier
}
