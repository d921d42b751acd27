package locate

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/terms"
)

// MaxTerms limits the words, names and pairs of words in one index. Titles come first,
// and then the rest in the order of the text.
const MaxTerms = 16_000

// A termID numbers a term of the vocabulary, from 1.
type termID uint16

// The keywords that the scanner looks for, such as "func" and "if", have ids above every term's.
const (
	definitionKeyword termID = MaxTerms + 1 + iota
	branchKeyword
)

func (id termID) isTerm() bool { return id != 0 && id <= MaxTerms }

type termKind uint8

const (
	wordTerm termKind = iota // a stem, or two Japanese characters
	nameTerm                 // a whole identifier, in lower case and without underscores
	pairTerm                 // two words, one straight after the other
)

type term struct {
	kind termKind
	text string
	// spelling is how the request writes the term. Reasons quote it, and never a file's text.
	spelling string
}

// A vocabulary holds the terms of an index's queries. Files are searched for nothing else.
type vocabulary struct {
	terms        []term
	words, names map[string]termID
	pairs        map[[2]termID]termID
	// roots holds the [terms.Root] of each word, by its first byte. Looking there first spares
	// most words the stemmer, which the search's budget needs.
	roots [256][]string
}

func newVocabulary() *vocabulary {
	v := &vocabulary{terms: make([]term, 1), words: map[string]termID{}, names: map[string]termID{}, pairs: map[[2]termID]termID{}}
	for keyword := range words().Definers {
		v.names[keyword] = definitionKeyword
	}
	for keyword := range words().Branches {
		v.names[keyword] = branchKeyword
	}
	return v
}

// intern returns the key's id, adding the term if it is new. It returns 0 if there is no room.
func intern[K comparable](v *vocabulary, ids map[K]termID, key K, t term) termID {
	id, ok := ids[key]
	if !ok && len(v.terms) <= MaxTerms {
		id = termID(len(v.terms))
		ids[key], v.terms = id, append(v.terms, t)
	}
	return id
}

// addWord adds one word of a token. It returns false for a stop word.
func (v *vocabulary) addWord(word, token string) (termID, bool) {
	stem := terms.Term(word)
	if stem == "" {
		return 0, false
	}
	spelling := token // Half of a Japanese word would mean nothing to a reader.
	if isASCII(token) {
		spelling = strings.ToLower(word)
	}
	if _, known := v.words[stem]; !known && len(v.terms) <= MaxTerms {
		v.roots[stem[0]] = append(v.roots[stem[0]], terms.Root(stem))
	}
	return intern(v, v.words, stem, term{kind: wordTerm, text: stem, spelling: spelling}), true
}

func (v *vocabulary) addName(identifier string) termID {
	key := foldName(identifier)
	if v.names[key] > MaxTerms {
		return 0
	}
	return intern(v, v.names, key, term{kind: nameTerm, text: key, spelling: identifier})
}

func (v *vocabulary) addPair(first, second termID) termID {
	if first == 0 || second == 0 {
		return 0
	}
	return intern(v, v.pairs, [2]termID{first, second}, term{kind: pairTerm})
}

// findWord returns the id of a word in lower case, or 0.
func (v *vocabulary) findWord(word string) termID {
	if !slices.ContainsFunc(v.roots[word[0]], func(root string) bool { return strings.HasPrefix(word, root) }) {
		return 0
	}
	return v.words[terms.Term(word)]
}

// findName returns the id of an identifier or of a keyword in lower case, or 0.
func (v *vocabulary) findName(identifier string) termID {
	key := foldName(identifier)
	if id := v.names[key]; id.isTerm() || key == identifier {
		return id
	}
	return 0
}

// foldName returns the spelling that get_user, getUser and GetUser share.
func foldName(identifier string) string {
	return strings.ToLower(strings.ReplaceAll(identifier, "_", ""))
}

func isASCII(token string) bool { return token[0] < 0x80 }
