package github_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

var actions = github.User{Login: githubtest.Actions, Bot: true}

func TestIssuesBy(t *testing.T) {
	server, client := start(t)
	server.OpenIssue(githubtest.Actions, "Too old", "")
	since := server.Now().Add(time.Second)
	var want []github.Issue
	for i := range 120 {
		number := server.OpenIssue(githubtest.Actions, fmt.Sprint("Task ", i), "").Number
		if i == 3 {
			server.SetType(githubtest.Maintainer, number, "Task")
			server.Close(githubtest.Maintainer, number, "not_planned")
		}
		want = append(want, server.Issue(number))
	}
	server.OpenPull(githubtest.Actions, githubtest.NewPull{Title: "A pull request"})
	server.OpenIssue("github-actions", "A person with the app's name", "")
	got, err := client.IssuesBy(t.Context(), github.User{Login: "github-actions", Bot: true}, since)
	check(t, err)
	equal(t, got, want)
}

func TestCreateIssueNeverOpensTwo(t *testing.T) {
	for _, after := range []bool{false, true} {
		server, client := start(t)
		server.OpenIssue(githubtest.Outsider, "Task", "forged marker")
		server.Inject(githubtest.Fault{Method: http.MethodPost, Path: "/issues", Status: 502, After: after})
		got, err := client.CreateIssue(t.Context(), "Task", "marker", func(i github.Issue) bool { return strings.Contains(i.Body, "marker") })
		check(t, err)
		equal(t, server.Issues()[2:], []github.Issue{got})
		equal(t, got.Author, actions)
	}
}

func TestLinksAreIdempotent(t *testing.T) {
	server, client := start(t)
	child := server.Issue(server.OpenIssue(githubtest.Actions, "Child", "").Number)
	other := server.OpenIssue(githubtest.Actions, "Other", "").Number
	for _, faults := range [][]githubtest.Fault{
		{{Status: 502, After: true}},
		nil,
		{{Status: 422, Message: "Worded in some new way"}},
	} {
		server.Inject(faults...)
		check(t, client.AddSubIssue(t.Context(), 1, child.ID))
		server.Inject(faults...)
		check(t, client.AddBlockedBy(t.Context(), other, child.ID))
	}
	equal(t, server.SubIssues(1), []int{child.Number})
	equal(t, server.BlockedBy(other), []int{child.Number})
	says(t, client.AddSubIssue(t.Context(), other, child.ID), "only have one parent")
}

func TestLinksOnAnOlderServer(t *testing.T) {
	server, client := start(t, githubtest.Enterprise, githubtest.WithoutSubIssues, githubtest.WithoutDependencies)
	child := server.Issue(server.OpenIssue(githubtest.Actions, "Child", "").Number)
	is(t, client.AddSubIssue(t.Context(), 1, child.ID), github.ErrUnsupported)
	is(t, client.AddBlockedBy(t.Context(), 1, child.ID), github.ErrUnsupported)
}

func TestUserIs(t *testing.T) {
	for _, test := range []struct {
		a, b github.User
		want bool
	}{
		{github.User{Login: "Ann"}, github.User{Login: "ann"}, true},
		{github.User{Login: "ann"}, github.User{Login: "anna"}, false},
		{actions, github.User{Login: "github-actions", Bot: true}, true},
		{actions, github.User{Login: "github-actions[bot]"}, true},
		{actions, github.User{Login: "github-actions"}, false},
		{github.User{}, github.User{}, false},
	} {
		if test.a.Is(test.b) != test.want || test.b.Is(test.a) != test.want {
			t.Errorf("%v is %v: want %t", test.a, test.b, test.want)
		}
	}
}

func TestViewer(t *testing.T) {
	outage := []githubtest.Fault{{Path: "graphql", Status: 502, Times: githubtest.Always}}
	absent := []githubtest.Option{githubtest.WithoutGraphQL}
	for name, test := range map[string]struct {
		login   string
		options []githubtest.Option
		faults  []githubtest.Fault
		fails   bool
	}{
		"workflow":             {login: githubtest.Actions},
		"app":                  {login: "planner[bot]"},
		"person":               {login: "ann"},
		"workflow, no GraphQL": {login: githubtest.Actions, options: absent},
		"person, no GraphQL":   {login: "ann", options: absent},
		"person, outage":       {login: "ann", faults: outage},
		"app, outage":          {login: "planner[bot]", faults: outage, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			server, _ := start(t, test.options...)
			config := server.Config()
			config.Token = "another-token"
			server.AddToken(config.Token, test.login)
			server.Inject(test.faults...)
			client := connect(t, config)
			got, err := client.Viewer(t.Context())
			if test.fails {
				says(t, err, "502")
				return
			}
			check(t, err)
			equal(t, got, github.User{Login: test.login, Bot: strings.HasSuffix(test.login, "[bot]")})
			server.KillAt(1)
			again, err := client.Viewer(t.Context())
			check(t, err)
			equal(t, again, got)
		})
	}
}

