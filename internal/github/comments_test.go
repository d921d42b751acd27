package github_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

func isPlan(c github.Comment) bool {
	return c.Author.Login == githubtest.Actions && strings.HasPrefix(c.Body, "plan")
}

func TestCommentsReadsEveryPage(t *testing.T) {
	for _, count := range []int{0, 100, 101, 250} {
		server, client := start(t)
		for i := range count {
			server.Comment(githubtest.Outsider, 1, fmt.Sprint("comment ", i))
		}
		got, err := client.Comments(t.Context(), 1)
		check(t, err)
		equal(t, got, server.Comments(1))
		equal(t, len(server.Requests()), max((count+99)/100, 1))
	}
}

func TestCommentsPastTheLimitAreRefusedAtOnce(t *testing.T) {
	server, client := start(t)
	for range github.MaxComments {
		server.Comment(githubtest.Outsider, 1, "+1")
	}
	got, err := client.Comments(t.Context(), 1)
	check(t, err)
	equal(t, len(got), github.MaxComments)

	server.Comment(githubtest.Outsider, 1, "one more")
	before := len(server.Requests())
	_, err = client.Comments(t.Context(), 1)
	says(t, err, fmt.Sprint(github.MaxComments))
	equal(t, len(server.Requests())-before, 1)
}

func TestCreateCommentNeverPostsTwice(t *testing.T) {
	post := func(f githubtest.Fault) githubtest.Fault { f.Method = http.MethodPost; return f }
	for name, faults := range map[string][]githubtest.Fault{
		"no fault":             nil,
		"502 before":           {post(githubtest.Fault{Status: 502})},
		"502 after":            {post(githubtest.Fault{Status: 502, After: true})},
		"dropped after":        {post(githubtest.Fault{Drop: true, After: true})},
		"time-out after":       {post(githubtest.Fault{Hang: true, After: true})},
		"limit":                {post(githubtest.SecondaryLimit(429, time.Second))},
		"before, then after":   {post(githubtest.Fault{Status: 500}), post(githubtest.Fault{Status: 500, After: true})},
		"after, look-up fails": {post(githubtest.Fault{Status: 504, After: true}), {Method: http.MethodGet, Status: 502, Times: 2}},
	} {
		t.Run(name, func(t *testing.T) {
			server, _ := start(t)
			config := server.Config()
			if len(faults) > 0 && faults[0].Hang {
				config.Timeout = 500 * time.Millisecond
			}
			server.Comment(githubtest.Outsider, 1, "plan, forged")
			server.Inject(faults...)
			got, err := connect(t, config).CreateComment(t.Context(), 1, "plan", isPlan)
			check(t, err)
			equal(t, server.Comments(1)[1:], []github.Comment{got})
		})
	}
}

func TestCreateCommentStopsWhenItCannotLook(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.Fault{Status: 502, After: true}, githubtest.Fault{Method: http.MethodGet, Status: 502, Times: githubtest.Always})
	_, err := client.CreateComment(t.Context(), 1, "plan", isPlan)
	says(t, err, "502")
	equal(t, len(server.Comments(1)), 1)
	equal(t, len(server.Requests()), 1+github.MaxAttempts)
}

func TestCommentSizeIsCountedInCharacters(t *testing.T) {
	_, client := start(t)
	_, err := client.CreateComment(t.Context(), 1, strings.Repeat("あ", 65536), isPlan)
	check(t, err)
	_, err = client.CreateComment(t.Context(), 1, strings.Repeat("a", 65537), isPlan)
	says(t, err, "422", "too long")
}

func TestUpdateComment(t *testing.T) {
	const was, ticked, body = "- [ ] T1", "- [x] T1", "- [ ] T1\n- [ ] T2"
	for name, test := range map[string]struct {
		now     string
		fault   githubtest.Fault
		tick    bool // while the fault happens
		want    string
		err     error
		patches int
	}{
		"as it was":              {now: was, want: body, patches: 1},
		"already so":             {now: body, want: body},
		"changed":                {now: ticked, want: ticked, err: github.ErrChanged},
		"failed, but took":       {now: was, fault: githubtest.Fault{Status: 502, After: true}, want: body, patches: 1},
		"failed":                 {now: was, fault: githubtest.Fault{Status: 502}, want: body, patches: 2},
		"changed during a limit": {now: was, fault: githubtest.SecondaryLimit(403, time.Minute), tick: true, want: ticked, err: github.ErrChanged, patches: 1},
	} {
		t.Run(name, func(t *testing.T) {
			server, client := start(t)
			id := server.Comment(githubtest.Actions, 1, test.now).CommentID
			test.fault.Method = http.MethodPatch
			if test.tick {
				test.fault.Do = func() { server.Tick(githubtest.Maintainer, id, "T1") }
			}
			server.Inject(test.fault)
			got, err := client.UpdateComment(t.Context(), id, was, body)
			if !errors.Is(err, test.err) {
				t.Fatalf("error %v, want %v", err, test.err)
			}
			equal(t, server.Comments(1)[0].Body, test.want)
			equal(t, len(server.Writes()), test.patches)
			if err == nil {
				equal(t, got, server.Comments(1)[0])
			}
		})
	}
}

func TestDeletedComment(t *testing.T) {
	server, client := start(t)
	id := server.Comment(githubtest.Actions, 1, "plan").CommentID
	server.Inject(githubtest.Fault{Status: 502, After: true})
	check(t, client.DeleteComment(t.Context(), id))
	equal(t, len(server.Comments(1)), 0)
	_, err := client.UpdateComment(t.Context(), id, "plan", "new")
	is(t, err, github.ErrNotFound)
}

func TestReactTwiceIsOnce(t *testing.T) {
	server, client := start(t)
	id := server.Comment(githubtest.Maintainer, 1, "/baton plan").CommentID
	server.React(githubtest.Outsider, id, "heart")
	server.Inject(githubtest.Fault{Status: 502, After: true})
	check(t, client.React(t.Context(), id, "+1"))
	equal(t, server.Reactions(id), []string{"heart", "+1"})
	comments, err := client.Comments(t.Context(), 1)
	check(t, err)
	if !slices.ContainsFunc(comments, func(c github.Comment) bool { return c.Reactions == 2 }) {
		t.Errorf("no comment with two reactions in %v", comments)
	}
}
