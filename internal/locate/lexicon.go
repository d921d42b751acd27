package locate

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/terms"
)

// A meaning is what one token is to a vocabulary.
type meaning struct {
	hash uint64
	// The token's words are lexicon.ids[first:][:count], with zero for a word
	// that the vocabulary lacks. If it has none of them, count is zero.
	first uint32
	count uint8
	words uint8 // how many of its words tell anything
	name  termID
}

// The names that the scanner itself looks for have ids past every vocabulary.
const (
	definer termID = MaxTerms + 1 + iota
	branch
)

// A lexicon remembers the meanings of recent tokens. Code repeats itself so
// much that few tokens have to be split and stemmed.
type lexicon struct {
	vocabulary *vocabulary
	recent     [1 << lexiconBits]meaning
	ids        []termID
	stemmed    map[string]termID
	spelling   []byte
}

const (
	lexiconBits = 15
	// maxLexiconIDs and maxStemmed keep a lexicon small whatever the tree holds.
	maxLexiconIDs = 1 << 20
	maxStemmed    = 1 << 16
)

func (l *lexicon) slot(hash uint64) *meaning { return &l.recent[hash>>(64-lexiconBits)] }

// learn works out a token's meaning and puts it in its slot.
func (l *lexicon) learn(hash uint64, text []byte) {
	if len(l.ids) > maxLexiconIDs || len(l.stemmed) > maxStemmed {
		l.ids = l.ids[:0]
		clear(l.recent[:])
		clear(l.stemmed)
	}
	spelled, first := string(text), len(l.ids)
	if slices.Max(text) < utf8.RuneSelf {
		l.appendWords(spelled)
	} else {
		for token := range terms.Tokens(spelled) {
			l.appendWords(token)
		}
	}
	l.ids = l.ids[:min(len(l.ids), first+math.MaxUint8)]
	m := meaning{hash: hash, first: uint32(first), words: uint8(len(l.ids) - first), name: l.name(spelled)}
	if m.words > 0 && slices.Max(l.ids[first:]) != 0 {
		m.count = m.words
	} else {
		l.ids = l.ids[:first]
	}
	*l.slot(hash) = m
}

func (l *lexicon) appendWords(token string) {
	for spelling := range terms.Words(token) {
		if id, tells := l.word(spelling); tells {
			l.ids = append(l.ids, id)
		}
	}
}

func (l *lexicon) name(token string) termID {
	l.spelling = appendName(l.spelling[:0], token)
	switch {
	case string(l.spelling) != token: // keywords are in lower case
	case words().Definers[token]:
		return definer
	case words().Branches[token]:
		return branch
	}
	return l.vocabulary.names[string(l.spelling)]
}

// word returns a word's id, and whether the word tells anything.
func (l *lexicon) word(spelling string) (termID, bool) {
	if !isASCII(spelling) {
		spelling = strings.ToLower(spelling)
		return l.vocabulary.words[spelling], !terms.Empty(spelling)
	}
	l.spelling = appendName(l.spelling[:0], spelling)
	if terms.Empty(string(l.spelling)) {
		return 0, false
	}
	if !l.vocabulary.mayHave(l.spelling) {
		return 0, true
	}
	id, ok := l.stemmed[string(l.spelling)]
	if !ok {
		id = l.vocabulary.words[terms.Term(spelling)]
		l.stemmed[string(l.spelling)] = id
	}
	return id, true
}

func (l *lexicon) wordsOf(m *meaning) []termID { return l.ids[m.first:][:m.count] }
