package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// MaxQueryTerms bounds the different words of a search.
const MaxQueryTerms = 50

// maxMatches is enough for a reader to judge a result.
const maxMatches = 3

// A Result is a spec that has every term of a query.
type Result struct {
	Spec *Spec
	// Score runs to 100, for every term in the title.
	Score   int
	Matches []Match
}

// A Match is a field, or a line of the README, that has a term.
type Match struct {
	Field, Text string
	// Line is set in the field "content".
	Line int
}

// Search returns the specs that pass the filter and have all the query's terms,
// the best first.
func (f *Folder) Search(query string, filter Filter) ([]Result, error) {
	wanted := termsOf(query)
	switch {
	case len(wanted) == 0:
		return nil, errors.New("the query is empty: give the words to look for")
	case len(wanted) > MaxQueryTerms:
		return nil, fmt.Errorf("the query has more than the limit of %d words: give the few that matter", MaxQueryTerms)
	}
	m := matcher{terms: wanted, seen: map[string]uint64{}}
	results := lists.Map(f.Select(filter), func(s *Spec) Result {
		text, _ := f.Read(s, s.Main) // A spec that was deleted after the scan has only its fields.
		return m.rate(s, text)
	})
	results = slices.DeleteFunc(results, func(r Result) bool { return r.Spec == nil })
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Or(b.Score-a.Score, b.Spec.Number-a.Spec.Number) })
	return results, nil
}

// rate scores each term by the best field that has it. In the text it gains
// with each line, but never reaches a field. If a term is missing, the result is zero.
func (m *matcher) rate(s *Spec, text string) Result {
	const firstLine, mostLines = 10, 39
	r, scores := Result{Spec: s}, make([]int, len(m.terms))
	note := func(match Match, score func(have int) int) {
		found := m.in(match.Text)
		for i := range scores {
			if found&(1<<i) != 0 {
				scores[i] = max(scores[i], score(scores[i]))
			}
		}
		if found != 0 && len(r.Matches) < maxMatches {
			match.Text = strings.TrimSpace(match.Text)
			r.Matches = append(r.Matches, match)
		}
	}
	for _, field := range []struct {
		name, text string
		score      int
	}{{"title", s.Title, 100}, {"tags", strings.Join(s.Tags, ", "), 70}, {"name", s.Name, 55}, {"description", s.Description, 40}} {
		note(Match{Field: field.name, Text: field.text}, func(int) int { return field.score })
	}
	parts, _ := markdown.SplitFrontMatter(text, MaxFrontMatterBytes)
	body := parts.Body
	number := strings.Count(text[:len(text)-len(body)], "\n")
	heading := "# " + s.Title
	for line := range strings.Lines(body) {
		if number++; strings.TrimSpace(line) != heading {
			note(Match{"content", line, number}, func(have int) int { return min(max(have+1, firstLine), mostLines) })
		}
	}
	if slices.Contains(scores, 0) {
		return Result{}
	}
	for _, score := range scores {
		r.Score += score
	}
	r.Score /= len(scores)
	return r
}
