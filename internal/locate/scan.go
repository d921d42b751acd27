package locate

import (
	"cmp"
	"hash/maphash"
	"iter"
	"math"
	"math/bits"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/terms"
)

// A scanner counts a vocabulary's terms in one file after another. Each core has its own.
type scanner struct {
	vocabulary *vocabulary
	// titleBit holds a bit for each of the first words of the request's title, by term.
	titleBit []uint32
	// recent caches the terms of tokens by their hash, and a new token replaces the one in its
	// slot. With a map, a search takes 9 times as long as ripgrep. The budget is 5 times.
	recent [1 << 15]tokenTerms
	// usages holds the current file's usage of each term, and used the terms that it has.
	usages []usage
	used   []termID
}

// tokenTerms are the terms of one token, such as "parseHeader".
type tokenTerms struct {
	// hash identifies the token. Two tokens with the same 64-bit hash count as one.
	hash uint64
	// ids is nil for most tokens, which have nothing to do with the vocabulary.
	ids *tokenIDs
	// wordCount leaves out stop words.
	wordCount int
}

type tokenIDs struct {
	// words has the id of each word, or 0 if the vocabulary lacks it.
	words []termID
	// name is the id of the token as a whole, or of the keyword that it is.
	name termID
}

// A usage says how one file uses one term. The counts stop at 255.
type usage struct {
	count, defined   uint8
	inName, inFolder bool
}

// A termUsage is one entry in a file's list of terms.
type termUsage struct {
	term  termID
	usage usage
}

// A fileStats is what a scan learns about a file besides its terms.
type fileStats struct {
	// isSearchable is set if the file was read: it is text, and not generated.
	isSearchable               bool
	words, nameWords, branches int
	// These give the file's score before any query.
	logBranches, depthPenalty float32
	// passages holds the sets of title words that are close together somewhere, as bits.
	passages []uint32
}

const (
	// passageStep is half a passage, in words. That is about five lines of code.
	passageStep = 20
	maxPassages = 8
)

func newScanner(v *vocabulary, titleBit []uint32) *scanner {
	return &scanner{vocabulary: v, titleBit: titleBit, usages: make([]usage, len(v.terms))}
}

func (s *scanner) scan(f checkout.File, text []byte) (fileStats, []termUsage) {
	stats := s.scanText(text)
	stats.measureSize(f)
	stats.nameWords = s.scanPath(filekind.Name(f.Path), func(u *usage) { u.inName = true })
	s.scanPath(path.Dir(f.Path), func(u *usage) { u.inFolder = true })
	usages := s.takeUsages()
	if f.Kind == filekind.Doc {
		for i := range usages {
			usages[i].usage.defined = 0 // A definition in a document is an example.
		}
	}
	return stats, usages
}

// takeUsages returns the terms that were counted since the last call.
func (s *scanner) takeUsages() []termUsage {
	usages := make([]termUsage, len(s.used))
	for i, id := range s.used {
		usages[i], s.usages[id] = termUsage{id, s.usages[id]}, usage{}
	}
	s.used = s.used[:0]
	return usages
}

// usageOf returns the current file's usage of the term, which the caller must then count or mark.
func (s *scanner) usageOf(id termID) *usage {
	u := &s.usages[id]
	if *u == (usage{}) {
		s.used = append(s.used, id)
	}
	return u
}

func (s *scanner) count(id termID, isDefinition bool) {
	u := s.usageOf(id)
	u.count = min(u.count, math.MaxUint8-1) + 1
	if isDefinition {
		u.defined = min(u.defined, maxDefinitions-1) + 1
	}
}

// maxDefinitions is the most definitions of a term that count in one file.
const maxDefinitions = 7

