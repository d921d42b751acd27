package action

import (
	"maps"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

var (
	shopBase = githubtest.Files{
		"shop/prices.py": "def parse_price(text):\n    return float(text)\n",
		"shop/cart.py":   "from shop.prices import parse_price\n",
	}
	shopRename = githubtest.Files{
		"shop/prices.py": "def read_price(text):\n    return float(text)\n",
		"shop/tax.py":    "def add_tax(price):\n    return price * 1.2\n",
	}
	shopFix = githubtest.Files{"shop/cart.py": "from shop.prices import read_price\n"}
)

const (
	shopFinding = "Update the remaining use of `parse_price`, which is renamed to `read_price`"
	shopBody    = "The total must not change.\n\n- [x] Rename the parser\n- [x] Add the tax\n"
)

// shopPull returns a world that has the default branch checked out, and the event that opens the pull request #1.
func shopPull(t *testing.T, fork bool, files githubtest.Files) (*world, githubtest.Event) {
	t.Helper()
	w := newWorld(t)
	w.Push(githubtest.DefaultBranch, shopBase)
	w.checkout(shopBase)
	return w, w.OpenPull(maintainer, githubtest.NewPull{Title: "Add tax", Body: shopBody, Files: files, Fork: fork})
}

func (w *world) tick(id string) {
	w.t.Helper()
	w.run(w.editPlan(maintainer, "[ ] **"+id+"**", "[x] **"+id+"**"))
}

func TestAPullRequestsCommentIsTheSameOnEitherTree(t *testing.T) {
	w, opened := shopPull(t, false, shopRename)
	w.run(opened)
	w.wantTasks("T3 complete Rename the parser", "T4 complete Add the tax", "T1 pending "+shopFinding, "T2 pending Review the changes")
	shown, folded, _ := strings.Cut(w.comment(1).Body, "<details>")
	wantText(t, shown, "**Before the merge**\n", "after T1", "\n  - [cart.py:1](", "starting at `add_tax` in [tax.py:1–2](")
	wantText(t, folded, "Done, according to the author (2)", "- [x] **T3**")
	wantNoText(t, shown+folded, "(new)", "Constraints")

	before, head := w.plan(), maps.Clone(shopBase)
	maps.Copy(head, shopRename)
	w.checkout(head)
	w.say("/baton plan")
	if !w.plan().Equal(before) {
		t.Errorf("the plan became %+v", w.plan())
	}
}

func TestAPushEndsAFindingAndReopensTheReviewOfWhatItChanged(t *testing.T) {
	w, opened := shopPull(t, false, shopRename)
	w.run(opened)
	w.tick("T2")
	w.run(w.PushPull(maintainer, 1, shopFix))
	w.wantTasks("T3 complete Rename the parser", "T4 complete Add the tax", "T2 pending Review the changes")
	w.say("/baton plan")
	wantText(t, w.lineOf("T2"), "changed since it was ticked: [cart.py](")
	wantNoText(t, w.comment(1).Body, "`add_tax`", "author's ticks")

	w.tick("T2")
	w.Push(githubtest.DefaultBranch, githubtest.Files{"README.md": "A shop.\n"})
	w.run(w.PushPull(maintainer, 1, shopFix)) // A new commit, with the same changes.
	w.wantStatuses(complete, complete, complete)
}

func TestFoldedTasksAndEvidenceTakeHandEdits(t *testing.T) {
	w, opened := shopPull(t, true, shopRename)
	w.run(opened)
	evidence := "parse_price`.\n"
	w.run(w.editPlan(maintainer, "[x] **T4**", "[ ] **T4**", evidence, evidence+"  Keep an alias.\n"))
	w.wantStatuses(complete, plan.Pending, plan.Pending, plan.Pending)
	if notes, replies := w.plan().Task("T1").Notes, w.replies(1); notes != "Keep an alias." || len(replies) > 0 {
		t.Errorf("the notes are %q, and the replies %q", notes, replies)
	}
	shown, _, _ := strings.Cut(w.comment(1).Body, "<details>")
	wantText(t, shown, "- [ ] **T4**")
}

func TestADamagedCommentGetsItsFindingsBackOnce(t *testing.T) {
	w, opened := shopPull(t, false, shopRename)
	w.run(opened)
	state := comment.HiddenState(w.comment(1).Body)
	w.run(w.editPlan(maintainer, state[len(state)/2:][:20], ""))
	w.wantTasks("T3 complete Rename the parser", "T4 complete Add the tax", "T1 pending "+shopFinding, "T2 pending Review the changes")
}

func TestAReviewAloneIsNotUseful(t *testing.T) {
	w, opened := shopPull(t, false, githubtest.Files{"shop/tax.py": shopRename["shop/tax.py"]})
	w.run(opened, "comment_when=useful")
	if plans := w.planComments(1); len(plans) > 0 {
		t.Fatalf("there is a comment: %v", plans)
	}
	w, opened = shopPull(t, false, shopRename)
	w.run(opened, "comment_when=useful")
	wantText(t, w.comment(1).Body, shopFinding)
}
