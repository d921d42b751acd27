package sentence

import (
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// englishClauses cuts at "and", "then" and commas where another piece of work,
// or a constraint, follows.
func (r Reader) englishClauses(text string) []Clause {
	var clauses []Clause
	start, link := 0, Link("")
	masked := language.Mask(text)
	for _, conjunction := range r.Cues(text).Of(lexicon.Conjunction) {
		if conjunction.Start <= start || isInBrackets(masked[:conjunction.Start]) {
			continue
		}
		left := r.readPart(text[start:conjunction.Start], link, clauses)
		if !r.startsNewAsk(left, strings.TrimSpace(text[conjunction.End:]), conjunction) {
			continue
		}
		clauses, start, link = append(clauses, left), conjunction.End, ""
		if conjunction.Name() == "then" {
			link = Then
		} else if conjunction.Name() == "without" {
			start = conjunction.Start
		}
	}
	return append(clauses, r.readPart(text[start:], link, clauses))
}

// readPart reads one clause of a sentence. In "Could you add X and test it?", the
// second clause takes its stance from the first.
func (r Reader) readPart(text string, link Link, before []Clause) Clause {
	text = strings.Trim(text, " ,;")
	if len(before) > 0 {
		text = strings.TrimSuffix(text, "?") // The question mark belongs to the first clause.
	}
	c := r.Read(text)
	if link != "" {
		c.Link = link
	}
	hasNoOwnStance := c.Imperative && (c.VerbOnly || c.Stance == Report)
	if hasNoOwnStance && len(before) > 0 && before[0].Imperative {
		c.Stance, c.VerbOnly = before[0].Stance, before[0].VerbOnly
	}
	return c
}

// startsNewAsk reports whether the text after a conjunction is separate from the clause before it.
func (r Reader) startsNewAsk(left Clause, right string, conjunction lexicon.Hit) bool {
	if !left.IsAsk() && left.Stance != Report && left.Stance != Constraint {
		return false
	}
	if conjunction.Name() == "without" {
		return left.Stance != Constraint
	}
	next := r.Read(shorten.Prefix(right, 200))
	if next.Stance == Constraint || next.IsExplicitRequest() {
		return true
	}
	rest, _ := r.skipFillers(right)
	a := r.action(rest)
	if !isParallel(left, a.form) {
		return false
	}
	if conjunction.Name() == "then" || next.Link == Then {
		return true
	}
	// "Parse and validate the file" is one ask, and so is "a way to add and remove users".
	title := strings.ToLower(language.Mask(left.Title))
	sharesObject := !strings.Contains(title, " ") || !strings.Contains(a.title, " ") || r.hasSubclause(title)
	return a.class == lexicon.WorkVerb && left.Stance != Constraint && !sharesObject && !r.objectIsPronoun(a.title)
}

// isParallel reports whether a verb in this form can continue the clause, as "update" continues "Add a flag".
func isParallel(left Clause, form verbForm) bool {
	if left.Stance == Report {
		return form != notVerb
	}
	return form == base || form == gerund && strings.Contains(left.Text, "ing ")
}

// hasSubclause reports whether the title ends inside a subordinate clause, to which
// a following verb would belong.
func (r Reader) hasSubclause(title string) bool {
	words := strings.Fields(title)
	for i, word := range words {
		isInfinitive := word == "to" && i+1 < len(words) && r.verbClass(strings.Trim(words[i+1], ",")) != ""
		if isInfinitive || r.Is(lexicon.Subordinator, word) {
			return true
		}
	}
	return false
}

// objectIsPronoun is true for "use it", which is no title of its own. It is false for
// "document it", which is work in another mode.
func (r Reader) objectIsPronoun(title string) bool {
	verb, rest := firstWord(title)
	object, _ := firstWord(strings.TrimSpace(rest))
	return (object == "it" || object == "them") && !r.Scan(verb).Has(lexicon.ModeVerb)
}
