package locate

import (
	"math/bits"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
)

// A signal is one way in which a file can match a query.
type signal int

const (
	sharesWords  signal = iota // BM25 of all the request's words
	sharesTitle                // BM25 of the title's
	sharesSpans                // BM25 of the words and names in backticks
	sharesPairs                // BM25 of pairs of words, as in a quoted message
	usesNames                  // BM25 of whole identifiers
	hasPassage                 // the title's words stand close together
	definesTitle               // the title's words are in names that it defines
	definesNames               // it defines an identifier of the request
	nameMatches                // its name is made of the request's words
	folderMatches
	isNamed // the request gives its path
	isFrame // it is in a stack trace, and the innermost frame counts most
	signalCount
)

type signals [signalCount]float32

// A scale says what a signal adds to a score. That is weight × value ÷ (the best file's
// value + damping). The damping keeps a weak signal small even in the best file.
type scale struct{ weight, damping float32 }

var scales = [signalCount]scale{
	sharesWords:   {1.5, 0},
	sharesTitle:   {1, 0},
	sharesSpans:   {1.5, 2},
	sharesPairs:   {2.5, 5},
	usesNames:     {1, 5},
	hasPassage:    {1.5, 0},
	definesTitle:  {1, 0},
	definesNames:  {1, 5},
	nameMatches:   {1.25, 1},
	folderMatches: {0.5, 5},
	isNamed:       {2.5, 0},
	isFrame:       {2.5, 0},
}

// measure returns every file's signals. The next call overwrites them.
func (x *Index) measure(q *query, in *corpus) []signals {
	if x.signals == nil {
		x.signals = make([]signals, len(x.files))
	}
	clear(x.signals)
	for _, t := range q.terms {
		x.measureTerm(t, in)
	}
	x.measureMentions(q)
	if q == x.request {
		x.measurePassages(in)
	}
	return x.signals
}

func (x *Index) measureTerm(t queryTerm, in *corpus) {
	files := x.frequency(t.id, in)
	idf := frequency{using: in.idf(files.using), defining: in.idf(files.defining), inFolder: in.idf(files.inFolder)}
	for _, p := range x.postings[t.id] {
		s, stats := &x.signals[p.file], &x.stats[p.file]
		length := float32(stats.words) / in.averageWords
		switch x.vocabulary.terms[t.id].kind {
		case wordTerm:
			s.addWord(t, p.usage, idf, length, stats.nameWords)
		case nameTerm:
			s.addName(t, p.usage, idf, length)
		case pairTerm:
			s[sharesPairs] += t.weight() * idf.using * saturate(p.usage.count, length, 1.2, 0.5)
		}
	}
}

func (s *signals) addWord(t queryTerm, u usage, idf frequency, length float32, nameWords int) {
	bm25 := idf.using * saturate(u.count, length, 3, 0.75)
	s[sharesWords] += t.weight() * bm25
	if t.inCodeSpan {
		s[sharesSpans] += bm25
	}
	if t.inTitle {
		s[sharesTitle] += bm25
		s[definesTitle] += idf.defining * saturate(u.defined, length, 1, 0.5)
	}
	if u.inName {
		s[nameMatches] += t.weight() * idf.using / float32(max(1, nameWords))
	}
	if u.inFolder {
		s[folderMatches] += t.weight() * idf.inFolder
	}
}

func (s *signals) addName(t queryTerm, u usage, idf frequency, length float32) {
	weight, bm25 := t.weight(), idf.using*saturate(u.count, length, 1.2, 0.5)
	if t.inTitle && t.looksLikeCode {
		weight *= 2
	}
	s[usesNames] += weight * bm25
	if t.inCodeSpan {
		s[sharesSpans] += bm25
	}
	if u.defined > 0 || u.inName && t.looksLikeCode {
		s[definesNames] += weight * idf.defining
	}
}

func (x *Index) measureMentions(q *query) {
	depth := float32(0)
	for _, m := range q.mentions {
		for _, file := range m.files {
			s, share := &x.signals[file], 1/float32(len(m.files))
			switch {
			case !m.isFrame:
				s[isNamed] = max(s[isNamed], share)
			case s[isFrame] == 0 && x.kind(file) == filekind.Code:
				depth += share
				s[isFrame] = share / max(1, depth)
			}
		}
	}
}

func (x *Index) measurePassages(in *corpus) {
	idfs := lists.Map(x.titleWords, func(id termID) float32 { return in.idf(x.frequency(id, in).using) })
	for i := range x.stats {
		for _, set := range x.stats[i].passages {
			var sum float32
			for ; set != 0; set &= set - 1 {
				sum += idfs[bits.TrailingZeros32(set)]
			}
			x.signals[i][hasPassage] = max(x.signals[i][hasPassage], sum)
		}
	}
}
