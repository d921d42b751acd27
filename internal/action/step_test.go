package action

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

func TestNewIssueGetsOneComment(t *testing.T) {
	for name, options := range map[string][]githubtest.Option{"github.com": nil, "Enterprise Server": {githubtest.Enterprise}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, options...)
			s := w.run(w.OpenIssue(outsider, exportTitle, exportBody))

			w.wantTasks("T1 pending Add a CSV writer", "T2 pending Add a download button", "T3 pending Add a nightly mail job")
			if requests := w.Requests(); len(requests) > 4 {
				t.Errorf("a new issue cost %v", requests)
			}
			s.wantOutput("comment_url", w.comment(1).URL).wantOutput("has_ready", "true").wantOutput("run_agent", "false").
				wantOutput("prompt", "").wantOutput("required_modes", `["code"]`)
			var output plan.Plan
			must(t, json.Unmarshal([]byte(s.Outputs()["plan"]), &output))
			must(t, output.Validate())
			wantText(t, s.Summary(), "- [ ] **T1** Add a CSV writer")
			wantText(t, w.comment(1).Body, "actions/checkout")
			w.wantNoWrite(func() { s.post().passed(); s.rerun().passed() })
		})
	}
}

func TestEmptyBodyIsPlannedFromTheTitle(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenIssue(outsider, "Fix the typo in the README", ""))
	w.wantTasks("T1 pending Fix the typo in the README")
}

func TestWhenBatonCommentsUnasked(t *testing.T) {
	pull := githubtest.NewPull{Title: "Add a CSV writer", Files: githubtest.Files{"csv.go": "package csv"}}
	draft := pull
	draft.Draft = true
	for name, c := range map[string]struct {
		event  func(*world) githubtest.Event
		inputs []string
		want   int
	}{
		"a bot's issue":  {event: func(w *world) githubtest.Event { return w.OpenIssue("renovate[bot]", exportTitle, exportBody) }},
		"a pull request": {event: func(w *world) githubtest.Event { return w.OpenPull(maintainer, pull) }, want: 1},
		"a draft":        {event: func(w *world) githubtest.Event { return w.OpenPull(maintainer, draft) }},
		"a draft made ready": {want: 1, event: func(w *world) githubtest.Event {
			return w.MarkReady(maintainer, w.OpenPull(maintainer, draft).Number)
		}},
		"an edit with no plan": {event: func(w *world) githubtest.Event {
			return w.EditBody(outsider, w.OpenIssue(outsider, exportTitle, "").Number, exportBody)
		}},
		"a simple issue": {inputs: []string{"min_complexity=5"}, event: func(w *world) githubtest.Event { return w.OpenIssue(outsider, "Fix a typo", "") }},
		"a simple issue, asked": {inputs: []string{"min_complexity=5"}, want: 1, event: func(w *world) githubtest.Event {
			return w.Comment(outsider, w.OpenIssue(outsider, "Fix a typo", "").Number, "/baton plan")
		}},
		"a dry run": {inputs: []string{"dry_run=true"}, event: func(w *world) githubtest.Event { return w.OpenIssue(outsider, exportTitle, exportBody) }},
		"a dispatch": {want: 1, event: func(w *world) githubtest.Event {
			w.OpenIssue(outsider, exportTitle, exportBody)
			return w.Dispatch(maintainer, map[string]string{"issue_number": "1"})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			s := w.run(c.event(w), c.inputs...)
			if got := len(w.planComments(1)); got != c.want {
				t.Errorf("got %d plan comments, want %d", got, c.want)
			}
			wantText(t, s.Outputs()["plan"], `"tasks":[{`)
		})
	}
}

func TestDismissedAndClosedPlansStay(t *testing.T) {
	w := planned(t, outsider)
	w.run(w.Close(maintainer, 1, "completed")).wantOutput("has_ready", "false")
	w.wantNoWrite(func() {
		w.run(w.EditBody(outsider, 1, exportBody+"- [ ] Add a PDF writer\n"))
		w.run(w.DeleteComment(maintainer, w.comment(1).ID))
		w.run(w.Reopen(maintainer, 1))
	})
}

