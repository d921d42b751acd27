// Package shell reads the command lines that an agent wants to run. It never
// runs them, and what it cannot be sure of counts against the command.
package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// MaxBytes is the longest command line that is parsed.
const MaxBytes = 64 << 10

func parse(command string) (*syntax.File, error) {
	if len(command) > MaxBytes {
		return nil, fmt.Errorf("the command is over the limit of %d KiB", MaxBytes>>10)
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(command), "")
	if err != nil {
		return nil, fmt.Errorf("the command cannot be read (%w)", err)
	}
	return file, nil
}

// text returns a word as the program will get it, with variables from getenv.
// It is exact only if the word has nothing for the shell to work out.
func text(parts []syntax.WordPart, quoted bool, getenv func(string) string) (value string, exact bool) {
	var b strings.Builder
	exact = true
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(unescape(part.Value, quoted))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
			exact = exact && !part.Dollar
		case *syntax.DblQuoted:
			inner, ok := text(part.Parts, true, getenv)
			b.WriteString(inner)
			exact = exact && ok
		case *syntax.ParamExp:
			if part.Param != nil {
				b.WriteString(getenv(part.Param.Value))
			}
			exact = false
		default:
			exact = false
		}
	}
	return b.String(), exact
}

func unescape(literal string, quoted bool) string {
	var b strings.Builder
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (!quoted || strings.IndexByte("$`\"\\", literal[i+1]) >= 0) {
			i++
		}
		b.WriteByte(literal[i])
	}
	return b.String()
}

// literal returns the word's text, and whether that is certain.
func literal(word *syntax.Word) (string, bool) {
	value, exact := text(word.Parts, false, func(string) string { return "" })
	if exact && strings.Contains(value, "{") { // {a,b} becomes two words
		split := &syntax.Word{Parts: slices.Clone(word.Parts)}
		syntax.SplitBraces(split)
		exact = !slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool {
			_, is := part.(*syntax.BraceExp)
			return is
		})
	}
	return value, exact
}

// Words returns every word of the command line, as far as it can be known
// without running anything. A line that cannot be parsed has none.
func Words(command string, getenv func(string) string) []string {
	file, err := parse(command)
	if err != nil {
		return nil
	}
	var words []string
	for node := range syntax.Preorder(file) {
		if word, ok := node.(*syntax.Word); ok {
			value, _ := text(word.Parts, false, getenv)
			words = append(words, value)
		}
	}
	return words
}
