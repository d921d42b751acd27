package comment

import (
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func TestAPullRequestsPlanOpens(t *testing.T) {
	body := readFixture(t, "pull-feedback.md")
	state, err := Parse(body)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "pull-feedback.json", state)
	wantEdits(t, body, "")
}

func FuzzALogIsNeverReadAsAnEdit(f *testing.F) {
	for _, log := range []string{
		"- [x] **T1** Fix it · *code*", "- [ ] a box\n1. a number\n- a dash\n* Fix it · *code*", "```\n</details>\n````", "<!-- baton:plan v1 -->",
		"**T1** Fix it\n · *code*", "Planned by Baton's rules", "\n\n  \t\n> quoted\r\n",
	} {
		f.Add(log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		state := &State{Plan: plan.Empty()}
		state.Plan.Tasks = []plan.Task{{
			ID: "T1", Title: "Fix it", Mode: "code", Status: plan.Pending, Origin: plan.FromPullRequest, Key: "check:test",
			FailedCheck: &plan.FailedCheck{Name: "test", URL: log, Log: log},
		}}
		body, err := Render(state, Site{})
		if err != nil {
			t.Fatal(err)
		}
		wantEdits(t, body, "")
	})
}

func TestWebAddress(t *testing.T) {
	for address, want := range map[string]string{
		"https://ci.example.com/build?id=1&x=2": "https://ci.example.com/build?id=1&x=2",
		"https://ci.example.com/?a=) [b](@c":    "https://ci.example.com/?a=%29%20%5Bb%5D%28%40c",
		"javascript:alert(1)":                   "",
		"":                                      "",
	} {
		if got := webAddress(address); got != want {
			t.Errorf("webAddress(%q) = %q, want %q", address, got, want)
		}
	}
}
