package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/terms"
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
	q := matcher{terms: distinct(terms.Of(query)), seen: map[string]uint64{}}
	if len(q.terms) == 0 {
		q.terms, q.literal = distinct(strings.Fields(fold(query))), true
	}
	switch {
	case len(q.terms) == 0:
		return nil, errors.New("the query is empty: give the words to look for")
	case len(q.terms) > MaxQueryTerms:
		return nil, fmt.Errorf("the query has more than the limit of %d words: give the few that matter", MaxQueryTerms)
	}
	var results []Result
	for _, s := range f.Select(filter) {
		text, _ := f.Read(s, s.Main) // one that has gone since the scan has only its fields
		if r, ok := q.rate(s, text); ok {
			results = append(results, r)
		}
	}
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Or(b.Score-a.Score, b.Spec.Number-a.Spec.Number) })
	return results, nil
}

func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

// A matcher finds a query's terms in texts.
type matcher struct {
	terms []string
	// literal is set for a query with no terms, such as "42", whose words are
	// looked for as they are.
	literal bool
	// seen holds the answer for each token, which spares stemming it again.
	seen map[string]uint64
}

// in returns a bit for each term that the text has. A term of three letters or
// more also matches a longer one that it starts: "auth" finds "authentication".
func (m *matcher) in(text string) (found uint64) {
	if m.literal {
		text = fold(text)
		return m.where(func(term string) bool { return strings.Contains(text, term) })
	}
	for token := range terms.Tokens(norm.NFKC.String(text)) {
		bits, ok := m.seen[token]
		if !ok {
			for _, have := range append(terms.Of(token), strings.ToLower(token)) {
				bits |= m.where(func(term string) bool { return have == term || len(term) >= 3 && strings.HasPrefix(have, term) })
			}
			m.seen[strings.Clone(token)] = bits
		}
		found |= bits
	}
	return found
}

func (m *matcher) where(has func(term string) bool) (bits uint64) {
	for i, term := range m.terms {
		if has(term) {
			bits |= 1 << i
		}
	}
	return bits
}

// rate scores each term by the best field that has it. In the text it gains
// with each line, but never reaches a field.
func (m *matcher) rate(s *Spec, text string) (Result, bool) {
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
			match.Text = strings.Clone(strings.TrimSpace(match.Text))
			r.Matches = append(r.Matches, match)
		}
	}
	for _, field := range []struct {
		name, text string
		score      int
	}{{"title", s.Title, 100}, {"tags", strings.Join(s.Tags, ", "), 70}, {"name", s.Name, 55}, {"description", s.Description, 40}} {
		note(Match{Field: field.name, Text: field.text}, func(int) int { return field.score })
	}
	body := Body(text)
	number := strings.Count(text[:len(text)-len(body)], "\n")
	for line := range strings.Lines(body) {
		if number++; strings.TrimSpace(line) != "# "+s.Title {
			note(Match{"content", line, number}, func(have int) int { return min(max(have+1, firstLine), mostLines) })
		}
	}
	for _, score := range scores {
		r.Score += score
	}
	r.Score /= len(scores)
	return r, !slices.Contains(scores, 0)
}
