// Package embedded parses the data files that are built into the binary.
package embedded

import (
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
)

// YAML returns a function that parses the data on its first call. Invalid data is a
// bug in Baton that the owner's tests find, so it panics.
func YAML[T any](data []byte) func() *T {
	return sync.OnceValue(func() *T {
		value := new(T)
		if err := yaml.Unmarshal(data, value); err != nil {
			panic(err)
		}
		return value
	})
}

// A WordSet is written as one string of words, separated by white space.
type WordSet map[string]bool

// Words returns the set of the text's words.
func Words(text string) WordSet { return lists.Set(strings.Fields(text)) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *WordSet) UnmarshalText(text []byte) error {
	*s = Words(string(text))
	return nil
}
