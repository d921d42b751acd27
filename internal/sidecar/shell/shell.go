// Package shell reads the command lines that an agent wants to run. It never
// runs them, and what it cannot be sure of counts against the command.
//
// [OnlyGit] follows a line's statements (line.go) and the folders in which they run
// (folder.go). It reads each command's words (word.go) and options (options.go), and then
// checks a call of git (git.go, push.go) or of a filter (filter.go) against commands.yaml.
package shell

import (
	"fmt"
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

// text returns a word as far as it is known, with variables from getenv.
func text(parts []syntax.WordPart, quoted bool, getenv func(string) string) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(unescape(part.Value, quoted))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(text(part.Parts, true, getenv))
		case *syntax.ParamExp:
			if part.Param != nil {
				b.WriteString(getenv(part.Param.Value))
			}
		}
	}
	return b.String()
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
			words = append(words, text(word.Parts, false, getenv))
		}
	}
	return words
}
