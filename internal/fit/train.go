package main

import (
	"math"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/plan"
)

// ridge pulls the weights towards 0, so that a feature which few cases have stays small.
const ridge = 2.0

// wantedRight is the share of the plans with places in which one is to be in a changed file.
const wantedRight = 0.85

// train fits the stages in their order, since each one's features are the scores of those before it.
func train(examples []example) *ranking.Weights {
	w := &ranking.Weights{Place: make(ranking.Vector, ranking.PlaceFeatures), Rescore: ranking.Vector{1, 0}}
	fit := func(names []string, choicesOf func(example) [][]alternative, isPositive func(int) bool) ranking.Vector {
		var choices []choice
		for i, weight := range caseWeights(examples) {
			for _, alternatives := range choicesOf(examples[i]) {
				choices = append(choices, choice{alternatives, weight})
			}
		}
		return fitChoices(choices, len(names), ridge, isPositive)
	}
	always, never := func(int) bool { return true }, func(int) bool { return false }
	w.File = fit(ranking.FileFeatureNames, fileChoice, always)
	w.Place = fit(ranking.PlaceFeatureNames, func(e example) [][]alternative { return placeChoice(e, w) }, func(feature int) bool {
		return ranking.PlaceFeature(feature) < ranking.PlaceMatches // Matching the request never counts against a place.
	})
	w.Rescore = fit(ranking.FeedbackNames, func(e example) [][]alternative { return feedbackChoice(e, w) }, always)
	w.Confidence = fit(ranking.ConfidenceNames, func(e example) [][]alternative { return confidenceChoices(e, w) }, never)
	fitThreshold(examples, w)
	return w
}

// caseWeights keep a repository with many cases from deciding alone: its total weight is the
// square root of their number. The weights average 1.
func caseWeights(examples []example) []float64 {
	counts, total := map[string]float64{}, 0.0
	for _, e := range examples {
		counts[e.Repo]++
	}
	for _, e := range examples {
		total += 1 / math.Sqrt(counts[e.Repo])
	}
	return lists.Map(examples, func(e example) float64 { return float64(len(examples)) / total / math.Sqrt(counts[e.Repo]) })
}

func fileChoice(e example) [][]alternative {
	var files []alternative
	for i := range e.candidates {
		f := &e.candidates[i]
		files = append(files, alternative{f.Features[:], f.Fixed, slices.Contains(e.Files, f.Path)})
	}
	return [][]alternative{files}
}

func placeChoice(e example, w *ranking.Weights) [][]alternative {
	r := w.Rank(e.candidates)
	return [][]alternative{lists.Map(r.Places, func(s ranking.Scored) alternative {
		return alternative{features: r.PlaceOf(s).Features[:], isRight: e.changesPlace(s)}
	})}
}

func feedbackChoice(e example, w *ranking.Weights) [][]alternative {
	r := w.Rank(e.candidates)
	return [][]alternative{lists.Map(lists.Filter(r.Files, func(s ranking.Scored) bool { return s.Place >= 0 }), func(s ranking.Scored) alternative {
		return alternative{features: w.Feedback(r, s), isRight: e.changesFile(s)}
	})}
}

// confidenceChoices make a logistic regression: each place against an alternative with no features.
func confidenceChoices(e example, w *ranking.Weights) [][]alternative {
	r := w.Rank(e.candidates)
	firstOfFile := lists.UniqueBy(r.Explained(), func(s ranking.Scored) int { return s.File })
	return lists.Map(firstOfFile, func(s ranking.Scored) []alternative {
		features := r.ConfidenceFeatures(s)
		return []alternative{{features: features, isRight: e.changesFile(s)}, {features: make([]float32, len(features)), isRight: !e.changesFile(s)}}
	})
}

// fitThreshold sets the one that gives the most plans a place, while [wantedRight] of them are right.
func fitThreshold(examples []example, w *ranking.Weights) {
	const lowest, highest = 30, 90 // in per cent
	rankings := lists.Map(examples, func(e example) ranking.Ranking { return w.Rank(e.candidates) })
	for threshold := lowest; threshold <= highest; threshold++ {
		w.Threshold = ranking.Vector{float32(threshold) / 100}
		var right share
		for i, e := range examples {
			if shown := w.Shown(rankings[i], plan.MaxPlaces); len(shown) > 0 {
				right.add(slices.ContainsFunc(shown, e.changesFile))
			}
		}
		if right.value() >= wantedRight {
			return
		}
	}
}
