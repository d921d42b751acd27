package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// startRun starts a run in a git checkout that already has a stray file.
func startRun(t *testing.T, slugs ...string) *session {
	t.Helper()
	s := newSession(t, store.Run{Command: store.CommandRun}, slugs...)
	s.git("init", "--quiet", "--initial-branch=work")
	s.git("add", ".")
	s.git("commit", "--message=Start")
	s.write("stray.log", "was here before")
	s.fire("SessionStart", "", object{"source": "startup"})
	return s
}

// commit commits the paths as the agent would, and returns the commit.
func (s *session) commit(agent string, paths ...string) string {
	s.t.Helper()
	s.git(append([]string{"add", "--"}, paths...)...)
	s.git("commit", "--message=Work")
	s.fire("PostToolUse", agent, object{"tool_name": "Bash", "tool_input": command("git commit -m Work")})
	return s.git("rev-parse", "HEAD")
}

func (s *session) wantTrace(id string, changed bool, commits ...string) {
	s.t.Helper()
	if t := s.task(id); t.ChangedFiles != changed || !slices.Equal(t.Commits, commits) {
		s.t.Errorf("%s has changed files: %v, commits %v; want %v, %v", id, t.ChangedFiles, t.Commits, changed, commits)
	}
}

func TestTaskIsCompleteOnlyOnceItsFilesAreCommitted(t *testing.T) {
	s := startRun(t, mode.Code, mode.Review)
	s.delegate("T1", "code")
	s.write("new dir/日本語 \"a\".go", "by a command")
	s.must(os.Remove(filepath.Join(s.repo, "src/main.go")))
	s.fire("SubagentStop", "code", nil)
	s.wantTrace("T1", true)

	first := s.commit("", "src")
	s.wantTrace("T1", true, first) // before any update, in case the run is cut off
	s.want(s.update("T1", plan.Complete), `uncommitted: new dir/日本語 "a".go. Commit`)
	second := s.commit("", "new dir")
	s.want(s.update("T1", plan.Complete, "made-up"), "")
	s.wantTrace("T1", true, first, second)
	s.want(fmt.Sprint(s.task("T1").Branches), "[work]")

	s.delegate("T2", "review")
	s.fire("SubagentStop", "review", nil)
	s.want(s.update("T2", plan.Complete), "")
	s.wantTrace("T2", false)
}

func TestUndoneChangesDoNotCount(t *testing.T) {
	s := startRun(t, mode.Debug)
	s.delegate("T1", "debug")
	s.write("probe.go", "x")
	s.commit("debug", "probe.go")
	s.git("reset", "HEAD~")
	s.want(s.update("T1", plan.Complete), "uncommitted: probe.go")
	s.must(os.Remove(filepath.Join(s.repo, "probe.go")))
	s.want(s.update("T1", plan.Complete), "")
	s.wantTrace("T1", false)
}

func TestAmendedCommitReplacesTheFirst(t *testing.T) {
	s := startRun(t, mode.Code, mode.Code)
	for _, id := range []string{"T1", "T2"} {
		s.delegate(id, "code")
		s.write(id+".go", "x")
		s.fire("SubagentStop", "code", nil)
		s.git("add", id+".go")
		s.git("commit", map[string]string{"T1": "--quiet", "T2": "--amend"}[id], "--message="+id)
		s.want(s.update(id, plan.Complete), "")
	}
	s.wantTrace("T1", true, s.git("rev-parse", "HEAD"))
	s.wantTrace("T2", true, s.git("rev-parse", "HEAD"))
}

func TestWorkWithNoDelegationGoesToTheTaskThatIsCompleted(t *testing.T) {
	s := startRun(t, mode.Code)
	s.change(func(state *store.State) { state.Plan.Task("T1").Commits = []string{"earlier"} })
	s.write("a.go", "x")
	made := s.commit("", "a.go")
	s.want(s.update("T1", plan.Complete), "")
	s.wantTrace("T1", true, "earlier", made)
}

func TestPlainSessionIsRecordedButNotRefused(t *testing.T) {
	s := startRun(t, mode.Code)
	s.must(s.folder.SaveRun(store.Run{Modes: mode.Builtin(), MustPush: true}))
	s.write("a.go", "x")
	s.want(s.update("T1", plan.Complete, s.git("rev-parse", "HEAD")), "")
	s.wantTrace("T1", true)
	s.wantTrace("T1", true, s.commit("", "a.go"))
}

