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
	asks := lists.Map(w.found.asks, w.complete)
	if len(w.found.titleSteps)+len(w.found.titleDetails) > 0 {
		return w.withTitleSteps(asks)
	}
	// A title such as "Add a flag and document it" is more than one ask.
	if parts := w.titleParts(); len(parts) > 1 && w.doc.kind != plan.Question && !w.doc.pullRequest {
		if HasList(asks) || len(asks) >= len(parts) {
			return asks
		}
		if len(asks) == 0 && w.doc.kind != plan.Bug {
			for _, part := range parts {
				asks = append(asks, w.complete(Ask{Clause: part, Quote: part.Text, Sentence: w.doc.subject, Source: TitlePart, Status: plan.Pending}))
			}
			return asks
		}
	}
	return w.withTitle(asks, w.titleAsk())
}

// withTitleSteps gives the title's steps and details to the title's task. Beside a list they
// go to its first open task, because the list already covers the title.
func (w workReader) withTitleSteps(asks []Ask) []Ask {
	at := slices.IndexFunc(asks, func(a Ask) bool { return !a.Status.Closed() })
	title := w.titleAsk()
	if !HasList(asks) || at < 0 {
		at = titlePosition(asks, title)
		asks = slices.Insert(asks, at, title)
	}
	slices.SortStableFunc(w.found.titleSteps, func(a, b Ask) int { return a.List - b.List })
	owner := &asks[at]
	owner.Details = append(owner.Details, w.found.titleDetails...)
	for _, ask := range lists.UniqueBy(w.found.titleSteps, func(a Ask) string { return cmp.Or(a.Sentence, a.Quote) }) {
		step := plan.Step{Text: cmp.Or(ask.Sentence, ask.Clause.Text), Done: ask.Status.Closed()}
		if ask.HasBox && !step.Done {
			owner.Status = plan.Pending
		}
		owner.Steps, owner.Details = slices.Concat(owner.Steps, []plan.Step{step}, ask.Steps), append(owner.Details, ask.Details...)
	}
	return asks
}

// titlePosition puts the title after the asks that prepare for it, such as research.
func titlePosition(asks []Ask, title Ask) int {
	if at := slices.IndexFunc(asks, func(a Ask) bool { return title.Status.Closed() || mode.Rank(a.Activity) >= mode.Rank(title.Activity) }); at >= 0 {
		return at
	}
	return len(asks)
}

func (w workReader) withTitle(asks []Ask, title Ask) []Ask {
	isInList := slices.ContainsFunc(asks, func(a Ask) bool { return w.doc.restatesTitle(a.Clause.Text) })
	switch {
	case len(asks) == 0:
		return []Ask{title}
	case w.found.titleComesLast && HasList(asks) && !isInList:
		title.Clause.Link = Finally
		return append(asks, title)
	case w.firstAskIsTitle(asks, title):
		if first := &asks[0]; title.Clause.Imperative || w.doc.kind == plan.Question || !hasGoodWording(*first) {
			first.Wording, first.Mode, first.Activity = title.Wording, title.Mode, title.Activity
		}
	case w.asksOmitTitle(asks, title):
		return slices.Insert(asks, titlePosition(asks, title), title)
	}
	return asks
}

// hasGoodWording is false for an ask that has no verb or is very short.
func hasGoodWording(ask Ask) bool {
	return ask.Clause.Imperative && (strings.Count(ask.Wording.Text, " ") > 2 || language.HasJapanese(ask.Wording.Text))
}

// titleParts returns the clauses of the title that ask for something.
func (w workReader) titleParts() []sentence.Clause {
	return slices.DeleteFunc(w.reader.Clauses(w.doc.subject), func(c sentence.Clause) bool { return !c.IsAsk() })
}

