package sentence

import (
	"strings"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// englishClauses cuts at "and", "then" and commas where another piece of work,
// or a constraint, follows.
func (r Reader) englishClauses(text string) []Clause {
	var clauses []Clause
	start, link := 0, Link("")
	masked := Mask(text)
	for _, joint := range r.Cues(text).Of(lexicon.Joint) {
		if joint.Start <= start || strings.Count(masked[:joint.Start], "(") > strings.Count(masked[:joint.Start], ")") {
			continue
		}
		left := r.part(text[start:joint.Start], link, clauses)
		if !r.separates(left, strings.TrimSpace(text[joint.End:]), joint) {
			continue
		}
		clauses, start, link = append(clauses, left), joint.End, ""
		if joint.Name() == "then" {
			link = Then
		} else if joint.Name() == "without" {
			start = joint.Start
		}
	}
	return append(clauses, r.part(text[start:], link, clauses))
}

// part reads a clause that shares the stance of those before it.
func (r Reader) part(text string, link Link, before []Clause) Clause {
	text = strings.Trim(text, " ,;")
	if len(before) > 0 {
		text = strings.TrimSuffix(text, "?") // it closes "Could you…", in the first clause
	}
	c := r.Read(text)
	if link != "" {
		c.Link = link
	}
	if len(before) > 0 && c.Imperative && before[0].Imperative && (c.Bare || c.Stance == Report) {
		c.Stance, c.Bare = before[0].Stance, before[0].Bare
	}
	return c
}

func (r Reader) separates(left Clause, right string, joint lexicon.Hit) bool {
	if !left.Asks() && left.Stance != Report && left.Stance != Constraint {
		return false
	}
	if joint.Name() == "without" {
		return left.Stance != Constraint
	}
	next := r.Read(shorten.Prefix(right, 200))
	if next.Stance == Constraint || next.Stance == Request && !next.Bare {
		return true
	}
	// "Parse and validate the file" is one ask, and so is "a way to add and remove users".
	title := strings.ToLower(Mask(left.Title))
	rest, _ := r.skipFillers(right)
	a := r.action(rest)
	shared := strings.Count(title, " ") < 1 || strings.Count(a.title, " ") < 1 || r.hasSubclause(title)
	sameForm := a.form == base && left.Stance != Report || a.form != notVerb && left.Stance == Report ||
		a.form == gerund && strings.Contains(left.Text, "ing ")
	if joint.Name() == "then" || next.Link == Then {
		return sameForm
	}
	return sameForm && a.class == lexicon.WorkVerb && !shared && left.Stance != Constraint && !r.endsInPronoun(a.title)
}

// hasSubclause reports whether a verb that follows would belong to an inner
// clause, and so describe the thing asked for.
func (r Reader) hasSubclause(title string) bool {
	words := strings.Fields(title)
	for i, word := range words {
		if word == "that" || word == "which" || word == "can" || word == "so" {
			return true
		}
		if word == "to" && i+1 < len(words) && r.verbClass(strings.Trim(words[i+1], ",")) != "" {
			return true
		}
	}
	return false
}

// endsInPronoun catches "and use it", which cannot stand as a title, but lets
// "and document it" through, since that is work of another sort.
func (r Reader) endsInPronoun(title string) bool {
	verb, rest := firstWord(title)
	object, _ := firstWord(strings.TrimSpace(rest))
	return (object == "it" || object == "them") && !r.Scan(verb).Has(lexicon.Act)
}
