package planner

import (
	"cmp"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// ModeFor returns the slug of the mode that suits a one-line task. Nil modes
// mean the built-in ones.
func ModeFor(text string, modes mode.Set) string {
	text = outline.Plain(outline.Clean(shorten.Prefix(text, sentence.MaxBytes)))
	reader := readerFor(text)
	c := newChooser(reader, modes)
	if tagged, _ := c.tag(text); tagged != "" {
		return tagged
	}
	clause := reader.Read(text)
	sort := builtinMode(reader, clause.Title)
	if clause.Stance == sentence.Question {
		sort = mode.Ask
	}
	return c.closest(text, cmp.Or(sort, mode.Default))
}

// sortOf returns the built-in mode for an ask: by its own words, and if they
// say nothing, by the heading above it and the request as a whole.
func (r *reading) sortOf(ask request.Ask) string {
	own := builtinMode(r.Reader, ask.Title)
	switch {
	case r.kind == plan.Question, ask.Stance == sentence.Question:
		return mode.Ask
	case r.kind == plan.Bug && ask.List < 0 && !ask.Imperative && (own != mode.Docs || r.Has(request.Repro)):
		return mode.Code // the title of a report names a symptom, not work
	case own == mode.Ask && r.kind == plan.Bug:
		return mode.Debug
	case r.pullRequest && ask.Status == plan.Pending && ask.Source == request.Sentence && !ask.Imperative && !r.Reader.Cues(ask.Text).Has(lexicon.Opener):
		return mode.Debug
	case own != "":
		return own
	case ask.Role == request.Verification:
		return mode.Test
	}
	// Under "Testing and docs" an item could be either, so it needs the mode that can do both.
	group := withoutRemark(ask.Group)
	if area, ok := r.Reader.Cues(group).First(lexicon.Area); ok && !strings.ContainsAny(group, "&/・と") && !strings.Contains(group, " and ") {
		return area.Name()
	}
	if r.kind == plan.Docs {
		return mode.Docs
	}
	// Under "Add tests for:" or "Evaluate these:", a bare name is the title's object.
	title := r.Reader.Read(r.Subject)
	if whole := builtinMode(r.Reader, title.Title); whole != "" && r.kind != plan.Bug && ask.Stance != sentence.Request && (title.Imperative || whole == mode.Test) {
		return whole
	}
	return mode.Default
}

// builtinMode reads a title's verb and then its object. It returns "" if neither tells.
func builtinMode(reader sentence.Reader, title string) string {
	title = shorten.Prefix(title, sentence.MaxBytes)
	var hit lexicon.Hit
	if sentence.IsJapanese(title) {
		hit = japaneseFocus(reader, title)
	} else if hit = englishFocus(reader, title); hit.Cue == "" {
		// "Parser: add tests"
		if area, rest, ok := strings.Cut(title, ": "); ok && strings.Count(area, " ") < 4 {
			hit = englishFocus(reader, rest)
		}
	}
	if hit.Name() != "investigate" {
		return hit.Name()
	}
	if reader.Cues(title).Has(lexicon.Fault) || reader.Cues(title).Has(lexicon.Cause) {
		return mode.Debug
	}
	return mode.Ask
}

// englishFocus returns the phrase that says what sort of work a title is: its
// verb, its direct object, or the document that it is to be written in.
func englishFocus(reader sentence.Reader, title string) lexicon.Hit {
	if act, ok := reader.Cues(title).First(lexicon.Act); ok && (act.End == len(title) || title[act.End] == ' ') {
		// "Identify and fix" ends in the second verb's work.
		if second, ok := strings.CutPrefix(title[act.End:], " and "); ok {
			return englishFocus(reader, second)
		}
		return act
	}
	// Names in code spans count here: `README.md` is a document.
	hits := reader.Scan(title)
	end := len(title)
	if at := strings.IndexAny(sentence.Mask(title), ":(,"); at > 0 {
		end = at
	}
	for _, boundary := range hits.Of(lexicon.Boundary) {
		// In "Send and receive tests", the object is still to come.
		pair := title[boundary.Start:boundary.End] == "and" && strings.Count(title[:boundary.Start], " ") == 1
		if !pair && boundary.Start > 0 && title[boundary.Start-1] == ' ' && !strings.HasPrefix(title[boundary.End:], "-") {
			end = min(end, boundary.Start)
			break
		}
	}
	if topics := reader.Scan(title[:end]).Of(lexicon.Topic); len(topics) > 0 {
		return topics[len(topics)-1]
	}
	for _, place := range hits.Of(lexicon.Destination) {
		words := strings.SplitN(strings.TrimSpace(title[place.End:]), " ", 4)
		topics := reader.Scan(strings.Join(words[:min(len(words), 3)], " ")).Of(lexicon.Topic)
		if last := len(topics) - 1; last >= 0 && (topics[last].Name() == mode.Docs || topics[last].Name() == mode.Test && title[place.Start] != 't') && !hits.Has(lexicon.Link) {
			return topics[last]
		}
	}
	return lexicon.Hit{}
}

// japaneseFocus is englishFocus for a language that puts the verb last, and the
// object just before it.
func japaneseFocus(reader sentence.Reader, title string) lexicon.Hit {
	area, _, _ := strings.Cut(title, ":")
	for _, part := range []string{area, title} {
		part, _, _ = strings.Cut(strings.TrimPrefix(part, "("), "(")
		part = sentence.WithoutLightVerb(strings.TrimRight(part, " 。"))
		hits := reader.Scan(part)
		act, acts := hits.Ending(lexicon.Act, len(part))
		if acts && act.Name() != mode.Code {
			return act
		}
		topics := hits.Of(lexicon.Topic)
		if last := len(topics) - 1; !acts && last >= 0 {
			after := part[topics[last].End:]
			if len(after) <= len("の追加と更新") || strings.IndexAny(after, "をに `") == 0 && len(after) < 60 {
				return topics[last]
			}
		}
	}
	return lexicon.Hit{}
}

// rank is the order in which sorts of work usually follow each other.
func rank(sort string) int {
	switch sort {
	case mode.Ask, mode.Debug:
		return 0
	case mode.Architect:
		return 1
	case mode.Test, mode.Docs:
		return 3
	case mode.Review:
		return 4
	}
	return 2
}
