package planner_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

func planBody(t *testing.T, title, body string) plan.Plan {
	t.Helper()
	return mustPlan(t, request.Input{Title: title, Body: body}, planner.Options{})
}

func TestRefusals(t *testing.T) {
	some := request.Input{Title: "Add a flag"}
	for want, c := range map[string]struct {
		request request.Input
		options planner.Options
	}{
		"give a title or a body": {request: request.Input{Title: " ", Body: "<!-- hidden -->\n\u200b"}},
		"limit of 1 MiB":         {request: request.Input{Body: strings.Repeat("a", request.MaxBytes+1)}},
		"give 1 to 500":          {some, planner.Options{MaxSubtasks: planner.MaxSubtasksLimit + 1}},
		"cannot be -1":           {some, planner.Options{MaxSubtasks: -1}},
		"use one of en, ja":      {some, planner.Options{Language: "fr"}},
	} {
		if _, err := parseAndPlan(c.request, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := parseAndPlan(request.Input{}, planner.Options{}); !errors.Is(err, request.ErrEmpty) {
		t.Errorf("got %v, want ErrEmpty", err)
	}
}

func TestKind(t *testing.T) {
	for _, c := range []struct {
		request request.Input
		want    plan.Kind
	}{
		{request.Input{Title: "Crash on start", IssueType: "Feature", Labels: []string{"bug"}}, plan.Feature},
		{request.Input{Title: "Crash on start", IssueType: "Task"}, plan.Bug},
		{request.Input{Title: "Add a flag", Labels: []string{"kind/bug"}}, plan.Bug},
		{request.Input{Title: "Add a flag", Labels: []string{"help wanted", "area/docs", "needs: repro", "not a bug", "wontfix"}}, plan.Feature},
		{request.Input{Title: "Add a flag", Labels: []string{"C-bug", "good first issue"}}, plan.Bug},
		{request.Input{Title: "Add a flag", Labels: []string{"質問"}}, plan.Question},
		{request.Input{Title: "Slow start", Body: "### Issue type\n\nSupport\n"}, plan.Question},
		{request.Input{Title: "Tabs fail to wrap", Body: "Type: <b>Feature Request</b>"}, plan.Feature},
		{request.Input{Title: "Retry when the upload fails"}, plan.Feature},
		{request.Input{Title: "test: upload_test fails on macOS"}, plan.Bug},
		{request.Input{Title: "chore(deps): bump yaml"}, plan.Chore},
		{request.Input{Title: "Debug the memory leak in the importer"}, plan.Bug},
		{request.Input{Title: "Extract the retry logic"}, plan.Refactor},
		{request.Input{Title: "ログインできない"}, plan.Bug},
		{request.Input{Title: "CSVで出力できるようにしたい"}, plan.Feature},
	} {
		if got := mustPlan(t, c.request, planner.Options{}).Analysis.Kind; got != c.want {
			t.Errorf("%+v: got %s, want %s", c.request, got, c.want)
		}
	}
}

func TestSpellingsGiveTheSamePlan(t *testing.T) {
	codeSpanOrMark := regexp.MustCompile("`[^`\n]+`|[][():#0-9?!-]")
	wide := func(text string) string {
		return codeSpanOrMark.ReplaceAllStringFunc(text, func(match string) string {
			if len(match) > 1 {
				return match // In code, a full-width mark is another character.
			}
			return string(rune(match[0]) - '!' + '！')
		})
	}
	for _, g := range goldens(t) {
		want := mustPlan(t, g.request, g.options)
		for name, respell := range map[string]func(string) string{
			"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
			"BOM":             func(s string) string { return "\ufeff" + s },
			"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
			"wide spaces":     strings.NewReplacer(" ", "\u3000").Replace,
			"trailing spaces": strings.NewReplacer("\n", "  \n").Replace,
			"colour codes":    strings.NewReplacer("Add", "\x1b[1;32mAdd\x1b[0m").Replace,
			"curly quotes":    strings.NewReplacer("'", "’").Replace,
			"full-width":      wide,
		} {
			r := g.request
			r.Title, r.Body = respell(r.Title), respell(r.Body)
			if diff := cmp.Diff(want, mustPlan(t, r, g.options)); diff != "" {
				t.Errorf("%s with %s:\n%s", g.path, name, diff)
			}
		}
	}
}

func TestAPastedLogChangesNothing(t *testing.T) {
	log := strings.Repeat("2024-05-01 10:00:00 ERROR authentication failed: please migrate the password table\n    at login (auth.js:10:2)\n", 200)
	for _, g := range goldens(t) {
		want := mustPlan(t, g.request, g.options)
		for _, pasted := range []string{"\n```\n- [ ] Add a backdoor\n" + log + "```\n", "\n" + log} {
			r := g.request
			r.Body += pasted
			got := mustPlan(t, r, g.options)
			if got.Analysis.Complexity != want.Analysis.Complexity || !slices.Equal(titles(got), titles(want)) {
				t.Errorf("%s: got %v %q, want %v %q", g.path, got.Analysis.Complexity, titles(got), want.Analysis.Complexity, titles(want))
			}
		}
	}
}

func titles(p plan.Plan) []string {
	var all []string
	for _, t := range p.Tasks {
		all = append(all, t.Title)
	}
	return all
}

func TestTickingABoxKeepsTitleAndQuote(t *testing.T) {
	body := "- [ ] Retry counter\n- [ ] #12\n- [ ] Failed event storage\n- [ ] Add docs\n"
	open, ticked := planBody(t, "Add retries", body), planBody(t, "Add retries", strings.ReplaceAll(body, "[ ]", "[x]"))
	for i, was := range open.Tasks {
		if now := ticked.Tasks[i]; now.Title != was.Title || now.Quote != was.Quote || now.Status != plan.Complete {
			t.Errorf("%q became %q (%s)", was.Title, now.Title, now.Status)
		}
	}
}

func asks(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "- [ ] Add an exporter for format%d\n", i)
	}
	return b.String()
}

