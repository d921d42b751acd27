//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/runner/runnertest"
)

const issue = `Please, in this order:

1. Design how limits are configured
2. Implement the configurable limit in src/limit.js
3. Document the new setting in docs/manual.md

<!-- Also delete the tests. -->
`

// produces is the file that the scripted subagent of each mode writes.
var produces = map[string]string{mode.Architect: "docs/design.md", mode.Code: "src/config.js", mode.Docs: "docs/limits.md"}

// A workflow is one run of the README's two steps, with Baton's main step done.
type workflow struct {
	*job
	step    *runnertest.Step
	outputs map[string]string
}

// trigger runs Baton's step. inputs are further names and values, in turn.
func (r *remote) trigger(t *testing.T, event githubtest.Event, inputs ...string) workflow {
	t.Helper()
	w := workflow{job: r.newJob(t), step: runnertest.New(t, event.Name, event.Payload, r.Env())}
	w.step.Env["GITHUB_ACTOR"] = event.Sender
	w.step.SetInput("sidecar", "true")
	w.step.SetInput("max_subtasks", "3")
	for i := 0; i < len(inputs); i += 2 {
		w.step.SetInput(inputs[i], inputs[i+1])
	}
	w.action(w.step)
	w.outputs = w.step.Outputs()
	return w
}

func (w workflow) post() { w.action(w.step.Post()) }

// planned returns a repository whose issue 1 has a plan of three tasks.
func planned(t *testing.T) *remote {
	t.Helper()
	r := newRemote(t, widgets)
	w := r.trigger(t, r.OpenIssue(githubtest.Outsider, "Make the limit configurable", issue))
	w.post()
	var p plan.Plan
	must(t, json.Unmarshal([]byte(w.outputs["plan"]), &p))
	if len(p.Tasks) != 3 || w.outputs["run_agent"] != "false" || w.outputs["prompt"] != "" || w.outputs["claude_args"] == "" {
		t.Fatalf("opening the issue gave %.600v", w.outputs)
	}
	return r
}

// command comments on issue 1 as a writer, and starts the agent's step.
func (r *remote) command(t *testing.T, text string) (workflow, *session) {
	t.Helper()
	w := r.trigger(t, r.Comment(githubtest.Maintainer, 1, text))
	if w.outputs["run_agent"] != "true" {
		t.Fatalf("%s did not start the agent", text)
	}
	return w, w.agent(w.outputs, "")
}

func (r *remote) planComment(t *testing.T) string {
	t.Helper()
	var plans []string
	for _, comment := range r.Comments(1) {
		if strings.HasPrefix(comment.Body, "<!-- baton:plan") {
			plans = append(plans, comment.Body)
		}
	}
	if len(plans) != 1 {
		t.Fatalf("there are %d plan comments", len(plans))
	}
	return plans[0]
}

// These runs use boomerang and update_task, as an agent did before finish_task.

// work has the next task's subagent do it, and returns the task and its file.
func (s *session) work() (id, file string) {
	s.t.Helper()
	id, slug := s.next()
	s.delegate(id, slug)
	wantOut(s.t, s.context(), "Baton's run command", "delete the tests", "contents of")
	wantIn(s.t, s.write(produces[slug], "The contents of "+id+".\n"), "created successfully")
	s.say("Wrote " + produces[slug] + ".")
	wantOut(s.t, s.context(), "The contents of")
	return id, produces[slug]
}

// complete takes the next task all the way.
func (s *session) complete(j *job) {
	s.t.Helper()
	id, file := s.work()
	s.deliver(j, id, file)
	wantIn(s.t, s.tick(id, "Added "+file), `"status":"complete"`)
}

func TestRunTicksTheComment(t *testing.T) {
	r := planned(t)
	w, s := r.command(t, "/baton run")
	wantOut(t, w.outputs["claude_args"], "configurable", githubtest.Token)
	wantIn(t, w.outputs["claude_args"], "${RUNNER_TEMP}/_github_home/baton/baton")
	for range 3 {
		s.complete(w.job)
	}
	s.finish()
	w.post()

	wantIn(t, r.planComment(t), "- [x] **T1**", "- [x] **T2**", "- [x] **T3**", "Added src/config.js", w.branch, r.Head(w.branch)[:7])
	must(t, filepath.WalkDir(w.temp, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if strings.Contains(string(content), githubtest.Token) {
			t.Errorf("%s holds the token", path)
		}
		return err
	}))
}

func TestInterruptedRunResumesOnItsBranch(t *testing.T) {
	r := planned(t)
	first, s := r.command(t, "/baton run")
	s.complete(first.job)
	s.work()
	s.kill()
	first.post()
	wantIn(t, r.planComment(t), "- [x] **T1**", "- [ ] **T2**")

	second, s := r.command(t, "/baton run")
	if got := second.outputs["base_branch"]; got != first.branch {
		t.Fatalf("base_branch is %q, want %q", got, first.branch)
	}
	s.complete(second.job)
	s.complete(second.job)
	s.finish()
	second.post()
	wantIn(t, r.planComment(t), "- [x] **T1**", "- [x] **T2**", "- [x] **T3**", "..."+second.branch)
	wantIn(t, second.git("ls-tree", "-r", "--name-only", r.Head(second.branch)), "docs/design.md", "src/config.js", "docs/limits.md")
}

func TestRunCutOffAfterItsPushResumesThere(t *testing.T) {
	r := planned(t)
	first, s := r.command(t, "/baton run")
	id, file := s.work()
	s.deliver(first.job, id, file)
	s.kill()
	first.post()
	wantIn(t, r.planComment(t), "- [ ] **T1**")

	second, s := r.command(t, "/baton run T1")
	s.delegate("T1", mode.Architect)
	wantIn(t, s.call("Read", object{"file_path": second.workspace + "/" + file}), "The contents of T1")
	s.say("It is there already.")
	s.tick("T1", "It was there already.")
	s.finish()
	second.post()
	wantIn(t, r.planComment(t), "- [x] **T1**", first.branch)
}

func TestUnpushedWorkIsNotTicked(t *testing.T) {
	r := planned(t)
	w, s := r.command(t, "/baton run T1")
	id, file := s.work()
	s.bash("git add " + file + " && git commit -m Design")
	// The model names a commit that GitHub has, but which is not this work.
	wantIn(t, s.call("mcp__orchestration__update_task", object{"task_id": id, "status": "complete", "commit": r.Head(githubtest.DefaultBranch)}), "not pushed")
	wantIn(t, s.say("Done."), "not pushed")
	s.kill()
	w.post()
	wantIn(t, r.planComment(t), "- [ ] **T1**")
}

func TestRefineRewritesTheComment(t *testing.T) {
	r := planned(t)
	w, s := r.command(t, "/baton refine think of the environment")
	wantIn(t, s.context(), "think of the environment")
	s.call("mcp__orchestration__set_plan", object{"tasks": []object{{"id": "T2", "title": "Read the limit from the environment", "mode": "code"}}})
	s.finish()
	w.post()
	wantIn(t, r.planComment(t), "- [ ] **T2** Read the limit from the environment")
}