func (s *scanner) scanText(text []byte) fileStats {
	stats := fileStats{isSearchable: true}
	var previous termID
	// These are the title words in the current half of a passage, and in the half before it.
	var current, before uint32
	keywordEnd, halfEnd := -2, passageStep
	for start, end := range identifiers(text) {
		cached := s.termsOf(text[start:end])
		stats.words += cached.wordCount
		token := cached.ids
		if token == nil {
			if cached.wordCount > 0 {
				previous = 0
			}
			continue
		}
		isDefinition := start == keywordEnd+1 && text[keywordEnd] == ' ' || isDeclared(text, start, end)
		switch {
		case token.name == definitionKeyword && startsStatement(text, start):
			keywordEnd = end
		case token.name == branchKeyword && startsLine(text, start):
			stats.branches++
		case token.name.isTerm():
			s.count(token.name, isDefinition)
		}
		if stats.words > halfEnd {
			stats.addPassage(current | before)
			if before = current; stats.words > halfEnd+passageStep {
				before = 0
			}
			current, halfEnd = 0, stats.words+passageStep
		}
		for _, id := range token.words {
			s.countWord(previous, id, isDefinition)
			previous, current = id, current|s.titleBit[id]
		}
	}
	stats.addPassage(current | before)
	return stats
}

func (s *scanner) countWord(previous, id termID, isDefinition bool) {
	if id == 0 {
		return
	}
	s.count(id, isDefinition)
	if previous != 0 {
		if both := s.vocabulary.pairs[[2]termID{previous, id}]; both != 0 {
			s.count(both, false)
		}
	}
}

// scanPath marks the terms in a part of a path, and returns how many words it has.
func (s *scanner) scanPath(part string, mark func(*usage)) (words int) {
	text := []byte(part)
	for start, end := range identifiers(text) {
		cached := s.termsOf(text[start:end])
		words += cached.wordCount
		token := cmp.Or(cached.ids, &tokenIDs{})
		for _, id := range token.words {
			if id != 0 {
				mark(s.usageOf(id))
			}
		}
		if token.name.isTerm() && end-start == len(text) {
			mark(s.usageOf(token.name))
		}
	}
	return words
}

var hashSeed = maphash.MakeSeed()

func (s *scanner) termsOf(identifier []byte) *tokenTerms {
	hash := maphash.Bytes(hashSeed, identifier)
	slot := &s.recent[hash%uint64(len(s.recent))]
	if slot.hash != hash {
		*slot = s.vocabulary.termsOf(string(identifier))
		slot.hash = hash
	}
	return slot
}

func (v *vocabulary) termsOf(identifier string) tokenTerms {
	words, name := make([]termID, 0, 8), v.findName(identifier)
	for token := range terms.Tokens(identifier) {
		for word := range terms.Words(token) {
			if word = strings.ToLower(word); !terms.IsIgnored(word) {
				words = append(words, v.findWord(word))
			}
		}
	}
	if name == 0 && !slices.ContainsFunc(words, termID.isTerm) {
		return tokenTerms{wordCount: len(words)}
	}
	return tokenTerms{wordCount: len(words), ids: &tokenIDs{words: slices.Clone(words), name: name}}
}

// isIdentifierByte is true for letters, digits, the underscore and every byte beyond ASCII.
var isIdentifierByte = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= 0x80 || b == '_' || unicode.In(rune(b), unicode.Letter, unicode.Digit)
	}
	return table
}()

// identifiers yields the start and the end of each run of identifier bytes.
func identifiers(text []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && isIdentifierByte[text[i]] {
				i++
			}
			if i > start && !yield(start, i) {
				return
			}
		}
	}
}

// addPassage keeps a set unless another contains it. If there are too many, the largest stay.
func (f *fileStats) addPassage(set uint32) {
	if set == 0 || slices.ContainsFunc(f.passages, func(kept uint32) bool { return set&^kept == 0 }) {
		return
	}
	f.passages = append(slices.DeleteFunc(f.passages, func(kept uint32) bool { return kept&^set == 0 }), set)
	if len(f.passages) > maxPassages {
		slices.SortStableFunc(f.passages, func(a, b uint32) int { return bits.OnesCount32(b) - bits.OnesCount32(a) })
		f.passages = f.passages[:maxPassages]
	}
}