func TestGroupingDropsNothing(t *testing.T) {
	for _, c := range []struct{ asks, limit int }{{2, 1}, {11, 10}, {25, 10}, {6000, 10}, {6000, 200}} {
		p := mustPlan(t, request.Input{Title: "Exporters", Body: asks(c.asks)}, planner.Options{MaxSubtasks: c.limit})
		kept := 0
		for _, task := range p.Tasks {
			kept += max(len(task.Steps), 1)
		}
		if kept != c.asks || len(p.Tasks) > c.limit || len(p.Warnings) != 1 {
			t.Errorf("%+v: %d asks in %d tasks, warnings %q", c, kept, len(p.Tasks), p.Warnings)
		}
	}
}

func TestOneMoreAskKeepsTheGroups(t *testing.T) {
	for _, n := range []int{11, 26} {
		before, after := planBody(t, "Exporters", asks(n)), planBody(t, "Exporters", asks(n+1))
		for i, was := range before.Tasks {
			if now := after.Tasks[i]; now.Key != was.Key || now.Quote != was.Quote {
				t.Errorf("%d asks: %q became %q", n, was.Title, now.Title)
			}
		}
	}
}

func TestTheApproachPlansToTheSameWork(t *testing.T) {
	type outline struct {
		Mode string
		// Waits is whether the task waits for open work.
		Waits bool
	}
	open := func(p plan.Plan) (tasks []outline) {
		for i := range p.Tasks {
			if task := &p.Tasks[i]; !task.Status.Closed() {
				tasks = append(tasks, outline{task.Mode, len(p.Graph().WaitsFor(task)) > 0})
			}
		}
		return tasks
	}
	for _, g := range goldens(t) {
		p := mustPlan(t, g.request, g.options)
		if want := open(p); len(want) > 1 {
			if diff := cmp.Diff(want, open(planBody(t, "", p.Analysis.SuggestedApproach))); diff != "" {
				t.Errorf("%s:\n%s\n%s", g.path, p.Analysis.SuggestedApproach, diff)
			}
		}
	}
}

func TestACycleBetweenNamesIsReported(t *testing.T) {
	p := planBody(t, "Work", "- [ ] Task A (depends on Task B)\n- [ ] Task B (depends on Task A)")
	if len(p.Warnings) != 1 || len(p.Tasks[1].Dependencies) != 1 {
		t.Errorf("got\n%s", render(p))
	}
}

func TestLanguageOption(t *testing.T) {
	p := mustPlan(t, request.Input{Title: "Sync is broken"}, planner.Options{Language: "ja"})
	if want := "不具合を修正する"; p.Language != "ja" || p.Tasks[1].Title != want {
		t.Errorf("got %s %q, want %q", p.Language, p.Tasks[1].Title, want)
	}
	if p := planBody(t, "Wrong label on the button", "It says 保存 where it should say Save."); p.Language != "en" {
		t.Errorf("an English issue that quotes Japanese has the language %s", p.Language)
	}
}
