package action

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// reports returns the visible part of each result comment on #1.
func (w *world) reports() []string {
	var texts []string
	for _, c := range w.Comments(1) {
		if comment.IsResult(c.Body) {
			_, text, _ := strings.Cut(c.Body, "\n")
			texts = append(texts, text)
		}
	}
	return texts
}

func (w *world) onlyReport() string {
	w.t.Helper()
	reports := w.reports()
	if len(reports) != 1 {
		w.t.Fatalf("want one report, got %q", reports)
	}
	return reports[0]
}

// ended leaves the file of the Claude Code Action.
func (s *step) ended(messages string) *step {
	must(s.w.t, os.WriteFile(filepath.Join(s.Env["RUNNER_TEMP"], executionFile), []byte(messages), 0o644))
	return s
}

func (s *step) recorded(report store.Report) *step {
	must(s.w.t, s.folder().Update(func(state *store.State) error { state.Report = report; return nil }))
	return s
}

func wantNoText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestEveryRunLeavesOneReport(t *testing.T) {
	for _, c := range []struct {
		name, command, messages string
		recorded                store.Report
		want                    []string
	}{
		{name: "never started", command: "run", want: []string{"The run stopped", "3 open", "did not start"}},
		{name: "refine never started", command: "refine", want: []string{"The plan is unchanged", "did not start"}},
		{name: "older runner", command: "run", recorded: store.Report{Tokens: 4200}, want: []string{"while there was work to do", "4200 tokens"}},
		{name: "damaged output", command: "run", messages: `[{"type":"res`, recorded: store.Report{Tokens: 4200}, want: []string{"4200 tokens"}},
		{name: "broke off", command: "run", messages: `[{"type":"system"}]`, want: []string{"ended with an error", "Cost: not known"}},
		{
			name: "did nothing", command: "run",
			messages: `[{"type":"assistant","result":7},{"type":"result","subtype":"success","result":"I need a database.","total_cost_usd":0.416,"num_turns":9,"duration_ms":65000}]`,
			want:     []string{"I need a database.", "$0.42", "9 turns", "1m5s"},
		},
		{name: "budget", command: "run", messages: `[{"type":"result","subtype":"error_max_budget_usd","is_error":true}]`, want: []string{"`budget_usd`"}},
		{name: "turns", command: "refine", messages: `[{"type":"result","subtype":"error_max_turns"}]`, want: []string{"`--max-turns`"}},
		{
			name: "error of the API", command: "run",
			messages: `[{"type":"result","subtype":"success","is_error":true,"result":"Credit balance is too low for ` + githubtest.Token + `"}]`,
			want:     []string{"ended with an error", "Credit balance is too low for [REDACTED]"},
		},
		{name: "time", command: "run", recorded: store.Report{Stop: store.StoppedByTime}, want: []string{"`time_limit`"}},
		{name: "push", command: "run", recorded: store.Report{Stop: store.StoppedByPush, StopDetail: "remote rejected"}, want: []string{"could not push", "remote rejected"}},
		{
			name: "denials", command: "run", recorded: store.Report{Denied: []string{"Bash: git push…", "Write: go.mod"}},
			messages: `[{"type":"result","subtype":"success","permission_denials":[{"tool_name":"Bash","tool_input":{"command":"make test"}},` +
				`{"tool_name":"Bash","tool_input":{"command":"make test"}},{"tool_name":"Bash","tool_input":{"command":"git push -f"}},{"tool_name":"Write"}]}]`,
			want: []string{"workflow: `Bash: make test`. ", "guard: `Bash: git push…`, `Write: go.mod`."},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := planned(t, maintainer)
			s := w.say("/baton "+c.command, withSidecar).recorded(c.recorded)
			if c.messages != "" {
				s.ended(c.messages)
			}
			before := w.comment(1).Body
			s.post().passed()
			wantText(t, w.onlyReport(), c.want...)
			w.wantNoWrite(func() { s.post().passed() })
			if w.comment(1).Body != before {
				t.Errorf("the plan comment changed:\n%s", w.comment(1).Body)
			}
		})
	}
}

func TestASessionThatChangesNothingLeavesNoReport(t *testing.T) {
	w := planned(t, maintainer)
	s := w.say("@claude what do you think?", withSidecar).ended(`[{"type":"result","subtype":"success","total_cost_usd":1}]`)
	w.wantNoWrite(func() { s.post().passed() })
}

func TestTheChecksResultIsVetted(t *testing.T) {
	for _, c := range []struct {
		check        string
		claimed, got plan.Verification
		report       string
	}{
		{"make test", plan.BugFixed, plan.BugFixed, "failed before the fix, passes after"},
		{"make test", plan.CheckAlreadyFailed, plan.CheckAlreadyFailed, "already failed on the untouched code"},
		{"make test", "flawless", plan.Unchecked, "done, unchecked"},
		{"make test", "", plan.Unchecked, "done, unchecked"},
		{"", plan.CheckPassed, plan.Unchecked, "These ticks are unchecked"},
	} {
		t.Run(c.check+" "+string(c.claimed), func(t *testing.T) {
			w := planned(t, maintainer)
			w.say("/baton run", withSidecar, "check="+c.check).finish("T1", firstBranch).agent(func(p *plan.Plan) {
				p.Task("T1").Verification = c.claimed
				p.Task("T2").Verification = plan.CheckPassed
				t3 := p.Task("T3")
				t3.Status, t3.ChangedFiles, t3.Verification = complete, true, plan.CheckPassed
			}).post().passed()
			if p := w.plan(); p.Task("T1").Verification != c.got || p.Task("T2").Verification+p.Task("T3").Verification != "" {
				t.Errorf("got %+v", p.Tasks)
			}
			wantText(t, w.onlyReport(), c.report, "**still open**")
			wantNoText(t, w.onlyReport(), "check passed")
		})
	}
}

func TestALongAnswerIsPostedInFull(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton mode T1 ask")
	answer := strings.Repeat("The writer buffers each row before it is flushed.\n\n", 600) + "So the answer is yes."
	w.say("/baton run T1", withSidecar).agent(func(p *plan.Plan) { p.Task("T1").Status, p.Task("T1").Summary = complete, answer }).post().passed()
	wantText(t, w.onlyReport(), answer)
	wantNoText(t, w.onlyReport(), "<details>")
}

func TestATaskThatIsBlockedAgainIsReportedAgain(t *testing.T) {
	w := planned(t, maintainer)
	for range 2 {
		w.say("/baton run T1", withSidecar).recorded(store.Report{Tokens: 10}).agent(func(p *plan.Plan) {
			p.Task("T1").Status, p.Task("T1").Summary = plan.Blocked, "Which separator?"
		}).post().passed()
	}
	wantText(t, w.reports()[1], "1 blocked", "Which separator?", "`/baton run T1`")
}
