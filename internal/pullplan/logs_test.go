package pullplan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// jobLog puts the output of a failed step between other steps, as GitHub Actions does.
func jobLog(output string) string {
	text := "##[group]Run make build\nmake build\n##[endgroup]\nerror: an earlier step only warned\n" +
		"##[group]Run make test\n\x1b[36;1mmake test\x1b[0m\nenv:\n  KEY: value\n##[endgroup]\n" + output +
		"##[error]Process completed with exit code 2.\n##[group]Run upload\n##[endgroup]\n##[error]No files were found\nPost job cleanup.\n"
	log := "\uFEFF"
	for line := range strings.Lines(text) {
		log += "2026-03-04T05:06:07.1234567Z " + strings.Replace(line, "\n", "\r\n", 1)
	}
	return log
}

func numbered(format string, from, to int) (text string) {
	for i := from; i <= to; i++ {
		text += fmt.Sprintf(format, i) + "\n"
	}
	return text
}

func TestLogExcerpt(t *testing.T) {
	const failure = "--- FAIL: TestRows (0.00s)\n    rows_test.go:9: got 1, want 2\n"
	for name, c := range map[string]struct{ log, want string }{
		"only the failed step":      {jobLog("\x1b[31mboom\x1b[0m\n"), "boom"},
		"passing tests are dropped": {jobLog(failure + numbered("ok  \tapp/p%d\t0.01s", 1, 90) + "FAIL\n"), failure + "FAIL"},
		"the end, with no failure":  {jobLog(numbered("line %d", 1, 100)), numbered("line %d", 71, 100)},
		"an early failure and the end": {
			jobLog(numbered("starting %d", 1, 9) + failure + numbered("line %d", 1, 100)),
			numbered("starting %d", 6, 9) + failure + numbered("line %d", 1, 9) + "…\n" + numbered("line %d", 87, 100),
		},
		"a progress bar":    {jobLog("10%\r50%\r100%\n"), "100%"},
		"an action's error": {"##[group]Run lint@v1\nwith:\n##[endgroup]\nchecking\n##[error]2 issues\nPost job cleanup.", "checking\nError: 2 issues"},
		"a summary":         {"Coverage fell\n\nby 4%", "Coverage fell\nby 4%"},
		"nothing":           {"", ""},
	} {
		if got := LogExcerpt(c.log); got != strings.TrimSpace(c.want) {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestALogExcerptIsShortAndHasNoCredential(t *testing.T) {
	token := "ghp_" + strings.Repeat("x7", 18)
	got := LogExcerpt(jobLog(strings.Repeat(token+strings.Repeat(" long", 500)+"\n", 200)))
	if strings.Contains(got, "ghp_") || len(got) > MaxLogLines*(maxLogLineBytes+1) {
		t.Errorf("the excerpt has %d bytes:\n%s", len(got), got)
	}
}

func TestClosedIssues(t *testing.T) {
	for description, want := range map[string][]int{
		"Fixes #12, closes: #13 and Resolved acme/app#14":      {12, 13, 14},
		"fix https://github.com/acme/app/issues/7\r\nFIXES #7": {7},
		"See #1. Fixes other/app#2. Prefixes #3. Fixes #4th":   nil,
		"<!-- Fixes #1 -->\n`fixes #2`\n```\ncloses #3\n```\n": nil,
	} {
		if got := ClosedIssues(description, "acme/app"); !slices.Equal(got, want) {
			t.Errorf("%q closes %v, want %v", description, got, want)
		}
	}
}
