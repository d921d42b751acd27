package language

import (
	"strings"
	"unicode/utf8"
)

// maxQuotationBytes limits the search for the mark that closes a quotation.
const maxQuotationBytes = 300

// Mask replaces the insides of code spans, URLs, "quotations" and 「quotations」 with zeros, because
// their words are not the author's own. Every offset stays valid.
func Mask(text string) string {
	masked := []byte(text)
	for i := 0; i < len(text); i++ {
		rest, size, edge := text[i:], 0, 1
		switch {
		case rest[0] == '`':
			size = strings.IndexByte(rest[1:], '`') + 2
		case rest[0] == '"' && (i == 0 || text[i-1] == ' '):
			size = strings.IndexByte(rest[1:min(len(rest), maxQuotationBytes)], '"') + 2
		case strings.HasPrefix(rest, "http://"), strings.HasPrefix(rest, "https://"):
			size = urlLen(rest)
		case strings.HasPrefix(rest, "「"):
			edge = len("「")
			size = strings.Index(rest[:min(len(rest), maxQuotationBytes)], "」") + edge
		}
		for j := i + edge; j < i+size-edge; j++ {
			masked[j] = '0'
		}
		i += max(size-1, 0)
	}
	return string(masked)
}

func urlLen(s string) int {
	if end := strings.IndexFunc(s, func(r rune) bool { return r <= ' ' || r > '~' || r == ')' }); end >= 0 {
		s = s[:end]
	}
	return len(strings.TrimRight(s, ".,:;!?"))
}

// Typeset writes the brackets and question marks of a Japanese title in full width
// again. Parsing had replaced them with their ASCII forms.
func Typeset(title string) string {
	if !HasJapanese(title) {
		return title
	}
	masked := Mask(strings.ReplaceAll(title, "「", "   ")) // Marks inside a quotation are converted too.
	var b strings.Builder
	var closers []rune // what closes each bracket that is open
	for i, c := range title {
		before, _ := utf8.DecodeLastRuneInString(title[:i])
		next, _ := utf8.DecodeRuneInString(title[min(i+1, len(title)):])
		switch {
		case masked[i] != title[i]: // Code and URLs stay as they are.
		case c == '(' && (IsJapanese(before) || IsJapanese(next)):
			c, closers = '（', append(closers, '）')
		case c == '(':
			closers = append(closers, ')')
		case c == ')' && len(closers) > 0:
			c, closers = closers[len(closers)-1], closers[:len(closers)-1]
		case c == '?' && IsJapanese(before):
			c = '？'
		}
		b.WriteRune(c)
	}
	return b.String()
}
