package locate

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

func planOf(title string, tasks ...plan.Task) plan.Plan {
	p := plan.Empty()
	p.Title, p.Analysis.Kind = title, plan.Feature
	for i, t := range tasks {
		t.ID = plan.ID(i + 1)
		p.Tasks = append(p.Tasks, t)
	}
	return p
}

func ask(slug, text string) plan.Task {
	return plan.Task{Title: text, Quote: text, Mode: slug, Status: plan.Pending, Origin: plan.FromRequest}
}

func step(slug string, files ...string) plan.Task {
	return plan.Task{Title: "A step", Mode: slug, Status: plan.Pending, Origin: plan.FromPlaybook, Files: files}
}

// attach gives the plan the files that the index finds for all its tasks.
func attach(t testing.TB, root string, p *plan.Plan, body string) {
	t.Helper()
	tree, err := checkout.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	tasks := p.All()
	index, err := NewIndex(t.Context(), tree, request.ParseText(p.Title, body), tasks)
	if err != nil {
		t.Fatal(err)
	}
	found := index.FilesForPlan(p, tasks)
	e := plan.Enrichment{Files: found.ForRequest, OwnersOf: tree.Owners().Of, Tasks: map[string]plan.TaskEnrichment{}}
	for _, id := range plan.IDs(tasks) {
		e.Files, e.Tasks[id] = append(e.Files, found.ByTask[id]...), plan.TaskEnrichment{Files: pathsOf(found.ByTask[id])}
	}
	p.Enrich(e)
}

func newPaths(p *plan.Plan) string {
	return strings.Join(pathsOf(slices.DeleteFunc(slices.Clone(p.Files), func(f plan.File) bool { return !f.New })), " ")
}

func TestEachTaskGetsFilesOfItsOwn(t *testing.T) {
	root := shop(t)
	for _, c := range []struct {
		task         plan.Task
		files, fresh string
	}{
		{task: ask(mode.Code, "Refill the token bucket"), files: "internal/limit/bucket.go"},
		{task: ask(mode.Code, "Round the discount in `ApplyCoupon`"), files: "internal/cart/cart.go"},
		{task: ask(mode.Docs, "Document the rate limits"), files: "docs/limits.md"},
		{task: ask(mode.Docs, "Update the readme"), files: "README.md"},
		{task: ask(mode.Docs, "Write a comment in web/text.py"), files: "web/text.py"},
		{task: ask(mode.Test, "Test TakeToken"), files: "internal/limit/bucket_test.go"},
		{task: ask(mode.Test, "Cover internal/invoice/pdf.go"), files: "internal/invoice/pdf.go internal/invoice/pdf_test.go"},
		{task: ask(mode.Code, "Turn on the cache in CI"), files: ".github/workflows/ci.yml"},
		{task: ask(mode.Code, "Pin the image in the Dockerfile"), files: "Dockerfile"},
		{task: ask(mode.Code, "請求書の消費税を直す"), files: "internal/invoice/pdf.go"},
		{task: ask(mode.Code, "Bump stripe"), files: "go.mod"},
		{task: ask(mode.Docs, "Add an entry to the changelog"), files: "CHANGELOG.md"},
		{task: ask(mode.Docs, "Describe the export in manual/export.md"), files: "manual/export.md", fresh: "manual/export.md"},
		{task: ask(mode.Code, "Speed up bin/restock and/or web/whatever"), files: "bin/restock"},
		{task: ask(mode.Code, "Make it nicer")},
		{task: ask(mode.Code, "Send a push message when the total of a wish list drops")},
		{task: ask(mode.Code, "Support Node.js and example.com/a.js")},
		{task: ask(mode.Code, "Create ../outside.go, /etc/a.conf and .git/hooks/a.sh")},
		{task: ask(mode.Code, "Add a call to console.log and res.json()")},
		{task: ask(mode.Code, "A store in internal/limit/redis.go"), files: "internal/limit/redis.go", fresh: "internal/limit/redis.go"},
		{task: ask(mode.Code, "Rework `api/v2/zeppelin.go`")},
		{task: ask(mode.Docs, "Add SECURITY.md"), files: "SECURITY.md", fresh: "SECURITY.md"},
		{task: ask(mode.Docs, "`docs/設計.md` を作成する"), files: "docs/設計.md", fresh: "docs/設計.md"},
		{task: ask(mode.Docs, "docs/設計の方針.mdを作成する"), files: "docs/設計の方針.md", fresh: "docs/設計の方針.md"},
		{task: ask(mode.Code, "Add web/(shop)/[id]/page.tsx"), files: "web/(shop)/[id]/page.tsx", fresh: "web/(shop)/[id]/page.tsx"},
		{task: ask(mode.Code, "Add web/[...slug].test.tsx."), files: "web/[...slug].test.tsx", fresh: "web/[...slug].test.tsx"},
		{task: step(mode.Review, "gone.go"), files: "gone.go"},
		{task: step(mode.Test, "internal/invoice/pdf.go"), files: "internal/invoice/pdf.go internal/invoice/pdf_test.go"},
		{task: plan.Task{Title: "TakeToken", Mode: mode.Code, Files: []string{"go.mod", "a/b.go"}}, files: "go.mod a/b.go", fresh: "a/b.go"},
	} {
		p := planOf("Plans for spring", c.task, ask(mode.Code, "Something else"), ask(mode.Code, "And more"))
		attach(t, root, &p, "")
		if got := strings.Join(p.Tasks[0].Files, " "); got != c.files || newPaths(&p) != c.fresh {
			t.Errorf("%s: got %q with %q new, want %q with %q new", c.task.Title, got, newPaths(&p), c.files, c.fresh)
		}
	}
}

