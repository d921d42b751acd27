package comment

import "testing"

func TestAPlanWithFindingsAndAReopenedReviewOpens(t *testing.T) {
	body := readFixture(t, "pull-diff.md")
	state, err := Parse(body)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "pull-diff.json", state)
	wantEdits(t, body, "")
}
