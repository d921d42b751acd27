package plan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// match pairs each freshly planned task with the old task that is the same ask.
// It returns the old task's index for each fresh one, or -1.
func match(old, fresh []Task) []int {
	m := matcher{old: old, fresh: fresh, pair: slices.Repeat([]int{-1}, len(fresh)), taken: make([]bool, len(old))}
	unkeyed := func(text func(*Task) string) func(*Task) string {
		return func(t *Task) string {
			if t.Key != "" {
				return ""
			}
			return strings.ToLower(text(t))
		}
	}
	m.byEqual(func(t *Task) string { return t.Key })
	m.byEqual(unkeyed((*Task).fingerprint))
	m.byEqual(unkeyed(func(t *Task) string { return t.Title }))
	m.byEqual(unkeyed(func(t *Task) string { return t.Quote }))
	m.byLikeness()
	return m.pair
}

type matcher struct {
	old, fresh []Task
	pair       []int
	taken      []bool
}

func (m *matcher) byEqual(identity func(*Task) string) {
	waiting := map[string][]int{}
	for i := range m.old {
		if id := identity(&m.old[i]); id != "" && !m.taken[i] {
			waiting[id] = append(waiting[id], i)
		}
	}
	for j := range m.fresh {
		id := identity(&m.fresh[j])
		if queue := waiting[id]; m.pair[j] < 0 && len(queue) > 0 {
			m.pair[j], m.taken[queue[0]], waiting[id] = queue[0], true, queue[1:]
		}
	}
}

// sameAsk is the likeness from which two wordings count as one ask. It lets
// "Add CSV export" become "Support CSV export" but not "Add JSON export".
const sameAsk = 0.6

// byLikeness pairs what is left, the most alike first.
func (m *matcher) byLikeness() {
	type candidate struct {
		old, fresh int
		likeness   float64
	}
	oldWords := make([]words, len(m.old))
	for i := range m.old {
		if t := &m.old[i]; !m.taken[i] && t.Key == "" && t.Origin.Planned() {
			oldWords[i] = wordsOf(t)
		}
	}
	var candidates []candidate
	for j := range m.fresh {
		if m.pair[j] >= 0 || m.fresh[j].Key != "" {
			continue
		}
		freshWords := wordsOf(&m.fresh[j])
		for i, have := range oldWords {
			if likeness := have.likeness(freshWords); likeness >= sameAsk {
				candidates = append(candidates, candidate{i, j, likeness})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, c := range candidates {
		if m.pair[c.fresh] < 0 && !m.taken[c.old] {
			m.pair[c.fresh], m.taken[c.old] = c.old, true
		}
	}
}

// words maps the words of an ask to how much each says about it.
type words map[string]int

const (
	heavy = 10 // a word of the subject
	light = 3  // the leading verb, or a short word such as "the"
	// stemLength is enough of a word to see through its endings.
	stemLength = 5
)

// wordsOf takes the title where it is still the planner's, since a quote may
// hold several asks.
func wordsOf(t *Task) words {
	text := t.Title
	if slices.Contains(t.Edited, "title") && t.Quote != "" {
		text = t.Quote
	}
	found := words{}
	spaced := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && r < 0x3000 }
	for i, word := range strings.FieldsFunc(text, func(r rune) bool { return !spaced(r) }) {
		weight, lower := heavy, strings.ToLower(word)
		hasDigit := strings.ContainsFunc(word, unicode.IsDigit)
		if !hasDigit && (i == 0 && strings.HasPrefix(text, word) || len(word) <= 3 && word == lower) {
			weight = light
		}
		if !hasDigit {
			lower = strings.TrimSuffix(lower, "s")
			lower = lower[:min(len(lower), stemLength)]
		}
		found[lower] = max(found[lower], weight)
	}
	// Japanese has no spaces: its subject is in the kanji and katakana.
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return r != 'ー' && !unicode.In(r, unicode.Han, unicode.Katakana) }) {
		letters := []rune(run)
		pairs := max(1, len(letters)-1)
		for i := range pairs {
			found[string(letters[i:min(i+2, len(letters))])] = max(light, heavy/pairs)
		}
	}
	return found
}

// likeness runs from 0 to 1. An ask that was only made longer stays alike.
func (a words) likeness(b words) float64 {
	// "Drop Node 18" and "Drop Node 20" are two asks. To take them for one could
	// tick the second with the first, which is worse than to list one twice.
	if len(a) == 0 || len(b) == 0 || a.hasNumberNotIn(b) && b.hasNumberNotIn(a) {
		return 0
	}
	shared := 0
	for word, weight := range a {
		shared += min(weight, b[word])
	}
	sumA, sumB := a.total(), b.total()
	likeness := 2 * float64(shared) / float64(sumA+sumB)
	if shared > heavy+light {
		likeness = max(likeness, 0.75*float64(shared)/float64(min(sumA, sumB)))
	}
	return likeness
}

func (a words) hasNumberNotIn(b words) bool {
	for word := range a {
		if b[word] == 0 && strings.ContainsFunc(word, unicode.IsDigit) {
			return true
		}
	}
	return false
}

func (a words) total() int {
	sum := 0
	for _, weight := range a {
		sum += weight
	}
	return sum
}
