// Package lexicon finds the phrases by which a request is understood.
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
// words. The files are not YAML because they are read on every run, and this
// form needs next to no parsing.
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

// A Lexicon is the phrases of one or more languages.
type Lexicon []*table

// A table holds phrases in one slice, chained by their first bytes. A slice for
// each key would double the time to load it.
type table struct {
	// phrases[0] is unused, so that 0 can end a chain.
	phrases []phrase
	heads   map[string]int32
}

type phrase struct {
	text, value       string
	cue               Cue
	first, last, stem bool
	next              int32
}

var tables = map[string]func() *table{
	"en": sync.OnceValue(func() *table { return load("en.txt") }),
	"ja": sync.OnceValue(func() *table { return load("ja.txt") }),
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

func load(name string) *table {
	data, _ := files.ReadFile(name) // embedded, so it is there
	text := string(data)
	t := &table{phrases: make([]phrase, 1, strings.Count(text, ",")+strings.Count(text, "\n")), heads: make(map[string]int32, 1024)}
	var cue Cue
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			cue = Cue(strings.Trim(line, "[]"))
		default:
			for entry := range strings.SplitSeq(line, ", ") {
				t.phrases = append(t.phrases, parsePhrase(entry, cue))
			}
		}
	}
	for i := len(t.phrases) - 1; i > 0; i-- { // backwards, so that a chain is in the file's order
		k := key(t.phrases[i].text)
		t.phrases[i].next, t.heads[k] = t.heads[k], int32(i)
	}
	return t
}

func parsePhrase(entry string, cue Cue) phrase {
	p := phrase{cue: cue}
	entry, p.value, _ = strings.Cut(entry, " => ")
	entry, p.first = strings.CutPrefix(entry, "^")
	entry, p.last = strings.CutSuffix(entry, "$")
	p.text, p.stem = strings.CutSuffix(entry, "*")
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
	first := strings.IndexFunc(s, significant)
	last := len(strings.TrimRightFunc(s, func(r rune) bool { return !significant(r) }))
	var hits Hits
	for i := 0; i < len(s); i++ {
		if s[i] == ' ' || !utf8.RuneStart(s[i]) || i > 0 && inWord(s[i]) && inWord(s[i-1]) {
			continue
		}
		k := key(s[i:])
		for _, t := range l {
			for n := t.heads[k]; n != 0; n = t.phrases[n].next {
				p := &t.phrases[n]
				if end, ok := p.endIn(s, i); ok && (!p.first || i <= first) && (!p.last || end >= last) {
					hits = append(hits, Hit{Cue: p.cue, Start: i, End: end, Value: p.value})
				}
			}
		}
	}
	return hits
}

// Is reports whether the whole of a word or phrase belongs to the cue, and
// gives its value.
func (l Lexicon) Is(cue Cue, word string) (value string, ok bool) {
	if word == "" {
		return "", false
	}
	word = fold(word)
	for _, t := range l {
		for n := t.heads[key(word)]; n != 0; n = t.phrases[n].next {
			if p := &t.phrases[n]; p.cue == cue && p.text == word {
				return p.value, true
			}
		}
	}
	return "", false
}

func (p *phrase) endIn(s string, start int) (int, bool) {
	if !strings.HasPrefix(s[start:], p.text) {
		return 0, false
	}
	end := start + len(p.text)
	for p.stem && end < len(s) && inWord(s[end]) {
		end++
	}
	splitsWord := end < len(s) && inWord(s[end-1]) && (inWord(s[end]) || strings.HasPrefix(s[end:], "'t"))
	return end, !splitsWord
}

func significant(r rune) bool { return r == '`' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// fold keeps every offset, which strings.ToLower does not.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == '-' || 'A' <= r && r <= 'Z' }) {
		return text
	}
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
