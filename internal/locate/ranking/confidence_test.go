package ranking

import (
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/lists"
)

func TestWhichPlacesAreShown(t *testing.T) {
	// Every file is probable, and the places rank in the order of their files and lines.
	w := &Weights{
		File: make(Vector, FileFeatures), Place: make(Vector, PlaceFeatures), Rescore: Vector{1, 0},
		Confidence: Vector{1, 0, 0}, Threshold: Vector{0.5},
	}
	for _, c := range []struct {
		name  string
		files [][]Evidence
		want  [][2]int
	}{
		{"a later place with a reason", [][]Evidence{{NoEvidence, NoEvidence, NoEvidence, TitleName, TitleWords}}, [][2]int{{0, 3}}},
		{"the best place for its words", [][]Evidence{{TitleWords, TitleWords}}, [][2]int{{0, 0}}},
		{"no later place for its words or a sample", [][]Evidence{{NoEvidence, TitleWords, UsedInSample}}, nil},
		{"not one far behind", [][]Evidence{{5: TitleName}}, nil},
		{"one frame or line of a log", [][]Evidence{{Frame, Frame, Message}, {Frame}}, [][2]int{{0, 0}}},
		{"the cited lines of one file", [][]Evidence{{CitedLine, CitedLine}, {CitedLine}}, [][2]int{{0, 0}, {0, 1}}},
		{"an error in another file", [][]Evidence{{Frame}, {RaisedError}}, [][2]int{{0, 0}, {1, 0}}},
		{"the body's names in the file of the title's", [][]Evidence{{TitleName, NamedInBody}, {NamedInBody}}, [][2]int{{0, 0}, {0, 1}}},
	} {
		files := lists.Map(c.files, func(places []Evidence) (f File) {
			for i, evidence := range places {
				f.Places = append(f.Places, Place{Start: i + 1, Evidence: evidence, Features: [PlaceFeatures]float32{IsFunction: 1}})
			}
			return f
		})
		got := lists.Map(w.Shown(w.Rank(files), 3), func(s Scored) [2]int { return [2]int{s.File, s.Place} })
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestThePartWithTheBestReasonStandsForItsDefinition(t *testing.T) {
	w := &Weights{File: make(Vector, FileFeatures), Place: make(Vector, PlaceFeatures), Rescore: Vector{1, 0}}
	r := w.Rank([]File{{Places: []Place{{Start: 1, Definition: 1, Evidence: TitleWords}, {Start: 81, Definition: 1, Evidence: Message}}}})
	if got := r.Explained(); len(got) != 1 || got[0].Place != 1 {
		t.Errorf("got %v", got)
	}
}