func TestPlaybookTasksAreAboutTheWholeRequest(t *testing.T) {
	p := planOf("A burst is refused", step(mode.Debug), ask(mode.Code, "Fix it"), step(mode.Test), step(mode.Docs))
	p.Analysis.Kind = plan.Bug
	attach(t, shop(t), &p, "`TakeToken` returns false with a full bucket.\n\n1. Create web/repro.py\n")
	var got []string
	for _, task := range p.Tasks {
		got = append(got, strings.Join(task.Files, " "))
	}
	want := []string{
		"internal/limit/bucket.go",
		"internal/limit/bucket.go",
		"internal/limit/bucket_test.go",
		"",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	owners := []string{"@shop/traffic"}
	if diff := cmp.Diff([]plan.File{
		{Path: "internal/limit/bucket.go", Reason: "defines TakeToken", Owners: owners},
		{Path: "internal/limit/bucket_test.go", Reason: "tests bucket.go", Owners: owners},
	}, p.Files); diff != "" {
		t.Error(diff)
	}
}

func TestTheRequestsFileIsNotGivenToEveryTask(t *testing.T) {
	p := planOf("Rework the token bucket", ask(mode.Code, "Let TakeToken wait"), ask(mode.Code, "Add metrics"), ask(mode.Code, "Cap ApplyCoupon"))
	attach(t, shop(t), &p, "- Let TakeToken wait\n- Add metrics\n- Cap ApplyCoupon")
	if g := p.Graph(); len(g.WithoutFileConflicts(g.Ready())) != 3 || len(p.Tasks[0].Files) == 0 {
		t.Errorf("the tasks cannot run side by side: %+v", p.Tasks)
	}
}

func TestTheOnlyTaskGetsTheFilesThatTheRequestNames(t *testing.T) {
	p := planOf("Export orders", ask(mode.Code, "Export orders"), step(mode.Docs))
	attach(t, shop(t), &p, "It belongs in internal/export/csv.go, with a page at docs/export.md.")
	if code, docs := p.Tasks[0].Files, p.Tasks[1].Files; !slices.Contains(code, "internal/export/csv.go") || !slices.Equal(docs, []string{"docs/export.md"}) {
		t.Errorf("code has %v, and docs %v", code, docs)
	}
}

func TestARequestAboutOtherCodeGetsNoFiles(t *testing.T) {
	for body, want := range map[string]int{
		"": 1,
		"`paintWidget` calls `dropShadow`, `mixColour` and `blurEdges` through `WidgetTree` and `FrameClock`.": 0,
	} {
		p := planOf("The paper shadow is the wrong size", step(mode.Debug))
		if attach(t, shop(t), &p, body); len(p.Files) != want {
			t.Errorf("%q: got %v, want %d", body, p.Files, want)
		}
	}
}

func TestTasksFindSettingsAndTheTestsOfAFolder(t *testing.T) {
	root := shop(t)
	write(t, root, "conf/app.yaml", "smtp:\n  timeout: 30\n")
	write(t, root, "internal/server/server_test.go", "package server\n")
	p := planOf("Plans for spring", ask(mode.Code, "Raise the SMTP timeout setting"), ask(mode.Test, "Test the routes"))
	attach(t, root, &p, "")
	if got := slices.Concat(p.Tasks[0].Files, p.Tasks[1].Files); !slices.Equal(got, []string{"conf/app.yaml", "internal/server/server_test.go"}) {
		t.Errorf("got %v", got)
	}
}

func TestCataloguesAndMigrationsCountOnlyForTheirOwnTasks(t *testing.T) {
	root := shop(t)
	write(t, root, "web/locales/en.json", `{"gift": "Gift wrapping", "gift.config": "Wrapping config"}`)
	write(t, root, "web/migrations/0002_gift.py", "# Stripe gift wrapping\n")
	for title, want := range map[string]string{
		"Offer gift wrapping":                  "",
		"Configure gift wrapping":              "",
		"Fix the translation of gift wrapping": "web/locales/en.json",
		"The gift wrapping migration hangs":    "web/migrations/0002_gift.py",
		"Migrate to Stripe 80":                 "go.mod",
	} {
		p := planOf(title, ask(mode.Code, title))
		if attach(t, root, &p, ""); strings.Join(p.Tasks[0].Files, " ") != want {
			t.Errorf("%s: got %v, want %q", title, p.Tasks[0].Files, want)
		}
	}
}

func FuzzAttach(f *testing.F) {
	root := shop(f)
	f.Add("Create `a/b.go` for TakeToken", "```\nat x (C:\\web\\text.py:1)\n```\n請求書 <!-- ./.a.go")
	f.Fuzz(func(t *testing.T, title, body string) {
		p := planOf(title, ask(mode.Code, body), ask(mode.Test, title), step(mode.Docs))
		attach(t, root, &p, body)
		for _, file := range p.Files {
			if !fs.ValidPath(file.Path) || file.Reason == "" {
				t.Errorf("the plan has %+v", file)
			}
		}
	})
}

func TestAWordInAnIdentifierDoesNotMakeATitleAboutConfiguration(t *testing.T) {
	for title, want := range map[string]bool{"Add GetUrlConfig": false, "Add get_url_config": false, "Change the config": true, "Turn on ESLint": true} {
		if got := (&query{titleText: title}).isAboutConfig(); got != want {
			t.Errorf("%s: got %v", title, got)
		}
	}
}
