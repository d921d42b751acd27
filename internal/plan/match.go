package plan

import (
	"cmp"
	"slices"
	"strings"
)

// Match pairs each task of a fresh draft with the old task that is the same work.
// It returns the old task's index for each fresh one, or -1.
func Match(old, fresh []Task) []int {
	m := matcher{old: old, fresh: fresh, pair: slices.Repeat([]int{-1}, len(fresh)), taken: make([]bool, len(old))}
	unkeyed := func(text func(*Task) string) func(*Task) string {
		return func(t *Task) string {
			if !t.Matchable() {
				return ""
			}
			return strings.ToLower(text(t))
		}
	}
	m.byEqual(func(t *Task) string { return t.ID }, func(t *Task) string { return t.Continues })
	m.bySame(func(t *Task) string { return t.Key })
	m.bySame(unkeyed((*Task).fingerprint))
	m.bySame(unkeyed(func(t *Task) string { return t.Title }))
	m.bySame(unkeyed(func(t *Task) string { return t.Quote }))
	m.bySimilarity()
	return m.pair
}

type matcher struct {
	old, fresh []Task
	pair       []int
	taken      []bool
}

func (m *matcher) bySame(identity func(*Task) string) { m.byEqual(identity, identity) }

func (m *matcher) byEqual(ofOld, ofFresh func(*Task) string) {
	waiting := map[string][]int{}
	for i := range m.old {
		if id := ofOld(&m.old[i]); id != "" && !m.taken[i] {
			waiting[id] = append(waiting[id], i)
		}
	}
	for j := range m.fresh {
		id := ofFresh(&m.fresh[j])
		if queue := waiting[id]; m.pair[j] < 0 && len(queue) > 0 {
			m.pair[j], m.taken[queue[0]], waiting[id] = queue[0], true, queue[1:]
		}
	}
}

// minSimilarity is the similarity from which two wordings count as one ask. It lets
// "Add CSV export" become "Support CSV export" but not "Add JSON export".
const minSimilarity = 0.6

// nearlySame is the stricter test for a task that a person or an agent added. The
// ask is new then, and not a rewording, so a wrong match would hide it behind a
// task that may be finished. "Add tests for CSV export" must not stand for "Add
// CSV export", and neither must "Document CSV export".
func nearlySame(added, ask wording, sameMode bool) bool {
	const inSameMode, acrossModes = 0.7, 0.85
	if added.replaces(ask, anyWord) {
		return false
	}
	if sameMode {
		return added.overlap(ask) >= inSameMode
	}
	return added.overlap(ask) >= acrossModes && added.firstWord == ask.firstWord
}

// maxComparisons keeps the rewording of thousands of asks at once from taking
// quadratic time. Past it, the rest count as new.
const maxComparisons = 250_000

// bySimilarity pairs what is left, the most alike first.
func (m *matcher) bySimilarity() {
	type candidate struct {
		old, fresh int
		similarity float64
	}
	var left []int
	var leftWords []wording
	for i := range m.old {
		if t := &m.old[i]; !m.taken[i] && t.Matchable() {
			left, leftWords = append(left, i), append(leftWords, wordingOf(t))
		}
	}
	var candidates []candidate
	for j, compared := 0, 0; j < len(m.fresh) && compared < maxComparisons; j++ {
		if m.pair[j] >= 0 || !m.fresh[j].Matchable() || len(left) == 0 {
			continue
		}
		freshWords := wordingOf(&m.fresh[j])
		for k, i := range left {
			similarity := leftWords[k].similarity(freshWords)
			if similarity >= minSimilarity && (m.old[i].Regenerable() || nearlySame(leftWords[k], freshWords, m.old[i].Mode == m.fresh[j].Mode)) {
				candidates = append(candidates, candidate{i, j, similarity})
			}
		}
		compared += len(left)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, c := range candidates {
		if m.pair[c.fresh] < 0 && !m.taken[c.old] {
			m.pair[c.fresh], m.taken[c.old] = c.old, true
		}
	}
}
