package locate

import (
	"math"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
)

// A judge says which matches of one ranking have enough evidence to send an agent to.
type judge struct {
	// familiarity is about the share of the request's identifiers that the tree's
	// code has, and a half if there are none. It is low for a request about other code.
	familiarity float32
	// chance grows with the files searched: among many, one fits any text.
	chance float32
	// pack is the score that a file gets by sharing some words, as many do.
	pack float32
	// terse marks a search of configuration, where one word is all that a match can be.
	terse bool
}

func (x *index) newJudge(q *query, in *pool, matches []match) judge {
	const packPlace = 4
	known, all := float32(0.5), float32(1)
	for _, w := range q.wants {
		if t := x.vocabulary.terms[w.id]; t.form == name && w.written && isCompound(t.said) {
			known, all = known+min(1, x.spread(w.id, x.pool(filekind.Code)).using), all+1
		}
	}
	j := judge{familiarity: known / all, chance: float32(math.Log10(float64(max(10, in.size)))), terse: in == x.pools[filekind.Config]}
	if len(matches) > packPlace {
		j.pack = matches[packPlace].score
	}
	return j
}

// certain reports whether the request points at the file, by its path or by an
// identifier that it defines, and does not just share words with it.
func (j judge) certain(e evidence) bool {
	return e.named || e.frame || e.definesTitle || slices.ContainsFunc(e.defines, isCompound) && j.familiarity >= 0.3
}

// likely reports whether the words that a file shares with the request are enough.
func (j judge) likely(e evidence, score float32) bool {
	const enough = 5
	lone := e.titleWords == 1 && len(e.nameWords)+len(e.defines)+len(e.uses) == 0
	switch {
	case e.titleUnknown:
		return len(e.defines)+len(e.uses) > 0 && j.familiarity >= 0.5
	case e.titleShare < 0.2, lone && !j.terse && (e.titleShare < 0.4 || !e.rare):
		return false
	}
	points := 5*e.titleShare + float32(min(5, e.titleWords))/2 + 6*j.familiarity + min(3, score-j.pack)/2 - j.chance
	for _, has := range []bool{e.phrase, len(e.nameWords) > 0} {
		if has {
			points++
		}
	}
	return points >= enough
}
