package sidecar

import (
	"context"
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// The limits on what goes into a prompt, in bytes. With [MaxArgsBytes] they keep
// the Claude Code Action's inputs within one environment variable.
const (
	// MaxGuidanceBytes is how much of a writer's guidance is passed on.
	MaxGuidanceBytes = 8 << 10
	// MaxChecklistBytes is how much of the plan a prompt lists when the agent has
	// no tools to read it with.
	MaxChecklistBytes = 24 << 10
	maxEntryBytes     = 2 << 10
)

//go:embed prompts/*.md
var promptFiles embed.FS

var prompts = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(promptFiles, "prompts/*.md"))
})

func render(name string, data any) string {
	var text strings.Builder
	if err := prompts().ExecuteTemplate(&text, name+".md", data); err != nil {
		panic(err) // the templates are embedded, and tests render each
	}
	return strings.TrimSpace(text.String())
}

type promptData struct {
	Task, Guidance, BaseBranch string
	// Action says that the Claude Code Action runs the agent, and not a person.
	Action bool
	// Checklist is the plan as quoted text, without the Omitted tasks at its end.
	Checklist string
	Omitted   int
	// Brief is a run's first brief.
	Brief string
}

func newPromptData(job Job, action bool) promptData {
	return promptData{
		Task:       sanitize.Line(job.Task),
		Guidance:   escapeClosingTag(job.guidance()),
		BaseBranch: escapeClosingTag(sanitize.Line(job.BaseBranch)),
		Action:     action,
	}
}

func (j Job) guidance() string {
	return shorten.ToBytes(strings.TrimSpace(sanitize.Clean(j.Guidance)), MaxGuidanceBytes)
}

// escapeClosingTag keeps text from closing the tag in which the Claude Code Action puts the prompt.
func escapeClosingTag(text string) string {
	return strings.ReplaceAll(text, "</custom_instructions", "&lt;/custom_instructions")
}

// runPrompt hands out the first tasks of the run that the folder holds, and returns the prompt with their brief.
func runPrompt(folder *store.Store, job Job, isAction bool) (string, error) {
	brief, err := orchestrate.FirstBrief(context.Background(), folder)
	data := newPromptData(job, isAction)
	data.Brief = escapeClosingTag(brief)
	return render("run", data), err
}

// Prompt returns the job's prompt for an agent that has neither Baton's tools
// nor its hooks, so it carries the plan itself. It is empty if the job has no command.
func Prompt(job Job) string {
	if job.Command == "" {
		return ""
	}
	data := newPromptData(job, true)
	var list strings.Builder
	if len(job.Plan.Constraints) > 0 {
		list.WriteString(entry("Constraints", job.Plan.Constraints))
	}
	for _, t := range job.Plan.All() {
		if job.Command == store.CommandRun && (t.Status.Closed() || job.Task != "" && job.Task != t.ID) {
			continue
		}
		if data.Omitted > 0 || list.Len()+maxEntryBytes > MaxChecklistBytes {
			data.Omitted++
			continue
		}
		list.WriteString(entry(fmt.Sprintf("%s (%s, %s) %s", t.ID, t.Mode, t.Status, t.Title), details(t)))
	}
	data.Checklist = escapeClosingTag(sanitize.Quote(list.String()))
	return job.withFolder(render(string(job.Command)+"-without-tools", data))
}

// details returns a line for each fact about the task. The short facts come first,
// because an entry that is too long loses its end.
func details(t *plan.Task) []string {
	var lines []string
	for _, fact := range t.Facts(plan.DependenciesFact, plan.FilesFact, plan.CheckFact, plan.AcceptanceFact) {
		values := strings.Join(fact.Values(), "; ")
		switch fact.Kind {
		case plan.QuoteFact, plan.CodeFact, plan.CostFact:
			// The agent reads the issue itself, and has no use for the other two.
		case plan.DependenciesFact:
			lines = append(lines, "After: "+values)
		case plan.AcceptanceFact:
			lines = append(lines, "Done when: "+values)
		case plan.DescriptionFact:
			lines = append(lines, values)
		case plan.StepsFact:
			for _, step := range fact.Steps {
				if !step.Done {
					lines = append(lines, "Step: "+step.Text)
				}
			}
		default:
			lines = append(lines, fact.Kind.Label()+": "+values)
		}
	}
	return lines
}

// entry cleans each line alone, so that markup left open in one cannot hide the next.
func entry(heading string, lines []string) string {
	text := "- " + sanitize.Line(sanitize.Clean(heading))
	for _, l := range lines {
		if len(text) < maxEntryBytes {
			text += "\n  - " + sanitize.Line(sanitize.Clean(l))
		}
	}
	return shorten.ToBytes(strings.ReplaceAll(text, "<!--", "&lt;!--"), maxEntryBytes-1) + "\n"
}
