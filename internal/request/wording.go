package request

import (
	"cmp"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxTitle is the most characters in a task's title.
const MaxTitle = sentence.MaxTitle

// A Wording is how an ask reads as a task's title. It does not depend on the ask's box,
// because a task is recognised by its title when the issue is planned again.
type Wording struct {
	Text string
	Form TitleForm
	// Terms are those of Text, without a remark in brackets.
	Terms []string
	// IsSmallFix is set for "Fix the flaky test", and IsRelease for "Deploy it".
	IsSmallFix, IsRelease bool
}

// A TitleForm says what a text needs to become a title. The values are part of keys
// in the planner's message catalog.
type TitleForm string

// The forms, each with a title that it gives.
const (
	AsWritten TitleForm = ""        // Add a flag
	Question  TitleForm = "answer"  // Answer: Is it possible?
	Issue     TitleForm = "resolve" // Resolve #12
)

// complete fills in the fields of an ask that follow from its words.
func (w workReader) complete(ask Ask) Ask {
	tag, untagged := w.modes.CutTag(ask.Clause.Text)
	if tag != "" {
		_, ask.Clause.Title = w.modes.CutTag(ask.Clause.Title)
	} else if ask.Source == Title {
		tag, _ = w.modes.CutTag(w.doc.title)
	}
	if ask.Activity = w.activityOf(ask); modechoice.IsActivity(tag) {
		ask.Activity = tag
	}
	if ask.Mode = tag; tag == "" {
		ask.Mode = w.modes.Best(untagged, ask.Activity)
	}
	ask.Terms = w.reader.Terms(ask.Clause.Text)

	text, form := w.wordingOf(ask)
	withoutRemark, _, _ := strings.Cut(text, " (")
	ask.Wording = Wording{
		Text: text, Form: form, Terms: w.reader.Terms(withoutRemark),
		IsSmallFix: w.reader.Has(text, lexicon.Repair, lexicon.Trivial), IsRelease: form == AsWritten && w.reader.Has(text, lexicon.Rollout),
	}
	if name := ask.Group.Name; name != "" {
		ask.Group.Title = sentence.Capitalize(w.reader.Shorten(name))
		ask.Group.ComesFirst, ask.Group.ComesLast = w.reader.Has(name, lexicon.Opening), w.reader.Has(name, lexicon.Closing)
	}
	return ask
}

// isQuestion leaves out a title such as "Mistake in the guide?", which only doubts a report.
func (w workReader) isQuestion(ask Ask) bool {
	if ask.Source == Title {
		return w.doc.kind == plan.Question
	}
	return ask.Clause.Stance == sentence.Question || w.doc.kind == plan.Question && !ask.HasBox
}

// activityOf returns the built-in mode for an ask, by its own words if they say it.
func (w workReader) activityOf(ask Ask) string {
	own, kind := modechoice.Builtin(w.reader, ask.Clause.Title), w.doc.kind
	isSymptomTitle := kind == plan.Bug && ask.Source == Title && !ask.Clause.Imperative
	isNounTitle := ask.Source == Title && !ask.Clause.Imperative && own != mode.Docs && !language.HasJapanese(ask.Clause.Text)
	switch {
	case w.isQuestion(ask):
		return mode.Ask
	case isSymptomTitle && (own != mode.Docs || w.doc.hasRole[Repro] || w.doc.hasCode): // "Tests hang" is not work on tests.
		return mode.Code
	case isNounTitle && kind != plan.Docs && kind != plan.Chore:
		return mode.Code // A noun such as "research" is too little to bar changes to the code.
	case own == mode.Ask && kind == plan.Bug:
		return mode.Debug
	}
	return cmp.Or(own, w.inheritedActivity(ask))
}

// inheritedActivity goes by the ask's heading, and then by the request as a whole.
func (w workReader) inheritedActivity(ask Ask) string {
	heading, _, _ := strings.Cut(ask.Group.Name, " (")
	area, hasArea := w.reader.Cues(heading).First(lexicon.Area)
	namesTwoAreas := strings.ContainsAny(heading, "&/・と") || strings.Contains(heading, " and ") // "Testing and docs"
	title := w.reader.Read(w.doc.subject)
	ofTitle := modechoice.Builtin(w.reader, title.Title)
	// Under the title "Add tests for these", an item without a verb is the title's object.
	isObjectOfTitle := ask.Clause.Stance != sentence.Request && title.Imperative
	switch {
	case ask.Role == Verification:
		return mode.Test
	case hasArea && !namesTwoAreas:
		return area.Name()
	case w.doc.kind == plan.Docs:
		return mode.Docs
	case isObjectOfTitle && w.doc.kind != plan.Bug:
		return cmp.Or(ofTitle, mode.Default)
	}
	return mode.Default
}

func (w workReader) wordingOf(ask Ask) (string, TitleForm) {
	clause := ask.Clause
	if w.isQuestion(ask) {
		return strings.TrimRight(shorten.Prefix(clause.Text, sentence.MaxBytes), ".。"), Question
	}
	text := w.reader.Shorten(clause.Title)
	if ask.Source == Title { // The author has already made the title as short as it can be.
		text = shorten.ToChars(sentence.Tidy(clause.Title), MaxTitle)
	}
	switch {
	case text == "":
		return shorten.ToChars(ask.Quote, MaxTitle), AsWritten
	case clause.Imperative:
		return sentence.Capitalize(text), AsWritten
	case isIssueReference(text):
		return text, Issue
	}
	return text, AsWritten
}

func (w workReader) criteria() []Criterion {
	return lists.Map(w.found.criteria, func(found Ask) Criterion {
		text := found.Clause.Text
		isWork := found.Source >= Listed && !found.Status.Closed() && !w.reader.Has(text, lexicon.Passing)
		return Criterion{IsWork: isWork, Text: text, Activity: modechoice.Builtin(w.reader, text), Terms: w.reader.Terms(text), Done: found.Status.Closed()}
	})
}

// asListItems capitalizes each text and removes its closing punctuation.
func asListItems(texts []string) []string {
	return lists.Map(texts, func(text string) string { return sentence.Capitalize(strings.TrimRight(text, " .。,、")) })
}
