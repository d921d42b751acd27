package comment

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/baton-action/baton/internal/sanitize"
)

// firstReleaseWords has the words of the first release's plan comment in each language, and of its markup.
//
//go:embed firstrelease.txt
var firstReleaseWords string

// A vocabulary is a set of words.
type vocabulary map[string]bool

// firstReleaseVocabulary returns the words that the first release could write in a comment with this state.
func firstReleaseVocabulary(s *State) vocabulary {
	known := vocabulary{}
	known.add(firstReleaseWords)
	data, _ := json.Marshal(s) // The state was read from JSON.
	decoder := json.NewDecoder(bytes.NewReader(data))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if text, isText := token.(string); isText {
			known.add(sanitize.Line(text))
			known.add(sanitize.Line(strings.ReplaceAll(text, "`", ""))) // as in the graph
		}
	}
	return known
}

func (v vocabulary) add(text string) {
	for _, word := range wordsOf(text) {
		v[word] = true
	}
}

// computedText matches what is not copied from the state: a link's address, a short hash, a
// duration, a word that was cut short, and the workflow's trigger.
var computedText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\]\([^)\s]*\)|\b[0-9a-f]{7}\b|\b(?:\d+[hms])+\b|\pL*…|\S+ help\b`)
})

// covers reports whether the vocabulary has every word of a line.
func (v vocabulary) covers(line string) bool {
	words := wordsOf(computedText().ReplaceAllString(line, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !v[word] })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}
