package patch

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// maxShift is how many lines from its expected position a hunk is looked for. Hunks shift when
// other changes have reached the checkout's branch.
const maxShift = 1000

// Whole returns every line of the file, the removed and the added ones too. The text may be the
// file before the change or after it, with other changes elsewhere. It reports false if the
// hunks fit in neither way.
func Whole(hunks []Hunk, text string) ([]Line, bool) {
	var texts []string
	for line := range strings.Lines(withoutByteOrderMark(text)) {
		texts = append(texts, strings.TrimRight(line, "\r\n"))
	}
	// Another change may have touched the outer lines of a hunk, so the second try does without them.
	for _, tried := range [][]Hunk{hunks, lists.Map(hunks, Hunk.withLeastContext)} {
		before, isBefore := findAll(tried, texts, Added)
		after, isAfter := findAll(tried, texts, Removed)
		if isAfter && (!isBefore || after.isBetterThan(before)) {
			return after.join(tried, texts), true
		} else if isBefore {
			return before.join(tried, texts), true
		}
	}
	return nil, false
}

// withLeastContext keeps one unchanged line at each end.
func (h Hunk) withLeastContext() Hunk {
	for len(h.Lines) > 1 && h.Lines[0].Op == Kept && h.Lines[1].Op == Kept {
		h.Lines, h.oldStart, h.newStart = h.Lines[1:], h.oldStart+1, h.newStart+1
	}
	for n := len(h.Lines); n > 1 && h.Lines[n-1].Op == Kept && h.Lines[n-2].Op == Kept; n-- {
		h.Lines = h.Lines[:n-1]
	}
	return h
}

// A match is where one side of all hunks stands in a text.
type match struct {
	// spans holds the index of each hunk's first line, and the index after its last.
	spans     [][2]int
	length    int
	isShifted bool
}

// isBetterThan decides between two sides that both match. That happens when a change only adds
// or only removes at an end of the file, so that one side is a part of the other.
func (m match) isBetterThan(other match) bool {
	if m.isShifted != other.isShifted {
		return other.isShifted
	}
	return m.length >= other.length
}

// findAll looks for the hunks, in order, without their lines of the given operation.
func findAll(hunks []Hunk, texts []string, without Op) (m match, isFound bool) {
	shift, from := 0, 0
	for _, hunk := range hunks {
		side := lists.Map(lists.Filter(hunk.Lines, func(l Line) bool { return l.Op != without }), func(l Line) string { return l.Text })
		expected := hunk.newStart - 1
		if without == Added {
			expected = hunk.oldStart - 1
		}
		start, isFound := findNear(side, texts, from, expected+shift)
		if !isFound {
			return match{}, false
		}
		shift, from = start-expected, start+len(side)
		m = match{append(m.spans, [2]int{start, from}), m.length + len(side), m.isShifted || shift != 0}
	}
	return m, true
}

func findNear(side, texts []string, from, expected int) (start int, isFound bool) {
	for distance := range maxShift {
		for _, start := range []int{expected + distance, expected - distance} {
			if start >= from && start+len(side) <= len(texts) && slices.Equal(side, texts[start:start+len(side)]) {
				return start, true
			}
		}
	}
	return 0, false
}

// join puts the hunks in the place of their matches. A line between hunks is numbered from the nearer one.
func (m match) join(hunks []Hunk, texts []string) []Line {
	lines := make([]Line, 0, len(texts))
	next, number := 0, 1
	for i, hunk := range hunks {
		start := m.spans[i][0]
		for k := next; k < start; k++ {
			if i == 0 || start-k < k-next {
				number = max(1, hunk.newStart-(start-k))
			}
			lines, number = append(lines, Line{Kept, texts[k], number}), number+1
		}
		lines, next = append(lines, hunk.Lines...), m.spans[i][1]
		number = hunk.newStart + len(lists.Filter(hunk.Lines, func(l Line) bool { return l.Op != Removed }))
	}
	for k, text := range texts[next:] {
		lines = append(lines, Line{Kept, text, number + k})
	}
	return lines
}
