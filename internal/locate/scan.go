package locate

import (
	"math/bits"
	"path"
	"slices"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
)

// A scanner counts a vocabulary's terms in one file after another. Each core
// has its own, and its postings are one shard of the index.
type scanner struct {
	lexicon
	// titleBit gives each of the first words of the search's title a bit.
	titleBit []uint32
	postings [][]posting

	tallies []tally
	seen    []termID
	edges   []int32
}

// A tally is how the file at hand uses a term.
type tally struct {
	count, defined   uint32
	inName, inFolder bool
}

// A profile is what a scan learns of a file besides its terms.
type profile struct {
	read      bool
	nameWords uint8
	length    int32 // in words
	branches  int32
	prior     float32
	// passages are the sets of title words that stand close together somewhere.
	passages []uint32
}

const (
	// passageStep is half a passage, in words: about five lines of code.
	passageStep = 20
	maxPassages = 8
)

func newScanner(v *vocabulary, titleBit []uint32) *scanner {
	return &scanner{
		lexicon:  lexicon{vocabulary: v},
		titleBit: titleBit,
		postings: make([][]posting, len(v.terms)),
		tallies:  make([]tally, len(v.terms)),
	}
}

func (s *scanner) scan(file int, f checkout.File, text []byte) profile {
	p := s.scanText(text)
	p.prior = p.priorOf(f)
	p.nameWords = s.scanPath(filekind.Name(f.Path), func(t *tally) { t.inName = true })
	s.scanPath(path.Dir(f.Path), func(t *tally) { t.inFolder = true })
	for _, id := range s.seen {
		if f.Kind == filekind.Doc {
			s.tallies[id].defined = 0 // what looks like a definition is an example
		}
		s.postings[id] = append(s.postings[id], newPosting(file, s.tallies[id]))
		s.tallies[id] = tally{}
	}
	s.seen = s.seen[:0]
	return p
}

// tally returns a term's tally, which the caller must leave other than zero.
func (s *scanner) tally(id termID) *tally {
	t := &s.tallies[id]
	if *t == (tally{}) {
		s.seen = append(s.seen, id)
	}
	return t
}

func (s *scanner) scanText(text []byte) profile {
	p := profile{read: true}
	s.edges = appendEdges(s.edges[:0], text)
	var previous termID
	var near, nearBefore uint32
	edges, definerEnd, passageEnd := s.edges, -2, int32(passageStep)
	for i := 1; i < len(edges); i += 2 {
		start, end := int(edges[i-1]), int(edges[i])
		hash := hashToken(text, start, end)
		m := s.slot(hash)
		if m.hash != hash {
			s.learn(hash, text[start:end])
		}
		p.length += int32(m.words)
		if m.count == 0 && m.name == 0 {
			if m.words != 0 {
				previous = 0
			}
			continue
		}
		var defined uint32
		if start == definerEnd+1 && text[definerEnd] == ' ' || declares(text, start, end) {
			defined = 1
		}
		switch m.name {
		case 0:
		case definer:
			if opensStatement(text, start) {
				definerEnd = end
			}
		case branch:
			if opensLine(text, start) {
				p.branches++
			}
		default:
			t := s.tally(m.name)
			t.count, t.defined = t.count+1, t.defined+defined
		}
		if p.length > passageEnd {
			p.addPassage(near | nearBefore)
			if nearBefore = near; p.length > passageEnd+passageStep {
				nearBefore = 0
			}
			near, passageEnd = 0, p.length+passageStep
		}
		for _, id := range s.wordsOf(m) {
			s.count(previous, id, defined)
			previous, near = id, near|s.titleBit[id]
		}
	}
	p.addPassage(near | nearBefore)
	return p
}

func (s *scanner) count(previous, id termID, defined uint32) {
	if id == 0 {
		return
	}
	t := s.tally(id)
	t.count, t.defined = t.count+1, t.defined+defined
	if s.vocabulary.terms[previous].next&(1<<(id%64)) != 0 {
		if both := s.vocabulary.pairs[[2]termID{previous, id}]; both != 0 {
			s.tally(both).count++
		}
	}
}

// scanPath marks the terms in a part of a path, and counts its words.
func (s *scanner) scanPath(part string, mark func(*tally)) (count uint8) {
	text := []byte(part)
	s.edges = appendEdges(s.edges[:0], text)
	for i := 1; i < len(s.edges); i += 2 {
		start, end := int(s.edges[i-1]), int(s.edges[i])
		hash := hashToken(text, start, end)
		m := s.slot(hash)
		if m.hash != hash {
			s.learn(hash, text[start:end])
		}
		count += m.words
		for _, id := range s.wordsOf(m) {
			if id != 0 {
				mark(s.tally(id))
			}
		}
		if m.name != 0 && m.name < definer && end-start == len(text) {
			mark(s.tally(m.name))
		}
	}
	return count
}

// addPassage keeps a set unless another holds it, and the largest if too many.
func (p *profile) addPassage(set uint32) {
	if set == 0 {
		return
	}
	for _, have := range p.passages {
		if set&^have == 0 {
			return
		}
	}
	p.passages = append(slices.DeleteFunc(p.passages, func(have uint32) bool { return have&^set == 0 }), set)
	if len(p.passages) > maxPassages {
		slices.SortStableFunc(p.passages, func(a, b uint32) int { return bits.OnesCount32(b) - bits.OnesCount32(a) })
		p.passages = p.passages[:maxPassages]
	}
}
