package locate

import (
	"strings"

	"github.com/baton-action/baton/internal/terms"
)

// MaxTerms bounds the words, names and pairs of words that one search looks
// for. Titles come first, and then the rest in the order of the text.
const MaxTerms = 16_000

// A termID numbers a term of the vocabulary. Zero stands for any other.
type termID uint16

// The keywords that the scanner itself looks for have ids past every term's.
const (
	definer termID = MaxTerms + 1 + iota
	branch
)

// A form is what sort of thing a term is.
type form uint8

const (
	word form = iota // a stem, or two Japanese characters
	name             // a whole identifier, in lower case and without underscores
	pair             // two words, one straight after the other
)

type term struct {
	form form
	text string
	// said is how the request spells the term. Reasons quote it, and never a file.
	said string
	// next has bit id%64 set for each word that makes a pair after this one.
	next uint64
}

// A vocabulary is everything that a search's queries ask about. Nothing else is
// kept of a file, which is why no index has to outlive the search.
type vocabulary struct {
	terms []term
	words map[string]termID
	names map[string]termID
	pairs map[[2]termID]termID
	stems map[string]string
	// roots is a Bloom filter of the words' [terms.Root].
	roots [1 << 12]uint64
}

func newVocabulary() *vocabulary {
	v := &vocabulary{
		terms: make([]term, 1),
		words: map[string]termID{}, names: map[string]termID{}, pairs: map[[2]termID]termID{}, stems: map[string]string{},
	}
	for keyword := range words().Definers {
		v.names[keyword] = definer
	}
	for keyword := range words().Branches {
		v.names[keyword] = branch
	}
	return v
}

func intern[K comparable](v *vocabulary, ids map[K]termID, key K, t term) termID {
	id, ok := ids[key]
	if !ok && len(v.terms) <= MaxTerms {
		id = termID(len(v.terms))
		ids[key], v.terms = id, append(v.terms, t)
	}
	return id
}

// addWord adds one of a token's words, and reports whether it tells anything.
func (v *vocabulary) addWord(spelling, token string) (termID, bool) {
	stem, ok := v.stems[spelling]
	if !ok {
		stem = terms.Term(spelling)
		v.stems[spelling] = stem
	}
	if stem == "" {
		return 0, false
	}
	said := token // half a Japanese word would mean nothing to a reader
	if isASCII(token) {
		said = strings.ToLower(spelling)
	}
	id := intern(v, v.words, stem, term{form: word, text: stem, said: said})
	if id != 0 {
		var hash rootHash
		for _, c := range []byte(terms.Root(stem)) {
			hash = hash.with(c)
		}
		v.roots[hash.slot()/64] |= 1 << (hash.slot() % 64)
	}
	return id, true
}

func (v *vocabulary) addName(identifier string) termID {
	key := string(appendName(nil, identifier))
	if v.names[key] >= definer {
		return 0
	}
	return intern(v, v.names, key, term{form: name, text: key, said: identifier})
}

func (v *vocabulary) addPair(first, second termID) termID {
	if first == 0 || second == 0 {
		return 0
	}
	v.terms[first].next |= 1 << (second % 64)
	return intern(v, v.pairs, [2]termID{first, second}, term{form: pair})
}

// lookUp returns the id of a word in lower case, and whether it tells anything.
func (v *vocabulary) lookUp(lower string) (termID, bool) {
	if terms.Empty(lower) {
		return 0, false
	}
	var hash rootHash
	for _, c := range []byte(lower) {
		if hash = hash.with(c); v.roots[hash.slot()/64]&(1<<(hash.slot()%64)) != 0 {
			return v.words[terms.Term(lower)], true
		}
	}
	return 0, true
}

type rootHash uint32

func (h rootHash) with(c byte) rootHash { return (h + rootHash(c)) * 0x9E3779B1 }
func (h rootHash) slot() uint32         { return uint32(h >> 14) }

// appendName appends the spelling that get_user, getUser and GetUser share.
func appendName(to []byte, identifier string) []byte {
	for _, c := range []byte(identifier) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if c != '_' {
			to = append(to, c)
		}
	}
	return to
}

func isASCII(token string) bool { return token[0] < 0x80 }
