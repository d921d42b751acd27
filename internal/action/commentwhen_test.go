package action

import (
	"strings"
	"testing"
)

func TestCommentWhen(t *testing.T) {
	const twoAsks = "- [ ] Add a CSV writer\n- [ ] Add a download button\n"
	for name, c := range map[string]struct {
		when, title, body string
		// reason is what the log must say. It is empty if there must be a comment.
		reason string
	}{
		"always":                  {when: "always", title: "Add a dark theme"},
		"always, with no request": {when: "always", title: ".", body: ".", reason: "asks for nothing"},
		"useful, with two asks":   {when: "useful", title: "Export", body: twoAsks},
		"useful, with one ask":    {when: "useful", title: "Add a dark theme", reason: "neither two asks"},
		"asked":                   {when: "Asked", title: "Export", body: twoAsks, reason: "comment_when is asked"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			s := w.run(w.OpenIssue(outsider, c.title, c.body), "comment_when="+c.when)
			if got := len(w.planComments(1)); (got == 1) != (c.reason == "") || !strings.Contains(s.log, c.reason) {
				t.Errorf("%d comments, and the log says:\n%s", got, s.log)
			}
			w.say("/baton plan", "comment_when="+c.when)
			if got := len(w.planComments(1)); got != 1 {
				t.Errorf("asking gave %d comments", got)
			}
		})
	}
}

func TestARelatedIssueMakesACommentUsefulWithinEightRequests(t *testing.T) {
	const failure = "```\nValueError: unknown codec in stream header\n```"
	w := newWorld(t)
	w.OpenIssue(outsider, "Codec is ignored", failure)
	w.run(w.OpenIssue(outsider, "Import crashes", failure), "comment_when=useful")
	if requests := w.Requests(); len(requests) > 8 {
		t.Errorf("a new issue cost %v", requests)
	}
	wantText(t, w.comment(2).Body, "Possibly related", "“Codec is ignored”", "(issue 1), which has the same error.")
}

func TestWrongValuesOfTheRunInputsAreAllNamed(t *testing.T) {
	w := newWorld(t)
	s := w.try(w.OpenIssue(outsider, "Export", ""), "comment_when=never", "delegate=yes", "budget_usd=NaN", "time_limit=-1", "auto_refine=on")
	wantText(t, s.log, "one of always, useful, asked", "one of auto, always, never", "US dollars", "minutes above 0", "auto_refine")
}
