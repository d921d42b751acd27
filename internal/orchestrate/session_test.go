package orchestrate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// A bench is a session whose operations must succeed.
type bench struct {
	*Session
	t *testing.T
}

// start saves the tasks as T1, T2 and so on, in the code mode unless they have one.
func start(t *testing.T, request string, tasks ...plan.Task) bench {
	t.Helper()
	p := plan.Empty()
	for _, task := range tasks {
		if task.Mode == "" {
			task.Mode = mode.Code
		}
		_, err := p.Add(task, time.Now())
		must(t, err)
	}
	folder := store.Open(t.TempDir())
	must(t, folder.Start(p, request))
	return bench{&Session{repo: t.TempDir(), store: folder}, t}.another()
}

// another returns a second session on the same folder.
func (b bench) another() bench {
	s, err := Open(b.repo, b.store, DefaultWindow)
	must(b.t, err)
	b.t.Cleanup(func() { must(b.t, s.Close()) })
	return bench{s, b.t}
}

func (b bench) underRun(command store.Command, task string) {
	must(b.t, b.store.SaveRun(store.Run{Command: command, Task: task, Modes: mode.Builtin()}))
}

func (b bench) delegate(task, slug string, comeBack bool) Assignment {
	b.t.Helper()
	out, err := b.Delegate(b.t.Context(), task, slug, comeBack)
	must(b.t, err)
	return out
}

func (b bench) end(id string, status plan.Status, summary string) plan.Task {
	b.t.Helper()
	task, err := b.Update(id, plan.Edit{Status: &status, Summary: &summary})
	must(b.t, err)
	return task.Task
}

func (b bench) next(claim bool) NextTask {
	b.t.Helper()
	offer, err := b.Next(claim)
	must(b.t, err)
	return offer
}

func (b bench) state() store.State {
	b.t.Helper()
	state, err := b.store.Load()
	must(b.t, err)
	return state
}

func (b bench) wantMode(slug string) {
	b.t.Helper()
	t, err := b.readOnly()
	must(b.t, err)
	if m, err := t.currentMode(); err != nil || m.Slug != slug {
		b.t.Errorf("the mode is %s (%v), want %s", m.Slug, err, slug)
	}
}

