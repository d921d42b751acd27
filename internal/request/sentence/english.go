package sentence

import (
	"cmp"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// An englishRule recognises one form of sentence. If the text has that form, the rule
// fills in the clause and returns true.
type englishRule func(c *Clause, text string) bool

// readEnglish applies the first rule that fits. The most reliable rules come first.
func (r Reader) readEnglish(c *Clause, text string) {
	if r.Has(text, lexicon.Sequel) {
		c.Link = Then
	}
	rules := []englishRule{r.readOpening, r.readOpener, r.readReport, r.readQuestion, r.readTrailingWish, r.readPrefaced, r.readPassive, r.readWeakForms}
	for _, rule := range rules {
		if rule(c, text) {
			return
		}
	}
}

// readOpening reads the sentences whose first words say what they do.
func (r Reader) readOpening(c *Clause, text string) bool {
	hits, opening := r.Cues(text), r.action(text)
	switch {
	case hits.StartsWith(lexicon.Courtesy), opening.form != base && hits.Has(lexicon.Courtesy): // "Thanks!"
		c.Stance = Courtesy
	case isConstraint(hits, opening):
		c.Stance = Constraint
	case opening.form == base && !strings.HasSuffix(text, "?"): // "Add a flag"
		c.setImperative(opening)
	case hits.StartsWith(lexicon.Prohibition) && !hits.StartsWith(lexicon.Opener) && !hasAnyPrefix(text, "Without"): // "Don't crash on empty input"
		c.Stance = Expectation
	case hits.StartsWith(lexicon.Inquiry): // "How do I…"
		c.Stance = Question
	default:
		return false
	}
	return true
}

// readQuestion reads a sentence that ends in a question mark and does not start with a verb.
func (r Reader) readQuestion(c *Clause, text string) bool {
	isQuestion := strings.HasSuffix(text, "?") && r.action(text).form != base
	if isQuestion {
		c.Stance = Question
	}
	return isQuestion
}

// readWeakForms reads the sentences that only hint at work.
func (r Reader) readWeakForms(c *Clause, text string) bool {
	switch opening := r.action(text); {
	case r.Has(text, lexicon.Expectation): // "It should print the key"
		c.Stance = Expectation
	case opening.form == base: // "Add a flag?"
		c.Title, c.Stance, c.Imperative = opening.title, Suggestion, true
	case opening.form == gerund && opening.class == lexicon.WorkVerb && !r.Has(text, lexicon.Finite): // "Adding a flag"
		c.Title, c.Stance, c.Imperative, c.VerbOnly = opening.title, Suggestion, true, true
	default:
		return false
	}
	return true
}

// isConstraint is true for "Do not change the API" and "Keep it as is". It is false for
// "Do not crash on empty input", which asks for a change.
func isConstraint(hits lexicon.Hits, opening action) bool {
	if ban, ok := hits.StartingAt(lexicon.Prohibition, 0); ok {
		verb, found := hits.First(lexicon.Alteration)
		return found && verb.Start <= ban.End+1 || hits.Has(lexicon.Preservation)
	}
	if hasAnyPrefix(opening.title, "keep ", "leave ") {
		return hits.Has(lexicon.Unchanged, lexicon.Preservation)
	}
	isAskOrReport := opening.form == base || opening.form == past || hits.Has(lexicon.Wish)
	return hits.StartsWith(lexicon.Preservation) || hits.Has(lexicon.Preservation) && !isAskOrReport
}

// setImperative records a clause that starts with its verb.
func (c *Clause) setImperative(a action) {
	c.Title, c.Stance, c.Imperative, c.VerbOnly = a.title, Suggestion, true, true
	if a.class == lexicon.WorkVerb {
		c.Stance = Request
	}
}

// maxOpenerGap is the most bytes between two openers that are read as one, as in
// "I would like to propose that we should".
const maxOpenerGap = 24

// readOpener reads "we should…", "could you…" and "it would be nice if…".
func (r Reader) readOpener(c *Clause, text string) bool {
	firmEnd := -1 // the end of the last opener that is not hedged like "we could"
	for _, opener := range r.Cues(text).Of(lexicon.Opener) {
		if firmEnd >= 0 && opener.Start > firmEnd+maxOpenerGap {
			break
		}
		if firmEnd < 0 && r.isConditional(text[:opener.Start]) || r.followsItsSubject(text, opener) {
			continue
		}
		if !opener.Cue.In(lexicon.Hedge) {
			firmEnd = opener.End
		}
		if r.afterOpener(c, text, opener, firmEnd >= 0) {
			return true
		}
		if c.Stance != Request {
			firmEnd = -1
		}
	}
	return c.Stance == Request
}

// afterOpener reads what follows one opener, and reports whether that decides the
// sentence. A wish without a verb is recorded, but a later opener may replace it.
func (r Reader) afterOpener(c *Clause, text string, opener lexicon.Hit, firm bool) bool {
	rest, link := r.skipFillers(strings.TrimLeft(text[opener.End:], " ,:"))
	c.Link = cmp.Or(link, c.Link)
	if word, _ := firstWord(rest); r.Is(lexicon.Negation, word) { // "We should not…"
		if c.Stance = Statement; firm {
			c.Stance = Constraint
		}
		return true
	}
	if title, isWork := r.wantedAction(rest, opener); title != "" {
		if c.Title, c.Stance, c.Imperative = title, Suggestion, true; firm && isWork {
			c.Stance = Request
		}
		if strings.Contains(text[:opener.Start], ": ") {
			c.Title = text // The label in "Parser: we should…" is part of the title.
		}
		return true
	}
	if opener.Cue == lexicon.Wish && strings.Contains(rest, " ") && !r.Has(text, lexicon.Inquiry) {
		c.Title, c.Stance = r.withoutConnector(rest), Request
		if unknownVerb, ok := strings.CutPrefix(rest, "to "); ok {
			c.Title, c.Imperative = unknownVerb, true
		}
	}
	return false
}

// wantedAction returns the action that follows an opener, and whether it is work.
func (r Reader) wantedAction(rest string, opener lexicon.Hit) (title string, isWork bool) {
	a := r.action(r.withoutConnector(rest))
	isAction := a.form == base || a.form == gerund
	object, ok := r.Cues(shorten.Prefix(rest, 64)).StartingAt(lexicon.Object, 0)
	impliesVerb := ok && (object.Name() == "action" || opener.Cue == lexicon.Wish)
	switch {
	case isAction && a.class == lexicon.WorkVerb:
		return a.title, true
	case impliesVerb && object.End < len(rest): // "I'd like a dark theme" means "add a dark theme".
		return object.Value + rest[object.End:], true
	case isAction:
		return a.title, a.class == lexicon.PlainVerb
	}
	return "", false
}

// withoutConnector drops the "to" or "if we could" that follows a wish.
func (r Reader) withoutConnector(rest string) string {
	connector, _ := r.Cues(shorten.Prefix(rest, 64)).StartingAt(lexicon.WishConnector, 0)
	rest, _ = r.skipFillers(strings.TrimSpace(rest[connector.End:]))
	return rest
}

// followsItsSubject reports whether what is wished for stands before the wish, as in
// "A dark theme would be nice for the night".
func (r Reader) followsItsSubject(text string, wish lexicon.Hit) bool {
	before := strings.Fields(strings.ToLower(text[:wish.Start]))
	return r.Has(text[wish.Start:wish.End], lexicon.TrailingWish) && len(before) > 0 && before[len(before)-1] != "it"
}

// isConditional reports whether the words before an opener mean that it is no
// request, as in "if we need to" and "currently we have to".
func (r Reader) isConditional(before string) bool {
	before = before[strings.LastIndexAny(before, ",;:")+1:]
	return r.Has(before, lexicon.Condition)
}

// readReport reads "Added…", "Adds…" and "This PR adds…".
func (r Reader) readReport(c *Clause, text string) bool {
	subject, hasSubject := r.Cues(text).First(lexicon.ReportSubject)
	if hasSubject {
		text, _ = r.skipFillers(strings.TrimLeft(text[subject.End:], " ,"))
	}
	a := r.action(text)
	isReportVerb := a.form == past || a.form == third || hasSubject && a.form != notVerb
	if !isReportVerb || a.class == lexicon.UserVerb {
		return false
	}
	c.Title, c.Stance, c.Imperative = a.title, Report, true
	return true
}

// readTrailingWish reads "A dark theme would be nice".
func (r Reader) readTrailingWish(c *Clause, text string) bool {
	wish, ok := r.Cues(text).First(lexicon.TrailingWish)
	subject := strings.TrimRight(text[:wish.Start], " ,")
	if !ok || !strings.Contains(subject, " ") {
		return false
	}
	c.Title, c.Stance = subject, Request
	if title, _ := r.wantedAction(subject, lexicon.Hit{Cue: lexicon.Wish}); title != "" {
		c.Title, c.Imperative = title, true
	}
	return true
}

// readPrefaced reads "Once that is merged, remove…" and "Parser: accept tabs".
func (r Reader) readPrefaced(c *Clause, text string) bool {
	masked, hits := language.Mask(text), r.Cues(text)
	mark := ", "
	if !strings.Contains(masked, mark) || !hits.StartsWith(lexicon.Preface) {
		mark = labelMark(masked)
	}
	if mark == "" {
		return false
	}
	rest, _ := r.skipFillers(text[strings.Index(masked, mark)+len(mark):])
	a := r.action(rest)
	if a.form != base {
		return false
	}
	c.setImperative(a)
	if mark != ", " || !hits.Has(lexicon.Order) {
		c.Title = text
	}
	return true
}

// labelMark returns the mark that follows a short label at the start of a text, if one does.
func labelMark(text string) string {
	for _, mark := range []string{": ", " - ", " — ", " – "} {
		if label, _, ok := strings.Cut(text, mark); ok && strings.Count(label, " ") <= 4 {
			return mark
		}
	}
	return ""
}

// readPassive turns "The flag should be removed" into "Remove the flag".
func (r Reader) readPassive(c *Clause, text string) bool {
	modal, ok := r.Cues(text).First(lexicon.Passive)
	if !ok || modal.Start == 0 {
		return false
	}
	after, _ := r.skipFillers(strings.TrimSpace(text[modal.End:]))
	word, rest := firstWord(after)
	lemma, form, class := r.verb(word)
	if form != past && form != gerund || class == lexicon.UserVerb {
		return false
	}
	subject := strings.TrimSpace(text[:modal.Start])
	if r.Has(subject, lexicon.Condition) && !strings.Contains(subject, ",") || strings.HasSuffix(subject, " that") {
		return false
	}
	switch hedged := modal.Name() == "hedge"; {
	case class != lexicon.WorkVerb && hedged:
		return false
	case class != lexicon.WorkVerb:
		c.Stance = Expectation
	case hedged:
		c.Stance = Suggestion
	default:
		c.Stance = Request
	}
	first, _ := firstWord(subject)
	isNoun := (first == "" || r.Is(lexicon.Determiner, first)) && !r.Has(subject, lexicon.Finite)
	if isNoun && !strings.Contains(subject, ",") {
		c.Title, c.Imperative = lemma+" "+strings.ToLower(first)+subject[len(first):]+rest, true
	}
	return true
}
