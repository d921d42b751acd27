package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func startTitled(s *Store, title string) error {
	p := plan.Empty()
	p.Title = title
	return s.Start(p, title)
}

func wantPair(t *testing.T, s *Store, want string) {
	t.Helper()
	state, err := s.Load()
	must(t, err)
	request, err := s.Request()
	must(t, err)
	if p := state.Plan; p.Title != want || request != want {
		t.Errorf("the plan %q has the request %q, want both %q", p.Title, request, want)
	}
}

func TestAPlanKeepsItsRequestWhereverAStartStops(t *testing.T) {
	s := Open(t.TempDir())
	must(t, startTitled(s, "first"))
	stopBeforeTheState := func(title string) {
		obstacle := s.state.path + ".tmp"
		must(t, os.MkdirAll(filepath.Join(obstacle, "full"), 0o700))
		if startTitled(s, title) == nil {
			t.Fatal("the state was written")
		}
		must(t, os.RemoveAll(obstacle))
	}
	stopBeforeTheState("lost")
	wantPair(t, s, "first")

	// This is the folder after the state, and before the last rename.
	must(t, startTitled(s, "second"))
	must(t, os.Rename(s.request.path, s.nextRequest.path))
	must(t, os.WriteFile(s.request.path, []byte("first"), 0o600))
	wantPair(t, s, "second")
	must(t, s.Update(addTask))
	stopBeforeTheState("lost")
	wantPair(t, s, "second")

	must(t, startTitled(s, "third"))
	wantPair(t, s, "third")
	if _, err := os.Stat(s.nextRequest.path); err == nil {
		t.Error("request.next.md is still there")
	}
}
