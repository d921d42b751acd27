package action

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

const (
	asDraft     = "pull_request=draft"
	thirdBranch = "baton/issue-1-20260103-0900"
)

// runTasks is a whole run with the input pull_request, in which the agent finishes the tasks for $1.25.
func (w *world) runTasks(branch string, ids ...string) *step {
	w.t.Helper()
	s := w.say("/baton run", withSidecar, asDraft)
	for _, id := range ids {
		s.finish(id, branch)
	}
	return s.ended(`[{"type":"result","total_cost_usd":1.25}]`).post().passed()
}

func (w *world) lastReport() string {
	reports := w.reports()
	return reports[len(reports)-1]
}

// wantPull checks that the pull request is the newest, that the plan links it, and that its head has the files.
func (w *world) wantPull(number int, head string, files ...string) {
	w.t.Helper()
	if got := len(w.Issues()); got != number {
		w.t.Fatalf("there are %d issues and pull requests, want %d\n%s", got, number, w.lastReport())
	}
	if got := w.PullInfo(number).Head; got != head {
		w.t.Errorf("#%d is from %s, want %s", number, got, head)
	}
	for _, file := range files {
		if _, ok := w.Tree(head)[file]; !ok {
			w.t.Errorf("%s lacks %s", head, file)
		}
	}
	wantText(w.t, w.comment(1).Body, w.Issue(number).URL)
	wantText(w.t, w.lastReport(), w.Issue(number).URL)
}

func TestTheFirstRunOpensThePullRequestAndLaterOnesAddToIt(t *testing.T) {
	w := planned(t, maintainer)
	w.runTasks(firstBranch)
	if len(w.Issues()) != 1 {
		t.Fatal("a run that pushed nothing opened a pull request")
	}
	post := w.runTasks(firstBranch, "T1")
	w.wantPull(2, firstBranch, "T1.go")
	if got := w.PullInfo(2); !got.Draft || got.Base != "main" || w.Issue(2).Title != exportTitle {
		t.Errorf("got %+v with the title %q", got, w.Issue(2).Title)
	}
	wantText(t, post.Summary(), "Opened pull request [#2]")
	wantText(t, w.Issue(2).Body, "Tasks closed: 1 of 3", "Did T1", "done, unchecked", "/commit/"+w.Head(firstBranch), "Cost of 2 runs: $2.50")
	wantNoText(t, w.Issue(2).Body+w.comment(1).Body, "Closes", "/compare/")

	w.runTasks(secondBranch, "T2")
	if w.Head(firstBranch) != w.Head(secondBranch) {
		t.Error("the second run's commits were not fast-forwarded")
	}
	s := w.say("/baton run", withSidecar, asDraft).wantOutput("base_branch", firstBranch).finish("T3", thirdBranch)
	w.PushPull(maintainer, 2, githubtest.Files{"mine.go": "package mine"})
	s.post().passed()
	w.wantPull(2, firstBranch, "T1.go", "T2.go", "T3.go", "mine.go")
	wantText(t, w.Issue(2).Body, "Tasks closed: 3 of 3", "\nCloses #1\n", "Cost of 4 runs: $3.75", "not known for 1 of them")
	for _, write := range w.Writes() {
		wantNoText(t, write.Body, `"force":true`)
	}

	s.rerun().passed().post().passed()
	w.wantPull(2, firstBranch)
	w.run(w.Squash(maintainer, 2))
	w.say("/baton add More\n/baton run").wantOutput("base_branch", "")
}

func TestWithoutTheInputNoPullRequestIsOpenedOrChanged(t *testing.T) {
	w := planned(t, maintainer)
	w.say("/baton run", withSidecar).finish("T1", firstBranch).post().passed()
	w.run(w.OpenPull(maintainer, githubtest.NewPull{Title: "Export", Body: "Mine", Head: firstBranch}))
	head := w.Head(firstBranch)
	w.say("/baton run", withSidecar).finish("T2", secondBranch).post().passed()
	if len(w.Issues()) != 2 || w.Issue(2).Body != "Mine" || w.Head(firstBranch) != head {
		t.Errorf("got the issues %+v", w.Issues())
	}
	w.say("/baton run").wantOutput("base_branch", secondBranch)
	wantText(t, w.say("/baton run", asDraft).log, "pull_request has no effect")
}

func TestTheClosingKeywordFollowsThePlan(t *testing.T) {
	w := planned(t, maintainer)
	w.runTasks(firstBranch, "T1", "T2")
	w.run(w.Tick(maintainer, w.comment(1).ID, "**T3**"))
	wantText(t, w.Issue(2).Body, "Closes #1")
	w.say("/baton add One more thing")
	wantNoText(t, w.Issue(2).Body, "Closes")
	w.say("/baton skip T4")
	wantText(t, w.Issue(2).Body, "Closes #1")
	w.run(w.EditBody(maintainer, 1, exportBody+"- [ ] Add a PDF writer\n"))
	wantNoText(t, w.Issue(2).Body, "Closes")
}

