// Package sentence says what a sentence does: whether it asks for work,
// reports work done, forbids a change or only describes, and how it reads as a
// task's title.
//
// English is read from the front of a sentence (english.go) and Japanese from
// its end (japanese.go). The words come from package lexicon, and only grammar
// is written here.
package sentence

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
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

// A Clause is a sentence, or a part of one that asks for something of its own.
type Clause struct {
	// Text is the author's words, and Title what they ask for without the
	// politeness: "Add a flag" for "Could you please add a flag?".
	Text, Title string
	Stance      Stance
	Link        Link
	// Imperative is set when Title names an action.
	Imperative bool
	// Bare is set when nothing but the verb makes the clause an ask, so that it
	// could as well be a step in a recipe.
	Bare bool
}

// Asks reports whether the clause asks for work, firmly or not.
func (c Clause) Asks() bool { return c.Stance == Request || c.Stance == Suggestion }

// MaxBytes is how much of a sentence is read.
const MaxBytes = 1200

// A Reader reads the sentences of one request. It is not safe for concurrent use.
type Reader struct {
	lexicon.Lexicon
	// Many stages ask about the same line, so answers are remembered.
	cues    map[string]lexicon.Hits
	clauses map[string]Clause
	terms   map[string][]string
}

// NewReader returns a reader for texts in a language.
func NewReader(language string) Reader {
	return Reader{Lexicon: lexicon.For(language), cues: map[string]lexicon.Hits{}, clauses: map[string]Clause{}, terms: map[string][]string{}}
}

// Cues returns the phrases in a text, outside its code spans and addresses.
func (r Reader) Cues(text string) lexicon.Hits {
	text = shorten.Prefix(text, MaxBytes)
	hits, known := r.cues[text]
	if !known {
		hits = r.Scan(Mask(text))
		r.cues[text] = hits
	}
	return hits
}

// Terms returns the distinct words of a text that say what it is about.
func (r Reader) Terms(text string) []string {
	words, known := r.terms[text]
	if !known {
		words = terms.Of(r.Without(lexicon.Generic, text))
		slices.Sort(words)
		words = slices.Compact(words)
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
	if IsJapanese(rest) {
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
	case IsJapanese(text):
		return r.japaneseClauses(text)
	}
	return r.englishClauses(text)
}

// maxFillers is more than anyone strings together.
const maxFillers = 6

// skipFillers drops opening words such as "Also," and "I think", and returns
// the order that they state.
func (r Reader) skipFillers(text string) (rest string, link Link) {
	rest = TrimJunk(text)
	for range maxFillers {
		hits := r.Cues(rest)
		hit, ok := hits.At(lexicon.Link, 0)
		if ok && link != Then && link != Finally && link != First && r.opens(rest[hit.End:], rest[:hit.End]) {
			link = Link(hit.Name())
		} else if hit, ok = hits.At(lexicon.Filler, 0); !ok {
			break
		}
		after := strings.TrimLeft(rest[hit.End:], " ,:、!")
		if after == "" || strings.HasPrefix(after, "-") || strings.HasPrefix(after, "of ") || strings.HasPrefix(after, "for ") {
			break
		}
		rest = after
	}
	return rest, link
}

// opens tells the adverb in "First, add…" from the adjective in "First name".
func (r Reader) opens(after, link string) bool {
	if IsJapanese(link) || strings.HasPrefix(after, ",") || strings.HasPrefix(after, ":") {
		return true
	}
	word, _ := firstWord(strings.TrimSpace(after))
	_, form, _ := r.verb(word)
	return form == base || slices.Contains([]string{"we", "i", "it", "please", "let's", "you", "the"}, strings.ToLower(word))
}

// IsJapanese reports whether a text has Japanese outside its code spans.
func IsJapanese(text string) bool {
	return strings.ContainsFunc(text, language.IsJapanese) && strings.ContainsFunc(Mask(text), language.IsJapanese)
}
