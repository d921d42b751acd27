package diffplan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
)

// rate sets the edit's signals and score. The score grows with the changed lines, and most with changed
// branches, so that the main logic comes before wiring. The factors were chosen by reading real pull requests.
func (e *edit) rate(title string) {
	for _, s := range rules().Signals {
		count := func(lines []line) int {
			return len(lists.Filter(lines, func(l line) bool { return s.find(l.WithoutStrings()) != "" }))
		}
		if s.InExistingCode && len(e.before) == 0 {
			continue
		}
		// Both counts must agree, so that code which only moved in or out is no signal.
		gain, total := count(e.added)-count(e.removed), count(e.after)-count(e.before)
		if s.Removed {
			gain, total = -gain, -total
		}
		if gain > 0 && total > 0 {
			e.signals = append(e.signals, s.Name)
		}
	}
	e.score = math.Sqrt(float64(len(e.added)+3*branches(e.added)) + float64(len(e.removed)+3*branches(e.removed))/2)
	for _, factor := range []struct {
		applies bool
		value   float64
	}{
		{e.Kind != symbols.Function, 0.4},
		{e.isCosmetic(), 0.5},
		{e.file.kind != filekind.Code, 0.3},
		{len(e.before) > 0, 1.3}, // Existing code has callers that can break.
		{len(e.signals) > 0, 1.3},
		{isSensitive(e.file.Path + " " + e.Name), 1.3},
		{isDistinctive(e.Name) && strings.Contains(title, e.Name), 1.5},
	} {
		if factor.applies {
			e.score *= factor.value
		}
	}
}

func branches(lines []line) int {
	return len(lists.Filter(lines, func(l line) bool { return rules().Branch.MatchString(l.Code) }))
}

func riskiestFirst(files []*file) []*edit {
	var edits []*edit
	for _, f := range files {
		edits = append(edits, f.edits...)
	}
	slices.SortStableFunc(edits, func(a, b *edit) int {
		return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.file.Path, b.file.Path))
	})
	return edits
}

// place returns the edit's changed lines at the head. If they are too far apart for one place, it takes the largest group.
func (e *edit) place(reason string) plan.Place {
	changed := slices.Concat(e.added, e.removed)
	if e.isNew() {
		changed = e.after
	}
	last := e.after[len(e.after)-1].number
	numbers := slices.Sorted(slices.Values(lists.Map(changed, func(l line) int { return max(e.after[0].number, min(l.number, last)) })))
	var largest, group []int
	for _, number := range numbers {
		if len(group) > 0 && number-group[0] >= plan.MaxPlaceLines {
			group = nil
		}
		if group = append(group, number); len(group) > len(largest) {
			largest = group
		}
	}
	return plan.Place{Path: e.file.Path, Start: largest[0], End: largest[len(largest)-1], Name: e.Name, Reason: reason}
}
