package diffplan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

func changed(paths string) []Change {
	var changes []Change
	for path := range strings.FieldsSeq(paths) {
		changes = append(changes, Change{Path: path, Status: "modified", Additions: 10, Deletions: 2})
	}
	return changes
}

// large returns changes that are too many lines for one review.
func large(paths string) []Change {
	changes := changed(paths)
	for i := range changes {
		changes[i].Additions = maxLinesOfOneReview
	}
	return changes
}

// extended returns the plan of a pull request with one box ticked and one open.
func extended(t *testing.T, language string, changes []Change, total, maxSubtasks int) plan.Plan {
	t.Helper()
	p := plan.Empty()
	p.Language = language
	p.Tasks = []plan.Task{
		{ID: "T1", Title: "Done", Status: plan.Complete},
		{ID: "T2", Title: "Open", Status: plan.Pending, Dependencies: []string{"T3"}},
		{ID: "T3", Title: "Review", Status: plan.Pending, Mode: mode.Review, Key: genericReview},
	}
	Extend(&p, changes, total, maxSubtasks, time.Unix(0, 0))
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	if text := fmt.Sprint(p); strings.Contains(text, "diffplan.") || strings.Contains(text, "{0}") {
		t.Errorf("a message is missing: %s", text)
	}
	return p
}

func describe(p plan.Plan, field func(plan.Task) string) []string {
	var lines []string
	for _, t := range p.Tasks[2:] {
		lines = append(lines, field(t))
	}
	return lines
}

func titleOf(t plan.Task) string { return t.Title }
func keyOf(t plan.Task) string   { return t.Key }

const mixed = `README.md docs/a.md web/src/cart.ts web/src/list.ts web/test/cart.test.ts internal/auth/login.go internal/auth/login_test.go
	db/migrations/002.sql .github/workflows/ci.yml go.mod go.sum`

func TestASmallDiffHasOneReviewWithTheRiskyFilesFirst(t *testing.T) {
	p := extended(t, "en", changed(mixed), 11, 10)
	if diff := cmp.Diff([]string{"Review the changes (security)"}, describe(p, titleOf)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"internal/auth/login.go", "db/migrations/002.sql", ".github/workflows/ci.yml"}, p.Tasks[2].Files[:3]); diff != "" {
		t.Error(diff)
	}
	if len(p.Tasks[1].Dependencies) > 0 || p.Removed != nil {
		t.Errorf("the generic review left traces: %+v", p)
	}
	if want := (plan.File{Path: "internal/auth/login.go", Reason: "changed, +10 −2 (security)"}); len(p.Files) != 11 || !cmp.Equal(p.Files[0], want) {
		t.Errorf("files: %+v", p.Files)
	}
	if a := p.Analysis; a.Complexity <= 5 || !slices.Contains(a.Reasons, "The diff involves security") {
		t.Errorf("analysis: %+v", a)
	}
}

func TestALargeDiffIsReviewedByArea(t *testing.T) {
	if diff := cmp.Diff([]string{
		"Review internal/auth/ (security)",
		"Review db/migrations/ (stored data)",
		"Review .github/workflows/ (CI or deployment)",
		"Review the other changes (dependencies)",
	}, describe(extended(t, "en", large(mixed), 11, 10), titleOf)); diff != "" {
		t.Error(diff)
	}
	if got := extended(t, "ja", large(mixed), 11, 10).Tasks[2].Title; got != "internal/auth/ をレビューする（セキュリティ）" {
		t.Errorf("in Japanese: %s", got)
	}
}

func TestATestTaskOnlyIfNoTestChanged(t *testing.T) {
	for paths, want := range map[string][]string{
		"a/x.go b/y.go":             {"review:/other", "test:/other"},
		"a/x.go a/x_test.go b/y.go": {"review:/other"},
		"api/types.gen.go":          {"review:/other"},
		"src/scan.rs":               {"review:/other"},
		"README.md examples/a.go":   {"review:/other"},
	} {
		if diff := cmp.Diff(want, describe(extended(t, "en", changed(paths), 0, 10), keyOf)); diff != "" {
			t.Errorf("%s: %s", paths, diff)
		}
	}
}

