package pipeline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

var monday, tuesday = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC), time.Date(2026, 3, 3, 9, 0, 0, 0, time.UTC)

const twoAsks = "- [ ] Quote commas in `WriteRows`\n- [ ] Add a limit to `SendReport`\n"

func newCheckout(t *testing.T) Pipeline {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":                       "module reports\n",
		"CODEOWNERS":                   "/mail/ @reports/mail\n",
		"export/csv.go":                "package export\n\nfunc WriteRows() {}\n",
		"export/csv_test.go":           "package export\n\nfunc TestWriteRows() { WriteRows() }\n",
		"mail/send.go":                 "package mail\n\nfunc SendReport() {}\n",
		"login/session.go":             "package login\n\nfunc ExpireSession() {}\n",
		"specs/007-invoices/README.md": "---\nstatus: planned\ncreated: 2026-01-01\n---\n# Invoices\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	must(t, os.CopyFS(root, files))
	pl := Pipeline{Root: root}
	return pl
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func issue(body string) Sources {
	return Sources{Request: request.Input{Title: "Better reports", Body: body}}
}

func first(t *testing.T, pl Pipeline, sources Sources) *plan.Plan {
	t.Helper()
	result, err := pl.Run(t.Context(), sources, planner.Options{Now: monday})
	must(t, err)
	return &result.Plan
}

func again(t *testing.T, pl Pipeline, sources Sources, earlier *plan.Plan) *plan.Plan {
	t.Helper()
	draft, err := NewDraft(sources, planner.Options{Now: tuesday, Earlier: earlier.Tasks})
	must(t, err)
	result, err := pl.Finish(t.Context(), draft, earlier)
	must(t, err)
	return &result.Plan
}

func add(t *testing.T, p *plan.Plan, origin plan.Origin, title, mode string) string {
	t.Helper()
	task, err := p.Add(plan.Task{Title: title, Description: title, Mode: mode, Origin: origin}, monday)
	must(t, err)
	return task.ID
}

// wantTasks compares each task with a line of "id | files | check".
func wantTasks(t *testing.T, p *plan.Plan, want ...string) {
	t.Helper()
	var got []string
	for _, task := range p.Tasks {
		got = append(got, task.ID+" | "+strings.Join(task.Files, " ")+" | "+task.Check)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTasksOfEveryOriginAreEnriched(t *testing.T) {
	pl, sources := newCheckout(t), issue(twoAsks+"- [x] Rename `ExpireSession`\n\nSee spec 7.")
	p := first(t, pl, sources)
	ids := []string{add(t, p, plan.FromPerson, "Log each call of `ExpireSession`", "code"), add(t, p, plan.FromAgent, "Review `SendReport`", "review")}
	want := []string{
		"T1 | export/csv.go | go test ./...", "T2 | mail/send.go | go test ./...", "T3 |  | ",
		"T4 | login/session.go | go test ./...", "T5 | mail/send.go | ",
	}
	replanned := again(t, pl, sources, p)
	enrichAdded(t, pl, p, ids...)
	for _, p := range []*plan.Plan{p, replanned} {
		wantTasks(t, p, want...)
		if got := p.Task("T4").PlanningReferences; !slices.Equal(got, []string{"specs/007-invoices/README.md"}) {
			t.Errorf("T4 has the references %v", got)
		}
	}
}

func enrichAdded(t *testing.T, pl Pipeline, p *plan.Plan, ids ...string) {
	t.Helper()
	found, err := pl.ForAdded(t.Context(), p, ids, nil)
	must(t, err)
	p.Enrich(found)
}

func TestALinkNamesItsFileHoweverItIsWritten(t *testing.T) {
	const address = "https://github.com/o/r/blob/main/mail/send.go#L2"
	for _, body := range []string{"See [this](" + address + ").", "See [this][1].\n\n[1]: " + address, `See <a href="` + address + `">this</a>.`} {
		p := first(t, newCheckout(t), Sources{Request: request.Input{Title: "It is slow", Body: body}})
		if len(p.Files) != 1 || p.Files[0].Path != "mail/send.go" {
			t.Errorf("%q gives %v", body, p.Files)
		}
	}
}

func TestPlanningAgainChangesNothing(t *testing.T) {
	pl := newCheckout(t)
	p := first(t, pl, issue(twoAsks))
	enrichAdded(t, pl, p, add(t, p, plan.FromPerson, "Log each call of `ExpireSession`", "code"))
	p.SetStatus("T1", plan.Complete, monday)
	planner.Summarize(p)
	if replanned := again(t, pl, issue(twoAsks), p); !replanned.Equal(p) {
		t.Error(cmp.Diff(p, replanned))
	}
}

func TestFoundFilesFollowTheAskAndSetFilesStay(t *testing.T) {
	pl := newCheckout(t)
	p := first(t, pl, issue(twoAsks))
	_, err := p.Update("T2", plan.Edit{Files: &[]string{}}, monday)
	must(t, err)
	p = again(t, pl, issue(strings.Replace(twoAsks, "`WriteRows`", "`WriteRows` in export/quote.go", 1)), p)
	wantTasks(t, p, "T1 | export/quote.go | go test ./...", "T2 |  | go test ./...")
	if first, second := p.Task("T1").UpdatedAt, p.Task("T2").UpdatedAt; first != tuesday || second != monday {
		t.Errorf("the tasks were updated at %v and %v", first, second)
	}
}

func TestADiffGivesThePlansFiles(t *testing.T) {
	sources := Sources{
		Request: request.Input{Title: "Speed up `WriteRows`", PullRequest: true},
		Diff:    &Diff{Total: 1, Changes: []diffplan.Change{{Path: "mail/queue.go", Status: "added", Additions: 9}}},
	}
	files := first(t, newCheckout(t), sources).Files
	if len(files) != 1 || files[0].Path != "mail/queue.go" || !slices.Equal(files[0].Owners, []string{"@reports/mail"}) {
		t.Errorf("got %+v", files)
	}
}

func TestWithoutACheckoutThePlanHasNoFiles(t *testing.T) {
	result, err := Pipeline{Root: filepath.Join(t.TempDir(), "missing")}.Run(t.Context(), issue("- [ ] Create a/b.go"), planner.Options{})
	if err != nil || !result.NoCheckout || result.Plan.Files != nil {
		t.Errorf("%v, %+v", err, result)
	}
	wantTasks(t, &result.Plan, "T1 |  | ")
}

func TestATracebackDoesNotCloseItsCodeBlock(t *testing.T) {
	traceback := "\n```\nTraceback (most recent call last):\n    rows = load(path)\n           ~~~~^^^^^^\ncreate export/generated.go failed\n```\n"
	for _, f := range first(t, newCheckout(t), issue(twoAsks+traceback)).Files {
		if f.New {
			t.Errorf("%s is taken from the code block", f.Path)
		}
	}
}
