package ranking

import "math"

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
)

// ConfidenceNames are the names of [Ranking.ConfidenceFeatures] in weights.yaml.
var ConfidenceNames = []string{"constant", "fileOdds", "placeShare", "titleWordsOnly", "usesName", "namedOrQuoted"}

// ThresholdNames are the names of the thresholds in weights.yaml: one for a plan's first
// place, and one for those after it.
var ThresholdNames = []string{"first", "further"}

// ConfidenceFeatures returns what tells whether a fix changes the file of a place.
func (r Ranking) ConfidenceFeatures(place Scored) []float32 {
	var share float64
	for _, f := range r.Files {
		if f.File == place.File {
			share = min(0.99, max(0.01, float64(f.Share)))
		}
	}
	evidence := r.PlaceOf(place).Evidence
	return []float32{
		1, float32(math.Log(share / (1 - share))), place.Share,
		Flag(evidence == TitleWords), Flag(evidence == UsesName), Flag(evidence >= QuotedCode),
	}
}

// Flag returns the value of a feature that holds or does not.
func Flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// Explained returns those of the best places for which a reason can be given.
func (r Ranking) Explained() []Scored {
	const best = 5
	var places []Scored
	for _, s := range r.Places[:min(best, len(r.Places))] {
		if r.PlaceOf(s).Evidence != NoEvidence {
			places = append(places, s)
		}
	}
	return places
}

// Probability returns the probability that a fix changes the file of the place.
func (w *Weights) Probability(r Ranking, place Scored) float32 {
	return float32(1 / (1 + math.Exp(-float64(w.Confidence.Dot(r.ConfidenceFeatures(place))))))
}

// Shown returns the places that are certain enough for a plan, up to limit.
func (w *Weights) Shown(r Ranking, limit int) []Scored {
	var shown []Scored
	for _, s := range r.Explained() {
		if len(shown) < limit && w.Probability(r, s) >= w.Threshold[min(1, len(shown))] {
			shown = append(shown, s)
		}
	}
	return shown
}
