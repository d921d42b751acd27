// Package terms turns prose and code into the terms by which texts are
// compared, so that "parsing the headers", parseHeader and PARSE_HEADERS match.
//
// A text is cut into tokens (token.go): identifiers, and runs of Japanese. An
// identifier is cut into words, each of which is stemmed unless it is a stop
// word. Japanese has no spaces, so a run gives its overlapping pairs of
// characters.
package terms

import (
	_ "embed"
	"strings"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/embedded"
)

// MaxWord is the length in bytes past which a word is data, such as a hash,
// and gives no term.
const MaxWord = 40

// Of returns the terms of a text, in order and with repeats.
func Of(text string) []string {
	var found []string
	for token := range Tokens(norm.NFKC.String(text)) {
		for word := range Words(token) {
			if term := Term(word); term != "" {
				found = append(found, term)
			}
		}
	}
	return found
}

// Term returns the term for one of [Words], or "" if the word is [IsIgnored].
func Term(word string) string {
	word = strings.ToLower(word)
	switch {
	case IsIgnored(word):
		return ""
	case len(word) <= 3 || classes[word[0]] != lower:
		return word
	}
	return english.Stem(word, true)
}

// IsIgnored reports whether a word in lower case gives no term: it is a stop word,
// a single letter, a number of under three digits, or longer than [MaxWord].
func IsIgnored(word string) bool {
	isShortNumber := len(word) == 2 && classes[word[0]] == digit
	return len(word) < 2 || len(word) > MaxWord || isShortNumber || IsStopWord(word)
}

// IsStopWord reports whether a word in lower case is too common to say what a text is about.
func IsStopWord(word string) bool { return stopWords[word] }

// Root returns the letters that every form of a term starts with, apart from a few
// irregular ones. Stemming is slow, so callers rule out most words by the root first.
func Root(term string) string {
	if last := len(term) - 1; last >= 2 && strings.IndexByte("eil", term[last]) >= 0 {
		return term[:last] // as in hoping, copy and possibility
	}
	return term
}

//go:embed stop.txt
var stopList string

var stopWords = embedded.Words(stopList)
