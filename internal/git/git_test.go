package git

import (
	"errors"
	"strings"
	"testing"
)

func TestOutput(t *testing.T) {
	dir := t.TempDir()
	if _, err := Output(t.Context(), dir, "init", "--initial-branch", "trunk"); err != nil {
		t.Fatal(err)
	}
	if got, err := Output(t.Context(), dir, "branch", "--show-current"); got != "trunk\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Output(t.Context(), dir, "log", "no-such-branch"); err == nil || !strings.Contains(err.Error(), "no-such-branch") {
		t.Errorf("the error does not quote git: %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Output(t.Context(), dir, "status"); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("got %v", err)
	}
}
