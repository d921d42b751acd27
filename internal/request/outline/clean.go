package outline

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/textfile"
)

// Clean replaces line ends, full-width marks, curly quotes and unusual spaces with
// their ASCII forms, and removes invisible characters.
func Clean(text string) string {
	text = strings.Map(cleanRune, sanitize.Visible(textfile.UnixLineEnds(colourCode.ReplaceAllString(text, ""))))
	return strings.ReplaceAll(text, "n`t ", "n't ") // Some keyboards make a backtick easier to type than an apostrophe.
}

// colourCode matches the escape sequences in text that was copied from a terminal.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m?`)

func cleanRune(r rune) rune {
	switch {
	case r == '\n' || r == '\t' || ' ' <= r && r <= '~':
		return r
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
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}
