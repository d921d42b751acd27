package action

import (
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
)

// stackTwoRuns plans #1, and leaves T1 on the first branch and T2 on a second one that was cut from it.
func (w *world) stackTwoRuns() {
	w.run(w.OpenIssue(maintainer, exportTitle, exportBody))
	w.say("/baton run", withSidecar).finish("T1", firstBranch).post().passed()
	w.say("/baton run", withSidecar).finish("T2", secondBranch).post().passed()
}

// eachKindOfMerge runs the test with merge commits and with squashes, and with a workflow that gets
// the pull requests' events and one that does not.
func eachKindOfMerge(t *testing.T, test func(t *testing.T, w *world, merge func(head, base string))) {
	for name, kind := range map[string]struct{ squash, heard bool }{
		"merge": {heard: true}, "squash": {squash: true, heard: true}, "unheard merge": {}, "unheard squash": {squash: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.stackTwoRuns()
			test(t, w, func(head, base string) {
				number := w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Head: head, Base: base}).Number
				var event githubtest.Event
				if kind.squash {
					event = w.Squash(maintainer, number)
				} else {
					event = w.Merge(maintainer, number)
				}
				if kind.heard {
					w.run(event)
				}
			})
		})
	}
}

// wantBase checks the branch that the next run starts from, and that it has the code of T1 and T2.
func (w *world) wantBase(want string) {
	w.t.Helper()
	w.say("/baton run").wantOutput("base_branch", want)
	if want == "" {
		want = "main"
	}
	if tree := w.Tree(want); tree["T1.go"] == "" || tree["T2.go"] == "" {
		w.t.Errorf("%s has only %v", want, tree)
	}
	w.wantStatuses(complete, complete, pending)
}

func TestAMergeIntoAnotherRunsBranchMovesTheCodeThere(t *testing.T) {
	eachKindOfMerge(t, func(t *testing.T, w *world, merge func(head, base string)) {
		merge(secondBranch, firstBranch)
		w.DeleteBranch(secondBranch)
		w.wantBase(firstBranch)
		wantText(t, w.comment(1).Body, "/compare/main..."+firstBranch)

		number := w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Head: firstBranch}).Number
		w.run(w.Close(maintainer, number, ""))
		w.wantStatuses(pending, pending, pending)
		w.run(w.Reopen(maintainer, number))
		w.wantBase(firstBranch)
		w.run(w.Close(maintainer, number, ""))
		w.run(w.OpenPull(maintainer, githubtest.NewPull{Title: "Again", Head: firstBranch}))
		w.Squash(maintainer, number+1)
		w.wantBase("")
	})
}

func TestBothMergesOfAStackAreSeenAtOnce(t *testing.T) {
	eachKindOfMerge(t, func(_ *testing.T, w *world, merge func(head, base string)) {
		merge(secondBranch, firstBranch)
		merge(firstBranch, "main")
		w.wantBase("")
	})
}

func TestAMergeIntoABranchThatWasAlreadyMergedIsNotInTheDefaultBranch(t *testing.T) {
	eachKindOfMerge(t, func(_ *testing.T, w *world, merge func(head, base string)) {
		merge(firstBranch, "main")
		merge(secondBranch, firstBranch)
		w.wantBase(firstBranch)
		merge(firstBranch, "main")
		w.wantBase("")
	})
}

func TestAMergeIntoAReleaseBranchMovesTheWorkThere(t *testing.T) {
	eachKindOfMerge(t, func(t *testing.T, w *world, merge func(head, base string)) {
		w.Push("release", githubtest.Files{"old.go": "x"})
		merge("release", "main") // An earlier merge of the release branch says nothing about the plan's code.
		merge(secondBranch, "release")
		w.wantBase("release")
		wantText(t, w.comment(1).Body, "merged into `release`")

		theirs := w.OpenPull(maintainer, githubtest.NewPull{Title: "Release", Body: "Notes", Head: "release"}).Number
		head := w.Head("release")
		w.runTasks(thirdBranch, "T3")
		w.wantPull(theirs+1, thirdBranch, "T1.go", "T3.go")
		if w.PullInfo(theirs+1).Base != "release" || w.Head("release") != head || w.Issue(theirs).Body != "Notes" {
			t.Errorf("got %+v, and the release's description %q", w.PullInfo(theirs+1), w.Issue(theirs).Body)
		}
		w.run(w.Close(maintainer, theirs+1, ""))
		w.Close(maintainer, theirs, "")
		w.wantBase("release")
		merge("release", "main")
		w.wantBase("")
	})
}

func TestTheCodeIsOnItsOwnBranchAgainIfTheBaseIsDeleted(t *testing.T) {
	eachKindOfMerge(t, func(_ *testing.T, w *world, merge func(head, base string)) {
		w.SetBranch("release", "main")
		merge(secondBranch, "release")
		w.DeleteBranch("release")
		w.wantBase(secondBranch)
	})
	eachKindOfMerge(t, func(_ *testing.T, w *world, merge func(head, base string)) {
		merge(secondBranch, firstBranch)
		w.DeleteBranch(firstBranch)
		w.DeleteBranch(secondBranch)
		w.say("/baton run").wantOutput("base_branch", "")
	})
}

func TestClosingAStackedPullRequestRejectsOnlyItsOwnCommits(t *testing.T) {
	w := newWorld(t)
	w.stackTwoRuns()
	number := w.OpenPull(maintainer, githubtest.NewPull{Title: "More", Head: secondBranch, Base: firstBranch}).Number
	w.run(w.Close(maintainer, number, ""))
	w.wantStatuses(complete, pending, pending)
	w.say("/baton run").wantOutput("base_branch", firstBranch)
}

func TestABranchNamedBatonChangesThePrefix(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton run").wantOutput("branch_prefix", "baton/")
	w.SetBranch("baton", "main")
	w.say("/baton run T2").wantOutput("branch_prefix", "baton-T2-")
	const branch = "baton-issue-1-20260101-1200"
	w.runTasks(branch, "T1")
	w.wantPull(2, branch)
	w.run(w.Close(maintainer, 2, ""))
	w.wantStatuses(pending, pending, pending)
}
