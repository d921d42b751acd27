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
var ConfidenceNames = []string{"constant", "fileOdds", "placesInFile", "pointedTo"}

// The thresholds for showing a place: for one that the request names or quotes, and for any other.
const (
	ForPointedTo = iota
	ForOthers
)

// ThresholdNames are the names of the thresholds in weights.yaml.
var ThresholdNames = []string{ForPointedTo: "pointedTo", ForOthers: "others"}

// ConfidenceFeatures returns what tells whether a fix changes the file of a place.
func (r Ranking) ConfidenceFeatures(place Scored) []float32 {
	shareOfFile := func(list []Scored) (sum float32) {
		for _, s := range list {
			sum += Flag(s.File == place.File) * s.Share
		}
		return sum
	}
	share := float64(min(0.99, max(0.01, shareOfFile(r.Files))))
	return []float32{
		1, float32(math.Log(share / (1 - share))), shareOfFile(r.Places), Flag(r.isPointedTo(place)),
	}
}

// Flag returns the value of a feature that holds or does not.
func Flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// Explained returns those of the best places for which a reason can be given. Shared words
// are a reason only for a place that no place with a reason is ahead of.
func (r Ranking) Explained() []Scored {
	const best, bestByWords = 5, 3
	var places []Scored
	for i, s := range lists.First(r.Places, best) {
		evidence := r.PlaceOf(s).Evidence
		if evidence > TitleWords || evidence == TitleWords && len(places) == 0 && i < bestByWords {
			places = append(places, s)
		}
	}
	return lists.UniqueBy(places, r.definitionOf)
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
// or is the best place and raises the quoted error.
// Each of the others is one that the request names or quotes, and is not far behind the first.
func (w *Weights) Shown(r Ranking, limit int) []Scored {
	const minShareOfFirst, minForOtherFile = 0.15, 0.25
	explained := r.Explained()
	first := slices.IndexFunc(explained, func(s Scored) bool {
		if s == r.Places[0] && r.PlaceOf(s).Evidence == RaisedError {
			return true // A reader wants to see where it comes from, even if the fix is elsewhere.
		}
		if r.isPointedTo(s) {
			return w.Probability(r, s) >= w.Threshold[ForPointedTo]
		}
		return w.Probability(r, s) >= w.Threshold[ForOthers]
	})
	if first < 0 {
		return nil
	}
	best := explained[first]
	return lists.First(lists.Filter(explained, func(s Scored) bool {
		isClose := s.Share >= minShareOfFirst*best.Share && (s.File == best.File || w.Probability(r, s) >= minForOtherFile)
		isTopOfType := r.PlaceOf(s).Features[IsFunction] == 0 && r.PlaceOf(s).Evidence <= TitleName
		return s == best || r.isPointedTo(s) && isClose && !isTopOfType
	}), limit)
}
