//go:build e2e && linux

package e2e

import (
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
)

// These runs have a check, trim the tools as the README's workflow does, and allow no command.

func checked(command store.Command) sidecar.Job {
	return sidecar.Job{Command: command, Settings: sidecar.Settings{Check: "make test"}}
}

// editLimit replaces a part of src/limit.js.
func (s *session) editLimit(old, replacement string) {
	const path = "src/limit.js"
	s.t.Helper()
	s.call("Read", object{"file_path": s.cmd.Dir + "/" + path})
	wantIn(s.t, s.call("Edit", object{"file_path": s.cmd.Dir + "/" + path, "old_string": old, "new_string": replacement}), "updated")
}

func TestBugIsReproducedAndFixed(t *testing.T) {
	r := newRemote(t, widgets)
	r.trigger(t, r.OpenIssue(githubtest.Outsider, "Bug: the limit in src/limit.js is wrong", "Steps to reproduce: add 11 widgets.\n\nExpected: it works.\n\nActual: it fails with an error.")).post()
	w := r.trigger(t, r.Comment(githubtest.Maintainer, 1, "/baton run"), "check", "make test")
	s := w.agent(w.outputs, trimmedTools)

	s.write("test/limit.sh", "grep -q 20 src/limit.js || { echo the limit is not 20; exit 1; }\n")
	reproduced := s.finishTask("A test shows it.", "T1")
	wantIn(t, reproduced.Check.Output+reproduced.Next, "the limit is not 20", "Do T2")
	s.editLimit("10", "15")
	wantIn(t, s.finishTask("Raised it.", "T2").Reason, "The check failed")
	wantIn(t, s.tick("T2", "Raised it."), "T2 is not complete")
	s.editLimit("15", "20")
	wantIn(t, s.finishTask("Raised it.", "T2").Next, "No task is left")
	s.finish()
	w.post()

	wantIn(t, r.planComment(t), "- [x] **T1**", "- [x] **T2**", "failed before the fix, passes after")
	wantOut(t, w.git("ls-tree", "-r", "--name-only", r.Head(w.branch)), "report.out")
}

func TestReviewInASubagentAndItsFindings(t *testing.T) {
	b := handOff(t, checked(store.CommandRun), mode.Code, mode.Review)
	s := b.start(trimmedTools)
	s.editLimit("10", "20")
	built := s.finishTask("Raised the limit.", "T1")
	wantIn(t, built.Next, `subagent_type "review"`)

	wantIn(t, s.launch(mode.Review, "T2"), "Task T2", built.Commit, "Files: src/limit.js", "Raised the limit.")
	wantIn(t, s.bash("git show "+built.Commit), "+exports.limit = 20")
	var reviewed finishResult
	s.baton("finish_task", object{"task_ids": []string{"T2"}, "summary": "One fault.", "findings": []string{"src/limit.js:1 has no unit"}}, &reviewed)
	wantIn(t, reviewed.Next, "End now")
	wantIn(t, s.say("Reviewed."), "T2 is complete", "Do T3", "has no unit")
	wantOut(t, s.context(), "What to review")

	s.editLimit(";", "; // items")
	s.finishTask("Named the unit.", "T3")
	wantIn(t, s.launch(mode.Review, "T4"), "Review the fixes of T3")
	s.finishTask("No fault.", "T4")
	wantIn(t, s.say("Reviewed."), "No task is left")
	s.finish()
	if state := b.state(); len(state.Plan.Open()) > 0 || state.Report.Tokens != s.replies*turnTokens {
		t.Errorf("%v are open, and %d turns used %d tokens", plan.IDs(state.Plan.Open()), s.replies, state.Report.Tokens)
	}
}

func TestWrongPlanIsReplaced(t *testing.T) {
	b := handOff(t, checked(store.CommandRun), mode.Docs)
	s := b.start(trimmedTools)
	if s.offers("mcp__orchestration__optimize_context") || s.offers("WebFetch") {
		t.Errorf("the run has %v", s.Tools)
	}
	wantIn(t, s.write("src/new.js", "x"), "The docs mode may not edit src/new.js")
	wantIn(t, s.call("mcp__orchestration__set_plan", object{"tasks": []object{{"title": "Add the module", "mode": "code"}}}), "Do T2")
	wantIn(t, s.write("src/new.js", "x"), "created successfully")
	wantIn(t, s.finishTask("Added it.", "T2").Next, "No task is left")
	s.finish()
}

func TestRequestReachesAPromptThatLacksIt(t *testing.T) {
	w := workloads()[0]
	work := sidecar.Job{Command: store.CommandRun, Request: w.request()}
	b := handOff(t, work, mode.Code)
	wantOut(t, b.handoff.Prompt, "an empty page")
	wantIn(t, b.start("").context(), "an empty page")
}

func TestBudgetEndsTheRunWithItsFinishedWorkPushed(t *testing.T) {
	work := checked(store.CommandRun)
	work.Settings.BudgetUSD = 0.05
	b := handOff(t, work, mode.Code, mode.Code)
	s := b.start(trimmedTools)
	s.write("src/new.js", "x")
	done := s.finishTask("Added it.", "T1")
	for s.tryCall("Glob", object{"pattern": "*"}) {
		if s.calls > 100 {
			t.Fatal("the budget does not end the run")
		}
	}
	wantIn(t, s.output.String(), "budget")
	wantIn(t, b.git("ls-remote", "origin", b.branch), done.Commit)
}
