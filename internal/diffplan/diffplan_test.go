package diffplan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
)

// changed returns changes without patches.
func changed(paths string) []Change {
	return lists.Map(strings.Fields(paths), func(path string) Change { return Change{Path: path, Status: "modified", Additions: 10, Deletions: 2} })
}

// large returns changes that are too many lines for one review.
func large(paths string) []Change {
	return lists.Map(changed(paths), func(c Change) Change { c.Additions = maxLinesOfOneReview; return c })
}

// extend returns the plan of a pull request with one box ticked and one open.
func extend(t *testing.T, d *Diff, earlier plan.Plan, maxSubtasks int) plan.Plan {
	t.Helper()
	p := plan.Empty()
	p.Tasks = []plan.Task{
		{ID: "T1", Title: "Done", Status: plan.Complete, Mode: mode.Code, Origin: plan.FromRequest},
		{ID: "T2", Title: "Handle EOF in list.ts.", Status: plan.Pending, Mode: mode.Code, Origin: plan.FromRequest},
		{ID: "T3", Title: "Review", Status: plan.Pending, Mode: mode.Review, Key: GenericReview},
	}
	d.Extend(&p, &earlier, maxSubtasks, time.Unix(0, 0))
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	return p
}

func extended(t *testing.T, changes []Change, total, maxSubtasks int) plan.Plan {
	t.Helper()
	return extend(t, readOn(t, nil, Pull{Changes: changes, Total: total}), plan.Empty(), maxSubtasks)
}

func keys(p plan.Plan) []string {
	return lists.Map(p.Tasks[2:], func(t plan.Task) string { return t.Key })
}

const mixed = `README.md docs/a.md web/src/cart.ts web/src/list.ts web/test/cart.test.ts internal/auth/login.go internal/auth/login_test.go
	api/shop.proto tools/gen/main.go go.mod go.sum`

func TestASmallDiffHasOneReviewAfterTheOpenWork(t *testing.T) {
	p := extended(t, changed(mixed), 11, 10)
	if review := p.Tasks[2]; len(p.Tasks) != 3 || review.Title != "Review the changes" || !slices.Equal(review.Dependencies, []string{p.Tasks[1].ID}) {
		t.Errorf("tasks: %+v", p.Tasks)
	}
	if box := p.Tasks[1]; !slices.Equal(box.Files, []string{"web/src/list.ts"}) {
		t.Errorf("the open box has the files %v", box.Files)
	}
	if a := p.Analysis; len(p.Files) != 11 || !slices.Contains(a.Reasons, "The diff involves an API contract") {
		t.Errorf("%d files, and the analysis %+v", len(p.Files), a)
	}
}

func TestAFilesNameMakesNoReviewOneOfSecurity(t *testing.T) {
	if p := extended(t, changed("arch/windows/security.c"), 1, 10); strings.Contains(strings.ReplaceAll(fmt.Sprint(p), "security.c", ""), "security") {
		t.Errorf("%+v", p)
	}
}

