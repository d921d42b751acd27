package history

import (
	_ "embed"
	"regexp"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
)

//go:embed words.yaml
var wordsYAML []byte

var words = embedded.YAML[struct {
	Claims struct {
		GoodBefore suffixPattern `yaml:"good_before"`
		BadBefore  suffixPattern `yaml:"bad_before"`
		GoodAfter  prefixPattern `yaml:"good_after"`
		BadAfter   prefixPattern `yaml:"bad_after"`
		Negation   suffixPattern
		Range      prefixPattern
	}
	CleanUps          prefixPattern    `yaml:"clean_ups"`
	ChangeWords       embedded.WordSet `yaml:"change_words"`
	Fillers           embedded.WordSet
	CommonErrorWords  embedded.WordSet `yaml:"common_error_words"`
	CommonErrors      prefixPattern    `yaml:"common_errors"`
	CommonIdentifiers embedded.WordSet `yaml:"common_identifiers"`
	Changelog         struct {
		Names, Extensions, Generators embedded.WordSet
		Folders, Fragments            []string
		PossibleFragments             []string `yaml:"possible_fragments"`
		Unreleased, Generated         prefixPattern
	}
}](wordsYAML)

// A suffixPattern matches whole words at the end of a text.
type suffixPattern struct{ *regexp.Regexp }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *suffixPattern) UnmarshalText(text []byte) (err error) {
	p.Regexp, err = regexp.Compile(`\b(?:` + joinLines(text) + `)\s*$`)
	return err
}

// product returns the name that a group called "product" matches in the text, or "".
func (p suffixPattern) product(text string) string {
	for i, group := range p.FindStringSubmatch(text) {
		if p.SubexpNames()[i] == "product" && group != "" && !words().Fillers[group] {
			return group
		}
	}
	return ""
}

// A prefixPattern matches at the start of a text.
type prefixPattern struct{ *regexp.Regexp }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *prefixPattern) UnmarshalText(text []byte) (err error) {
	p.Regexp, err = regexp.Compile(`^\s*(?:` + joinLines(text) + `)`)
	return err
}

// joinLines lets a long pattern take several lines of words.yaml.
func joinLines(text []byte) string { return strings.ReplaceAll(string(text), "\n", "") }
