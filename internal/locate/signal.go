package locate

import (
	"math/bits"

	"github.com/baton-action/baton/internal/filekind"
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
	isFrame // it is in a stack trace, the nearer the top the more
	signalCount
)

type signals [signalCount]float32

// A scale says what a signal adds to a score. Each is taken as a share of the
// best file's, to which doubt is added, so that the best of a poor lot gets little.
type scale struct{ weight, doubt float32 }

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

// saturate is BM25's term frequency. Length is the file's over the average.
func saturate(count, length, k1, b float32) float32 {
	return count / (count + k1*(1-b+b*length))
}

// measure returns every file's signals. They last until it is called again.
func (x *index) measure(q *query, in *pool) []signals {
	if x.signals == nil {
		x.signals = make([]signals, len(x.files))
	}
	clear(x.signals)
	for _, w := range q.wants {
		switch x.vocabulary.terms[w.id].form {
		case word:
			x.measureWord(w, in)
		case name:
			x.measureName(w, in)
		case pair:
			x.measurePair(w, in)
		}
	}
	x.measureMentions(q)
	if q == x.main {
		x.measurePassages(in)
	}
	return x.signals
}

func (x *index) measureWord(w want, in *pool) {
	spread := x.spread(w.id, in)
	rarity, asDefined := in.rarity(spread.using), in.rarity(spread.defining)
	asFolder, weight := in.rarity(spread.within), w.weight()
	for p := range x.postings(w.id) {
		s, profile := &x.signals[p.file()], &x.profiles[p.file()]
		length := float32(profile.length) / in.average
		match := rarity * saturate(p.count(), length, 3, 0.75)
		s[sharesWords] += weight * match
		if w.inSpan {
			s[sharesSpans] += match
		}
		if w.inTitle {
			s[sharesTitle] += match
			s[definesTitle] += asDefined * saturate(p.defined(), length, 1, 0.5)
		}
		if p&inName != 0 {
			s[nameMatches] += weight * rarity / float32(max(1, profile.nameWords))
		}
		if p&inFolder != 0 {
			s[folderMatches] += weight * asFolder
		}
	}
}

func (x *index) measureName(w want, in *pool) {
	spread := x.spread(w.id, in)
	rarity, asDefined := in.rarity(spread.using), in.rarity(spread.defining)
	weight := w.weight()
	if w.inTitle && w.written {
		weight *= 2
	}
	for p := range x.postings(w.id) {
		s := &x.signals[p.file()]
		match := rarity * saturate(p.count(), float32(x.profiles[p.file()].length)/in.average, 1.2, 0.5)
		s[usesNames] += weight * match
		if w.inSpan {
			s[sharesSpans] += match
		}
		if p.defined() > 0 || p&inName != 0 && w.written {
			s[definesNames] += weight * asDefined
		}
	}
}

func (x *index) measurePair(w want, in *pool) {
	weight := w.weight() * in.rarity(x.spread(w.id, in).using)
	for p := range x.postings(w.id) {
		length := float32(x.profiles[p.file()].length) / in.average
		x.signals[p.file()][sharesPairs] += weight * saturate(p.count(), length, 1.2, 0.5)
	}
}

func (x *index) measureMentions(q *query) {
	depth := float32(0)
	for _, m := range q.mentions {
		for _, file := range m.files {
			s, share := &x.signals[file], 1/float32(len(m.files))
			switch {
			case !m.frame:
				s[isNamed] = max(s[isNamed], share)
			case s[isFrame] == 0 && x.kind(file) == filekind.Code:
				depth += share
				s[isFrame] = share / max(1, depth)
			}
		}
	}
}

func (x *index) measurePassages(in *pool) {
	rarities := make([]float32, len(x.titleWords))
	for i, id := range x.titleWords {
		rarities[i] = in.rarity(x.spread(id, in).using)
	}
	for i := range x.profiles {
		for _, set := range x.profiles[i].passages {
			var sum float32
			for ; set != 0; set &= set - 1 {
				sum += rarities[bits.TrailingZeros32(set)]
			}
			x.signals[i][hasPassage] = max(x.signals[i][hasPassage], sum)
		}
	}
}
