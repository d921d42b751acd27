package hook

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

type object = map[string]any

// A session plays Claude Code's side of the hooks, and the server's side of the state.
type session struct {
	t      testing.TB
	repo   string
	folder *store.Store
}

var customModes = []mode.Mode{
	{Slug: "scribe", RoleDefinition: "You write text.", Groups: []mode.Grant{{Group: mode.Read}, {Group: mode.Edit, FileRegex: `^(?!secret/).*\.txt$`}}},
	{Slug: "cheap", Model: "haiku"},
}

// newSession has a task for each mode, with the file src/<id>.go.
func newSession(t testing.TB, run store.Run, slugs ...string) *session {
	t.Helper()
	base := t.TempDir()
	s := &session{t: t, repo: filepath.Join(base, "repo"), folder: store.Open(filepath.Join(base, "state"))}
	s.write("src/main.go", "package main")
	s.write("docs/manual.md", "# Manual")
	p := plan.Empty()
	for i, slug := range slugs {
		id := plan.ID(i + 1)
		p.Tasks = append(p.Tasks, plan.Task{ID: id, Title: "Work", Mode: slug, Status: plan.Pending, Files: []string{"src/" + id + ".go"}, Check: "go test ./..."})
	}
	run.MustPush = true
	if run.Modes == nil {
		run.Modes = mode.Builtin().With(customModes)
	}
	s.must(s.folder.Start(p, ""))
	s.must(s.folder.SaveRun(run))
	return s
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) write(path, content string) {
	s.t.Helper()
	path = filepath.Join(s.repo, path)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, []byte(content), 0o644))
}

func (s *session) git(args ...string) string {
	s.t.Helper()
	cmd := exec.Command("git", append([]string{"-C", s.repo, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s *session) answer(input []byte) (out string, code int, err error) {
	var stdout bytes.Buffer
	code, err = Answer(s.t.Context(), Config{State: s.folder.Dir(), Repo: s.repo, RequireRun: true}, bytes.NewReader(input), &stdout)
	return stdout.String(), code, err
}

// input is an event of the named subagent, or of the main thread if that is empty.
func (s *session) input(event, agent string, fields object) []byte {
	s.t.Helper()
	input := object{"hook_event_name": event, "cwd": s.repo}
	if agent != "" {
		input["agent_type"], input["agent_id"] = agent, "id-"+agent
	}
	maps.Copy(input, fields)
	data, err := json.Marshal(input)
	s.must(err)
	return data
}

func (s *session) fire(event, agent string, fields object) output {
	s.t.Helper()
	text, _, err := s.answer(s.input(event, agent, fields))
	s.must(err)
	var answer output
	if text != "" {
		s.must(json.Unmarshal([]byte(text), &answer))
	}
	return answer
}

// try returns the reason for which a call is denied, or "".
func (s *session) try(agent, tool string, args object) string {
	s.t.Helper()
	answer := s.fire(preToolUse, agent, object{"tool_name": tool, "tool_input": args})
	if answer != (output{}) && answer.ForEvent.Decision != "deny" {
		s.t.Fatalf("the hook answered %+v", answer)
	}
	return answer.ForEvent.Reason
}

func (s *session) change(change func(*store.State)) {
	s.t.Helper()
	s.must(s.folder.Update(func(state *store.State) error {
		change(state)
		return nil
	}))
}

func (s *session) task(id string) plan.Task {
	s.t.Helper()
	state, err := s.folder.Load()
	s.must(err)
	return *state.Plan.Task(id)
}

// claim is the server's part of boomerang.
func (s *session) claim(id string) {
	s.t.Helper()
	s.change(func(state *store.State) {
		t := state.Plan.Task(id)
		t.Status = plan.InProgress
		state.Delegations = append(state.Delegations, store.Delegation{Task: id, Mode: t.Mode, BriefTokens: 100})
	})
}

// delegate is boomerang, and then the start of the subagent.
func (s *session) delegate(id, agent string) output {
	s.t.Helper()
	s.try("", boomerang, object{"task": id})
	s.claim(id)
	return s.fire("SubagentStart", agent, nil)
}

// update is update_task, with the commits that the model reports. It returns a
// denial, or what the model is told afterwards.
func (s *session) update(id string, status plan.Status, commits ...string) string {
	s.t.Helper()
	args := object{"task_id": id, "status": status}
	if reason := s.try("", updateTask, args); reason != "" {
		return reason
	}
	s.change(func(state *store.State) {
		t := state.Plan.Task(id)
		t.Status, t.Commits, state.Delegations = status, append(t.Commits, commits...), nil
	})
	return s.fire("PostToolUse", "", object{"tool_name": updateTask, "tool_input": args}).ForEvent.Context
}

// want fails the test unless got has the part, or is empty if the part is.
func (s *session) want(got, part string) {
	s.t.Helper()
	if !strings.Contains(got, part) || part == "" && got != "" {
		s.t.Errorf("got %q, want %q", got, part)
	}
}
