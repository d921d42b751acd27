package comment

import "testing"

func TestAModelsPlanAndItsResultOpen(t *testing.T) {
	state, err := Parse(readFixture(t, "model-plan.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "model-plan.json", state)
	result, err := ParseResult(readFixture(t, "model-result.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "model-result.json", result)
}

func TestAResultWithAnsweredThreadsOpens(t *testing.T) {
	for _, name := range []string{"answers-result", "thread-basis-result"} {
		result, err := ParseResult(readFixture(t, name+".md"))
		if err != nil {
			t.Fatal(err)
		}
		wantJSON(t, name+".json", result)
	}
}
