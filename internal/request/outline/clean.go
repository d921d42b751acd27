package outline

import (
	"strings"
	"unicode"
)

// Clean gives one spelling to text that reads the same: line ends, full-width
// marks, curly quotes and odd spaces are folded, and what is invisible goes.
func Clean(text string) string {
	text = strings.Map(cleanRune, strings.ReplaceAll(withoutColours(text), "\r\n", "\n"))
	return strings.ReplaceAll(text, "n`t ", "n't ") // or it would open a code span
}

// withoutColours drops the codes that text copied from a terminal carries.
func withoutColours(text string) string {
	parts := strings.Split(text, "\x1b[")
	for i, part := range parts[1:] {
		parts[i+1] = strings.TrimPrefix(strings.TrimLeft(part, "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

func cleanRune(r rune) rune {
	switch {
	case r == '\n' || r == '\t' || ' ' <= r && r <= '~':
		return r
	case r == '\r' || r == '\u2028' || r == '\u2029':
		return '\n'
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
	case unicode.IsControl(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	}
	return r
}