func TestWithRoomForOneTaskTheTestsAreAStep(t *testing.T) {
	tasks := extended(t, "en", changed("a/x.go"), 0, 2).Tasks[2:]
	if len(tasks) != 1 || !strings.Contains(fmt.Sprint(tasks[0].Steps), "needs tests, since none of its own changed: a/x.go") {
		t.Errorf("%+v", tasks)
	}
}

func TestAreasFollowTheLayout(t *testing.T) {
	p := extended(t, "en", large("src/shop/cart/a.py src/shop/list/b.py tests/test_a.py tests/conftest.py vendor/x/y.go api/a.pb.go"), 6, 10)
	if diff := cmp.Diff([]string{
		"review:src/shop/cart", "review:src/shop/list", "review:tests", "review:/generated",
	}, describe(p, keyOf)); diff != "" {
		t.Error(diff)
	}
}

func TestFewTasksStillCoverEveryFile(t *testing.T) {
	for limit := 1; limit <= 8; limit++ {
		p := extended(t, "en", large(mixed), 11, limit)
		reviewed := 0
		for _, task := range p.Tasks {
			if task.Mode == mode.Review {
				reviewed += len(task.Files)
			}
		}
		if open := len(p.Open()); open != min(max(2, limit), 1+maxReviews) || reviewed != 11 {
			t.Errorf("at most %d: %d open tasks review %d files: %+v", limit, open, reviewed, p.Tasks)
		}
	}
}

func TestAPushKeepsKeys(t *testing.T) {
	for _, diffOf := range []func(string) []Change{changed, large} {
		before := describe(extended(t, "en", diffOf("web/src/list.ts"), 0, 20), keyOf)
		after := describe(extended(t, "en", diffOf("web/src/list.ts web/src/menu.ts billing/tax.go"), 0, 20), keyOf)
		if slices.ContainsFunc(before, func(key string) bool { return !slices.Contains(after, key) }) {
			t.Errorf("%v became %v", before, after)
		}
	}
}

func TestRemovalsAndRenames(t *testing.T) {
	p := extended(t, "en", []Change{
		{Path: "a/x.go", Status: removed, Deletions: 9},
		{Path: "a/x_test.go", Status: removed, Deletions: 9},
		{Path: "b/check.go", PreviousPath: "authorization/check.go", Status: renamed},
		{Path: "blog/author.go", Status: "modified", Deletions: 1},
	}, 4, 10)
	if diff := cmp.Diff([]string{"Review the changes (security)"}, describe(p, titleOf)); diff != "" {
		t.Error(diff)
	}
	if renamed, gone := p.Files[0], p.Files[1]; renamed.Removed || !strings.HasPrefix(renamed.Reason, "renamed from authorization/") || !gone.Removed {
		t.Errorf("files: %+v", p.Files)
	}
}

func TestAReviewDoesNotStartWithARemovedFile(t *testing.T) {
	p := extended(t, "en", []Change{{Path: "a/old.go", Status: removed, Deletions: 2000}, {Path: "a/new.go", Status: added, Additions: 40}}, 2, 10)
	if review := p.Tasks[2]; review.Title != "Review the changes" || review.Files[0] != "a/new.go" {
		t.Errorf("%+v", review)
	}
}

func TestATypoStaysSimple(t *testing.T) {
	p := extended(t, "en", []Change{{Path: "docs/auth.md", Additions: 1, Deletions: 1}}, 1, 10)
	if len(p.Tasks) != 3 || p.Analysis.Complexity >= 3 || p.Warnings != nil {
		t.Errorf("%+v", p)
	}
}

func TestAHugeDiff(t *testing.T) {
	var paths strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&paths, "p%d/index.go ", i)
	}
	p := extended(t, "en", changed(paths.String()), 4200, 10)
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "3000 of this pull request's 4200") {
		t.Errorf("warnings: %q", p.Warnings)
	}
	if len(p.Files) != MaxPlanFiles || slices.ContainsFunc(p.Tasks, func(t plan.Task) bool { return len(t.Files) > MaxTaskFiles }) {
		t.Errorf("%d files, and tasks %+v", len(p.Files), p.Tasks)
	}
}

func TestNoChangesKeepTheGenericReview(t *testing.T) {
	if got := describe(extended(t, "en", nil, 0, 10), keyOf); !slices.Equal(got, []string{genericReview}) {
		t.Errorf("got %v", got)
	}
}
