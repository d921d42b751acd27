package markdown

import (
	"errors"
	"strings"
)

// Parts are a text split around its front matter. Joined in order, they give the
// text back byte for byte. A text without front matter has only a Body.
type Parts struct {
	// Opening is the first "---" line, with any blank lines before it.
	Opening string
	// FrontMatter is the YAML between the two "---" lines.
	FrontMatter string
	// Closing is the second "---" line.
	Closing string
	Body    string
}

// ErrUnclosedFrontMatter means that the second "---" line is missing, or comes
// after the caller's limit.
var ErrUnclosedFrontMatter = errors.New(`the front matter has no closing "---"`)

// SplitFrontMatter splits off front matter of at most maxBytes. It does not parse
// the YAML. With an error, the Body is the whole text.
func SplitFrontMatter(text string, maxBytes int) (Parts, error) {
	first, rest, hasMore := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
	if !hasMore || !isDelimiter(first) {
		return Parts{Body: text}, nil
	}
	size := 0
	for line := range strings.Lines(rest) {
		if isDelimiter(line) {
			return Parts{Opening: text[:len(text)-len(rest)], FrontMatter: rest[:size], Closing: line, Body: rest[size+len(line):]}, nil
		}
		if size += len(line); size > maxBytes {
			break
		}
	}
	return Parts{Body: text}, ErrUnclosedFrontMatter
}

func isDelimiter(line string) bool { return strings.TrimRight(line, " \t\r\n") == "---" }