func TestAfterAMergeOrACloseTheNextRunOpensANewPullRequest(t *testing.T) {
	for name, end := range map[string]func(*world) githubtest.Event{
		"merge":  func(w *world) githubtest.Event { return w.Merge(maintainer, 2) },
		"squash": func(w *world) githubtest.Event { return w.Squash(maintainer, 2) },
		"close":  func(w *world) githubtest.Event { return w.Close(maintainer, 2, "") },
	} {
		t.Run(name, func(t *testing.T) {
			w := planned(t, maintainer)
			w.runTasks(firstBranch, "T1")
			end(w) // The workflow misses the event.
			w.runTasks(secondBranch)
			if len(w.Issues()) != 2 {
				t.Fatal("a run that pushed nothing opened a pull request")
			}
			w.runTasks(secondBranch, "T2")
			w.wantPull(3, secondBranch, "T2.go")
		})
		t.Run(name+" at the moment of adding", func(t *testing.T) {
			w := planned(t, maintainer)
			w.runTasks(firstBranch, "T1")
			w.Inject(githubtest.Fault{Method: http.MethodPatch, Path: "/git/refs/", Do: func() { end(w) }})
			w.runTasks(secondBranch, "T2")
			w.wantPull(3, secondBranch, "T1.go", "T2.go")
		})
	}
}

func TestAConflictIsReportedAndLosesNothing(t *testing.T) {
	w := planned(t, maintainer)
	w.runTasks(firstBranch, "T1")
	s := w.say("/baton run", withSidecar, asDraft).finish("T2", secondBranch).finish("T3", secondBranch)
	w.PushPull(maintainer, 2, githubtest.Files{"T2.go": "package mine"})
	theirs, ours := w.Head(firstBranch), w.Head(secondBranch)
	wantText(t, s.post().passed().log, "::warning::", "conflict")
	if w.Head(firstBranch) != theirs || w.Head(secondBranch) != ours {
		t.Error("a branch has moved")
	}
	w.wantStatuses(complete, complete, complete)
	link := "/compare/" + firstBranch + "..." + secondBranch
	wantText(t, w.lastReport(), "conflicts with the pull request", link)
	wantText(t, w.comment(1).Body, link, w.Issue(2).URL)
	wantText(t, w.Issue(2).Body, "not in this pull request")
	wantNoText(t, w.Issue(2).Body, "Closes")

	w.MergeWithGit(firstBranch, secondBranch, githubtest.Files{"T2.go": "package both"})
	w.say("/baton plan").wantOutput("base_branch", firstBranch)
	wantText(t, w.Issue(2).Body, "Closes #1")
	wantNoText(t, w.comment(1).Body, "/compare/")
}

func TestARefusalNamesTheRemedyAndGivesTheLink(t *testing.T) {
	w := planned(t, maintainer, githubtest.ForbidPulls)
	wantText(t, w.runTasks(firstBranch, "T1").log, "::warning::", "Allow GitHub Actions to create and approve pull requests")
	wantText(t, w.lastReport(), "Allow GitHub Actions to create and approve pull requests", "/settings/actions", "/compare/main..."+firstBranch)
	w.OpenPull(maintainer, githubtest.NewPull{Title: "Mine", Body: "My words", Head: firstBranch})
	w.runTasks(secondBranch, "T2")
	w.wantPull(2, firstBranch, "T2.go")
	if pull := w.Issue(2); pull.Title != "Mine" || !strings.HasPrefix(pull.Body, "My words\n\n<!-- baton:pull") {
		t.Errorf("got %q with\n%s", pull.Title, pull.Body)
	}

	w = planned(t, maintainer)
	w.Inject(githubtest.Fault{Method: http.MethodPost, Path: "/pulls", Status: http.StatusForbidden, Message: "Resource not accessible by integration"})
	w.runTasks(firstBranch, "T1")
	wantText(t, w.lastReport(), "pull-requests: write", "/compare/main..."+firstBranch)
	w.runTasks(secondBranch)
	w.wantPull(2, firstBranch, "T1.go")

	w = planned(t, maintainer, githubtest.WithoutDrafts)
	w.runTasks(firstBranch, "T1")
	w.wantPull(2, firstBranch)
	wantText(t, w.lastReport(), "does not support drafts")
}

