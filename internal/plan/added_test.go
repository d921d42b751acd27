package plan

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// withAdded returns a plan with one ask, and a task T2 that an agent added.
func withAdded(t *testing.T, title, mode string) *Plan {
	t.Helper()
	p := merge(new(Empty()), build("Paint the shed"))
	if _, err := p.Add(Task{Title: title, Description: "The agent's words", Mode: mode, Origin: FromAgent}, tuesday); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWhichAsksAnAddedTaskStandsFor(t *testing.T) {
	for _, c := range []struct {
		added, mode, ask string
		same             bool
	}{
		{"Handle empty input in the parser", "code", "Handle empty input in parser gracefully", true},
		{"Add a CSV export", "code", "Support CSV exports", true},
		{"Fix the login redirect", "debug", "Fix login redirects", true},
		{"CSV の出力を追加する", "code", "CSV の出力機能を追加する", true},
		{"Add a retry to send_mail", "code", "Implement retries in `send_mail`", true},
		{"Count rejected uploads per user", "code", "Limit rejected uploads per user", false},
		{"Compress the session cookie", "code", "Decompress the session cookie", false},
		{"Convert miles to metres", "code", "Convert metres to miles", false},
		{"Copy rows to the archive", "code", "Copy rows from the archive", false},
		{"Turn on the nightly mail job", "code", "Turn off the nightly mail job", false},
		{"画像のアップロードを追加する", "code", "画像のダウンロードを追加する", false},
		{"🎉", "code", "✨", false},
		{"Add tests for CSV export", "test", "Add CSV export", false},
		{"Document the CSV export format", "docs", "Add the CSV export format", false},
		{"Add CSV export to the report page", "code", "Add JSON export to the report page", false},
		{"Add retries", "code", "Add retries with exponential backoff and jitter", false},
	} {
		fresh := build("Paint the shed", c.ask)
		fresh.Tasks[1].Mode = "code"
		if got := len(merge(withAdded(t, c.added, c.mode), fresh).Tasks) == 2; got != c.same {
			t.Errorf("%q and %q: got %v, want %v", c.added, c.ask, got, c.same)
		}
	}
}

func TestAClosedTaskDoesNotStandForAnAskThatSaysMore(t *testing.T) {
	p, fresh := withAdded(t, "Add a CSV export", "code"), build("Paint the shed", "Add a CSV export button")
	fresh.Tasks[1].Mode = "code"
	p.SetStatus("T2", Complete, tuesday)
	want(t, merge(p, fresh), "T1 pending Paint the shed", "T3 pending Add a CSV export button", "T2 complete Add a CSV export")
}

func TestARemovedTaskTakesTheFilesThatOnlyItListed(t *testing.T) {
	p := withAdded(t, "Add a CSV export", "code")
	p.Enrich(Enrichment{
		Files: []File{{Path: "request.go"}, {Path: "shared.go"}, {Path: "own.go"}},
		Tasks: map[string]TaskEnrichment{"T1": {Files: []string{"shared.go"}}, "T2": {Files: []string{"shared.go", "own.go"}}},
	})
	if _, err := p.Remove("T2"); err != nil || len(p.Files) != 2 || p.Files[1].Path != "shared.go" {
		t.Errorf("got %v and %v", p.Files, err)
	}
}

func TestAnAddedTaskKeepsItsWordsAndFollowsTheAsk(t *testing.T) {
	request := func(ask string) *Plan {
		p := build("Paint the shed", ask)
		asked := &p.Tasks[1]
		asked.Mode, asked.Quote, asked.Description = "code", asked.Title, "The author's words"
		asked.Steps, asked.Acceptance = []Step{{Text: "Quote commas"}}, []string{"It opens in a spreadsheet"}
		return p
	}
	p := merge(withAdded(t, "Add a CSV export", "code"), request("Support CSV exports < 1"))
	want(t, p, "T1 pending Paint the shed", "T2 pending Add a CSV export T1")
	if task := p.Task("T2"); task.Origin != FromAgent || task.Description != "The agent's words" || len(task.Steps)+len(task.Acceptance) != 2 {
		t.Errorf("got %+v", task)
	}
	want(t, merge(p, request("x Support CSV exports")), "T1 pending Paint the shed", "T2 complete Add a CSV export T1")
	want(t, merge(p, build("Paint the shed")), "T1 pending Paint the shed", "T2 pending Add a CSV export T1")

	if _, err := p.Remove("T2"); err != nil {
		t.Fatal(err)
	}
	want(t, merge(p, request("Support CSV exports")), "T1 pending Paint the shed")
}

func TestAddAllRenumbersDependencies(t *testing.T) {
	p := build("Alpha")
	if _, err := p.AddAll(build("Beta < 2", "Gamma").Tasks, FromAgent, tuesday); err != nil {
		t.Fatal(err)
	}
	want(t, p, "T1 pending Alpha", "T2 pending Beta T3", "T3 pending Gamma")
}

func TestParseID(t *testing.T) {
	for text, want := range map[string]string{"T3": "T3", "t3": "T3", "3": "T3", "T003": "T3", "T0": "", "T": "", "3.1": "", "TT3": "", "+3": ""} {
		if got, ok := ParseID(text); ok != (want != "") || ok && got != want {
			t.Errorf("%q: got %q, %t", text, got, ok)
		}
	}
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct {
		known Completion
		want  error
	}{
		{Completion{}, nil},
		{Completion{ChangedFiles: true, Commits: 2, Pushed: 2}, nil},
		{Completion{Refining: true}, ErrRefining},
		{Completion{OutsideRun: true}, ErrOutsideRun},
		{Completion{Uncommitted: []string{"a.go"}}, ErrUncommitted},
		{Completion{ChangedFiles: true}, ErrNotPushed},
		{Completion{Commits: 2, Pushed: 1}, ErrNotPushed},
	} {
		if got := c.known.Check(); !errors.Is(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.known, got, c.want)
		}
	}
}

func TestACutListIsWithinTheLimits(t *testing.T) {
	for want, list := range map[int][]string{
		MaxListItems: slices.Repeat([]string{"a"}, MaxListItems+1),
		2:            slices.Repeat([]string{strings.Repeat("a", MaxTextBytes/2)}, 3),
	} {
		cut := CutList(list)
		if err := (&Edit{Acceptance: &cut}).CheckLimits(); len(cut) != want || err != nil {
			t.Errorf("got %d items and %v, want %d", len(cut), err, want)
		}
	}
}