func TestCanWrite(t *testing.T) {
	server, client := start(t)
	server.SetPermission("ann", "write")
	for login, want := range map[string]bool{
		githubtest.Maintainer: true, "Ann": true,
		githubtest.Outsider: false, "nobody": false, "dependabot[bot]": false, "": false, "x/../maintainer": false,
	} {
		for range 2 {
			if got, err := client.CanWrite(t.Context(), login); got != want || err != nil {
				t.Errorf("CanWrite(%q) = %t, %v", login, got, err)
			}
		}
	}
	equal(t, len(server.Requests()), 5)
}

func TestCanWriteForgetsAFailure(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.Fault{Status: http.StatusForbidden})
	can, err := client.CanWrite(t.Context(), githubtest.Maintainer)
	is(t, err, github.ErrForbidden)
	equal(t, can, false)
	can, err = client.CanWrite(t.Context(), githubtest.Maintainer)
	check(t, err)
	equal(t, can, true)
}

func TestEditsSince(t *testing.T) {
	server, client := start(t)
	pull := server.OpenPull(githubtest.Outsider, githubtest.NewPull{Title: "Fix"}).Number
	for _, number := range []int{1, pull} {
		edits := func(since time.Time) []github.Edit {
			got, err := client.EditsSince(t.Context(), number, number == pull, since)
			check(t, err)
			return got
		}
		equal(t, len(edits(time.Time{})), 0)
		server.EditBody(githubtest.Outsider, number, "second")
		server.EditTitle("tidy[bot]", number, "Renamed")
		server.EditBody(githubtest.Maintainer, number, "third")
		want := []github.Edit{
			{By: github.User{Login: githubtest.Outsider}, At: server.Now().Add(-2 * time.Second)},
			{By: github.User{Login: "tidy[bot]", Bot: true}, At: server.Now().Add(-time.Second)},
			{By: github.User{Login: githubtest.Maintainer}, At: server.Now()},
		}
		equal(t, edits(time.Time{}), want)
		equal(t, edits(want[1].At), want[1:])
	}
}

func TestEditInTheSecondOfOpeningCounts(t *testing.T) {
	server, client := start(t)
	server.SetTick(0)
	server.EditBody(githubtest.Outsider, 1, "swapped")
	edits, err := client.EditsSince(t.Context(), 1, false, server.Now())
	check(t, err)
	equal(t, len(edits), 1)
}

func TestIncompleteHistoryIsAnError(t *testing.T) {
	for _, edit := range []func(*githubtest.Server, string, int, string) githubtest.Event{
		(*githubtest.Server).EditBody, (*githubtest.Server).EditTitle,
	} {
		server, client := start(t)
		since := server.Now()
		for i := range github.MaxEdits + 1 {
			edit(server, githubtest.Outsider, 1, fmt.Sprint("text ", i))
		}
		_, err := client.EditsSince(t.Context(), 1, false, since)
		says(t, err, "more than 100 times")
		edits, err := client.EditsSince(t.Context(), 1, false, server.Now())
		check(t, err)
		equal(t, len(edits), 1)
	}
}

func TestServerThatCannotTellEdits(t *testing.T) {
	for reply, unsupported := range map[string]bool{
		`{}`:                                     true,
		`{"data": {"viewer": {"login": "ann"}}}`: true,
		`{"data": {"repository": {"issue": {"userContentEdits": null, "timelineItems": {"nodes": []}}}}}`: true,
		`{"errors": [{"message": "Field 'userContentEdits' doesn't exist on type 'Issue'"}]}`:             true,

		`{"data": {"repository": {"issue": {"userContentEdits": {"nodes": [null]}, "timelineItems": {"nodes": []}}}}}`: false,
		`{"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}`:                                 false,
		`{"errors": [{"type": "FORBIDDEN", "message": "Resource not accessible by integration"}]}`:                     false,
		`{"errors": [{"type": "NOT_FOUND", "message": "Could not resolve to an Issue"}]}`:                              false,
		`{"errors": [{"message": "Something went wrong while executing your query."}]}`:                                false,
	} {
		_, err := scripted(t, answer(reply)).EditsSince(t.Context(), 1, false, time.Time{})
		says(t, err, "cannot read the edit history of #1")
		if errors.Is(err, github.ErrUnsupported) != unsupported {
			t.Errorf("%s gives %v", reply, err)
		}
	}
	_, client := start(t, githubtest.WithoutGraphQL)
	_, err := client.EditsSince(t.Context(), 1, false, time.Time{})
	is(t, err, github.ErrUnsupported)
}