func TestOnlyLargeAreasOfALargeDiffHaveReviewsOfTheirOwn(t *testing.T) {
	for _, c := range []struct {
		changes []Change
		want    []string
	}{
		{append(large("src/shop/cart/a.py src/shop/list/b.py tests/test_a.py"), changed("tools/x.py")...), []string{"review:src/shop/cart", "review:src/shop/list", "review:/other"}},
		{append(large("web/a.ts web/b.ts"), changed("tools/x.py")...), []string{"review:/other"}},
		{append(large("web/a.test.ts docs/a.md vendor/x/y.go"), changed("web/a.ts")...), []string{"review:/other"}},
	} {
		if diff := cmp.Diff(c.want, keys(extended(t, c.changes, 0, 10))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAnAreaKeepsTheReviewThatItHad(t *testing.T) {
	earlier := plan.Plan{Tasks: []plan.Task{{Key: "review:/docs"}, {Key: "review:web"}}}
	p := extend(t, readOn(t, nil, Pull{Changes: changed("web/a.ts docs/a.md")}), earlier, 10)
	if diff := cmp.Diff([]string{"review:web", "review:/docs"}, keys(p)); diff != "" {
		t.Error(diff)
	}
}

func TestFewTasksStillCoverEveryFile(t *testing.T) {
	for limit := 1; limit <= 8; limit++ {
		p := extended(t, large(mixed), 11, limit)
		reviewed := 0
		for _, task := range lists.Filter(p.All(), IsReview) {
			reviewed += len(task.Files)
		}
		if open := len(p.Open()); open != min(max(2, limit), 1+maxReviews) || reviewed != 11 {
			t.Errorf("at most %d: %d open tasks review %d files: %+v", limit, open, reviewed, p.Tasks)
		}
	}
}

var (
	withSum    = tree{"sum.py": "def add_all(values):\n    return sum(values)\n", "app.py": "from sum import add_all\n", "big.py": "x = 1\n"}
	withoutSum = tree{"sum.py": "\n", "app.py": withSum["app.py"], "big.py": withSum["big.py"]}
)

func TestAFindingWithoutRoomIsAStepOfTheReview(t *testing.T) {
	tasks := extend(t, readOn(t, withSum, Pull{Changes: changesBetween(withSum, withoutSum)}), plan.Empty(), 2).Tasks[2:]
	if len(tasks) != 1 || !strings.Contains(fmt.Sprint(tasks[0].Steps), "app.py:1") {
		t.Errorf("%+v", tasks)
	}
}

func TestANameMayHaveMovedToWhatGitHubLeftOut(t *testing.T) {
	changes := changesBetween(withSum, withoutSum)
	for name, pull := range map[string]Pull{
		"a patch": {Changes: append(changed("big.py"), changes...)},
		"a file":  {Changes: changes, Total: 3001},
	} {
		if p := planOn(t, withSum, pull); slices.ContainsFunc(p.All(), IsFinding) {
			t.Errorf("without %s: %s", name, listTasks(p))
		}
	}
}

// replan merges the plan of the changes into the earlier one.
func replan(t *testing.T, earlier plan.Plan, changes ...Change) plan.Plan {
	t.Helper()
	draft := extend(t, readOn(t, withSum, Pull{Changes: changes}), earlier, 10)
	merged, _ := plan.Merge(&earlier, &draft, time.Unix(0, 0))
	return merged
}

func TestOnlyOtherChangesReopenAReview(t *testing.T) {
	change := Change{Path: "big.py", Status: "modified", Additions: 1, Deletions: 1, Patch: "@@ -1 +1 @@\n-x = 1\n+x = 2"}
	rebased, pushed := change, change
	rebased.Patch, pushed.Patch = "@@ -7,2 +7,2 @@\n y = 0\n-x = 1\n+x = 2", "@@ -1 +1 @@\n-x = 1\n+x = 3"
	reviewed := replan(t, plan.Empty(), change)
	reviewed.Tasks[2].Status = plan.Complete
	if p := replan(t, reviewed, rebased); p.Tasks[2].Status != plan.Complete || p.Files[0].ChangedSinceReview {
		t.Errorf("after a rebase: %+v", p)
	}
	if p := replan(t, reviewed, pushed); p.Tasks[2].Status != plan.Pending || !p.Files[0].ChangedSinceReview {
		t.Errorf("after a push: %+v", p)
	}
	reviewed.Tasks[2].Basis, reviewed.Files[0].Digest = "", "" // as the first release stored it
	if p := replan(t, reviewed, pushed); p.Task("T3").Status != plan.Complete || len(p.Tasks) != 3 {
		t.Errorf("without a basis: %+v", p)
	}
}

func TestAFindingWithNotesClosesWhenItNoLongerHoldsAndOpensWhenItDoes(t *testing.T) {
	broken := changesBetween(withSum, withoutSum)
	p := replan(t, plan.Empty(), broken...)
	p.Task("T2").Notes = "Ask the team."
	for range 2 {
		if p = replan(t, p, changed("README.md")...); p.Task("T2").Status != plan.Complete {
			t.Fatalf("%+v", p.Task("T2"))
		}
	}
	if p = replan(t, p, broken...); p.Task("T2").Status != plan.Pending {
		t.Errorf("%+v", p.Task("T2"))
	}
}

func TestTheChangelogCanBeWaived(t *testing.T) {
	base := tree{"CHANGELOG.md": "## Unreleased\n- Another change.\n", "a.py": "def f():\n    return 1\n"}
	changes := changesBetween(base, tree{"CHANGELOG.md": base["CHANGELOG.md"], "a.py": "def f():\n    return 2\n"})
	for i, pull := range []Pull{{}, {Labels: []string{"skip-changelog"}}, {Body: "RELEASE NOTES: none"}, {Title: "chore: two"}} {
		pull.Changes = changes
		if p := planOn(t, base, pull); slices.ContainsFunc(p.All(), IsFinding) != (i == 0) {
			t.Errorf("%+v: %s", pull, listTasks(p))
		}
	}
}

func TestARenamedFileIsReadUnderEitherPath(t *testing.T) {
	change := Change{Path: "b.py", PreviousPath: "a.py", Status: renamed, Additions: 1, Deletions: 1, Patch: "@@ -2 +2 @@\n-    return 1\n+    return 2"}
	for _, files := range []tree{{"a.py": "def f():\n    return 1\n"}, {"b.py": "def f():\n    return 2\n"}} {
		p := planOn(t, files, Pull{Changes: []Change{change}})
		if got := listTasks(p); !strings.Contains(got, "b.py:2 `f`") || !strings.HasPrefix(p.Files[0].Reason, "renamed from a.py") {
			t.Errorf("%s%+v", got, p.Files)
		}
	}
}

func TestAReviewDoesNotStartWithARemovedFile(t *testing.T) {
	p := extended(t, []Change{{Path: "a/old.go", Status: removed, Deletions: 2000}, {Path: "a/new.go", Status: added, Additions: 40}}, 2, 10)
	if review := p.Tasks[2]; review.Files[0] != "a/new.go" || !p.Files[1].Removed {
		t.Errorf("%+v", p)
	}
}

func TestATypoStaysSimple(t *testing.T) {
	p := extended(t, []Change{{Path: "docs/auth.md", Additions: 1, Deletions: 1}}, 1, 10)
	if len(p.Tasks) != 3 || p.Analysis.Complexity >= 3 || p.Warnings != nil {
		t.Errorf("%+v", p)
	}
}

func TestAHugeDiff(t *testing.T) {
	var paths strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&paths, "p%d/index.go ", i)
	}
	p := extended(t, changed(paths.String()), 4200, 10)
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "3000 of this pull request's 4200") {
		t.Errorf("warnings: %q", p.Warnings)
	}
	if len(p.Files) != MaxPlanFiles || slices.ContainsFunc(p.Tasks, func(t plan.Task) bool { return len(t.Files) > MaxTaskFiles }) {
		t.Errorf("%d files, and tasks %+v", len(p.Files), p.Tasks)
	}
}

