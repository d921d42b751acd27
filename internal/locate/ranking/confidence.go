package ranking

import (
	"cmp"
	"math"
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// Evidence is the best kind of reason that can be given for a place, the weakest first.
type Evidence uint8

// The kinds of evidence.
const (
	NoEvidence   Evidence = iota
	TitleWords            // it has rare words of the title
	UsesName              // it uses a rare identifier of the request
	UsedInSample          // the request's code uses it
	NamedInBody           // the request's prose names it
	QuotedCode            // the request quotes one of its lines
	Frame                 // it is in a stack trace
	TitleName             // the title names it
	CitedLine             // the request gives the number of one of its lines
	Message               // the request quotes one of its strings
	RaisedError           // the request quotes an error that it raises
)

// ConfidenceNames are the names of [Ranking.ConfidenceFeatures] in weights.yaml.
var ConfidenceNames = []string{"constant", "fileOdds", "placesInFile"}

// ConfidenceFeatures returns what tells whether a fix changes the file of a place.
func (r Ranking) ConfidenceFeatures(place Scored) []float32 {
	shareOfFile := func(list []Scored) (sum float32) {
		for _, s := range list {
			sum += Flag(s.File == place.File) * s.Share
		}
		return sum
	}
	share := float64(min(0.99, max(0.01, shareOfFile(r.Files))))
	return []float32{1, float32(math.Log(share / (1 - share))), shareOfFile(r.Places)}
}

// Flag returns the value of a feature that holds or does not.
func Flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// Explained returns the best places of the best files for which a reason can be given.
func (r Ranking) Explained() []Scored {
	const bestFiles, bestOfFile = 3, 5
	var places []Scored
	left := map[int]int{}
	for _, f := range lists.First(r.Files, bestFiles) {
		left[f.File] = bestOfFile
	}
	for _, s := range r.Places {
		if left[s.File]--; left[s.File] >= 0 && r.hasReason(s, places) {
			places = append(places, s)
		}
	}
	// Of the parts of a long definition, the one with the best reason stands for all.
	return lists.Map(lists.UniqueBy(places, r.definitionOf), func(first Scored) Scored {
		parts := lists.Filter(places, func(s Scored) bool { return r.definitionOf(s) == r.definitionOf(first) })
		return slices.MaxFunc(parts, func(a, b Scored) int { return cmp.Compare(r.PlaceOf(a).Evidence, r.PlaceOf(b).Evidence) })
	})
}

// hasReason takes shared words as a reason only for the first place of a file. A body names what its
// example needs besides its subject, so that is none behind a place of another file that the title names.
func (r Ranking) hasReason(s Scored, ahead []Scored) bool {
	switch r.PlaceOf(s).Evidence {
	case NoEvidence:
		return false
	case TitleWords:
		return !slices.ContainsFunc(ahead, func(a Scored) bool { return a.File == s.File })
	case UsedInSample, NamedInBody:
		return !slices.ContainsFunc(ahead, func(a Scored) bool { return a.File != s.File && r.PlaceOf(a).Evidence == TitleName })
	}
	return true
}

// PointedTo returns the places that the request names or quotes.
func (r Ranking) PointedTo() []Scored {
	return lists.UniqueBy(lists.Filter(r.Places, r.isPointedTo), r.definitionOf)
}

func (r Ranking) isPointedTo(s Scored) bool { return r.PlaceOf(s).Evidence >= NamedInBody }

// definitionOf returns a key that the parts of one definition share.
func (r Ranking) definitionOf(s Scored) [2]int {
	return [2]int{s.File, cmp.Or(r.PlaceOf(s).Definition, r.PlaceOf(s).Start)}
}

// Probability returns the probability that a fix changes the file of the place.
func (w *Weights) Probability(r Ranking, place Scored) float32 {
	return float32(1 / (1 + math.Exp(-float64(w.Confidence.Dot(r.ConfidenceFeatures(place))))))
}

// Shown returns up to limit places for a plan. The first is in a file that is probable enough,
// or is the best place and raises the quoted error. One that only shares words must be the best of all.
func (w *Weights) Shown(r Ranking, limit int) []Scored {
	explained := r.Explained()
	first := slices.IndexFunc(explained, func(s Scored) bool {
		isBest, evidence := s == r.Places[0], r.PlaceOf(s).Evidence
		if !isBest && (evidence == TitleWords || evidence == UsedInSample) {
			return false
		}
		// A reader wants to see where an error comes from, even if the fix is elsewhere.
		return isBest && evidence == RaisedError || w.Probability(r, s) >= w.Threshold[0]
	})
	if first < 0 {
		return nil
	}
	best := explained[first]
	others := lists.Filter(explained, func(s Scored) bool { return s != best && w.mayFollow(r, best, s) })
	return lists.First(append([]Scored{best}, others...), limit)
}

// mayFollow reports whether a place is shown after the first. The request must name or quote
// it, and it must not be far behind. Further frames of a trace and further lines of a log are left out,
// because they only show what else ran.
func (w *Weights) mayFollow(r Ranking, first, s Scored) bool {
	const minShareOfFirst, minForOtherFile = 0.15, 0.25
	evidence := r.PlaceOf(s).Evidence
	isTopOfType := r.PlaceOf(s).Features[IsFunction] == 0 && evidence <= TitleName
	onlyRan := evidence == Frame || evidence == Message
	if !r.isPointedTo(s) || isTopOfType || onlyRan || s.Share < minShareOfFirst*first.Share {
		return false
	}
	return s.File == first.File || evidence != CitedLine && w.Probability(r, s) >= minForOtherFile
}
