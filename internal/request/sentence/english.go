package sentence

import (
	"strings"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// readEnglish tries each way in which a sentence can ask, the surest first.
func (r Reader) readEnglish(c *Clause, text string) {
	hits := r.Cues(text)
	opening := r.action(text)
	if hits.Has(lexicon.Sequel) {
		c.Link = Then
	}
	switch {
	case opening.form != base && hits.Has(lexicon.Courtesy), startsWith(hits, lexicon.Courtesy):
		c.Stance = Courtesy
	case constrains(hits, opening):
		c.Stance = Constraint
	case opening.form == base && !strings.HasSuffix(text, "?"):
		c.order(opening)
	case startsWith(hits, lexicon.Prohibition) && !startsWith(hits, lexicon.Opener):
		c.Stance = Expectation
	case startsWith(hits, lexicon.Inquiry):
		c.Stance = Question
	case r.opened(c, text, hits), r.reported(c, text, hits):
	case strings.HasSuffix(text, "?") && opening.form != base:
		c.Stance = Question
	case r.praised(c, text, hits), r.prefaced(c, text, hits), r.passive(c, text, hits):
	case hits.Has(lexicon.Expectation):
		c.Stance = Expectation
	case opening.form == base:
		c.Title, c.Stance, c.Imperative = opening.title, Suggestion, true
	case opening.form == gerund && opening.class == lexicon.WorkVerb && !hits.Has(lexicon.Finite):
		c.Title, c.Stance, c.Imperative, c.Bare = opening.title, Suggestion, true, true
	}
}

// constrains tells "Do not change the API" and "Keep it as is" from "Do not
// crash on empty input", which asks for a change.
func constrains(hits lexicon.Hits, opening action) bool {
	if ban, ok := hits.At(lexicon.Prohibition, 0); ok {
		verb, found := hits.First(lexicon.Alteration)
		return found && verb.Start <= ban.End+1 || hits.Has(lexicon.Preservation)
	}
	if strings.HasPrefix(opening.title, "keep ") || strings.HasPrefix(opening.title, "leave ") {
		return hits.Has(lexicon.Unchanged) || hits.Has(lexicon.Preservation)
	}
	return startsWith(hits, lexicon.Preservation) || opening.form != base && opening.form != past && !hits.Has(lexicon.Wish) && hits.Has(lexicon.Preservation)
}

func startsWith(hits lexicon.Hits, cue lexicon.Cue) bool {
	_, ok := hits.At(cue, 0)
	return ok
}

// order records a plain imperative.
func (c *Clause) order(a action) {
	c.Title, c.Stance, c.Imperative, c.Bare = a.title, Suggestion, true, true
	if a.class == lexicon.WorkVerb {
		c.Stance = Request
	}
}

// maxBridge is the most bytes between two openers that are read as one, as in
// "I would like to propose that we should".
const maxBridge = 24

// opened reads "we should…", "could you…" and "it would be nice if…".
func (r Reader) opened(c *Clause, text string, hits lexicon.Hits) bool {
	firmEnd := -1
	for _, opener := range hits.Of(lexicon.Opener) {
		if firmEnd >= 0 && opener.Start > firmEnd+maxBridge {
			break
		}
		if firmEnd < 0 && r.isConditional(text[:opener.Start]) || r.isSubjectOf(text, opener) {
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

// afterOpener reads what follows one opener, and reports whether that settles
// the sentence. A wish with no verb is kept unless a later opener says it better.
func (r Reader) afterOpener(c *Clause, text string, opener lexicon.Hit, firm bool) bool {
	rest, link := r.skipFillers(strings.TrimLeft(text[opener.End:], " ,:"))
	if link != "" {
		c.Link = link
	}
	if word, _ := firstWord(strings.ToLower(rest)); word == "not" || word == "never" || word == "don't" {
		if c.Stance = Statement; firm {
			c.Stance = Constraint
		}
		return true
	}
	title, sure := r.wanted(rest, opener)
	switch {
	case title != "":
		if c.Title, c.Stance, c.Imperative = title, Suggestion, true; firm && sure {
			c.Stance = Request
		}
		if strings.Contains(text[:opener.Start], ": ") {
			c.Title = text // the label before the colon is the subject
		}
		return true
	case opener.Cue != lexicon.Wish || !strings.Contains(rest, " ") || r.Cues(text).Has(lexicon.Inquiry):
	case strings.HasPrefix(rest, "to "):
		c.Title, c.Stance, c.Imperative = rest[len("to "):], Request, true
	default:
		c.Title, c.Stance = r.afterBridge(rest), Request
	}
	return false
}

// wanted returns the action that follows an opener, and whether it is work.
func (r Reader) wanted(rest string, opener lexicon.Hit) (title string, sure bool) {
	a := r.action(r.afterBridge(rest))
	object, ok := r.Cues(shorten.Prefix(rest, 64)).At(lexicon.Object, 0)
	switch {
	case opener.Name() == "undone" && a.form == past:
		return strings.TrimSuffix(strings.TrimRight(a.title, "."), " yet"), false
	case a.class == lexicon.WorkVerb && (a.form == base || a.form == gerund):
		return a.title, true
	case ok && object.End < len(rest) && (object.Name() == "action" || opener.Cue == lexicon.Wish):
		return object.Value + rest[object.End:], true
	case a.form == base || a.form == gerund:
		return a.title, a.class == lexicon.PlainVerb
	}
	return "", false
}

// afterBridge drops the "to" or "if we could" that follows a wish.
func (r Reader) afterBridge(rest string) string {
	bridge, _ := r.Cues(shorten.Prefix(rest, 64)).At(lexicon.Bridge, 0)
	rest, _ = r.skipFillers(strings.TrimSpace(rest[bridge.End:]))
	return rest
}

// isSubjectOf reports whether what is wished for stands before the wish, as in
// "A dark theme would be nice for the night".
func (r Reader) isSubjectOf(text string, wish lexicon.Hit) bool {
	before := strings.Fields(strings.ToLower(text[:wish.Start]))
	return r.Cues(text[wish.Start:wish.End]).Has(lexicon.Praise) && len(before) > 0 && before[len(before)-1] != "it"
}

// isConditional reports whether the words before an opener take its force
// away, as in "if we need to" and "currently we have to".
func (r Reader) isConditional(before string) bool {
	before = before[strings.LastIndexAny(before, ",;:")+1:]
	return r.Cues(before).Has(lexicon.Condition)
}

// reported reads "Added…", "Adds…" and "This PR adds…".
func (r Reader) reported(c *Clause, text string, hits lexicon.Hits) bool {
	reporter, named := hits.First(lexicon.Reporter)
	if named {
		text, _ = r.skipFillers(strings.TrimLeft(text[reporter.End:], " ,"))
	}
	a := r.action(text)
	if a.form != past && a.form != third && (!named || a.form == notVerb) || a.class == lexicon.UserVerb {
		return false
	}
	c.Title, c.Stance, c.Imperative = a.title, Report, true
	return true
}

// praised reads "A dark theme would be nice".
func (r Reader) praised(c *Clause, text string, hits lexicon.Hits) bool {
	praise, ok := hits.First(lexicon.Praise)
	subject := strings.TrimRight(text[:praise.Start], " ,")
	if !ok || !strings.Contains(subject, " ") {
		return false
	}
	c.Title, c.Stance = subject, Request
	if title, _ := r.wanted(subject, lexicon.Hit{Cue: lexicon.Wish}); title != "" {
		c.Title, c.Imperative = title, true
	}
	return true
}

// prefaced reads "Once that is merged, remove…" and "Parser: accept tabs".
func (r Reader) prefaced(c *Clause, text string, hits lexicon.Hits) bool {
	masked := Mask(text)
	mark := ", "
	if !strings.Contains(masked, mark) || !startsWith(hits, lexicon.Preface) {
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
	c.order(a)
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

// passive turns "The flag should be removed" into "Remove the flag".
func (r Reader) passive(c *Clause, text string, hits lexicon.Hits) bool {
	modal, ok := hits.First(lexicon.Passive)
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
	if r.Cues(subject).Has(lexicon.Condition) && !strings.Contains(subject, ",") || strings.HasSuffix(subject, " that") {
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
	if !r.Cues(subject).Has(lexicon.Finite) && !strings.Contains(subject, ",") {
		c.Title, c.Imperative = lemma+" "+r.Lower(subject)+rest, true
	}
	return true
}