// refuses checks that the operation fails with want, and changes nothing.
func (b bench) refuses(want string, operation func() (any, error)) {
	b.t.Helper()
	before := b.state()
	if _, err := operation(); err == nil || !strings.Contains(err.Error(), want) {
		b.t.Errorf("got %v, want an error with %q", err, want)
	}
	if diff := cmp.Diff(before, b.state()); diff != "" {
		b.t.Errorf("a refusal changed the state:\n%s", diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func after(ids ...string) []string { return ids }

func TestBadEditsAreRefusedWhole(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a"}, plan.Task{Title: "b", Dependencies: after("T1")})
	for want, e := range map[string]plan.Edit{
		"cycle":              {Dependencies: new(after("T2"))},
		"Unknown task: T7":   {Dependencies: new(after("T7"))},
		"Unknown mode: x":    {Mode: new("x")},
		"inside the repo":    {Files: &[]string{"a/../../b"}},
		`"/etc/hosts"`:       {Files: &[]string{"/etc/hosts"}},
		"500 characters":     {Title: new(strings.Repeat("x", 501))},
		"256 KiB":            {Notes: new(strings.Repeat("x", plan.MaxTextBytes+1))},
		"1000 items":         {Acceptance: new(make([]string, plan.MaxListItems+1))},
		"commit takes one n": {Commits: []string{"abc123 Fix it"}},
	} {
		e.Status, e.Summary = new(plan.Complete), new("done")
		b.refuses(want, func() (any, error) { return b.Update("T1", e) })
	}
	b.refuses("Unknown task: T7", func() (any, error) {
		return b.Create(t.Context(), plan.Edit{Title: new("c"), Dependencies: new(after("T7"))})
	})
}

func TestCreateTidiesWhatAModelWrites(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a"}, plan.Task{Title: "b"})
	_, err := b.Remove("t2")
	must(t, err)
	got, err := b.Create(t.Context(), plan.Edit{
		Title: new(" Two\nlines "), Mode: new("Docs"), Dependencies: new(after("1", "t1")),
		Files: &[]string{"./a.go", filepath.Join(b.repo, "b", "c.go"), "docs/"},
	})
	must(t, err)
	want := plan.Task{
		ID: "T3", Title: "Two lines", Mode: mode.Docs, Status: plan.Pending, Origin: plan.FromAgent, Dependencies: after("T1"),
		Files: []string{"a.go", "b/c.go", "docs/"}, CreatedAt: got.CreatedAt, UpdatedAt: got.CreatedAt,
		Edited: []plan.Field{"mode", "dependencies", "files"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestANewTaskGetsThePlansCheckIfItCanRunIt(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a", Check: "make test"})
	for slug, want := range map[string]string{mode.Code: "make test", mode.Docs: ""} {
		if task, err := b.Create(t.Context(), plan.Edit{Title: new("b"), Mode: &slug}); err != nil || task.Check != want {
			t.Errorf("%+v, %v", task, err)
		}
	}
}

func TestAdoptRenumbersAndKeepsTheOrder(t *testing.T) {
	made := plan.Empty()
	made.Title, made.Constraints = "Made", []string{"Keep the API"}
	made.Tasks = []plan.Task{{ID: "T1", Title: "a", Dependencies: after("T2"), Origin: plan.FromRequest}, {ID: "T2", Title: "b", Mode: mode.Ask}}
	b := start(t, "")
	_, err := b.AddPlan(made, "first text")
	must(t, err)
	tasks, err := b.AddPlan(made, "second text")
	must(t, err)
	if a := tasks[0]; a.ID != "T3" || !slices.Equal(a.Dependencies, after("T4")) || a.Mode != mode.Code || a.Origin != plan.FromAgent {
		t.Errorf("%+v", tasks)
	}
	request, _ := b.Request()
	if p := b.state().Plan; p.Title != "Made" || len(p.Constraints) != 1 || request != "first text" {
		t.Errorf("%+v, from %q", p, request)
	}
}

func TestNext(t *testing.T) {
	b := start(t, "",
		plan.Task{Title: "a", Files: []string{"x.go"}}, plan.Task{Title: "b", Files: []string{"x.go"}},
		plan.Task{Title: "c"}, plan.Task{Title: "d", Dependencies: after("T3")})
	for _, step := range []struct {
		claim bool
		want  string
	}{{false, "T1"}, {true, "T1"}, {true, "T3"}} {
		if offer := b.next(step.claim); offer.Task == nil || offer.Task.ID != step.want || (offer.Task.Status == plan.InProgress) != step.claim {
			t.Fatalf("%+v, want %+v", offer, step)
		}
	}
	b.end("T3", plan.Blocked, "no access")
	want := "No task is ready. In progress: T1. Sharing a file with a task in progress: T2. Blocked: T3. Waiting: T4 (for T3)."
	if offer := b.next(true); offer.Task != nil || offer.Reason != want {
		t.Errorf("%+v", offer)
	}
	for _, id := range after("T1", "T2", "T3", "T4") {
		b.end(id, plan.Skipped, "")
	}
	if offer := b.next(true); !strings.HasPrefix(offer.Reason, "Every task") {
		t.Errorf("%+v", offer)
	}
}

func TestModesComeOnlyFromTheRunIfThereIsOne(t *testing.T) {
	b := start(t, "")
	modes := "customModes:\n- {slug: poet, name: Poet, roleDefinition: You rhyme., groups: [read]}\n"
	must(t, os.WriteFile(filepath.Join(b.repo, ".roomodes"), []byte(modes), 0o600))
	_, err := b.SwitchMode("poet", true)
	must(t, err)
	b.wantMode("poet")
	b.underRun("", "")
	b.wantMode(mode.Default)
	b.refuses("Unknown mode: poet", func() (any, error) { return b.SwitchMode("poet", true) })
}

func TestUnderRunTheMainThreadIsTheOrchestrator(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a"})
	b.underRun(store.CommandRun, "")
	done, err := b.SwitchMode(mode.Code, true)
	if err != nil || !done.Refused || done.To.Slug != mode.Orchestrator {
		t.Errorf("%+v, %v", done, err)
	}
	b.refuses("you are the orchestrator", func() (any, error) { return b.Delegate(t.Context(), "T1", mode.Orchestrator, false) })
	b.delegate("T1", mode.Code, false)
	b.wantMode(mode.Orchestrator)
}

func TestARunForOneTask(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a"}, plan.Task{Title: "b"})
	b.underRun(store.CommandRun, "T2")
	b.refuses("only for T2", func() (any, error) { return b.Delegate(t.Context(), "T1", mode.Code, false) })
	b.refuses("only for T2", func() (any, error) { return b.Update("T1", plan.Edit{Status: new(plan.Complete)}) })
	b.refuses("only for T2", func() (any, error) { return b.Update("T1", plan.Edit{Status: new(plan.Skipped)}) })
	b.refuses("only for T2", func() (any, error) { return b.Remove("T1") })
	_, err := b.Create(t.Context(), plan.Edit{Title: new("c")})
	must(t, err)
	for _, id := range after("T2", "T3") {
		if offer := b.next(true); offer.Task == nil || offer.Task.ID != id {
			t.Fatalf("%+v, want %s", offer, id)
		}
		b.end(id, plan.Complete, "done")
	}
	if offer := b.next(true); offer.Task != nil || !strings.Contains(offer.Reason, "only for T2") {
		t.Errorf("%+v", offer)
	}
}

func TestRefiningDoesNoWork(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a"})
	b.underRun(store.CommandRefine, "")
	for _, operation := range []func() (any, error){
		func() (any, error) { return b.Delegate(t.Context(), "T1", mode.Code, false) },
		func() (any, error) { return b.Delegate(t.Context(), "Something new", mode.Ask, false) },
		func() (any, error) { return b.Next(true) },
		func() (any, error) { return b.Update("T1", plan.Edit{Status: new(plan.Complete)}) },
		func() (any, error) { return nil, b.MayEdit("README.md") },
	} {
		b.refuses("only refines the plan", operation)
	}
	b.end("T1", plan.Skipped, "not needed")
}

func TestMayEdit(t *testing.T) {
	b := start(t, "", plan.Task{Title: "a", Files: []string{"main.go"}})
	allowed := func(want ...string) {
		t.Helper()
		for _, path := range []string{"specs/a.md", "main.go", "other.go"} {
			if err := b.MayEdit(path); (err == nil) != slices.Contains(want, path) {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
	allowed("specs/a.md", "main.go", "other.go")
	_, err := b.SwitchMode(mode.Architect, false)
	must(t, err)
	allowed("specs/a.md")
	b.underRun(store.CommandRun, "")
	b.next(true)
	allowed()
	b.delegate("T1", mode.Docs, false)
	allowed("specs/a.md", "main.go")
	b.end("T1", plan.Complete, "done")
	allowed()
}

func TestTheWindowFillsInAFolderThatStartedEmpty(t *testing.T) {
	b, last := start(t, ""), 0
	wantGrowth := func(after string) {
		t.Helper()
		used, _, err := b.Usage()
		must(t, err)
		if used.Current <= last {
			t.Errorf("after %s the window has %d tokens, and had %d", after, used.Current, last)
		}
		last = used.Current
	}
	b.delegate("Find the leak in the pool", mode.Debug, false)
	wantGrowth("a task given as text")
	_, err := b.Create(t.Context(), plan.Edit{Title: new("Close the rows"), Notes: new("The pool has ten connections.")})
	must(t, err)
	wantGrowth("a new task's notes")
	if brief := b.delegate("T2", mode.Code, false).Brief; strings.Contains(brief, "leak") {
		t.Errorf("another task's text travelled:\n%s", brief)
	}

	b, last = start(t, ""), 0
	_, err = b.SwitchMode(mode.Architect, false)
	must(t, err)
	made, err := b.Decompose(t.Context(), "Add a limiter", 0)
	must(t, err)
	_, err = b.AddPlan(made, "Add a limiter")
	must(t, err)
	wantGrowth("the first request")
}

func TestAnInterruptedTaskGrantsNoEdit(t *testing.T) {
	b := start(t, "", plan.Task{Title: "Write it"})
	worker, err := Open(b.repo, b.store, DefaultWindow)
	must(t, err)
	_, err = worker.Delegate(t.Context(), "T1", mode.Code, false)
	must(t, err)
	_, err = b.SwitchMode(mode.Ask, true)
	must(t, err)
	must(t, b.MayEdit("specs/001-a/README.md"))
	must(t, worker.Close())
	if b.MayEdit("specs/001-a/README.md") == nil {
		t.Error("the ask mode may edit")
	}
}
