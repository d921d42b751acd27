package action

import (
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
)

func TestAReviewsJobThatStartsAfterTheMergePostsNoPlan(t *testing.T) {
	const useful = "comment_when=useful"
	w := newWorld(t)
	w.run(w.OpenPull(maintainer, githubtest.NewPull{Title: "Add a CSV writer", Files: csvFiles}), useful)
	review := w.review(maintainer, "A shorter name would do.")
	w.run(w.Merge(maintainer, 1), useful)
	w.wantNoWrite(func() { w.run(review, useful) })

	w = planned(t, maintainer)
	w.runTasks(firstBranch, "T1")
	review = w.StartThread(maintainer, 2, githubtest.NewThread{Path: "T1.go", Line: 1, Body: "Name it export."})
	w.run(w.Merge(maintainer, 2))
	w.wantNoWrite(func() { w.run(review) })
}
