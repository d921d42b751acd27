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

// rate sets the edit's score. The score grows with the changed lines, and most with changed
// branches, so that the main logic comes before wiring. The factors were chosen by reading real pull requests.
func (e *edit) rate(title string) {
	weight := func(lines []line) float64 {
		return float64(len(lines) + 3*len(lists.Filter(lines, func(l line) bool { return rules().Branch.MatchString(l.Code) })))
	}
	// A line that is only indented anew or put in another order has no weight.
	e.score = math.Sqrt(max(1, weight(without(e.added, e.removed))+weight(without(e.removed, e.added))/2))
	for _, factor := range []struct {
		applies bool
		value   float64
	}{
		{e.Kind != symbols.Function, 0.4},
		{e.isCosmetic(), 0.5},
		{e.file.kind != filekind.Code, 0.3},
		{len(e.before) > 0, 1.3}, // Existing code has callers that can break.
		{isSensitive(e.file.Path + " " + e.Name), 1.3},
		{isDistinctive(e.Name) && strings.Contains(title, e.Name), 1.5},
		{strings.Contains(title, "`"+e.Name+"`"), 2},
	} {
		if factor.applies {
			e.score *= factor.value
		}
	}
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
	if len(e.before) == 0 {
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
	return plan.Place{Path: e.file.Path, Start: largest[0], End: largest[len(largest)-1], Name: fullName(e.Definition), Reason: reason}
}

// fullName has the type too, which tells methods of one name apart.
func fullName(d symbols.Definition) string {
	if d.Parent == "" || d.Parent == d.Name {
		return d.Name
	}
	return d.Parent + "." + d.Name
}
