package github_test

import (
	"net/http"
	"testing"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

func TestOpenPullNeverOpensTwo(t *testing.T) {
	server, client := start(t, githubtest.WithoutDrafts)
	request := github.NewPull{Title: "Work", Body: "Text", Head: "work", Base: githubtest.DefaultBranch, Draft: true}
	server.SetBranch("work", githubtest.DefaultBranch)
	_, err := client.OpenPull(t.Context(), request)
	says(t, err, "open a pull request from work", "No commits between")

	server.Push("work", githubtest.Files{"a.go": "a"})
	_, err = client.OpenPull(t.Context(), request)
	is(t, err, github.ErrNoDrafts)

	request.Draft = false
	server.Inject(githubtest.Fault{Method: http.MethodPost, Drop: true, After: true})
	for range 2 {
		pull, err := client.OpenPull(t.Context(), request)
		check(t, err)
		equal(t, pull.Number, 2)
	}
	equal(t, len(server.Issues()), 2)
}

func TestEditDescriptionReadsAgainBeforeEachAttempt(t *testing.T) {
	server, client := start(t)
	server.OpenPull(githubtest.Maintainer, githubtest.NewPull{Title: "Work", Body: "Old"})
	server.Inject(githubtest.Fault{Method: http.MethodPatch, Status: http.StatusBadGateway, Do: func() { server.EditBody(githubtest.Maintainer, 2, "New") }})
	addMark := func(body string) string { return body + "!" }
	answers(t, true)(client.EditDescription(t.Context(), 2, addMark))
	equal(t, server.Issue(2).Body, "New!")

	server.Close(githubtest.Maintainer, 2, "")
	answers(t, false)(client.EditDescription(t.Context(), 2, addMark))
}

func TestMergeBranchKeepsBothSidesCommits(t *testing.T) {
	onBothHistories(t, func(t *testing.T, server *githubtest.Server, client *github.Client) {
		const base, head = "baton/base", "baton/#head"
		server.Push(base, githubtest.Files{"a.go": "a"})
		server.SetBranch(head, base)
		forward := server.Push(head, githubtest.Files{"b.go": "b"})
		check(t, client.MergeBranch(t.Context(), base, head))
		equal(t, server.Head(base), forward)

		server.Push(base, githubtest.Files{"c.go": "c"})
		server.Push(head, githubtest.Files{"d.go": "d"})
		server.Inject(githubtest.Fault{Path: "/merges", Status: http.StatusConflict, Message: "Base branch was modified"})
		check(t, client.MergeBranch(t.Context(), base, head))
		merged := server.Head(base)
		equal(t, server.Tree(base)["c.go"]+server.Tree(base)["d.go"], "cd")
		check(t, client.MergeBranch(t.Context(), base, head))
		equal(t, server.Head(base), merged)

		ours := server.Push(base, githubtest.Files{"a.go": "ours"})
		server.Push(head, githubtest.Files{"a.go": "theirs"})
		is(t, client.MergeBranch(t.Context(), base, head), github.ErrConflict)
		equal(t, server.Head(base), ours)
		is(t, client.MergeBranch(t.Context(), "../../issues", head), github.ErrNotFound)
	})
}
