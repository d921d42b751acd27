package action

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/runner/runnertest"
	"github.com/baton-action/baton/internal/store"
)

const (
	maintainer = githubtest.Maintainer
	outsider   = githubtest.Outsider

	exportTitle = "Export reports"
	exportBody  = "## Tasks\n\n- [ ] Add a CSV writer\n- [ ] Add a download button\n- [ ] Add a nightly mail job\n"
)

// A world is a repository on the fake GitHub, with a workflow that runs Baton.
type world struct {
	*githubtest.Server
	t testing.TB
	// workspace is the checkout. Empty means none.
	workspace string
	runs      atomic.Int64
}

func newWorld(t testing.TB, options ...githubtest.Option) *world {
	return &world{Server: githubtest.New(t, options...), t: t}
}

// planned returns a world with the export issue, by the given author, as #1.
func planned(t testing.TB, author string, options ...githubtest.Option) *world {
	t.Helper()
	w := newWorld(t, options...)
	w.run(w.OpenIssue(author, exportTitle, exportBody))
	return w
}

func (w *world) checkout(files map[string]string) {
	w.workspace = w.t.TempDir()
	for name, content := range files {
		path := filepath.Join(w.workspace, name)
		must(w.t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(w.t, os.WriteFile(path, []byte(content), 0o644))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A step is one finished step of a job.
type step struct {
	*runnertest.Step
	w   *world
	log string
	err error
}

// prepare lays out a job. Inputs are written "name=value".
func (w *world) prepare(e githubtest.Event, inputs ...string) *runnertest.Step {
	s := runnertest.New(w.t, e.Name, e.Payload, w.Env())
	s.Env["GITHUB_ACTOR"], s.Env["GITHUB_RUN_ID"] = e.Sender, strconv.FormatInt(w.runs.Add(1), 10)
	s.Env["RUNNER_TEMP"] = w.t.TempDir()
	if w.workspace != "" {
		s.Env["GITHUB_WORKSPACE"] = w.workspace
	}
	for _, input := range inputs {
		name, value, _ := strings.Cut(input, "=")
		s.SetInput(name, value)
	}
	return s
}

func (w *world) execute(s *runnertest.Step) *step {
	var log bytes.Buffer
	err := Run(w.t.Context(), Process{Getenv: s.Getenv, Log: &log, Now: w.Now, Sleep: w.Sleep})
	return &step{Step: s, w: w, log: log.String(), err: err}
}

// try runs the main step, which may fail.
func (w *world) try(e githubtest.Event, inputs ...string) *step {
	return w.execute(w.prepare(e, inputs...))
}

// run runs the main step, which must pass.
func (w *world) run(e githubtest.Event, inputs ...string) *step {
	w.t.Helper()
	return w.try(e, inputs...).passed()
}

// say has the maintainer comment on #1, and runs the job for that.
func (w *world) say(text string, inputs ...string) *step {
	w.t.Helper()
	return w.run(w.Comment(maintainer, 1, text), inputs...)
}

func (s *step) passed() *step {
	s.w.t.Helper()
	if s.err != nil {
		s.w.t.Fatalf("the step failed: %v\n%s", s.err, s.log)
	}
	return s
}

// rerun starts the job again, as the button on its page does.
func (s *step) rerun() *step {
	again := runnertest.New(s.w.t, s.Env["GITHUB_EVENT_NAME"], nil, nil)
	for name, value := range maps.All(s.Env) {
		if !slices.Contains([]string{"GITHUB_OUTPUT", "GITHUB_STATE", "GITHUB_STEP_SUMMARY"}, name) {
			again.Env[name] = value
		}
	}
	again.Env["GITHUB_RUN_ATTEMPT"] = "2"
	return s.w.execute(again)
}

func (s *step) post() *step { return s.w.execute(s.Post()) }

func (s *step) folder() *store.Store {
	return store.Open(filepath.Join(s.Env["RUNNER_TEMP"], "baton", "state"))
}

// agent changes the handed-over plan, as the agent's step would.
func (s *step) agent(change func(*plan.Plan)) *step {
	s.w.t.Helper()
	must(s.w.t, s.folder().Update(func(state *store.State) error { change(&state.Plan); return nil }))
	return s
}

// finish has the agent push a commit for the task and complete it.
func (s *step) finish(id, branch string) *step {
	s.w.t.Helper()
	if base := s.Outputs()["base_branch"]; base != "" && s.w.Head(branch) == "" {
		s.w.SetBranch(branch, base)
	}
	sha := s.w.Push(branch, githubtest.Files{id + ".go": "package " + strings.ToLower(id)})
	return s.agent(func(p *plan.Plan) {
		t := p.Task(id)
		t.Status, t.Summary, t.ChangedFiles, t.TokensUsed = plan.Complete, "Did "+id, true, 1200
		t.Branches, t.Commits = append(t.Branches, branch), append(t.Commits, sha)
	})
}

func (s *step) wantOutput(name, want string) *step {
	s.w.t.Helper()
	if got := s.Outputs()[name]; got != want {
		s.w.t.Errorf("the output %s is %q, want %q\n%s", name, got, want, s.log)
	}
	return s
}

func (s *step) matrix() []string {
	var matrix struct{ Include []matrixJob }
	must(s.w.t, json.Unmarshal([]byte(s.Outputs()["matrix"]), &matrix))
	var ids []string
	for _, job := range matrix.Include {
		ids = append(ids, job.ID)
	}
	return ids
}

func (w *world) planComments(number int) []github.Comment {
	return slices.DeleteFunc(w.Comments(number), func(c github.Comment) bool { return !comment.IsPlan(c.Body) || c.Author.Login == outsider })
}

// comment returns an issue's one plan comment.
func (w *world) comment(number int) github.Comment {
	w.t.Helper()
	found := w.planComments(number)
	if len(found) != 1 {
		w.t.Fatalf("#%d has %d plan comments, want 1", number, len(found))
	}
	return found[0]
}

func (w *world) plan() *plan.Plan {
	w.t.Helper()
	state, err := comment.Parse(w.comment(1).Body)
	must(w.t, err)
	return &state.Plan
}

// replies returns the visible part of each reply on an issue.
func (w *world) replies(number int) []string {
	var texts []string
	for _, c := range w.Comments(number) {
		if _, ok := comment.ParseReply(c.Body); ok {
			_, text, _ := strings.Cut(c.Body, "\n")
			texts = append(texts, text)
		}
	}
	return texts
}

// wantTasks compares #1's plan with lines of "id status title".
func (w *world) wantTasks(want ...string) {
	w.t.Helper()
	var got []string
	for _, t := range w.plan().Tasks {
		got = append(got, fmt.Sprintf("%s %s %s", t.ID, t.Status, t.Title))
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("the tasks are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// wantStatuses compares the statuses of #1's tasks, in order.
func (w *world) wantStatuses(want ...plan.Status) {
	w.t.Helper()
	var got []plan.Status
	for _, t := range w.plan().Tasks {
		got = append(got, t.Status)
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("the statuses are %v, want %v", got, want)
	}
}

// wantNoWrite fails if act changes anything on GitHub.
func (w *world) wantNoWrite(act func()) {
	w.t.Helper()
	before := len(w.Writes())
	act()
	if writes := w.Writes()[before:]; len(writes) > 0 {
		w.t.Errorf("want no write, got %v", writes)
	}
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

const (
	pending  = plan.Pending
	complete = plan.Complete
	skipped  = plan.Skipped
)