func TestCommentIsFoundByMarkerAndAuthorOnAnyPage(t *testing.T) {
	w := newWorld(t)
	opened := w.OpenIssue(outsider, exportTitle, exportBody)
	forged := w.Comment(outsider, 1, "<!-- baton:plan v1 AAAA -->\n- [x] **T1** Mine")
	for i := range 230 {
		w.Comment(outsider, 1, fmt.Sprint("+", i))
	}
	w.run(opened)
	id := w.comment(1).ID
	w.run(w.EditBody(outsider, 1, exportBody+"- [ ] Add a PDF writer\n"))
	if c := w.comment(1); c.ID != id || c.ID == forged.CommentID {
		t.Errorf("the plan moved from comment %d to %d", id, c.ID)
	}
	w.wantStatuses(pending, pending, pending, pending)
}

func TestNoWriteWhenNothingChanged(t *testing.T) {
	w := planned(t, outsider)
	w.Advance(time.Hour)
	w.Push(githubtest.DefaultBranch, githubtest.Files{"later.txt": "x"})
	w.wantNoWrite(func() {
		w.run(w.Label(maintainer, 1, "priority"))
		w.run(w.EditBody(outsider, 1, strings.ReplaceAll(exportBody, "\n", "\r\n")))
	})
}

func TestOutagesAreRetriedWithoutASecondComment(t *testing.T) {
	for name, fault := range map[string]githubtest.Fault{
		"403 limit":               githubtest.SecondaryLimit(http.StatusForbidden, time.Second),
		"429 limit":               githubtest.SecondaryLimit(http.StatusTooManyRequests, 0),
		"502":                     {Status: http.StatusBadGateway, Times: 2},
		"502 after taking effect": {Status: http.StatusBadGateway, After: true},
		"no reply":                {Drop: true, After: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			fault.Method, fault.Path = http.MethodPost, "/comments"
			w.Inject(fault)
			w.run(w.OpenIssue(outsider, exportTitle, exportBody)).wantOutput("comment_url", w.comment(1).URL)
		})
	}
}

func TestTwoJobsThatBothCreateLeaveOneComment(t *testing.T) {
	w := newWorld(t)
	opened := w.OpenIssue(outsider, exportTitle, exportBody)
	rival := w.prepare(opened)
	w.Inject(githubtest.Fault{Method: http.MethodPost, Path: "/comments", Do: func() { w.execute(rival) }})
	w.run(opened).wantOutput("comment_url", w.comment(1).URL)
}

func TestReadOnlyTokenPutsThePlanInTheSummary(t *testing.T) {
	w := newWorld(t)
	readOnly := "github_token=" + githubtest.ReadOnlyToken
	s := w.run(w.OpenIssue(outsider, exportTitle, exportBody), readOnly).wantOutput("comment_url", "")
	wantText(t, s.log, "::warning::", "issues: write")
	wantText(t, s.Summary(), "**T1** Add a CSV writer", "issues: write")

	s = w.run(w.OpenPull(outsider, githubtest.NewPull{Title: "Add CSV", Fork: true, Files: githubtest.Files{"a.go": "package a"}}), readOnly)
	wantText(t, s.log, "pull-requests: write", `comment "/baton plan"`)
}

func TestBadInputNamesCauseAndRemedy(t *testing.T) {
	for input, want := range map[string]string{
		"github_token=expired-secret": "github_token",
		"github_token=":               "github_token input is empty",
		"max_subtasks=many":           `max_subtasks is "many": give a whole number from 1 to 200`,
		"max_subtasks=0":              "from 1 to 200",
		"min_complexity=NaN":          "min_complexity",
		"language=fr":                 "one of auto, en, ja",
		"dry_run=maybe":               "true or false",
		"issue_number=-1":             "issue_number",
		"issue_number=77":             "Check that it exists",
		"toolsets=all,of,them":        "toolsets",
		"command=dance":               "give one of plan, add TEXT",
		"command=done T9":             "There is no task T9",
	} {
		t.Run(input, func(t *testing.T) {
			w := newWorld(t)
			s := w.try(w.OpenIssue(maintainer, exportTitle, exportBody), input).wantOutput("run_agent", "false")
			if s.err == nil || strings.Contains(s.log, "expired-secret") {
				t.Errorf("got the error %v and the log %s", s.err, s.log)
			}
			wantText(t, s.log, "::error::", want)
		})
	}
}

