package plan

import (
	"cmp"
	"slices"
	"strings"
)

// Match pairs each task of a fresh draft with the old task that is the same work.
// It returns the old task's index for each fresh one, or -1.
func Match(old, fresh []Task) []int {
	m := matcher{old: old, fresh: fresh, oldIndexOf: slices.Repeat([]int{-1}, len(fresh)), isPaired: make([]bool, len(old))}
	ifMatchable := func(text func(*Task) string) func(*Task) string {
		return func(t *Task) string {
			if !t.Matchable() {
				return ""
			}
			return strings.ToLower(text(t))
		}
	}
	m.pairEqual(func(t *Task) string { return t.ID }, func(t *Task) string { return t.Continues })
	m.pairSame(func(t *Task) string { return t.Key })
	m.pairSame(ifMatchable((*Task).fingerprint))
	m.pairEqual(ifMatchable((*Task).retitledBox), ifMatchable(func(t *Task) string { return t.Quote }))
	m.pairSame(ifMatchable(func(t *Task) string { return t.Title }))
	m.pairSame(ifMatchable(func(t *Task) string { return t.Quote }))
	m.pairSimilar()
	return m.oldIndexOf
}

// retitledBox returns the quote of a box that a person retitled, and otherwise "". Such a task
// stays with its own box, even if another one has the words of its new title.
func (t *Task) retitledBox() string {
	if t.HasBox && slices.Contains(t.Pinned, "title") {
		return t.Quote
	}
	return ""
}

type matcher struct {
	old, fresh []Task
	// oldIndexOf has an entry for each fresh task, and isPaired one for each old task.
	oldIndexOf []int
	isPaired   []bool
}

func (m *matcher) pairSame(identity func(*Task) string) { m.pairEqual(identity, identity) }

// pairEqual pairs the unpaired tasks for which the two functions return the same
// text, in the order of the plans. An empty text matches nothing.
func (m *matcher) pairEqual(ofOld, ofFresh func(*Task) string) {
	waiting := map[string][]int{}
	for i := range m.old {
		if id := ofOld(&m.old[i]); id != "" && !m.isPaired[i] {
			waiting[id] = append(waiting[id], i)
		}
	}
	for j := range m.fresh {
		id := ofFresh(&m.fresh[j])
		if queue := waiting[id]; m.oldIndexOf[j] < 0 && len(queue) > 0 {
			m.oldIndexOf[j], m.isPaired[queue[0]], waiting[id] = queue[0], true, queue[1:]
		}
	}
}

// minSimilarity is the similarity from which two wordings count as one ask. It lets
// "Add CSV export" become "Support CSV export" but not "Add JSON export".
const minSimilarity = 0.6

// maxComparisons keeps the rewording of thousands of asks at once from taking
// quadratic time. Past it, the rest count as new.
const maxComparisons = 250_000

// pairSimilar pairs the remaining tasks by their wording, the most similar first.
func (m *matcher) pairSimilar() {
	type candidate struct {
		old, fresh int
		similarity float64
	}
	var unpaired []int
	var unpairedWords []wording
	for i := range m.old {
		if t := &m.old[i]; !m.isPaired[i] && t.Matchable() {
			unpaired, unpairedWords = append(unpaired, i), append(unpairedWords, wordingOf(t))
		}
	}
	var candidates []candidate
	for j, compared := 0, 0; j < len(m.fresh) && compared < maxComparisons; j++ {
		if m.oldIndexOf[j] >= 0 || !m.fresh[j].Matchable() || len(unpaired) == 0 {
			continue
		}
		freshWords := wordingOf(&m.fresh[j])
		for k, i := range unpaired {
			similarity := unpairedWords[k].similarity(freshWords)
			if !m.old[i].Regenerable() {
				similarity = addedSimilarity(&m.old[i], &m.fresh[j], unpairedWords[k].stems, freshWords.stems)
			}
			if similarity >= minSimilarity {
				candidates = append(candidates, candidate{i, j, similarity})
			}
		}
		compared += len(unpaired)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, c := range candidates {
		if m.oldIndexOf[c.fresh] < 0 && !m.isPaired[c.old] {
			m.oldIndexOf[c.fresh], m.isPaired[c.old] = c.old, true
		}
	}
}
