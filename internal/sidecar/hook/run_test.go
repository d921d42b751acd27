package hook

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// handOut is the server's part of handing out tasks. With a brief they go to a subagent.
func (s *session) handOut(brief string, ids ...string) {
	s.change(func(state *store.State) { state.Handout.Tasks, state.Handout.Brief = ids, brief })
}

func TestMainThreadHasTheRightsOfTheTasksAtHand(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Test, mode.Docs, "scribe", mode.Code)
	s.change(func(state *store.State) { state.Gate.ChangedFiles = []string{"src/earlier.go"} })
	s.handOut("", "T1", "T2")
	s.rule([]ruling{
		{"", "Write", file("src/a_test.go"), ""},
		{"", "Write", file("src/T2.go"), ""},
		{"", "Edit", file("src/earlier.go"), ""},
		{"", "Bash", command("make test"), ""},
		{"", "Edit", file(s.repo + "/src/main.go"), "The test or docs mode may not edit src/main.go"},
		{"", "Agent", object{"subagent_type": "code"}, "No task at hand is in the code mode"},
	})
	s.handOut("", "T3")
	s.rule([]ruling{
		{"", "Write", file("a.txt"), ""},
		{"", "Edit", file("src/earlier.go"), "The scribe mode may not"},
		{"", "Bash", command("make test"), "may not run this"},
		{"", "Bash", command("make test"), "may not run this"},
		{"", finishTask, object{"task_ids": []string{"T3"}}, ""},
	})
	s.change(func(state *store.State) {
		s.want(fmt.Sprintf("%q", state.Report.Denied), `["Edit: src/main.go" "Agent" "Edit: src/earlier.go" "Bash: make test"]`)
	})
}

func TestDelegationTakesOneTurn(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun, Delegate: store.DelegateAlways}, mode.Code, mode.Code)
	s.handOut("The whole brief.", "T1")
	s.want(s.try("", "Write", file("a.go")), `Start the subagent code with the prompt "T1"`)
	launch := object{"tool_name": "Agent", "tool_input": object{"subagent_type": "code", "description": "Work", "prompt": "T1"}}
	for _, next := range []string{"", "Do T2 now."} {
		answer := s.fire(preToolUse, "", launch).ForEvent
		if answer.Decision != "" || answer.UpdatedInput == nil {
			t.Fatalf("the guard answered %+v", answer)
		}
		s.want(fmt.Sprintf("%s", *answer.UpdatedInput), `map[description:"Work" prompt:"The whole brief." subagent_type:"code"]`)
		s.fire("SubagentStart", "code", nil)
		s.rule([]ruling{
			{"code", "Write", file("a.go"), ""},
			{"code", finishTask, object{"task_ids": []string{"t1"}}, ""},
			{"code", finishTask, object{"task_ids": []string{"T1", "T2"}}, "a task that it was not given"},
			{"code", setPlan, nil, "replace the plan"},
		})
		want := "T1 is in-progress. If the work is done, call finish_task"
		if next != "" {
			want = "T1 is complete. " + next
			s.change(func(state *store.State) {
				state.Plan.Task("T1").Status, state.Handout.ForMainThread = plan.Complete, next
			})
		}
		s.want(s.fire("PostToolUse", "", launch).ForEvent.Context, want)
	}
}

func TestRequestIsAddedOnlyToAPromptThatLacksIt(t *testing.T) {
	const body = "The cart times out when an order has very many items.\nThe customer then sees an empty page, and no error.\n"
	s := newSession(t, store.Run{Command: store.CommandRun})
	s.must(s.folder.Start(plan.Empty(), "# No limit\n\n"+body+"![](a.png)<!-- hidden -->"))
	s.want(s.fire("UserPromptSubmit", "", object{"prompt": "Issue Title: No limit\n<body>" + body + "</body>"}).ForEvent.Context, "")
	added := s.fire("UserPromptSubmit", "", object{"prompt": "Do T1 now."}).ForEvent.Context
	if !strings.Contains(added, body) || strings.Contains(added, "hidden") {
		t.Errorf("got %q", added)
	}
}

func TestAfterTheTimeLimitTheAgentIsToldOnceAndMayStop(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun, Deadline: time.Now().Add(-time.Minute)}, mode.Code)
	s.handOut("", "T1")
	edit := object{"tool_name": "Write", "tool_input": file("a.go")}
	s.want(s.fire(preToolUse, "", edit).ForEvent.Context, "time limit has passed")
	s.want(s.fire(preToolUse, "", edit).ForEvent.Context, "")
	s.want(s.fire("Stop", "", nil).Reason, "")
	s.change(func(state *store.State) { s.want(string(state.Report.Stop), "time_limit") })
}

func TestReportCountsAllThreads(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun})
	s.write("turn.jsonl", `{"type":"assistant","message":{"usage":{"input_tokens":100,"output_tokens":10}}}`)
	s.fire("SubagentStop", "Explore", object{"agent_transcript_path": s.repo + "/turn.jsonl", "transcript_path": s.repo + "/turn.jsonl"})
	s.fire("SessionEnd", "", nil)
	s.change(func(state *store.State) { s.want(fmt.Sprint(state.Report.Tokens), "220") })
}
