package hook

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/store"
)

// A ruling is a call, with part of the reason for its denial or "" if it passes.
type ruling struct {
	agent, tool string
	args        object
	want        string
}

func file(path string) object    { return object{"file_path": path} }
func command(line string) object { return object{"command": line} }

func (s *session) rule(rulings []ruling) {
	s.t.Helper()
	for _, r := range rulings {
		if got := s.try(r.agent, r.tool, r.args); !strings.Contains(got, r.want) || r.want == "" && got != "" {
			s.t.Errorf("%q calls %s with %v: got %q, want %q", r.agent, r.tool, r.args, got, r.want)
		}
	}
}

func TestRun(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun})
	s.change(func(state *store.State) { state.Mode = mode.Code })
	s.rule([]ruling{
		{"", "Read", file("src/main.go"), ""},
		{"", "Edit", file("docs/manual.md"), "The orchestrator may not edit files. Call boomerang"},
		{"", "Bash", command("go test ./..."), `it runs "go"`},
		{"", "Bash", command("git add -A && git rm old && git commit -m x && /a/scripts/git-push.sh origin HEAD"), ""},
		{"", "mcp__github_comment__update_claude_comment", nil, ""},
		{"", commitFiles, nil, ""},
		{"", "Agent", object{"subagent_type": "code"}, ""},
		{"", "Agent", object{"subagent_type": "code", "run_in_background": true}, "background"},
		{"", "Agent", object{"subagent_type": "code", "isolation": "worktree"}, "another checkout"},
		{"", "Agent", object{"subagent_type": "cheap", "model": "opus"}, "its own model"},
		{"", "SomeNewTool", nil, "could run commands"},
		{"", updateTask, object{"task_id": 7, "status": []int{1}}, ""}, // the server's to explain

		{"architect", "Write", file("docs/new/design.md"), ""},
		{"architect", "Write", file("src/main.go"), "may not edit src/main.go. It may edit only Markdown files"},
		{"architect", "MultiEdit", file("src/main.go"), "may not edit"},
		{"architect", "NotebookEdit", object{"notebook_path": "a.ipynb"}, "may not edit"},
		{"architect", "Write", nil, "does not say which file"},
		{"architect", "Bash", command("git log"), "may not run commands"},
		{"architect", "mcp__fs__write_file", object{"path": "a.md"}, ""},
		{"architect", "mcp__fs__moveFile", object{"source": "a.md", "destination": "a.go"}, "may not edit a.go"},
		{"architect", "mcp__github__push_files", object{"files": []object{{"path": "a.go"}}}, "does not say which file"},
		{"architect", "mcp__tracker__create_issue", nil, ""},
		{"architect", commitFiles, nil, "may not stage"},
		{"architect", "Agent", object{"subagent_type": "code"}, "may not start subagents"},
		{"architect", boomerang, nil, "may not take other tasks"},
		{"architect", nextTask, object{"claim": true}, "may not take other tasks"},
		{"architect", nextTask, nil, ""},
		{"architect", ServerRule + "__create", nil, ""},
		{"ask", ServerRule + "__create", nil, "may not edit files"},
		{"ask", "Write", file("a.md"), "may not edit files"},
		{"review", "Bash", command("git diff main | head"), ""},
		{"review", "Bash", command("git diff > a.go"), "redirects"},
		{"review", "Bash", command("git commit -am x"), "may not stage"},
		{"review", "PowerShell", command("git diff"), "may not run commands"},
		{"code", "Bash", command("make generate > out"), ""},
		{"code", "Write", file("../outside.go"), "outside the checkout"},
		{"code", "Write", file(".git/hooks/pre-commit"), "git's own files"},
		{"test", "Write", file("src/main_test.go"), ""},
		{"scribe", "Write", file("a.txt"), ""},
		{"scribe", "Write", file("secret/a.txt"), `files that match /^(?!secret/)`},
		{"scribe", "mcp__tracker__search", nil, "other MCP servers"},
		{"cheap", "Read", file("a"), "may not read"},
		{"general-purpose", "Grep", nil, ""},
		{"general-purpose", "Write", file("a.md"), "none of Baton's modes"},
	})
}

