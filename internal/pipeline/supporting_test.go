package pipeline

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

func feature(title string) Sources {
	return Sources{Request: request.Input{Title: title, Labels: []string{"enhancement"}}}
}

func wantModes(t *testing.T, p *plan.Plan, want ...string) {
	t.Helper()
	if got := lists.Map(p.Tasks, func(task plan.Task) string { return task.ID + " " + task.Mode }); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATestOrDocsTaskNeedsEvidence(t *testing.T) {
	pl := newCheckout(t)
	wantModes(t, first(t, pl, feature("Add a limit to `SendReport`")), "T1 code")

	delimiter := feature("Add a delimiter option to `WriteRows`")
	p := first(t, pl, delimiter)
	wantModes(t, p, "T1 code", "T2 test")
	if got := p.Task("T2"); got == nil || !slices.Equal(got.Files, []string{"export/csv_test.go"}) || !slices.Equal(got.Dependencies, []string{"T1"}) {
		t.Fatalf("the test task is %+v", got)
	}
	if !again(t, pl, delimiter, p).Equal(p) {
		t.Error("planning again changed the plan")
	}
	wantModes(t, again(t, Pipeline{Root: t.TempDir()}, delimiter, p), "T1 code", "T2 test")

	must(t, os.Mkdir(filepath.Join(pl.Root, "docs"), 0o755))
	must(t, os.WriteFile(filepath.Join(pl.Root, "docs/export.md"), []byte("# `WriteRows`\n\n`WriteRows` writes CSV. Call `WriteRows` once.\n"), 0o644))
	p = again(t, pl, delimiter, p)
	wantModes(t, p, "T1 code", "T2 test", "T3 docs")

	_, err := p.Remove("T2")
	must(t, err)
	wantModes(t, again(t, pl, delimiter, p), "T1 code", "T3 docs")
}
