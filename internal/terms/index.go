package terms

import "slices"

// An Index finds the lines that share terms with a text. The zero value is empty.
// Every list of terms that it is given must be free of repeats.
type Index struct {
	linesWith map[string][]int
	termCount map[int]int
}

// maxLinesPerTerm is the number of lines beyond which a term is ignored. Such a term
// identifies no line, and the limit keeps matching linear.
const maxLinesPerTerm = 24

// Add indexes a line's terms under an id that the caller chooses.
func (x *Index) Add(id int, terms []string) {
	if x.linesWith == nil {
		x.linesWith, x.termCount = map[string][]int{}, map[int]int{}
	}
	x.termCount[id] = len(terms)
	for _, term := range terms {
		x.linesWith[term] = append(x.linesWith[term], id)
	}
}

// A Match is a line that shares terms with a text.
type Match struct {
	ID int
	// OfText and OfLine are the shares of each side's terms that the other side has.
	OfText, OfLine float64
	// weight sums the shared terms. A term that many lines have counts for less.
	weight float64
}

// Matches returns the lines that share terms with a text, the closest first.
func (x *Index) Matches(terms []string) []Match {
	var matches []Match
	position := map[int]int{}
	for _, term := range terms {
		ids := x.linesWith[term]
		if len(ids) > maxLinesPerTerm {
			continue
		}
		for _, id := range ids {
			if _, ok := position[id]; !ok {
				position[id], matches = len(matches), append(matches, Match{ID: id})
			}
			m := &matches[position[id]]
			m.weight += 1 / float64(len(ids))
			m.OfText += 1 / float64(len(terms))
			m.OfLine += 1 / float64(x.termCount[id])
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		return int(1000 * (b.weight + b.OfLine/10 - a.weight - a.OfLine/10))
	})
	return matches
}

// Covers reports whether one line says most of what a text says.
func (x *Index) Covers(terms []string) bool {
	return slices.ContainsFunc(x.Matches(terms), func(m Match) bool { return m.OfText >= 0.6 || m.OfText >= 0.4 && m.OfLine >= 0.6 })
}
