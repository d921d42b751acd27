package action

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

func (w *world) wantReactions(e githubtest.Event, want ...string) {
	w.t.Helper()
	if got := w.Reactions(e.CommentID); !slices.Equal(got, want) {
		w.t.Errorf("the reactions are %v, want %v", got, want)
	}
}

func TestEditCommands(t *testing.T) {
	w := planned(t, outsider)
	e := w.Comment(maintainer, 1, "Thanks!\r\n/BATON Done t1\r\n/baton skip T2\n/baton mode T3 Review\n/baton add Document the export in the README")
	s := w.run(e)
	w.wantTasks("T1 complete Add a CSV writer", "T2 skipped Add a download button", "T3 pending Add a nightly mail job",
		"T4 pending Document the export in the README")
	if p := w.plan(); p.Task("T3").Mode != "review" || p.Task("T4").Mode != "docs" || p.Task("T4").Origin != plan.FromPerson {
		t.Errorf("got %+v", p.Tasks)
	}
	w.wantReactions(e, "+1")
	w.wantNoWrite(func() { s.rerun().passed() })
}

func TestWrongCommandsGetOneShortReply(t *testing.T) {
	for text, want := range map[string]string{
		"/baton dance":         "`/baton run [T3] [GUIDANCE]`",
		"/baton add":           "does not understand",
		"/baton done T9":       "The plan has T1, T2, T3",
		"/baton run T9":        "There is no task T9",
		"/baton mode T1 chief": "architect, ask, code",
	} {
		t.Run(text, func(t *testing.T) {
			w := planned(t, maintainer)
			e := w.Comment(maintainer, 1, text)
			w.run(e).wantOutput("run_agent", "false").rerun().passed()
			if replies := w.replies(1); len(replies) != 1 || !strings.Contains(replies[0], want) {
				t.Errorf("want one reply with %q, got %q", want, replies)
			}
			w.wantReactions(e, "confused")
			w.wantStatuses(pending, pending, pending)
		})
	}
}

func TestCommentsThatAreNoCommandCostNothing(t *testing.T) {
	w := planned(t, outsider)
	before := len(w.Requests())
	plain := w.Comment(maintainer, 1, "Try `/baton done T1`, or:\n> /baton done T2\n```\n/baton done T3\n```")
	w.run(plain)
	w.run(w.Comment("helper[bot]", 1, "/baton done T1"))
	w.run(w.EditComment(maintainer, plain.CommentID, "/baton done T1"))
	if requests := w.Requests()[before:]; len(requests) > 0 {
		t.Errorf("made the requests %v", requests)
	}
	w.say("/baton plan")
	w.wantStatuses(pending, pending, pending)
}

func TestAPersonalTokenStartsNoLoop(t *testing.T) {
	w := newWorld(t)
	w.AddToken("a-personal-token", maintainer)
	token := "github_token=a-personal-token"
	w.run(w.OpenIssue(outsider, exportTitle, exportBody), token)
	w.say("/baton help", token)
	w.wantNoWrite(func() {
		for _, c := range w.Comments(1) {
			if comment.IsMarked(c.Body) && !comment.IsPlan(c.Body) {
				w.run(w.Comment(maintainer, 1, c.Body), token)
			}
		}
		w.run(w.EditComment(maintainer, w.comment(1).ID, w.comment(1).Body), token)
	})
}

func TestOnlyWritersEditThePlan(t *testing.T) {
	w := planned(t, outsider)
	before := w.comment(1).Body
	for _, text := range []string{"/baton done T1", "/baton add Mine", "/baton split", "/baton run"} {
		e := w.Comment(outsider, 1, text)
		w.run(e).wantOutput("run_agent", "false")
		w.wantReactions(e, "-1")
	}
	w.SetPermission(outsider, "write") // too late for those commands
	stranger, author := w.Comment("passer-by", 1, "/baton plan"), w.Comment(outsider, 1, "/baton plan")
	w.run(stranger)
	w.run(author)
	w.wantReactions(stranger, "-1")
	w.wantReactions(author, "+1")
	if w.comment(1).Body != before || len(w.Issues()) != 1 {
		t.Errorf("the plan changed to:\n%s", w.comment(1).Body)
	}
}

func TestAFailedPermissionCheckIsANoUntilItWorks(t *testing.T) {
	w := planned(t, maintainer)
	w.Inject(githubtest.Fault{Path: "/permission", Status: http.StatusInternalServerError, Times: githubtest.Always})
	w.say("/baton done T1\n/baton run").wantOutput("run_agent", "false")
	w.wantStatuses(pending, pending, pending)
	w.Heal()
	w.say("/baton plan").wantOutput("run_agent", "false")
	w.wantStatuses(complete, pending, pending)
}

