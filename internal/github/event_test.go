package github_test

import (
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

func parse(t *testing.T, payload []byte) github.Event {
	t.Helper()
	event, err := github.ParseEvent(payload)
	check(t, err)
	return event
}

func TestParseEvent(t *testing.T) {
	server, _ := start(t)
	const by = githubtest.Maintainer
	server.SetType(by, 1, "Bug")
	id := server.Comment(githubtest.Actions, 1, "- [ ] T1").CommentID
	expect := func(sent githubtest.Event, want github.Event) {
		t.Helper()
		want.Sender, want.DefaultBranch = github.User{Login: by}, "main"
		if sent.Number != 0 {
			want.Issue = new(server.Issue(sent.Number))
		}
		if sent.CommentID != 0 {
			want.Comment = &server.Comments(1)[0]
		}
		equal(t, parse(t, sent.Payload), want)
	}
	expect(server.Label(by, 1, "plan"), github.Event{Action: "labeled", Label: "plan"})
	expect(server.EditTitle(by, 1, "Crash"), github.Event{Action: "edited", OldTitle: new("Crash on start")})
	expect(server.EditBody(by, 1, ""), github.Event{Action: "edited", OldBody: new("It crashes.")})
	expect(server.Tick(by, id, "T1"), github.Event{Action: "edited", OldBody: new("- [ ] T1")})
	expect(server.Untick(by, id, "T1"), github.Event{Action: "edited", OldBody: new("- [x] T1")})
	expect(server.Close(by, 1, "not_planned"), github.Event{Action: "closed"})
	expect(server.Reopen(by, 1), github.Event{Action: "reopened"})
	expect(server.Dispatch(by, nil), github.Event{})
}

func TestParsePullEvents(t *testing.T) {
	server, _ := start(t)
	opened := parse(t, server.OpenPull(githubtest.Outsider, githubtest.NewPull{Title: "Fix", Fork: true}).Payload)
	equal(t, *opened.Issue, server.Issue(2))
	equal(t, opened.Pull.Fork, true)

	pushed := parse(t, server.PushPull(githubtest.Outsider, 2, githubtest.Files{"a.go": "1"}).Payload)
	equal(t, pushed.Pull.ChangedFiles, 1)

	commented := parse(t, server.Comment(githubtest.Maintainer, 2, "Thanks").Payload)
	equal(t, commented.Issue.IsPull, true)
	equal(t, commented.Pull, nil)
}

func TestParseEventWithNulls(t *testing.T) {
	event := parse(t, []byte(`{"changes": {"body": {"from": null}}, "pull_request": {
		"body": null, "user": null, "head": {"repo": null}, "base": {"repo": {"full_name": "a/b"}}}}`))
	equal(t, event.OldBody, new(""))
	equal(t, *event.Pull, github.Pull{Issue: github.Issue{IsPull: true}, Fork: true})

	_, err := github.ParseEvent([]byte(`{"issue": `))
	says(t, err, "not a webhook payload", "GITHUB_EVENT_PATH")
}

func FuzzParseEvent(f *testing.F) {
	f.Add([]byte(`{"action": "opened", "issue": {"number": 1, "labels": [{"name": "bug"}], "type": null}}`))
	f.Add([]byte(`{"pull_request": {"head": {"repo": null}}, "comment": {"user": {"login": "a[bot]"}}}`))
	f.Fuzz(func(t *testing.T, payload []byte) {
		if event, err := github.ParseEvent(payload); err == nil && event.Pull != nil && !event.Issue.IsPull {
			t.Errorf("the issue of a pull request is %+v", event.Issue)
		}
	})
}

func TestParseIssueURL(t *testing.T) {
	for address, api := range map[string]string{
		"https://github.com/acme/widgets/issues/12":                    "https://api.github.com",
		"https://WWW.GitHub.com/acme/widgets/issues/12#issuecomment-3": "https://api.github.com",
		"http://github.com/acme/widgets/pull/12/files?w=1":             "https://api.github.com",
		"https://acme.ghe.com/acme/widgets/issues/12/":                 "https://api.acme.ghe.com",
		"https://git.example.com:8443/acme/widgets/pull/12":            "https://git.example.com:8443/api/v3",
		"https://github.com@git.example.com/acme/widgets/pull/12":      "https://git.example.com/api/v3",
	} {
		got, err := github.ParseIssueURL(address)
		check(t, err)
		equal(t, got, github.IssueRef{APIURL: api, Repository: "acme/widgets", Number: 12})
	}
	for _, address := range []string{
		"", "issue.md", "https://github.com/acme/widgets", "https://github.com/acme/widgets/issues/new",
		"https://github.com/acme/widgets/issues/0", "https://github.com/acme/widgets/discussions/1",
		"https://github.com/acme/../issues/1", "ftp://github.com/acme/widgets/issues/1",
	} {
		_, err := github.ParseIssueURL(address)
		says(t, err, "is not the address of an issue")
	}
}

func FuzzParseIssueURL(f *testing.F) {
	f.Add("https://github.com/acme/widgets/issues/12")
	f.Add("http://[::1]:80/a/b/pull/1/files")
	f.Fuzz(func(t *testing.T, address string) {
		if ref, err := github.ParseIssueURL(address); err == nil && (ref.Number < 1 || strings.Count(ref.Repository, "/") != 1) {
			t.Errorf("got %+v", ref)
		}
	})
}
