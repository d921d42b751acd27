package action

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github/githubtest"
)

const stagedBody = "## Phase 1\n- [ ] Add a CSV writer for @claude\n- [x] Add a settings page\n\n## Phase 2\n- [ ] Add a download button\n"

func TestSplitLinksSubIssues(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenIssue(maintainer, exportTitle, stagedBody))
	w.say("/baton split")
	if subs, blockers := w.SubIssues(1), w.BlockedBy(3); !slices.Equal(subs, []int{2, 3}) || !slices.Equal(blockers, []int{2}) {
		t.Errorf("got the sub-issues %v, the second blocked by %v", subs, blockers)
	}
	wantText(t, w.comment(1).Body, "· #2", "· #3")
	wantText(t, w.Issue(2).Title, "@\u200bclaude")
	if !slices.Contains(w.Sleeps(), time.Second) {
		t.Errorf("the writes were not paced: %v", w.Sleeps())
	}

	before := len(w.Writes())
	w.say("/baton split")
	if writes := w.Writes()[before:]; len(writes) != 1 {
		t.Errorf("a second split should only react, got %v", writes)
	}
}

func TestSplitFallsBackToPlainLinks(t *testing.T) {
	w := newWorld(t, githubtest.Enterprise, githubtest.WithoutSubIssues, githubtest.WithoutDependencies)
	w.run(w.OpenIssue(maintainer, exportTitle, stagedBody))
	w.say("/baton split")
	wantText(t, w.Issue(3).Body, "Task T3 of #1", "Blocked by #2")
}

func TestSplitResumesWithoutDuplicates(t *testing.T) {
	w := planned(t, maintainer)
	w.Inject(githubtest.Fault{Path: "sub_issues", Skip: 1, Status: http.StatusBadGateway, Times: githubtest.Always})
	if s := w.try(w.Comment(maintainer, 1, "/baton split")); s.err == nil {
		t.Fatal("a split that stopped did not fail")
	}
	wantText(t, w.replies(1)[0], "stopped after 2")
	w.Heal()
	w.say("/baton split")
	if subs := w.SubIssues(1); !slices.Equal(subs, []int{2, 3, 4}) || len(w.Issues()) != 4 {
		t.Errorf("got the sub-issues %v among %d issues", subs, len(w.Issues()))
	}
}

func TestSubIssuesSteerTheirTasks(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton split")
	w.Close(maintainer, 3, "not_planned") // its run is dropped
	closed := w.Close(maintainer, 2, "completed")
	w.run(closed)
	w.wantStatuses(complete, skipped, pending)
	w.run(w.Reopen(maintainer, 2))
	w.run(closed)
	w.say("/baton done T3")
	w.wantStatuses(pending, skipped, complete)
}

func TestASubIssueIsPlannedOnlyWhenAsked(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton split")
	w.wantNoWrite(func() {
		// As with a personal token, whose issues fire events in a person's name.
		copied := w.OpenIssue(outsider, "A copy", w.Issue(2).Body)
		w.run(copied)
		w.run(w.Close(outsider, copied.Number, "completed"))
	})
	w.run(w.Comment(maintainer, 2, "/baton plan")).wantOutput("comment_url", w.comment(2).URL)
}
