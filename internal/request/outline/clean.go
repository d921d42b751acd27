package outline

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/textfile"
)

// Clean replaces line ends, full-width marks, curly quotes and unusual spaces with
// their ASCII forms, and removes invisible characters. A code span keeps its marks and quotes.
func Clean(text string) string {
	text = sanitize.Visible(textfile.UnixLineEnds(colourCode.ReplaceAllString(text, "")))
	text = codeSpanOrNotASCII.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '`' {
			return strings.Map(cleanSpace, match)
		}
		return strings.Map(cleanRune, match)
	})
	return strings.ReplaceAll(text, "n`t ", "n't ") // Some keyboards make a backtick easier to type than an apostrophe.
}

// colourCode matches the escape sequences in text that was copied from a terminal.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m?`)

var codeSpanOrNotASCII = regexp.MustCompile("`[^`\n]+`|[^\n\t -~]+")

func cleanRune(r rune) rune {
	switch {
	case r == '～':
		return '〜' // a range in Japanese; "~" would strike text through
	case '！' <= r && r <= '｝':
		return r - '！' + '!'
	case r == '‘' || r == '’':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case r == '−':
		return '-'
	}
	return cleanSpace(r)
}

func cleanSpace(r rune) rune {
	if r != '\t' && unicode.IsSpace(r) {
		return ' '
	}
	return r
}
