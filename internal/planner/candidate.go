package planner

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

// A candidate is a task before grouping and ordering.
type candidate struct {
	task plan.Task
	// ask is what the task is made from, and askIndex its index in the request. A playbook's
	// step has an ask with only an Activity.
	ask      request.Ask
	askIndex int
	// stage is 0 for an ask. It places a playbook's step before (< 0) or after (> 0) the asks.
	stage int
}

func (c *candidate) isAsk() bool { return c.stage == 0 }

// Limits on a task's texts, in characters.
const (
	MaxQuote       = 1000
	MaxDescription = 2000
)

func candidatesFromAsks(req *request.Request, say message.Catalog) []candidate {
	candidates := make([]candidate, len(req.Asks))
	for i, ask := range req.Asks {
		t := plan.Task{
			Title: titleOf(ask, say), Mode: ask.Mode, Status: ask.Status, Origin: plan.FromRequest,
			Quote: shorten.ToChars(ask.Quote, MaxQuote), Acceptance: shortenAll(ask.Criteria),
		}
		for _, step := range ask.Steps {
			t.Steps = append(t.Steps, plan.Step{Text: shorten.ToChars(step.Text, MaxQuote), Done: step.Done})
		}
		t.Description = descriptionOf(ask, t.Title, req, say)
		// A bug's title is a symptom that nobody asked for. Its fix has a key, so that it stays
		// the same task when the title is reworded.
		if isSymptom := ask.Source == request.Title && !ask.Clause.Imperative; isSymptom && req.Kind == plan.Bug && !req.PullRequest {
			t.Origin, t.Key, t.Quote = plan.FromPlaybook, "playbook:fix", ""
			t.Description = strings.TrimSpace(say.Text("planner.fix_description") + "\n\n" + shorten.ToChars(req.Summary, MaxQuote))
		}
		candidates[i] = candidate{task: t, ask: ask, askIndex: i}
	}
	return candidates
}

func titleOf(ask request.Ask, say message.Catalog) string {
	switch w := ask.Wording; w.Form {
	case request.AsWritten:
		return w.Text
	case request.NeedsSubject:
		return shorten.ToChars(say.Text("planner.title_about", w.Text, w.About), request.MaxTitle)
	case request.NounPhrase:
		return titleFromCatalog(say, "title_thing_"+ask.Activity, w.Text)
	default:
		return titleFromCatalog(say, "title_"+string(w.Form), w.Text)
	}
}

// titleFromCatalog shortens the subject so that the whole title fits.
func titleFromCatalog(say message.Catalog, key, subject string) string {
	room := request.MaxTitle - utf8.RuneCountInString(say.Text("planner."+key, ""))
	return say.Text("planner."+key, shorten.ToChars(subject, room))
}

// descriptionOf returns the author's whole sentence if the title has only part of it, and
// the details. If there are neither, it says which request the task is part of.
func descriptionOf(ask request.Ask, title string, req *request.Request, say message.Catalog) string {
	sentence, parts := cmp.Or(ask.Sentence, ask.Clause.Text), ask.Details
	if ask.Source == request.Title {
		parts = []string{cmp.Or(req.Summary, sentence)}
	} else if !strings.Contains(strings.ToLower(title), strings.ToLower(strings.TrimRight(sentence, ".。"))) {
		parts = append([]string{sentence}, parts...)
	}
	switch {
	case len(parts) > 0:
		return shorten.ToChars(strings.Join(parts, "\n"), MaxDescription)
	case ask.Group.Name != "":
		return say.Text("planner.part_of_group", shorten.ToChars(ask.Group.Name, request.MaxTitle), req.Subject)
	}
	return say.Text("planner.part_of", req.Subject)
}

func shortenAll(texts []string) []string {
	return lists.Map(texts, func(text string) string { return shorten.ToChars(text, MaxQuote) })
}