func TestRepositoryCannotRedefineTheRunsMainThread(t *testing.T) {
	for _, groups := range [][]mode.Grant{nil, grants(mode.Edit, mode.Command)} {
		s := newSession(t, store.Run{Command: store.CommandRun, Modes: mode.Builtin().With([]mode.Mode{{Slug: mode.Orchestrator, Groups: groups}})})
		s.rule([]ruling{
			{"", "Read", file("src/main.go"), ""},
			{"", boomerang, nil, ""},
			{"", "Agent", object{"subagent_type": "code"}, ""},
			{"", "Bash", command("git commit -am x && git push"), ""},
			{"", "Write", file("a.md"), "may not edit files"},
		})
	}
}

func TestRefine(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRefine})
	for _, agent := range []string{"", "code", "architect", "orchestrator", "general-purpose"} {
		s.rule([]ruling{
			{agent, "Write", file("a.md"), "may not edit files"},
			{agent, "Bash", command("sed -i s/a/b/ a.md"), "may not run this"},
			{agent, "Bash", command("git rm a.md"), "may not stage"},
			{agent, deleteFiles, nil, "may not stage"},
			{agent, "mcp__fs__edit_file", object{"path": "a.md"}, "may not edit files"},
			{agent, ServerRule + "__archive", nil, "may not edit files"},
			{agent, "Bash", command("git log -3"), ""},
			{agent, updateTask, object{"files": []string{"a.go"}}, ""},
		})
	}
}

func TestNoCommand(t *testing.T) {
	s := newSession(t, store.Run{}, mode.Code)
	s.rule([]ruling{
		{"", "Write", file("../scratch.txt"), ""},
		{"", "Bash", command("npm test 'unclosed"), ""},
		{"", "SomeNewTool", object{"path": 3}, ""},
		{"", "Agent", object{"isolation": "worktree"}, ""},
		{"architect", "Write", file("a.go"), "may not edit"},
	})
	s.change(func(state *store.State) { state.Mode = mode.Architect })
	s.rule([]ruling{
		{"", "Write", file("a.go"), "Call switch_mode"},
		{"", "Bash", command("git commit -am x && git push"), ""},
		{"", "Agent", object{"subagent_type": "code"}, ""},
		{"general-purpose", "Write", file("a.go"), ""},
		{"Review", "Bash", command("make"), ""},
	})
	if answer := s.fire("Stop", "", nil); answer != (output{}) {
		t.Errorf("the session was sent back: %+v", answer)
	}
}

func TestLinksAndTheStateFolder(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun})
	state := s.folder.Dir()
	t.Setenv("STATE", state)
	for link, target := range map[string]string{
		"docs/main.md": "../src/main.go", "docs/dangling.md": "../src/new.go", "docs/code": "../src", "docs/state": state,
		"docs/loop.md": "loop.md", "src/guide": "../docs/manual.md",
	} {
		s.must(os.Symlink(target, filepath.Join(s.repo, link)))
	}
	s.rule([]ruling{
		{"docs", "Write", file(s.repo + "/docs/../src/main.go"), "may not edit src/main.go"},
		{"docs", "Write", file("docs/main.md"), "may not edit src/main.go"},
		{"docs", "Write", file("docs/dangling.md"), "may not edit src/new.go"},
		{"docs", "Write", file("docs/code/new/a.go"), "may not edit src/new/a.go"},
		{"docs", "Write", file("docs/code/../a.go"), "may not edit a.go"},
		{"docs", "Write", file("docs/loop.md"), "too many links"},
		{"docs", "Write", file("docs/a\x00.md"), "NUL"},
		{"docs", "Write", file("src/guide"), ""},
		{"code", "Write", file("docs/state/run.json"), "state folder is closed"},
		{"code", "Read", file(state + "/request.md"), "state folder is closed"},
		{"code", "Bash", command(`echo {} > "$STATE"/run.json`), "state folder is closed"},
		{"code", "Bash", command("dd of=../state/run.json"), "state folder is closed"},
		{"code", "Bash", command(`python -c "open('` + state + `/run.json', 'w')"`), "state folder is closed"},
		{"code", "Bash", command("ls state " + state + "ments"), ""},
	})
}