func TestNoChangesKeepTheGenericReview(t *testing.T) {
	if got := keys(extended(t, nil, 0, 10)); !slices.Equal(got, []string{GenericReview}) {
		t.Errorf("got %v", got)
	}
}

func TestEverySignalHasAText(t *testing.T) {
	for _, s := range slices.Concat(rules().Signals, rules().Migrations.Hazards, rules().Workflows.Hazards) {
		if text := (wording{"en"}).text(s.Name); strings.HasPrefix(text, "diffplan.") {
			t.Errorf("%s has no text", s.Name)
		}
	}
}

func FuzzAnyPatchGivesAValidPlan(f *testing.F) {
	f.Add("a.rs", "@@ -1,3 +1,2 @@ mod tests {\n-#[test]\n-fn a() {\n+pub fn b(\n }")
	f.Add("migrations/1.sql", "@@ -0,0 +1 @@\n+DROP TABLE `a`")
	f.Add("a.py", "@@ -9 +9 @@\n-def a(): pass\n+def a(b): pass")
	f.Fuzz(func(t *testing.T, path, patch string) {
		for _, status := range []string{added, removed, "modified"} {
			d, err := Read(t.Context(), Pull{Changes: []Change{{Path: path, Status: status, Patch: patch}}}, nil)
			if err != nil {
				t.Fatal(err)
			}
			extend(t, d, plan.Empty(), 10)
		}
	})
}

func TestAChangelogEntryIsAskedForOnlyWhereOtherChangesHaveOne(t *testing.T) {
	for text, want := range map[string]bool{
		"## [Unreleased]\n### Fixed\n* A crash\n## [1.0.0]\n":       true,
		"Unreleased\n----------\n\n- 2.5 times faster\n":            true,
		"## Unreleased\n\n## 1.2.0 / 2026-01-02\n* An old change\n": false,
		"## Unreleased\n### Added\n- \n\nVersion 1.0\n---\n- Old\n": false,
	} {
		var lines []line
		for text := range strings.Lines(text) {
			lines = append(lines, line{Line: symbols.Line{Text: text}})
		}
		if got := unreleasedHeading(lines) != nil; got != want {
			t.Errorf("%q has entries: %t, want %t", text, got, want)
		}
	}
}
