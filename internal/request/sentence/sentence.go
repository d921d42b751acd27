// Package sentence says what a sentence does: whether it asks for work,
// reports work done, forbids a change or only describes, and how it reads as a
// task's title.
//
// English is read from the front of a sentence (english.go) and Japanese from
// its end (japanese.go). The words come from package lexicon, and only grammar
// is written here.
package sentence

import (
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// Stance is what a clause does.
type Stance int

// The stances.
const (
	Statement   Stance = iota // describes
	Courtesy                  // greets, thanks, or asks for a reply
	Question                  // "How do I…?"
	Constraint                // "Do not change the API"
	Expectation               // "It should print the key"
	Suggestion                // "We could cache it", or a verb that may not be work
	Request                   // "Add a flag", "It would be nice to…"
	Report                    // "Added a flag"
)

// Link is how a clause is ordered among its neighbours.
type Link string

// The links, named as in the lexicon.
const (
	Also    Link = "also"
	First   Link = "first"
	Then    Link = "then"
	Finally Link = "finally"
)

// Orders reports whether the link says what comes before or after the clause.
func (l Link) Orders() bool { return l != "" && l != Also }

// A Clause is a sentence, or a part of one that asks for something of its own.
type Clause struct {
	// Text is the author's words, and Title what they ask for without the
	// politeness: "Add a flag" for "Could you please add a flag?".
	Text, Title string
	Stance      Stance
	Link        Link
	// Imperative is set when Title names an action.
	Imperative bool
	// VerbOnly is set when the clause has no words such as "please" or "we should".
	// "Create a project" could then also be a step to reproduce a bug.
	VerbOnly bool
}

// IsAsk reports whether the clause asks for work, firmly or not.
func (c Clause) IsAsk() bool { return c.Stance == Request || c.Stance == Suggestion }

// IsConstraint reports whether the clause limits the work.
func (c Clause) IsConstraint() bool { return c.Stance == Constraint }

// IsExplicitRequest reports whether words such as "please" or "we should" mark the clause as a request.
func (c Clause) IsExplicitRequest() bool { return c.Stance == Request && !c.VerbOnly }

// MaxBytes is how much of a sentence is read.
const MaxBytes = 1200

// A Reader reads the sentences of one request. It is not safe for concurrent use.
type Reader struct {
	lexicon lexicon.Lexicon
	// These are caches, because many rules look at the same line.
	cues    map[string]lexicon.Hits
	clauses map[string]Clause
	terms   map[string][]string
}

// NewReader returns a reader for texts in the language with the given code.
func NewReader(code string) Reader {
	return Reader{lexicon: lexicon.For(code), cues: map[string]lexicon.Hits{}, clauses: map[string]Clause{}, terms: map[string][]string{}}
}

// ReaderFor returns a reader for one line of text.
func ReaderFor(line string) Reader {
	if language.HasJapanese(line) {
		return NewReader(language.Japanese)
	}
	return NewReader(language.English)
}

// Cues returns the phrases in a text, outside its code spans and addresses.
func (r Reader) Cues(text string) lexicon.Hits {
	text = shorten.Prefix(text, MaxBytes)
	hits, known := r.cues[text]
	if !known {
		hits = r.Scan(language.Mask(text))
		r.cues[text] = hits
	}
	return hits
}

// Scan is [Reader.Cues] without the cache, and it includes code spans and addresses.
func (r Reader) Scan(text string) lexicon.Hits { return r.lexicon.Scan(text) }

// Has reports whether [Reader.Cues] finds any of the cues in the text.
func (r Reader) Has(text string, cues ...lexicon.Cue) bool { return r.Cues(text).Has(cues...) }

// Is reports whether the whole text is one of the cue's phrases.
func (r Reader) Is(cue lexicon.Cue, text string) bool {
	_, ok := r.lexicon.Lookup(cue, text)
	return ok
}

// Terms returns the distinct words of a text that say what it is about.
func (r Reader) Terms(text string) []string {
	words, known := r.terms[text]
	if !known {
		words = r.TermsWithout(lexicon.Generic, text)
		r.terms[text] = words
	}
	return words
}

// Read reads a sentence as a whole.
func (r Reader) Read(text string) Clause {
	c, known := r.clauses[text]
	if known {
		return c
	}
	c.Text = text
	rest, link := r.skipFillers(shorten.Prefix(text, MaxBytes))
	c.Link = link
	if language.HasJapanese(rest) {
		r.readJapanese(&c, rest)
	} else {
		r.readEnglish(&c, rest)
	}
	if c.Title == "" {
		c.Title = rest
	}
	r.clauses[text] = c
	return c
}

// Clauses reads a sentence as the asks and constraints that it joins.
func (r Reader) Clauses(text string) []Clause {
	switch {
	case len(text) > MaxBytes:
		return []Clause{r.Read(text)}
	case language.HasJapanese(text):
		return r.japaneseClauses(text)
	}
	return r.englishClauses(text)
}

// maxFillers limits the opening words that are skipped, so that the time stays linear.
const maxFillers = 6

// skipFillers drops opening words such as "Also," and "I think", and returns
// the order that they state.
func (r Reader) skipFillers(text string) (rest string, link Link) {
	rest = TrimDecoration(text)
	for range maxFillers {
		hits := r.Cues(rest)
		hit, ok := hits.StartingAt(lexicon.Link, 0)
		if ok && !link.Orders() && r.isAdverb(rest[:hit.End], rest[hit.End:]) {
			link = Link(hit.Name())
		} else if hit, ok = hits.StartingAt(lexicon.Filler, 0); !ok {
			break
		}
		after := strings.TrimLeft(rest[hit.End:], " ,:、!")
		if after == "" || hasAnyPrefix(after, "-", "of ", "for ") { // The word is part of a phrase, as in "instead of".
			break
		}
		rest = after
	}
	return rest, link
}

// isAdverb tells the adverb in "First, add…" from the adjective in "First name".
func (r Reader) isAdverb(link, after string) bool {
	if language.HasJapanese(link) || strings.IndexAny(after, ",:") == 0 {
		return true
	}
	word, _ := firstWord(strings.TrimSpace(after))
	_, form, _ := r.verb(word)
	return form == base || r.Is(lexicon.Pronoun, word)
}