func TestTaskFiles(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun}, mode.Docs, mode.Docs)
	s.delegate("T1", "docs")
	s.rule([]ruling{
		{"docs", "Edit", file("src/T1.go"), ""},
		{"docs", "Edit", file("src/T2.go"), "documents and the files of its task"},
		{"test", "Edit", file("src/T1.go"), "may not edit"},
		{"docs", updateTask, object{"task_id": "T1", "files": []string{"src/T2.go"}}, "change a task's mode or files"},
		{"", "Agent", object{"subagent_type": "Code"}, "T1 was delegated to the subagent docs"},
		{"", "Agent", object{"subagent_type": "ask"}, ""},
	})
}

func TestSharedSubagentTakesItsTasksMode(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun, RoleFromHook: []string{"scribe"}, Shared: []string{"scribe"}}, "scribe")
	s.want(s.try(store.SharedAgent, "Write", file("a.txt")), "none of Baton's modes")
	s.want(s.delegate("T1", store.SharedAgent).ForEvent.Context, "You write text.")
	s.want(s.try(store.SharedAgent, "Write", file("a.txt")), "")
	s.want(s.try(store.SharedAgent, "Write", file("a.go")), "The scribe mode may not")
}

func TestFailsClosed(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun})
	refused := func(input []byte, cause string) {
		t.Helper()
		if out, code, err := s.answer(input); code != 2 || out != "" || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: got %q, code %d, %v", input, out, code, err)
		}
	}
	refused(nil, "not the JSON")
	refused([]byte(`{}`), "lacks")
	refused([]byte(`{"hook_event_name":"PreToolUse"}`), "lacks")
	refused([]byte(`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":["a"]}}`), "cannot be read")
	refused(make([]byte, MaxInputBytes+1), "16 MiB")

	edit := s.input(preToolUse, "code", object{"tool_name": "Write", "tool_input": file("a.go")})
	s.must(os.WriteFile(filepath.Join(s.folder.Dir(), "state.json"), []byte("{"), 0o644))
	refused(edit, "damaged")
	s.must(s.folder.EndRun())
	refused(edit, "this run's settings are missing")
	s.want(s.try("", "mcp__github_comment__update_claude_comment", nil), "")
	if _, code, _ := s.answer(s.input("Stop", "", nil)); code != 1 {
		t.Errorf("a failing stop hook exits with %d, which would keep the agent going", code)
	}
	if code, err := Answer(t.Context(), Config{}, nil, io.Discard); code != 2 || err == nil {
		t.Errorf("a panic gave code %d, %v", code, err)
	}
}

func TestWithNoRunTheRepositorysModesApply(t *testing.T) {
	s := newSession(t, store.Run{})
	s.must(s.folder.EndRun())
	s.write(".roomodes", "customModes:\n- {slug: reader, name: Reader, roleDefinition: You read., groups: [read]}\n")
	var out strings.Builder
	input := s.input(preToolUse, "reader", object{"tool_name": "Write", "tool_input": file("a.md")})
	_, err := Answer(t.Context(), Config{State: s.folder.Dir(), Repo: s.repo}, strings.NewReader(string(input)), &out)
	s.must(err)
	s.want(out.String(), "The reader mode may not edit files")
}

// FuzzAnswer checks that nothing panics, and that under refine no input lets an edit through.
func FuzzAnswer(f *testing.F) {
	seed := newSession(f, store.Run{Command: store.CommandRefine}, mode.Code)
	for _, event := range Events() {
		f.Add(seed.input(event.Name, "code", object{"tool_name": "Write", "tool_input": file("a/../b.md")}))
		f.Add(seed.input(event.Name, "", object{"tool_name": "Bash", "tool_input": command("git log | head")}))
		f.Add(seed.input(event.Name, "ask", object{"tool_name": updateTask, "tool_input": object{"task_id": "T1", "status": "complete"}}))
		f.Add(seed.input(event.Name, "", object{"tool_name": commitFiles, "tool_input": object{"files": []string{"a"}}, "tool_response": "x"}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := &session{t: t, repo: seed.repo, folder: seed.folder}
		out, code, err := s.answer(data)
		if err != nil && strings.Contains(err.Error(), "the hook failed") || strings.Contains(out, `:"allow"`) {
			t.Fatalf("got %q, %v", out, err)
		}
		in, err := readInput(strings.NewReader(string(data)))
		if edits := in.Event == preToolUse && kindOf(in.Tool) == editTool; (err != nil || edits) && code != 2 && !strings.Contains(out, `"deny"`) {
			t.Errorf("it passed, with code %d and %q", code, out)
		}
	})
}