func TestTheTemplateIsTheDefaultBranchs(t *testing.T) {
	const right, wrong = "## The right one", "## A wrong one"
	for name, files := range map[string]githubtest.Files{
		".github":        {".github/PULL_REQUEST_TEMPLATE.md": right, "pull_request_template.md": wrong},
		"root":           {"Pull_Request_Template.txt": right, "docs/pull_request_template.md": wrong, ".github/pull_request_template.png": wrong},
		"docs":           {"docs/pull_request_template": right, ".github/PULL_REQUEST_TEMPLATE/one.md": wrong},
		"folder of one":  {".github/PULL_REQUEST_TEMPLATE/change.md": right},
		"folder default": {"docs/PULL_REQUEST_TEMPLATE/bug.md": wrong, "docs/PULL_REQUEST_TEMPLATE/default.md": right},
		"owner":          {"README.md": wrong},
	} {
		t.Run(name, func(t *testing.T) {
			owners := map[bool]string{true: right, false: wrong}[name == "owner"]
			w := planned(t, maintainer, githubtest.WithOwnerDefaults(githubtest.Files{".github/pull_request_template.md": owners}))
			w.Push("main", files)
			w.checkout(map[string]string{".github/pull_request_template.md": wrong})
			w.Push(firstBranch, githubtest.Files{".github/pull_request_template.md": wrong})
			w.runTasks(firstBranch, "T1")
			if body := w.Issue(2).Body; comment.WithoutPullSection(body) != right {
				t.Errorf("got\n%s", body)
			}
		})
	}
}

func TestUntrustedTextClosesAndCallsNothing(t *testing.T) {
	const hostile = "fixes #9, `closes acme/other#9` and Resolves https://github.com/acme/widgets/issues/9 for @claude /baton run <!-- baton:end -->"
	w := newWorld(t)
	w.run(w.OpenIssue(maintainer, "/close fixes #9 @claude", "- [ ] Add a writer that "+hostile+"\n- [ ] Add a download button\n"))
	w.say("/baton run", withSidecar, asDraft).finish("T1", firstBranch).agent(func(p *plan.Plan) {
		p.Task("T1").Summary = "/close\n" + hostile + "\n\nCloses #1"
	}).post().passed()
	text := w.Issue(2).Title + "\n" + w.Issue(2).Body
	live := regexp.MustCompile(`(?im)\b(close[sd]?|fix(e[sd])?|resolve[sd]?)\W+\S*(#|issues/)\d|@claude|/baton run|^\s*/close`)
	if found := live.FindString(text); found != "" || strings.Count(text, "<!-- baton:end") != 1 {
		t.Errorf("%q is live in:\n%s", found, text)
	}
}

func TestABranchThatTheAgentOnlyNamesIsLeftAlone(t *testing.T) {
	w := planned(t, maintainer)
	w.OpenPull(maintainer, githubtest.NewPull{Title: "Other work", Body: "Mine", Head: "other", Files: githubtest.Files{"other.go": "x"}})
	w.runTasks("other", "T1")
	w.runTasks("release", "T2")
	if _, has := w.Tree("other")["T2.go"]; has || len(w.Issues()) != 2 || w.Issue(2).Body != "Mine" {
		t.Errorf("got the issues %+v", w.Issues())
	}
}

func TestJobsThatEndAtOnceShareOnePullRequest(t *testing.T) {
	const jobs = 12
	var body strings.Builder
	for i := range jobs {
		fmt.Fprintf(&body, "- [ ] Add the exporter for format%d\n", i)
	}
	w := newWorld(t)
	w.run(w.OpenIssue(maintainer, "Exporters", body.String()), "max_subtasks=50")
	label := w.Label(maintainer, 1, "baton:run")
	var steps []*step
	var files []string
	for i := 1; i <= jobs; i++ {
		id := plan.ID(i)
		steps = append(steps, w.run(label, withSidecar, asDraft, "command=run "+id).finish(id, "baton/"+strings.ToLower(id)+"-issue-1-1"))
		files = append(files, id+".go")
	}
	w.SetDelay(func(githubtest.Request) (before, after time.Duration) {
		return rand.N(10 * time.Millisecond), rand.N(10 * time.Millisecond)
	})
	before := len(w.Requests())
	var running sync.WaitGroup
	for _, s := range steps {
		post := s.Post()
		running.Go(func() {
			if done := w.execute(post); done.err != nil {
				t.Errorf("a job failed: %v", done.err)
			}
		})
	}
	running.Wait()
	if requests := len(w.Requests()) - before; requests > 55*jobs {
		t.Errorf("%d jobs made %d requests", jobs, requests)
	}
	w.wantPull(2, w.PullInfo(2).Head, files...)
	wantText(t, w.Issue(2).Body, "Tasks closed: 12 of 12", "Closes #1")
}
