package spec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/terms"
)

// A term is one thing that a query asks for.
type term struct {
	text string
	// isLiteral is set if the text is looked for as it is, and not as the stem of a word.
	isLiteral bool
}

// termsOf returns a query's terms. What the terms package passes over or pairs up
// is looked for as it is: a number, a word in hiragana, a lone kanji. So are stop
// words, if the query has nothing else. It stops once past [MaxQueryTerms].
func termsOf(query string) []term {
	var found, stopWords []term
	add := func(to *[]term, t term) {
		if len(*to) <= MaxQueryTerms && !slices.Contains(*to, t) {
			*to = append(*to, t)
		}
	}
	for word := range strings.FieldsSeq(query) {
		stems := terms.Of(word)
		for _, stem := range stems {
			add(&found, term{stem, utf8.RuneCountInString(stem) == 1})
		}
		switch word = fold(word); {
		case len(stems) > 0:
		case isDigits(word), utf8.RuneCountInString(word) > 2 && strings.ContainsFunc(word, isHiragana):
			add(&found, term{word, true})
		default:
			add(&stopWords, term{word, true})
		}
	}
	if found == nil {
		return stopWords
	}
	return found
}

func isHiragana(r rune) bool { return unicode.Is(unicode.Hiragana, r) }

func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

// A matcher finds a query's terms in texts.
type matcher struct {
	terms []term
	// seen holds the answer for each token, which spares stemming it again.
	seen map[string]uint64
}

// in returns a bit for each term that the text has. A term of three letters or
// more also matches a longer one that it starts: "auth" finds "authentication".
func (m *matcher) in(text string) uint64 {
	text = norm.NFKC.String(text)
	lower := strings.ToLower(text)
	found := m.where(func(t term) bool { return t.isLiteral && strings.Contains(lower, t.text) })
	for token := range terms.Tokens(text) {
		bits, ok := m.seen[token]
		if !ok {
			for _, have := range append(terms.Of(token), strings.ToLower(token)) {
				bits |= m.where(func(t term) bool {
					return !t.isLiteral && (have == t.text || len(t.text) >= 3 && strings.HasPrefix(have, t.text))
				})
			}
			m.seen[token] = bits
		}
		found |= bits
	}
	return found
}

func (m *matcher) where(has func(term) bool) (bits uint64) {
	for i, t := range m.terms {
		if has(t) {
			bits |= 1 << i
		}
	}
	return bits
}
