package planner

import (
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

// A candidate is a task before grouping and ordering.
type candidate struct {
	task plan.Task
	// ask is what the task is made from, and askIndex its index in the request. A playbook's
	// task has an ask with only an Activity.
	ask      request.Ask
	askIndex int
	stage    stage
}

// A stage places a playbook's task before or after the author's asks.
type stage int

const (
	beforeAsks stage = iota - 1
	amongAsks
	afterAsks
	afterChecks
)

func (c *candidate) isAsk() bool { return c.stage == amongAsks }

// Limits on a task's texts, in characters.
const (
	MaxQuote       = 1000
	MaxDescription = 2000
)

func candidatesFromAsks(req *request.Request, say message.Catalog) []candidate {
	candidates := make([]candidate, len(req.Asks))
	for i, ask := range req.Asks {
		t := plan.Task{
			Title: titleOf(ask, say), Mode: ask.Mode, Status: ask.Status, HasBox: ask.HasBox, Origin: plan.FromRequest,
			Quote: shorten.ToChars(ask.Quote, MaxQuote), Acceptance: shortenAll(ask.Criteria),
		}
		for _, step := range ask.Steps {
			t.Steps = append(t.Steps, plan.Step{Text: shorten.ToChars(step.Text, MaxQuote), Done: step.Done})
		}
		t.Description = descriptionOf(ask)
		// A bug's title is a symptom. Its fix has a key, so that it stays the same task when
		// the title is reworded.
		if isSymptom := ask.Source == request.Title && !ask.Clause.Imperative; isSymptom && req.Kind == plan.Bug && !req.PullRequest {
			t.Key = fixKey
			if req.ReportsFault && ask.Activity == mode.Code {
				t.Title = say.Text("planner.fix_title")
			}
		}
		candidates[i] = candidate{task: t, ask: ask, askIndex: i}
	}
	return candidates
}

// titleOf shortens the author's words so that the whole title fits.
func titleOf(ask request.Ask, say message.Catalog) string {
	if ask.Wording.Form == request.AsWritten {
		return ask.Wording.Text
	}
	key := "planner.title_" + string(ask.Wording.Form)
	return say.Text(key, shorten.ToChars(ask.Wording.Text, request.MaxTitle-utf8.RuneCountInString(say.Text(key, ""))))
}

// descriptionOf returns the author's whole sentence if the task has only part of it, and the details.
func descriptionOf(ask request.Ask) string {
	parts := ask.Details
	if ask.Sentence != ask.Clause.Text && ask.Sentence != "" {
		parts = append([]string{ask.Sentence}, parts...)
	}
	return shorten.ToChars(strings.Join(parts, "\n"), MaxDescription)
}

func shortenAll(texts []string) []string {
	return lists.Map(texts, func(text string) string { return shorten.ToChars(text, MaxQuote) })
}
