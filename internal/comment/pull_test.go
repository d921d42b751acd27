package comment

import (
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

func TestAPlanWithFindingsAndAReopenedReviewOpens(t *testing.T) {
	body := readFixture(t, "pull-diff.md")
	state, err := Parse(body)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "pull-diff.json", state)
	wantEdits(t, body, "")
}

func TestAReviewLinksWhatItCitesAndNamesOwnersOnce(t *testing.T) {
	state, err := Parse(readFixture(t, "pull-diff.md"))
	if err != nil {
		t.Fatal(err)
	}
	state.Plan.Files = []plan.File{
		{Path: "a.go", Reason: "changed", Owners: []string{"core"}},
		{Path: "old.go", Reason: "removed", Removed: true, Owners: []string{"core"}},
		{Path: "a.md", Reason: "changed", Owners: []string{"writers"}},
	}
	review := *lists.Find(state.Plan.All(), diffplan.IsReview)
	review.Places = []plan.Place{
		{Path: "a.go", Start: 1, End: 1, Name: "Open"},
		{Path: "a.go", Start: 5, End: 5, Name: "Close", Reason: "is called at `x/run.go:2`, `y/run.go:3`, `z/stop.go:4`"},
	}
	text := Summary(&state, Site{RepositoryURL: "https://github.com/o/r"})
	for _, once := range []string{"starting at `Open`", "`Open`", "[x/run.go:2](", "[stop.go:4](", "/z/stop.go#L4)", "`core`", "`writers`", "`old.go`: removed"} {
		if strings.Count(text, once) != 1 {
			t.Errorf("%q is not once in:\n%s", once, text)
		}
	}
}
