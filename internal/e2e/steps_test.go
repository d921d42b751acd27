//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
)

// The moves that the prompts ask of a model.

// baton calls one of Baton's tools, and decodes its result into result.
func (s *session) baton(tool string, input object, result any) {
	s.t.Helper()
	news := s.call("mcp__orchestration__"+tool, input)
	if err := json.NewDecoder(strings.NewReader(news)).Decode(result); err != nil {
		s.t.Fatalf("%s gave no result: %s", tool, news)
	}
}

func (s *session) bash(command string) string {
	s.t.Helper()
	return s.call("Bash", object{"command": command})
}

// write creates a file. Its path is not cleaned.
func (s *session) write(path, content string) string {
	s.t.Helper()
	if !filepath.IsAbs(path) {
		path = s.cmd.Dir + "/" + path
	}
	return s.call("Write", object{"file_path": path, "content": content})
}

// next returns the id and the mode of the task that is ready.
func (s *session) next() (id, slug string) {
	s.t.Helper()
	var offer struct{ Task struct{ ID, Mode string } }
	s.baton("next_task", object{}, &offer)
	return offer.Task.ID, offer.Task.Mode
}

// delegate sends the task out. The turns that follow are its subagent's.
func (s *session) delegate(id, slug string) {
	s.t.Helper()
	var out struct{ Result, Agent string }
	s.baton("boomerang", object{"task": id, "targetMode": slug}, &out)
	wantIn(s.t, s.call("Agent", object{"subagent_type": out.Agent, "description": id, "prompt": out.Result}), "Task "+id)
}

func (s *session) tick(id, summary string) string {
	s.t.Helper()
	return s.call("mcp__orchestration__update_task", object{"task_id": id, "status": "complete", "summary": summary})
}

// deliver commits the file and pushes, in the ways that the Claude Code Action allows.
func (s *session) deliver(j *job, id, file string) {
	s.t.Helper()
	wantIn(s.t, s.bash("git add "+file+" && git commit -m \"$(cat <<'EOF'\n"+id+": it's done\nEOF\n)\""), "1 file changed")
	wantIn(s.t, s.bash(j.pushScript()+" origin "+j.branch), "-> "+j.branch)
}

// A finishResult is what finish_task returns.
type finishResult struct {
	Finished             []string
	Reason, Commit, Next string
	Check                struct {
		Passed bool
		Output string
	}
}

func (s *session) finishTask(summary string, ids ...string) (result finishResult) {
	s.t.Helper()
	s.baton("finish_task", object{"task_ids": ids, "summary": summary}, &result)
	return result
}

// launch starts the subagent that Baton has named, and returns the prompt that it gets.
func (s *session) launch(agent, id string) string {
	s.t.Helper()
	return s.call("Agent", object{"subagent_type": agent, "description": id, "prompt": id})
}
