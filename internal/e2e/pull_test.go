//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// withPullRequest has the inputs of the README's workflow that matter here.
var withPullRequest = []string{"check", "make test", "pull_request", "draft"}

const (
	twoBoxes = "- [ ] Raise the limit in src/limit.js to 20\n- [ ] Add a reset function in src/reset.js\n"
	lintLog  = "2030-01-01T00:00:00.0000000Z ##[group]Run npm run lint\n2030-01-01T00:00:00.0000000Z ##[endgroup]\n" +
		"2030-01-01T00:00:01.0000000Z src/limit.js:1:1 error: missing 'use strict'\n" +
		"2030-01-01T00:00:01.0000000Z ##[error]Process completed with exit code 1.\n"
)

// openTask returns the id of the first open task in the step's plan that matches.
func (w workflow) openTask(matches func(*plan.Task) bool) string {
	w.t.Helper()
	var p plan.Plan
	must(w.t, json.Unmarshal([]byte(w.outputs["plan"]), &p))
	open := p.Open()
	i := slices.IndexFunc(open, matches)
	if i < 0 {
		w.t.Fatalf("no such task is open in %s", w.outputs["plan"])
	}
	return open[i].ID
}

func TestFromAnIssueToAMergedPullRequest(t *testing.T) {
	const issue, pull = 1, 2
	r := newRemote(t, widgets)
	r.Push(githubtest.DefaultBranch, githubtest.Files{".github/pull_request_template.md": "## Risks\n"})
	on := func(event githubtest.Event) workflow { return r.trigger(t, event, withPullRequest...) }
	on(r.OpenIssue(githubtest.Outsider, "Allow more widgets", twoBoxes)).post()

	// The first run opens the pull request, and the second adds to it.
	first := on(r.Comment(githubtest.Maintainer, issue, "/baton run T1"))
	s := first.agent(first.outputs, trimmedTools)
	s.editLimit("10", "20")
	s.finishTask("Raised the limit to 20.", "T1")
	s.finish()
	first.post()
	if got := r.PullInfo(pull); got != (githubtest.PullInfo{Head: first.branch, Base: githubtest.DefaultBranch, Draft: true}) {
		t.Fatalf("the pull request is %+v", got)
	}
	wantIn(t, r.Issue(pull).Body, "Tasks closed: 1 of 2", "check passed", "## Risks")
	wantOut(t, r.Issue(pull).Body, "Closes")

	second := on(r.Comment(githubtest.Maintainer, issue, "/baton run"))
	s = second.agent(second.outputs, trimmedTools)
	s.write("src/reset.js", "exports.reset = () => [];\n")
	s.finishTask("Added `reset`, which fixes #9 too.", "T2")
	s.finish()
	second.post()
	wantIn(t, r.Issue(pull).Body, "Tasks closed: 2 of 2", "Closes #1", "Cost of 2 runs")
	wantOut(t, r.Issue(pull).Body+second.git("log"), "fixes #9")

	// A review comment and a red check become the pull request's plan.
	thread := r.StartThread(githubtest.Maintainer, pull, githubtest.NewThread{Path: "src/limit.js", Line: 1, Body: "Please name the unit of the limit."})
	on(thread).post()
	on(r.SetCheck(pull, githubtest.NewCheck{Workflow: "CI", Name: "lint", Conclusion: "failure", Log: lintLog})).post()
	wantIn(t, r.Comments(pull)[0].Body, "Please name the unit", "CI / lint", "missing 'use strict'")

	third := on(r.Comment(githubtest.Maintainer, pull, "/baton run"))
	threadTask := third.openTask(func(t *plan.Task) bool { return t.Thread != nil })
	checkTask := third.openTask(func(t *plan.Task) bool { return t.FailedCheck != nil })
	reviewTask := third.openTask(func(t *plan.Task) bool { return t.Mode == mode.Review })
	s = third.agentOnPull(first.branch, third.outputs, trimmedTools)
	wantIn(t, s.context(), "Do "+checkTask, "missing 'use strict'")
	s.editLimit("exports.limit", "'use strict';\nexports.limit")
	wantIn(t, s.finishTask("Added the directive.", checkTask).Next, "Do "+threadTask, "Please name the unit")
	s.editLimit("20;", "20; // widgets per user")
	answered := s.finishTask("Named the unit in a comment.", threadTask)
	wantIn(t, answered.Next, `subagent_type "review"`)
	s.launch(mode.Review, reviewTask)
	s.finishTask("No fault.", reviewTask)
	wantIn(t, s.say("Reviewed."), "No task is left")
	s.finish()
	third.post()
	replies := r.ThreadComments(pull, thread.CommentID)
	wantIn(t, replies[len(replies)-1].Body, "Named the unit in a comment.", answered.Commit[:7])
	wantIn(t, r.Issue(pull).Body, "Closes #1", "Cost of 3 runs")

	// The reviewer resolves the thread, the check passes, and the pull request is merged.
	r.SetResolved(pull, thread.CommentID, true)
	on(r.SetCheck(pull, githubtest.NewCheck{Workflow: "CI", Name: "lint", Conclusion: "success"})).post()
	wantIn(t, r.Comments(pull)[0].Body, "- [x] **"+threadTask+"**", "- [x] **"+checkTask+"**")
	t.Logf("The description:\n%s", r.Issue(pull).Body)
	on(r.Squash(githubtest.Maintainer, pull)).post()
	merged := r.Tree(githubtest.DefaultBranch)
	wantIn(t, merged["src/limit.js"]+merged["src/reset.js"], "'use strict';", "20; // widgets per user", "exports.reset")
	wantOut(t, r.planComment(t), "- [ ]", "/compare/", "/pull/")
	if len(r.Issues()) != pull {
		t.Errorf("there are %d issues and pull requests", len(r.Issues()))
	}
}
