package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/plan"
)

const fixtureV1 = "../../testdata/formats/state-v1"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func addTask(state *State) error {
	_, err := state.Plan.Add(plan.Task{Title: "Another"}, time.Now())
	return err
}

func countTasks(t testing.TB, s *Store) int {
	t.Helper()
	state, err := s.Load()
	must(t, err)
	return len(state.Plan.Tasks)
}

func TestReadingCreatesNothing(t *testing.T) {
	s := Open(filepath.Join(t.TempDir(), "none"))
	request, err := s.Request()
	must(t, err)
	_, running, err := s.Run()
	must(t, err)
	if n := countTasks(t, s); n != 0 || request != "" || running {
		t.Errorf("%d tasks, request %q, running %v", n, request, running)
	}
	if _, err := os.Stat(s.Dir()); err == nil {
		t.Error("the folder was created")
	}
}

func TestVersion1KeepsEveryField(t *testing.T) {
	for _, fixture := range []string{fixtureV1, fixtureV1 + "-with-gate", fixtureV1 + "-on-pull"} {
		t.Run(filepath.Base(fixture), func(t *testing.T) { wantEveryFieldKept(t, fixture) })
	}
}

func wantEveryFieldKept(t *testing.T, fixture string) {
	old, s := Open(fixture), Open(t.TempDir())
	state, err := old.Load()
	must(t, err)
	run, _, err := old.Run()
	must(t, err)
	must(t, s.Update(func(into *State) error { *into = state; return nil }))
	must(t, s.SaveRun(run))
	for _, name := range []string{"state.json", "run.json"} {
		var forms [2]any
		for i, dir := range []string{old.Dir(), s.Dir()} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			must(t, err)
			must(t, json.Unmarshal(data, &forms[i]))
		}
		if diff := cmp.Diff(forms[0], forms[1]); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
	if request, err := old.Request(); err != nil || !strings.Contains(request, "Add the limiter") {
		t.Errorf("request = %q, %v", request, err)
	}
}

func TestStartIsFreshAndLeavesTheRun(t *testing.T) {
	s := Open(t.TempDir())
	must(t, os.CopyFS(s.Dir(), os.DirFS(fixtureV1)))
	must(t, s.Start(plan.Empty(), "新しい依頼"))
	state, err := s.Load()
	must(t, err)
	if diff := cmp.Diff(State{Version: Version, Plan: plan.Empty(), RequestDigest: digest([]byte("新しい依頼"))}, state); diff != "" {
		t.Error(diff)
	}
	if request, _ := s.Request(); request != "新しい依頼" {
		t.Errorf("request = %q", request)
	}
	if _, running, _ := s.Run(); !running {
		t.Error("the run is gone")
	}
	must(t, s.EndRun())
	must(t, s.EndRun())
	if _, running, _ := s.Run(); running {
		t.Error("the run did not end")
	}
}

func TestAFailedUpdateWritesNothing(t *testing.T) {
	s := Open(t.TempDir())
	must(t, s.Update(addTask))
	for _, change := range []func(*State) error{
		func(state *State) error { return errors.Join(addTask(state), errors.New("no")) },
		func(state *State) error { state.Plan.Tasks[0].Dependencies = []string{"T1"}; return addTask(state) },
		func(state *State) error { state.Mode = strings.Repeat("x", MaxStateBytes); return addTask(state) },
	} {
		if err := s.Update(change); err == nil || countTasks(t, s) != 1 {
			t.Errorf("err = %v, with %d tasks", err, countTasks(t, s))
		}
	}
}

func TestBadStateIsReportedAndLeftUntouched(t *testing.T) {
	for content, want := range map[string]string{
		``:                                   "is damaged",
		`null`:                               "is damaged",
		`{"version":1,"plan":{"vers`:         "is damaged",
		`{"version":2,"plan":[]}`:            "newer Baton",
		`{"version":1,"plan":{"version":2}}`: "newer Baton",
		`{"version":1,"plan":{"version":1,"tasks":[{"id":"T1","title":"a","status":"pending","dependencies":["T1"]}]}}`: "cycle",
	} {
		s := Open(t.TempDir())
		must(t, os.WriteFile(s.state.path, []byte(content), 0o600))
		_, loadErr := s.Load()
		for _, err := range []error{loadErr, s.Update(addTask), s.Start(plan.Empty(), "new")} {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), s.state.path) {
				t.Errorf("%s: got %v, want %q", content, err, want)
			}
		}
		after, _ := os.ReadFile(s.state.path)
		if request, _ := s.Request(); string(after) != content || request != "" {
			t.Errorf("%s became %s, with the request %q", content, after, request)
		}
	}
}

func TestAStateSavedByAWindowsEditorIsRead(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(fixtureV1, "state.json"))
	must(t, err)
	s := Open(t.TempDir())
	must(t, os.WriteFile(s.state.path, []byte("\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n")), 0o600))
	if n := countTasks(t, s); n != 3 {
		t.Errorf("%d tasks", n)
	}
}

func TestAnOversizedFileIsNotRead(t *testing.T) {
	s := Open(t.TempDir())
	must(t, os.WriteFile(s.state.path, nil, 0o600))
	must(t, os.Truncate(s.state.path, MaxStateBytes+1))
	if _, err := s.Load(); err == nil || !strings.Contains(err.Error(), "32 MiB") {
		t.Errorf("got %v", err)
	}
}

// A writer can only die with its temporary file empty, partly written or whole.
func TestWhatAKilledWriterLeftIsHarmless(t *testing.T) {
	whole, err := os.ReadFile(filepath.Join(fixtureV1, "state.json"))
	must(t, err)
	for _, left := range [][]byte{nil, whole[:100], whole} {
		s := Open(t.TempDir())
		must(t, s.Update(addTask))
		for _, f := range []file{s.state, s.nextRequest, s.run} {
			must(t, os.WriteFile(f.path+".tmp", left, 0o400))
		}
		must(t, errors.Join(s.Update(addTask), s.Update(func(state *State) error { state.NewRequest = new("text"); return nil }), s.SaveRun(Run{})))
		leftovers, _ := filepath.Glob(filepath.Join(s.Dir(), "*.tmp"))
		if n := countTasks(t, s); n != 2 || leftovers != nil {
			t.Errorf("%d tasks, and %v", n, leftovers)
		}
	}
}

func TestWritersLoseNothingAndReadersSeeWholeFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 10 {
				_, err := Open(dir).Load()
				if err = errors.Join(err, Open(dir).Update(addTask)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if n := countTasks(t, Open(dir)); n != 80 {
		t.Errorf("%d tasks of 80", n)
	}
}

func TestHolder(t *testing.T) {
	s := Open(t.TempDir())
	dead := filepath.Join(s.Dir(), holderPrefix+"dead")
	must(t, os.WriteFile(dead, nil, 0o600))
	first, err := s.Hold()
	must(t, err)
	second, err := s.Hold()
	must(t, err)
	must(t, second.Close())
	if !s.Holds(first.Name()) || s.Holds(second.Name()) || s.Holds("") || s.Holds(holderPrefix+"/../"+first.Name()) {
		t.Error("only the first holder is alive")
	}
	must(t, first.Close())
	if left, _ := os.ReadDir(s.Dir()); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
}

func FuzzState(f *testing.F) {
	data, err := os.ReadFile(filepath.Join(fixtureV1, "state.json"))
	must(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		s := Open(t.TempDir())
		must(t, os.WriteFile(s.state.path, data, 0o600))
		if s.Update(addTask) != nil {
			return
		}
		if _, err := s.Load(); err != nil {
			t.Errorf("what was written cannot be read: %v", err)
		}
	})
}