func TestTicks(t *testing.T) {
	w := planned(t, outsider)
	id := w.comment(1).ID
	w.run(w.Tick(maintainer, id, "**T2**"))
	w.wantStatuses(pending, complete, pending)
	w.run(w.Untick(maintainer, id, "**T2**"))
	w.wantStatuses(pending, pending, pending)
	w.run(w.Tick(outsider, id, "**T1**"))
	w.wantStatuses(pending, pending, pending)
	wantText(t, w.comment(1).Body, "- [ ] **T1**")
}

func TestALateTickDoesNotUndoALaterUntick(t *testing.T) {
	w := planned(t, outsider)
	id := w.comment(1).ID
	tick := w.Tick(maintainer, id, "**T2**")
	w.run(w.Untick(maintainer, id, "**T2**"))
	w.run(tick)
	w.say("/baton done T3")
	w.run(tick)
	w.wantStatuses(pending, pending, complete)
}

func TestATickThatAJobOverwroteIsTakenFromItsEvent(t *testing.T) {
	w := planned(t, outsider)
	var tick githubtest.Event
	id := w.comment(1).ID
	w.Inject(githubtest.Fault{Method: http.MethodPatch, Do: func() { tick = w.Tick(maintainer, id, "**T2**") }})
	w.say("/baton done T1")
	w.wantStatuses(complete, pending, pending)
	w.run(tick)
	w.wantStatuses(complete, complete, pending)
}

func TestDroppedRunsAreCaughtUpInOrder(t *testing.T) {
	w := planned(t, outsider)
	w.Tick(maintainer, w.comment(1).ID, "**T1**")
	first := w.Comment(maintainer, 1, "/baton add Add a PDF writer")
	w.Comment(maintainer, 1, "/baton skip T4")
	w.Comment(outsider, 1, "/baton done T2")
	w.EditComment(maintainer, w.Comment(maintainer, 1, "Hello").CommentID, "/baton done T3")
	w.Comment(maintainer, 1, "/baton run")
	w.run(w.Comment("passer-by", 1, "/baton split")).wantOutput("run_agent", "false")
	w.wantStatuses(complete, pending, pending, skipped)
	w.wantReactions(first, "+1")
	w.run(first)
	w.wantStatuses(complete, pending, pending, skipped)
}

func TestANewPlanDoesNotReplayTheDismissedOnesCommands(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton done T1\n/baton add Add a PDF writer")
	w.DeleteComment(maintainer, w.comment(1).ID)
	w.say("/baton plan")
	w.wantStatuses(pending, pending, pending)
}

func TestCommandInput(t *testing.T) {
	w := planned(t, outsider)
	s := w.run(w.Label(maintainer, 1, "more"), "command=add Add a PDF writer")
	w.wantNoWrite(func() { s.rerun().passed() })
	w.run(w.Dispatch(maintainer, nil), "issue_number=1", "command=/baton done T4")
	w.run(w.Label(outsider, 1, "mine"), "command=done T1")
	w.say("/baton done T2", "command=skip T3")
	w.say("/baton plan")
	w.wantStatuses(pending, pending, skipped, complete)

	s = w.run(w.Dispatch(maintainer, nil), "issue_number=1", "command=run").wantOutput("run_agent", "false")
	wantText(t, s.log, "needs an event on the issue itself")
}

func TestAnAdditionThatDoesNotFitIsRefused(t *testing.T) {
	w := planned(t, maintainer)
	added := 0
	for ; len(w.replies(1)) == 0 && added < 100; added++ {
		w.say("/baton add " + strings.Repeat(string(rune('a'+added%26))+"xyz ", 790))
	}
	wantText(t, strings.Join(w.replies(1), ""), "no room")
	if got := len(comment.Lines(w.comment(1).Body)); got != 3+added-1 {
		t.Errorf("%d additions left %d lines", added, got)
	}
}

func TestJapaneseIssuesGetJapaneseReplies(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenIssue(maintainer, "レポートを出力したい", "## やること\n- [ ] CSV の出力を追加する\n- [ ] ダウンロードボタンを追加する\n"))
	w.say("/baton done T7")
	wantText(t, w.comment(1).Body, "計画")
	wantText(t, w.replies(1)[0], "タスク T7 はありません")
}

func TestAMisusedCommandIsShownOnlyItsOwnUsage(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton mode docs T1")
	wantText(t, w.replies(1)[0], "`/baton mode T3 code` changes")
	wantNoText(t, w.replies(1)[0], "/baton split")
	w.say("/baton done T1\n\n" + strings.Repeat(">", 100))
	wantText(t, w.replies(1)[1], "limited to 50 levels")
	w.wantStatuses(pending, pending, pending)
}
