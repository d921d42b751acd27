package ranking

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/embedded"
)

// A Vector holds a weight for each feature.
type Vector []float32

// Dot returns the weighted sum of the features.
func (v Vector) Dot(features []float32) float32 {
	var sum float32
	for i, value := range features {
		sum += v[i] * value
	}
	return sum
}

// Weights are all that is fitted from data.
type Weights struct {
	// File, Place and Rescore rank. Confidence gives the log odds that a fix changes a place's file.
	File, Place, Rescore, Confidence Vector
	// Threshold holds one value: the confidence that a place needs in order to be shown.
	Threshold Vector
}

// A section is one part of weights.yaml.
type section struct {
	title  string
	names  []string
	vector *Vector
}

func (w *Weights) sections() []section {
	return []section{
		{"file", FileFeatureNames, &w.File}, {"place", PlaceFeatureNames, &w.Place}, {"feedback", FeedbackNames, &w.Rescore},
		{"confidence", ConfidenceNames, &w.Confidence}, {"threshold", []string{"shown"}, &w.Threshold},
	}
}

//go:embed weights.yaml
var weightsYAML []byte

// Fitted returns the weights that are built in. A feature that weights.yaml lacks has
// the weight 0, so that a new one can be measured before it is fitted.
var Fitted = sync.OnceValue(func() *Weights {
	w, file := &Weights{}, *embedded.YAML[map[string]map[string]float32](weightsYAML)()
	for _, s := range w.sections() {
		for _, name := range s.names {
			*s.vector = append(*s.vector, file[s.title][name])
		}
	}
	return w
})

// YAML returns the weights as the text of weights.yaml.
func (w *Weights) YAML() string {
	var text strings.Builder
	text.WriteString("# Written by internal/fit. docs/contributing.md says how, and docs/figures.md from which data.\n")
	for _, s := range w.sections() {
		fmt.Fprintf(&text, "%s:\n", s.title)
		for i, name := range s.names {
			fmt.Fprintf(&text, "  %s: %.3f\n", name, (*s.vector)[i])
		}
	}
	return text.String()
}
