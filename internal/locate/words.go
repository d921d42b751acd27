package locate

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/terms"
)

// A wordSet holds words as they are spelled.
type wordSet map[string]bool

func (s *wordSet) UnmarshalText(text []byte) error {
	*s = wordSet{}
	for word := range strings.FieldsSeq(string(text)) {
		(*s)[word] = true
	}
	return nil
}

// spelledIn reports whether a text has one of the words, in any case.
func (s wordSet) spelledIn(text string) bool {
	tokens := slices.Collect(terms.Tokens(strings.ToLower(text)))
	for word := range s {
		if slices.Contains(tokens, word) || !isASCII(word) && strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// Cues are words in any of their forms, each as its terms.
type cues [][]string

func (c *cues) UnmarshalText(text []byte) error {
	for word := range strings.FieldsSeq(string(text)) {
		*c = append(*c, terms.Of(word))
	}
	return nil
}

// in reports whether a text, given as its terms, has one of the cues.
func (c cues) in(text []string) bool {
	return slices.ContainsFunc(c, func(cue []string) bool {
		return !slices.ContainsFunc(cue, func(term string) bool { return !slices.Contains(text, term) })
	})
}

// has reports whether the term is one of the cues or a part of one.
func (c cues) has(term string) bool {
	return slices.ContainsFunc(c, func(cue []string) bool { return slices.Contains(cue, term) })
}

type wordLists struct {
	Definers, Branches, Callers, Products, Settings, Migrations, Wording wordSet
	Filler, Creating, Docs, Tests, Config, Dependencies                  cues
}

//go:embed words.yaml
var wordsYAML []byte

var words = sync.OnceValue(func() *wordLists {
	var lists wordLists
	if err := yaml.Unmarshal(wordsYAML, &lists); err != nil {
		panic("words.yaml: " + err.Error())
	}
	return &lists
})
