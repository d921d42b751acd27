// Package lexicon finds known phrases in a text, such as "out of scope" or "would be nice".
//
// Each language has one file, such as en.txt. A line "[name]" starts a [Cue],
// and the lines under it hold its phrases, separated by commas. In a phrase:
//
//	^word     matches only at the start of the text
//	word$     matches only at its end
//	word*     matches any word that starts so
//	a => b    gives the phrase the value b, such as the words that replace it
//
// Letter case is ignored, a hyphen equals a space, and Latin phrases match whole
// words.
package lexicon

import (
	"embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed *.txt
var files embed.FS

// A Lexicon holds the phrases of one or more languages.
type Lexicon []table

// A table holds one language's phrases by their [key], in the file's order.
type table map[string][]phrase

type phrase struct {
	text, value string
	cue         Cue
	// These are set by "^", "$" and "*".
	onlyAtStart, onlyAtEnd, isPrefix bool
}

var tables = map[string]func() table{
	"en": sync.OnceValue(func() table { return load("en.txt") }),
	"ja": sync.OnceValue(func() table { return load("ja.txt") }),
}

// For returns the lexicon for texts in a language. It always includes English,
// in which templates and technical terms are written everywhere.
func For(language string) Lexicon {
	l := Lexicon{tables["en"]()}
	if other, ok := tables[language]; ok && language != "en" {
		l = append(l, other())
	}
	return l
}

func load(name string) table {
	data, _ := files.ReadFile(name) // The file is embedded, so this cannot fail.
	t := table{}
	var cue Cue
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			cue = Cue(strings.Trim(line, "[]"))
		} else if line != "" && line[0] != '#' {
			for entry := range strings.SplitSeq(line, ", ") {
				p := parsePhrase(entry, cue)
				t[key(p.text)] = append(t[key(p.text)], p)
			}
		}
	}
	return t
}

func parsePhrase(entry string, cue Cue) phrase {
	p := phrase{cue: cue}
	entry, p.value, _ = strings.Cut(entry, " => ")
	entry, p.onlyAtStart = strings.CutPrefix(entry, "^")
	entry, p.onlyAtEnd = strings.CutSuffix(entry, "$")
	p.text, p.isPrefix = strings.CutSuffix(entry, "*")
	return p
}

// key is a text's first character, or up to three letters of its first word.
func key(s string) string {
	if !inWord(s[0]) {
		_, size := utf8.DecodeRuneInString(s)
		return s[:size]
	}
	n := 1
	for n < 3 && n < len(s) && inWord(s[n]) {
		n++
	}
	return s[:n]
}

func inWord(b byte) bool { return 'a' <= b && b <= 'z' || '0' <= b && b <= '9' }

// Scan returns every phrase in the text, in order of position.
func (l Lexicon) Scan(text string) Hits {
	s := fold(text)
	// "^" and "$" ignore emoji and punctuation at the ends of the text.
	first := strings.IndexFunc(s, isSignificant)
	last := len(strings.TrimRightFunc(s, func(r rune) bool { return !isSignificant(r) }))
	var hits Hits
	for i, r := range s {
		if r == ' ' || isInsideWord(s, i) {
			continue
		}
		for _, t := range l {
			for _, p := range t[key(s[i:])] {
				end, ok := p.matchAt(s, i)
				isMisplaced := p.onlyAtStart && i > first || p.onlyAtEnd && end < last
				if ok && !isMisplaced {
					hits = append(hits, Hit{Cue: p.cue, Start: i, End: end, Value: p.value})
				}
			}
		}
	}
	return hits
}

// Lookup reports whether the whole text is a phrase of the cue, and returns its value.
func (l Lexicon) Lookup(cue Cue, text string) (value string, ok bool) {
	if text == "" {
		return "", false
	}
	text = fold(text)
	for _, t := range l {
		for _, p := range t[key(text)] {
			if p.cue == cue && p.text == text {
				return p.value, true
			}
		}
	}
	return "", false
}

// matchAt returns where the phrase ends if it starts at the offset.
func (p phrase) matchAt(s string, start int) (end int, ok bool) {
	if !strings.HasPrefix(s[start:], p.text) {
		return 0, false
	}
	end = start + len(p.text)
	for p.isPrefix && end < len(s) && inWord(s[end]) {
		end++
	}
	isNegated := inWord(s[end-1]) && strings.HasPrefix(s[end:], "'t") // "can" is not in "can't".
	return end, !isInsideWord(s, end) && !isNegated
}

func isInsideWord(s string, i int) bool {
	return 0 < i && i < len(s) && inWord(s[i-1]) && inWord(s[i])
}

func isSignificant(r rune) bool { return r == '`' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// fold lowers ASCII letters and turns hyphens into spaces. Unlike strings.ToLower,
// it never changes an offset.
func fold(text string) string {
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		} else if c == '-' {
			b[i] = ' '
		}
	}
	return string(b)
}
