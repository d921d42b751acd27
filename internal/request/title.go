package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/sentence"
)

// A workReader completes the body's content into the values of a [Request].
type workReader struct {
	doc    *document
	reader sentence.Reader
	found  content
	modes  *modechoice.Chooser
}

// asks returns the body's asks, and the title as an ask if they leave its work out.
func (w workReader) asks() []Ask {
	asks, title := lists.Map(w.found.asks, w.complete), w.titleAsk()
	// A title such as "Add a flag and document it" is more than one ask.
	parts := slices.DeleteFunc(w.reader.Clauses(w.doc.subject), func(c sentence.Clause) bool { return !c.IsAsk() })
	isReport := w.doc.kind == plan.Bug || w.doc.kind == plan.Question || w.doc.pullRequest
	if len(parts) < 2 || isReport || len(asks) == 1 {
		asks = w.withTitle(asks, title)
	} else if len(asks) == 0 {
		asks = lists.Map(parts, func(part sentence.Clause) Ask {
			return w.complete(Ask{Clause: part, Quote: part.Text, Source: Title, Status: plan.Pending})
		})
	}
	if len(w.found.titleSteps)+len(w.found.titleDetails) == 0 {
		return asks
	}
	at := slices.IndexFunc(asks, func(a Ask) bool {
		isLikeTitle := a.Status == title.Status && (a.Source >= Listed || a.Activity == title.Activity)
		return a.Source == Title && w.doc.pullRequest || isLikeTitle && !w.doc.pullRequest
	})
	if at < 0 {
		at = titlePosition(asks, title)
		asks = slices.Insert(asks, at, title)
	}
	w.addTitleSteps(&asks[at])
	return asks
}

// addTitleSteps gives the title's steps and details to the ask that stands for the title.
func (w workReader) addTitleSteps(owner *Ask) {
	slices.SortStableFunc(w.found.titleSteps, func(a, b Ask) int { return a.List - b.List })
	owner.Details = append(owner.Details, w.found.titleDetails...)
	for _, ask := range lists.UniqueBy(w.found.titleSteps, func(a Ask) string { return cmp.Or(a.Sentence, a.Quote) }) {
		step := plan.Step{Text: cmp.Or(ask.Sentence, ask.Clause.Text), Done: ask.Status.Closed()}
		if ask.HasBox && !step.Done {
			owner.Status = plan.Pending
		}
		if owner.Steps = append(owner.Steps, step); !w.doc.pullRequest || ask.hasAnyBox {
			owner.Steps = append(owner.Steps, ask.Steps...)
		}
	}
}

// titlePosition puts the title after the asks that prepare for it, such as research.
func titlePosition(asks []Ask, title Ask) int {
	if at := slices.IndexFunc(asks, func(a Ask) bool { return title.Status.Closed() || mode.Rank(a.Activity) >= mode.Rank(title.Activity) }); at >= 0 {
		return at
	}
	return len(asks)
}

// withTitle adds the title unless an ask stands for it. If only one sentence does, and the
// title is an order too, the task has the title's shorter words.
func (w workReader) withTitle(asks []Ask, title Ask) []Ask {
	own := lists.Filter(asks, func(a Ask) bool { return w.standsForTitle(a, title) })
	startsWithSentence := len(asks) > 0 && asks[0].Source < Listed && w.standsForTitle(asks[0], title)
	switch {
	case len(asks) > 0 && w.titleIsVague():
	case len(own) == 0:
		return slices.Insert(asks, titlePosition(asks, title), title)
	case len(own) == 1 && startsWithSentence && title.Clause.Imperative:
		asks[0].Wording, asks[0].Mode = title.Wording, title.Mode
	}
	return asks
}

// standsForTitle is false for side work, such as the tests for what the title asks.
func (w workReader) standsForTitle(ask, title Ask) bool {
	switch {
	case w.doc.pullRequest && (ask.Status != title.Status || ask.Role == Remaining):
		return false
	case ask.Source >= Listed:
		return ask.Role != Verification || title.Activity == mode.Test
	}
	// Under a title that only names a topic, research or a design may be all that is asked for.
	isAllOfTopic := !title.Clause.Imperative && w.doc.kind != plan.Bug && mode.Rank(ask.Activity) < mode.Rank(title.Activity)
	return ask.Clause.Link != sentence.Also && (ask.Activity == title.Activity || isAllOfTopic)
}

// titleIsVague is true for a title such as "Bug" or "Question".
func (w workReader) titleIsVague() bool {
	return w.reader.Is(lexicon.Vague, strings.Trim(w.doc.subject, " .!?:。"))
}

// gist returns the subject, or the first sentence if the title is vague.
func (w workReader) gist() string {
	if w.titleIsVague() && w.found.summary != "" {
		return w.reader.Shorten(w.reader.Read(w.found.summary).Title)
	}
	return w.doc.subject
}

func (w workReader) titleAsk() Ask {
	gist := w.gist()
	ask := Ask{Clause: w.reader.Read(gist), Quote: w.doc.title, Source: Title, Status: plan.Pending}
	if w.doc.pullRequest && !w.doc.isDraft {
		ask.Status = plan.Complete
	}
	isNoun := !ask.Clause.Imperative && ask.Clause.Stance != sentence.Question
	isGerund := ask.Clause.VerbOnly && !strings.HasSuffix(strings.ToLower(gist), strings.ToLower(ask.Clause.Title)) && !language.HasJapanese(gist)
	if isNoun && w.doc.pullRequest { // In "fix(api): endless loop", the tag is the verb.
		gist = w.doc.title
	}
	if isNoun || isGerund || !w.doc.pullRequest && w.onlyLooksLikeAsk(ask.Clause) {
		ask.Clause = sentence.Clause{Text: gist, Title: gist}
	}
	return w.complete(ask)
}

// onlyLooksLikeAsk is true for an issue's title such as "Added rows vanish" or "Export hangs".
func (w workReader) onlyLooksLikeAsk(title sentence.Clause) bool {
	isSymptom := title.Stance != sentence.Request || w.doc.isBug && !title.VerbOnly || w.reader.Has(title.Title, lexicon.Fault)
	isSymptom = isSymptom || w.doc.isBug && w.doc.hasRole[Repro]
	return title.Stance == sentence.Report || w.doc.kind == plan.Bug && isSymptom && !w.doc.asksForFix(title.Title)
}

// asksForFix is true for a title such as "Fix the export" or "Debug the export".
func (d *document) asksForFix(title string) bool {
	return d.reader.Has(title, lexicon.Repair) || modechoice.Builtin(d.reader, title) == mode.Debug
}
