package locate

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/terms"
)

// hasSpelling reports whether a text has one of the words unstemmed, in any letter case.
func hasSpelling(text string, s embedded.WordSet) bool {
	tokens := slices.Collect(terms.Tokens(strings.ToLower(text)))
	for word := range s {
		if slices.Contains(tokens, word) || !isASCII(word) && strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// stemmedWords are words in any of their forms. Each is held as its terms.
type stemmedWords [][]string

func (list *stemmedWords) UnmarshalText(text []byte) error {
	*list = lists.Map(strings.Fields(string(text)), terms.Of)
	return nil
}

// in reports whether a text, given as its terms, has one of the words.
func (list stemmedWords) in(text []string) bool {
	return slices.ContainsFunc(list, func(word []string) bool {
		return !slices.ContainsFunc(word, func(term string) bool { return !slices.Contains(text, term) })
	})
}

// has reports whether the term is one of the words or a part of one.
func (list stemmedWords) has(term string) bool {
	return slices.ContainsFunc(list, func(word []string) bool { return slices.Contains(word, term) })
}

type wordLists struct {
	Definers, Branches, Callers, Products, Settings, Migrations, Wording                           embedded.WordSet
	Constructors, Raising, Reporting, Environment, Creating, Expecting, Asides, Changing, Altering embedded.WordSet
	Filler, Docs, Tests, Samples, Config, Dependencies, Signatures, Parameters                     stemmedWords
}

//go:embed words.yaml
var wordsYAML []byte

var words = embedded.YAML[wordLists](wordsYAML)
