package plan_test

import (
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func TestFactsAreOrderedAndNeverEmpty(t *testing.T) {
	task := plan.Task{Title: "Add export", Description: "As CSV.", Files: []string{"export.go"}, Check: "make test", TokensUsed: 9}
	for _, c := range []struct{ first, want []plan.FactKind }{
		{nil, []plan.FactKind{plan.DescriptionFact, plan.FilesFact, plan.CheckFact, plan.CostFact}},
		{
			[]plan.FactKind{plan.CheckFact, plan.NotesFact, plan.FilesFact},
			[]plan.FactKind{plan.CheckFact, plan.FilesFact, plan.DescriptionFact, plan.CostFact},
		},
	} {
		var got []plan.FactKind
		for _, fact := range task.Facts(c.first...) {
			got = append(got, fact.Kind)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("Facts(%v) has the kinds %v, want %v", c.first, got, c.want)
		}
	}
}
