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

// A lexicon remembers the meanings of recent tokens and words. Code repeats
// itself so much that few have to be split and stemmed.
type lexicon struct {
	vocabulary *vocabulary
	recent     [1 << lexiconBits]meaning
	ids        []termID
	words      [1 << lexiconBits]knownWord
	spelling   []byte
}

type knownWord struct {
	hash  uint64
	id    termID
	tells bool
}

const (
	lexiconBits = 15
	// maxLexiconIDs keeps a lexicon small whatever the tree holds.
	maxLexiconIDs = 1 << 20
)

func (l *lexicon) slot(hash uint64) *meaning { return &l.recent[hash>>(64-lexiconBits)] }

// learn works out a token's meaning and puts it in its slot.
func (l *lexicon) learn(hash uint64, text []byte) {
	if len(l.ids) > maxLexiconIDs {
		l.ids = l.ids[:0]
		clear(l.recent[:])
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
		l.spelling = appendName(l.spelling[:0], spelling)
		size := len(l.spelling)
		l.spelling = append(l.spelling, "padding "...) // for hashToken's quick way
		hash := hashToken(l.spelling, 0, size)
		w := &l.words[hash>>(64-lexiconBits)]
		if w.hash != hash {
			*w = knownWord{hash: hash}
			w.id, w.tells = l.vocabulary.lookUp(strings.ToLower(spelling))
		}
		if w.tells {
			l.ids = append(l.ids, w.id)
		}
	}
}

func (l *lexicon) name(token string) termID {
	l.spelling = appendName(l.spelling[:0], token)
	id := l.vocabulary.names[string(l.spelling)]
	if id >= definer && string(l.spelling) != token {
		return 0 // keywords are in lower case
	}
	return id
}

func (l *lexicon) wordsOf(m *meaning) []termID { return l.ids[m.first:][:m.count] }
