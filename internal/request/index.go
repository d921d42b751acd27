package request

import (
	"slices"

	"github.com/baton-action/baton/internal/request/sentence"
)

// An Index finds which of a request's lines another line is about, by the
// words that they share.
type Index struct {
	reader sentence.Reader
	lines  map[string][]int
	sizes  map[int]int
	// added holds lines until the first search, which many indexes never get.
	added []line
}

type line struct {
	id   int
	text string
}

// maxPostings is how many lines a word is remembered for. A word in more lines
// than this singles out none, and the bound keeps matching linear.
const maxPostings = 24

// NewIndex returns an empty index.
func NewIndex(reader sentence.Reader) *Index {
	return &Index{reader: reader, lines: map[string][]int{}, sizes: map[int]int{}}
}

// Add indexes a line under an id of the caller's.
func (x *Index) Add(id int, text string) { x.added = append(x.added, line{id, text}) }

func (x *Index) build() {
	for _, l := range x.added {
		for _, term := range x.reader.Terms(l.text) {
			if x.sizes[l.id]++; len(x.lines[term]) <= maxPostings {
				x.lines[term] = append(x.lines[term], l.id)
			}
		}
	}
	x.added = nil
}

// A Match is a line that shares words with a text.
type Match struct {
	ID int
	// Weight sums the shared words, each counting less the more lines have it.
	Weight float64
	// OfText and OfLine are the shares of each side's words that the other has.
	OfText, OfLine float64
}

// Matches returns the lines that share words with the text, the closest first.
func (x *Index) Matches(text string) []Match {
	x.build()
	words := x.reader.Terms(text)
	var matches []Match
	at := map[int]int{}
	for _, term := range words {
		ids := x.lines[term]
		for _, id := range either(len(ids) > maxPostings, nil, ids) {
			if _, ok := at[id]; !ok {
				at[id], matches = len(matches), append(matches, Match{ID: id})
			}
			m := &matches[at[id]]
			m.Weight += 1 / float64(len(ids))
			m.OfText += 1 / float64(len(words))
			m.OfLine += 1 / float64(x.sizes[id])
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		return int(1000 * (b.Weight + b.OfLine/10 - a.Weight - a.OfLine/10))
	})
	return matches
}

// Covers reports whether one indexed line says most of what the text says.
func (x *Index) Covers(text string) bool {
	return slices.ContainsFunc(x.Matches(text), func(m Match) bool { return m.OfText >= 0.6 || m.OfText >= 0.4 && m.OfLine >= 0.6 })
}

// Restates reports whether a text has at least half the words of a title.
func Restates(reader sentence.Reader, text, title string) bool {
	x := NewIndex(reader)
	x.Add(0, title)
	matches := x.Matches(text)
	return len(matches) > 0 && matches[0].OfLine >= 0.499
}