func TestStateFolderInTheCheckoutIsNobodysWork(t *testing.T) {
	s := startRun(t, mode.Ask)
	s.must(os.Rename(s.folder.Dir(), filepath.Join(s.repo, "state")))
	s.folder = store.Open(filepath.Join(s.repo, "state"))
	s.delegate("T1", "ask")
	s.want(s.update("T1", plan.Complete), "")
	s.wantTrace("T1", false)
}

func TestSignedCommit(t *testing.T) {
	s := startRun(t, mode.Code)
	s.delegate("T1", "code")
	s.write("a.go", "x")
	id := strings.Repeat("ab", 20)
	s.fire("PostToolUse", "", object{
		"tool_name": commitFiles, "tool_input": object{"files": []string{"./a.go"}},
		"tool_response": []object{{"type": "text", "text": "{\n \"commit\": {\n \"sha\": \"" + id + "\"}}"}},
	})
	s.want(s.update("T1", plan.Complete), "")
	s.wantTrace("T1", true, id)
}

func TestBrokenGitRefusesCompletionButNotBlocking(t *testing.T) {
	s := startRun(t, mode.Code)
	s.write(".git/index", "damaged")
	complete := s.input(preToolUse, "", object{"tool_name": updateTask, "tool_input": object{"task_id": "T1", "status": "complete"}})
	if _, code, err := s.answer(complete); code != 2 {
		t.Errorf("got code %d, %v", code, err)
	}
	s.want(s.try("", updateTask, object{"task_id": "T1", "status": "blocked"}), "")
}

func TestUnpushedCommitIsPointedOut(t *testing.T) {
	s := startRun(t, mode.Code)
	remote := t.TempDir()
	s.git("init", "--bare", remote)
	s.git("remote", "add", "origin", remote)
	s.delegate("T1", "code")
	s.write("a.go", "x")
	s.commit("code", "a.go")
	s.want(s.update("T1", plan.Complete), "not pushed")
	s.want(s.fire("Stop", "", nil).Reason, "not pushed")
	s.git("push", "origin", "HEAD")
	s.want(s.fire("Stop", "", nil).Reason, "")
}

func TestTokensFollowALaggingTranscript(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Ask)
	const turn = `{"type":"assistant","message":{"usage":{"input_tokens":100,"output_tokens":10}}}` + "\n"
	s.delegate("T1", "ask")
	s.fire("SubagentStop", "ask", object{"agent_transcript_path": filepath.Join(s.repo, "agent.jsonl")})
	s.fire("PostToolUse", "", object{"tool_name": "Agent", "tool_response": object{"agentId": "id-ask", "totalTokens": 110}})
	if got := s.task("T1").TokensUsed; got != 110 {
		t.Errorf("with no transcript, T1 used %d tokens", got)
	}
	s.write("agent.jsonl", strings.Repeat(turn, 3))
	s.update("T1", plan.Complete)
	s.fire("Stop", "", nil)
	if got := s.task("T1").TokensUsed; got != 330 {
		t.Errorf("T1 used %d tokens", got)
	}
}

func TestAGuessedCheckThatIsRefusedBlocksNothing(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Code)
	s.delegate("T1", "code")
	s.try("code", "Bash", command("go test ./...")) // No hook follows, as when Claude Code refuses it.
	s.want(s.fire("Stop", "", nil).Reason, "still open: T1.")
	s.want(s.update("T1", plan.Complete), "")
}

func TestStopIsBounded(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, slices.Repeat([]string{mode.Code}, 30)...)
	total := 0
	for i := range 10 {
		idle := 0
		for ; s.fire("Stop", "", nil).Decision == "block" && idle < 100; idle++ {
			total++
		}
		if idle != MaxStopsWithoutProgress && total != MaxBlockedStops {
			t.Fatalf("sent back %d times with no progress", idle)
		}
		s.update(plan.ID(i+1), plan.Skipped)
	}
	if total != MaxBlockedStops {
		t.Errorf("sent back %d times in all", total)
	}
}

func TestStopMindsOnlyWhatThisRunCanDo(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun, Task: "T2"}, mode.Code, mode.Code, mode.Code)
	s.change(func(state *store.State) {
		state.Created, state.Plan.Task("T3").Dependencies = []string{"T3"}, []string{"T2"}
	})
	s.want(s.fire("Stop", "", nil).Reason, "still open: T2, T3.")
	s.update("T2", plan.Complete)
	s.want(s.fire("Stop", "", nil).Reason, "still open: T3.")
	s.update("T2", plan.Blocked)
	s.want(s.fire("Stop", "", nil).Reason, "")
}
