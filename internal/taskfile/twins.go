package taskfile

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// mergeTwin reports whether the task is a second copy of entry i, and if so gives the entry
// the further of the two statuses. Agents often add a ticked copy of a line instead of ticking it.
func (l *list) mergeTwin(i int, twin *plan.Task) bool {
	first := &l.entries[i].task
	if !areTwins(first, twin) {
		return false
	}
	if first.Status == plan.Pending || twin.Status == plan.Complete {
		first.Status = twin.Status
	}
	if len(first.Steps) == 0 || twin.Status == plan.Complete && len(twin.Steps) >= len(first.Steps) {
		first.Steps = twin.Steps
	}
	l.warn("twin", first.Imported.ID)
	return true
}

// minTwinWords is how many words of a line a ticked copy has to repeat, if it is shorter.
const minTwinWords = 3

// areTwins compares two tasks that have one id. A ticked copy may add a remark, or
// leave out some words. Otherwise the words have to be the same.
func areTwins(a, b *plan.Task) bool {
	if a.Status.Closed() {
		a, b = b, a
	}
	original, copied := wordsOf(a.Title), wordsOf(b.Title)
	if a.Status.Closed() == b.Status.Closed() {
		return slices.Equal(original, copied)
	}
	return hasAll(copied, original) || len(copied) >= minTwinWords && hasAll(original, copied)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordCharacter(r) })
}

func hasAll(text, wanted []string) bool {
	set := lists.Set(text)
	return !slices.ContainsFunc(wanted, func(word string) bool { return !set[word] })
}
