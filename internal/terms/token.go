package terms

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// A class is the part that a character plays in a token.
type class uint8

const (
	separator class = iota
	lower
	upper
	digit
	underscore
	// The classes from here on are beyond ASCII, and each makes its own tokens.
	letter // of another alphabet
	kanji
	katakana
)

var classes = func() (table [256]class) {
	for c := range 26 {
		table['a'+c], table['A'+c] = lower, upper
	}
	for c := range 10 {
		table['0'+c] = digit
	}
	table['_'] = underscore
	return table
}()

// script returns the class of the tokens that r can be in: [lower] for all that
// an identifier is made of. Hiragana is a separator, since it mostly spells grammar.
func script(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		return min(classes[r], lower)
	case r >= 'ァ' && r <= 'ヺ', r == 'ー':
		return katakana
	case r >= 'ぁ' && r <= 'ゟ':
		return separator
	case r >= 0x4E00 && r <= 0x9FFF, r >= 0x3400 && r <= 0x4DBF, r == '々':
		return kanji
	case unicode.IsLetter(r):
		return letter
	}
	return separator
}

// Tokens yields a text's identifiers and its runs of kanji, of katakana and of
// other letters, as substrings.
func Tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, current := 0, separator
		for i, r := range text {
			if s := script(r); s != current {
				if current != separator && !yield(text[start:i]) {
					return
				}
				start, current = i, s
			}
		}
		if current != separator {
			yield(text[start:])
		}
	}
}

// Words yields the parts of one of [Tokens], as substrings: HTTP, Server and 2
// for HTTPServer_2, and each pair of neighbouring characters for Japanese.
func Words(token string) iter.Seq[string] {
	return func(yield func(string) bool) {
		first, _ := utf8.DecodeRuneInString(token)
		switch script(first) {
		case kanji, katakana:
			characterPairs(token, yield)
		case letter:
			yield(token)
		default:
			identifierWords(token, yield)
		}
	}
}

func characterPairs(run string, yield func(string) bool) {
	const width = 3 // of every kanji and katakana that script accepts
	if len(run) == width {
		yield(run)
	}
	for i := 0; i+2*width <= len(run); i += width {
		if !yield(run[i : i+2*width]) {
			return
		}
	}
}

func identifierWords(name string, yield func(string) bool) {
	start := 0
	for i := 1; i <= len(name); i++ {
		if i < len(name) && !startsWord(name, i) {
			continue
		}
		if name[start] != '_' && !yield(name[start:i]) {
			return
		}
		start = i
	}
}

func startsWord(name string, i int) bool {
	before, here := classes[name[i-1]], classes[name[i]]
	if before == upper && here == upper {
		// The last capital of an acronym starts the next word, but for a plural: URLs.
		lowerAt := func(j int) bool { return j < len(name) && classes[name[j]] == lower }
		return lowerAt(i+1) && (name[i+1] != 's' || lowerAt(i+2))
	}
	return before != here && (before != upper || here != lower)
}