func TestOtherEventsAreANotice(t *testing.T) {
	w := newWorld(t)
	s := w.run(githubtest.Event{Name: "push", Payload: []byte("{}")})
	s.wantOutput("run_agent", "false").wantOutput("has_ready", "false").wantOutput("matrix", `{"include":[]}`)
	wantText(t, s.log, "::notice::", `"push"`)
	if len(w.Requests()) > 0 {
		t.Errorf("made the requests %v", w.Requests())
	}
}

func TestTaskInputNeedsNoIssue(t *testing.T) {
	w := newWorld(t)
	s := w.run(w.Dispatch(maintainer, nil), "task="+exportBody)
	wantText(t, s.Summary(), "**T2** Add a download button")
	if s = w.try(w.Dispatch(maintainer, nil)); s.err == nil || len(w.Requests()) > 0 {
		t.Errorf("with no task, got %v after %v", s.err, w.Requests())
	}
}

func TestUsersTextStaysText(t *testing.T) {
	w := newWorld(t)
	s := w.run(w.OpenIssue(outsider, "::error::Ask @claude -->", "## Tasks\n"+
		"- [ ] Add a note for @octo-team and `@claude` --> <img src=x>\n"+
		"- [ ] Remove the key "+githubtest.Token+"\n::set-output name=run_agent::true\n"))
	body := w.comment(1).Body
	for _, unwanted := range []string{"@claude", "@octo", "<img", githubtest.Token} {
		if strings.Contains(body, unwanted) {
			t.Errorf("the comment has %q:\n%s", unwanted, body)
		}
	}
	if strings.Count(body, "-->") != 1 || strings.Contains(s.log, "::error") || strings.Contains(s.log, "::set-output") ||
		strings.Contains(fmt.Sprint(s.Outputs(), s.Summary(), s.log), githubtest.Token) {
		t.Errorf("text got out:\n%s\n%s", body, s.log)
	}
}

func TestSixThousandAsksFitAndNoneIsDropped(t *testing.T) {
	var body strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&body, "- [ ] Add the %x exporter for %x\n", uint32(i*2654435761), uint32(i*40503)%65521)
	}
	w := newWorld(t)
	s := w.run(w.OpenIssue(outsider, "Exporters", body.String()), "max_subtasks=200")
	wantText(t, w.comment(1).Body, "cut to fit")
	if got := len(comment.Lines(w.comment(1).Body)); got != len(w.plan().Tasks) || got < 100 {
		t.Errorf("the comment has %d lines for %d tasks", got, len(w.plan().Tasks))
	}
	w.wantNoWrite(func() { s.rerun().passed() })

	s = w.say("/baton done T2\n/baton mode T3 T4 T5 T6 T7 debug")
	if got := strings.Count(s.Outputs()["plan"], " exporter for "); got < 6000 || w.plan().Task("T2").Status != complete {
		t.Errorf("after a command the output has %d asks and T2 is %s", got, w.plan().Task("T2").Status)
	}
}

func TestAFullCommentStillTakesProgress(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var body strings.Builder
	for range 531 {
		body.WriteString("- [ ] " + strings.Map(func(rune) rune { return 0x4e00 + random.Int32N(0x4200) }, strings.Repeat("x", 150)) + "を追加する\n")
	}
	w := newWorld(t)
	w.run(w.OpenIssue(outsider, "大量の作業", body.String()), "max_subtasks=200")
	command := "/baton skip"
	for _, task := range w.plan().Tasks {
		command += " " + task.ID
	}
	w.say(command)
	if open := w.plan().Open(); len(open) > 0 {
		t.Errorf("%d tasks are still open", len(open))
	}
}

// BenchmarkNewIssue is the cost of a new issue, without the process's start.
func BenchmarkNewIssue(b *testing.B) {
	w := newWorld(b)
	for b.Loop() {
		b.StopTimer()
		s := w.prepare(w.OpenIssue(outsider, exportTitle, exportBody))
		b.StartTimer()
		w.execute(s).passed()
	}
}
