package hook

import (
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// These sessions lack some of the hooks, or a git that works.

func TestEditsAreRecordedFromTheGuardAlone(t *testing.T) {
	for _, withGit := range []bool{false, true} {
		s := newSession(t, store.Run{Command: store.CommandRun}, mode.Code, mode.Code)
		if withGit {
			s.git("init", "--quiet")
		}
		for _, id := range []string{"T1", "T2"} {
			s.claim(id)
			s.want(s.try("code", "Write", file(id+".go")), "")
			if id == "T1" { // the workflow refuses the other
				s.write("T1.go", "x")
			}
			s.change(func(state *store.State) { state.Plan.Task(id).Status, state.Delegations = plan.Complete, nil })
		}
		s.fire("Stop", "", nil)
		s.wantTrace("T1", true)
		s.wantTrace("T2", false)
	}
}

func TestWithoutGitTheReportedCommitStands(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Code)
	s.delegate("T1", "code")
	s.try("code", "Edit", file("src/main.go"))
	s.write("src/main.go", "changed")
	s.want(s.update("T1", plan.Complete, "reported"), "")
	s.wantTrace("T1", true, "reported")
}

func TestTranscriptsAreFoundWithoutTheStartHooks(t *testing.T) {
	for _, event := range []string{preToolUse, "Stop"} {
		s := newSession(t, store.Run{}, mode.Ask)
		s.fire(event, "", object{"tool_name": "Read", "transcript_path": "main.jsonl"})
		s.change(func(state *store.State) { s.want(state.Agent.Transcript, "main.jsonl") })
	}
	s := newSession(t, store.Run{}, mode.Ask)
	s.claim("T1")
	s.write("agent.jsonl", `{"type":"assistant","message":{"usage":{"input_tokens":100,"output_tokens":10}}}`)
	s.fire("SubagentStop", "ask", object{"agent_transcript_path": filepath.Join(s.repo, "agent.jsonl")})
	if got := s.task("T1").TokensUsed; got != 110 {
		t.Errorf("T1 used %d tokens", got)
	}
}

func TestBrokenGitDoesNotLetTheAgentStopEarly(t *testing.T) {
	s := startRun(t, mode.Code)
	s.write(".git/index", "damaged")
	s.delegate("T1", "code")
	s.want(s.fire("Stop", "", nil).Reason, "still open: T1.")
}

func TestBrokenGitDoesNotHinderAPlainSession(t *testing.T) {
	s := newSession(t, store.Run{}, mode.Code)
	s.write(".git/index", "damaged")
	s.want(s.update("T1", plan.Complete), "")
}

func TestSubagentCannotClaimAnotherTaskForItsFiles(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Docs, mode.Docs)
	s.claim("T1")
	s.rule([]ruling{
		{"docs", updateTask, object{"task_id": "T1", "status": "in-progress"}, ""},
		{"docs", updateTask, object{"task_id": "T2", "status": "in-progress"}, "may not take other tasks"},
	})
}