// firstAskIsTitle reports whether the first ask is a sentence that says what the title says.
func (w workReader) firstAskIsTitle(asks []Ask, title Ask) bool {
	first, isBug := asks[0], w.doc.kind == plan.Bug
	switch {
	case w.titleIsVague():
		return false
	case w.doc.kind == plan.Question:
		return len(asks) == 1 && (title.Clause.Stance == sentence.Question || !w.doc.restatesTitle(first.Clause.Text))
	case HasList(asks), first.Status != title.Status:
		return false
	case first.Activity != title.Activity, isBug && !w.doc.pullRequest: // A bug's title is the symptom, and not the fix.
		return false
	}
	// "Add A and B" is not the title of the first of two asks.
	coversOthers := slices.ContainsFunc(asks[1:], func(other Ask) bool {
		return other.Activity == first.Activity && w.doc.titleShare(first.Clause.Text+" "+other.Clause.Text) > w.doc.titleShare(first.Clause.Text)
	})
	_, object, _ := strings.Cut(first.Clause.Title, " ")
	refersToTitle := strings.HasPrefix(object, "it ") || strings.HasPrefix(object, "this ")
	isOnlyAskOnTopic := len(asks) == 1 && w.doc.titleShare(first.Clause.Text) > 0
	return !coversOthers && (refersToTitle || isOnlyAskOnTopic || w.doc.restatesTitle(first.Clause.Text))
}

// asksOmitTitle reports whether the asks are only side work, such as the tests for what the title asks.
func (w workReader) asksOmitTitle(asks []Ask, title Ask) bool {
	switch {
	case w.doc.pullRequest:
		return !slices.ContainsFunc(asks, func(a Ask) bool { return describesPullRequest(a, title) })
	case w.doc.kind == plan.Question, w.titleIsVague():
		return false
	case HasList(asks):
		isOnlyTests := !slices.ContainsFunc(asks, func(a Ask) bool { return a.Role != Verification })
		return isOnlyTests && title.Activity == mode.Code && title.Clause.Imperative
	}
	firmAsks, isBug := 0, w.doc.kind == plan.Bug
	for _, ask := range asks {
		isSideWork := ask.Activity != title.Activity && title.Clause.Imperative || ask.Activity != mode.Code && isBug
		if isSideWork {
			continue
		}
		isFirm := ask.Source > Hint && ask.Clause.Link != sentence.Also
		if isFirm {
			firmAsks++
		}
		if ask.Role == Proposal || w.doc.restatesTitle(ask.Clause.Text) || isFirm && w.doc.titleShare(ask.Clause.Text) > 0 {
			return false
		}
	}
	return firmAsks == 0 || firmAsks == 1 && (title.Clause.Imperative || isBug)
}

// describesPullRequest reports whether an ask stands for the change that the title names.
func describesPullRequest(ask, title Ask) bool {
	if ask.Status == plan.Complete && (ask.Source >= Listed || ask.Activity == title.Activity) {
		return true
	}
	isTaskOfDraft := title.Status == plan.Pending && ask.Source == Tasked && ask.Role != Remaining
	return isTaskOfDraft && ask.Activity == title.Activity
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
	if isNoun || isGerund || !w.doc.pullRequest && w.onlyLooksLikeAsk(ask.Clause) {
		ask.Clause = sentence.Clause{Text: gist, Title: gist}
	}
	return w.complete(ask)
}

// onlyLooksLikeAsk is true for an issue's title such as "Added rows vanish" or "Export hangs".
func (w workReader) onlyLooksLikeAsk(title sentence.Clause) bool {
	isSymptom := title.Stance != sentence.Request || w.doc.isBug && !title.VerbOnly || w.reader.Has(title.Title, lexicon.Fault)
	return title.Stance == sentence.Report || w.doc.kind == plan.Bug && isSymptom && !w.doc.asksForFix(title.Title)
}

// asksForFix is true for a title such as "Fix the export" or "Debug the export".
func (d *document) asksForFix(title string) bool {
	return d.reader.Has(title, lexicon.Repair) || modechoice.Builtin(d.reader, title) == mode.Debug
}
