package github_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

// start returns a server on which an outsider has opened issue 1, and its client.
func start(t *testing.T, options ...githubtest.Option) (*githubtest.Server, *github.Client) {
	t.Helper()
	server := githubtest.New(t, options...)
	server.OpenIssue(githubtest.Outsider, "Crash on start", "It crashes.", "bug")
	return server, connect(t, server.Config())
}

func connect(t *testing.T, config github.Config) *github.Client {
	t.Helper()
	client, err := github.New(config)
	check(t, err)
	return client
}

// scripted returns a client of a server that gives replies which the fake never would.
func scripted(t *testing.T, handler http.HandlerFunc) *github.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	config := githubtest.New(t).Config()
	config.APIURL, config.GraphQLURL = server.URL, ""
	return connect(t, config)
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("error %v, want %v", err, want)
	}
}

func says(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("error %v, want one that says %q", err, phrase)
		}
	}
}

func TestNewRefusesBadConfiguration(t *testing.T) {
	for want, config := range map[string]github.Config{
		`"widgets" is not a repository`:  {Repository: "widgets"},
		`"a/b/c" is not a repository`:    {Repository: "a/b/c"},
		`"a/.." is not a repository`:     {Repository: "a/.."},
		"is not the address of an API":   {Repository: "a/b", APIURL: "git.example.com"},
		"that no token has; copy it aga": {Repository: "a/b", Token: "first-line\nsecond-line"},
	} {
		_, err := github.New(config)
		says(t, err, want)
		if strings.Contains(fmt.Sprint(err), "first-line") {
			t.Errorf("the token is in %q", err)
		}
	}
}

func TestEnterpriseAddresses(t *testing.T) {
	server, _ := start(t, githubtest.Enterprise)
	config := server.Config()
	config.APIURL, config.GraphQLURL = server.APIURL+"/", ""
	client := connect(t, config)
	_, err := client.Issue(t.Context(), 1)
	check(t, err)
	_, err = client.Viewer(t.Context())
	check(t, err)
	equal(t, fmt.Sprint(server.Requests()), "[GET /repos/acme/widgets/issues/1 POST /graphql]")
}

func TestErrorsNameCauseAndRemedy(t *testing.T) {
	for name, test := range map[string]struct {
		token  string
		number int
		is     error
		says   []string
	}{
		"bad token": {"expired-token", 1, github.ErrBadToken, []string{"comment on #1 in acme/widgets", "Bad credentials", "github_token"}},
		"read-only": {githubtest.ReadOnlyToken, 1, github.ErrForbidden, []string{"issues: write", "pull-requests: write"}},
		"no token":  {"", 1, github.ErrBadToken, []string{"needs a token"}},
		"no issue":  {githubtest.Token, 7, github.ErrNotFound, []string{"#7", "Check that it exists"}},
	} {
		t.Run(name, func(t *testing.T) {
			server, _ := start(t)
			config := server.Config()
			config.Token = test.token
			_, err := connect(t, config).CreateComment(t.Context(), test.number, "plan", isPlan)
			is(t, err, test.is)
			says(t, err, test.says...)
			equal(t, len(server.Requests()), 1)
		})
	}
}

func TestLockedIssueIsNoMissingPermission(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.Fault{Status: http.StatusForbidden, Message: "Unable to create comment because issue is locked."})
	_, err := client.CreateComment(t.Context(), 1, "plan", isPlan)
	is(t, err, github.ErrForbidden)
	says(t, err, "is locked). Unlock")
}

func TestGoneIsNotFound(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.Fault{Status: http.StatusGone})
	_, err := client.Issue(t.Context(), 1)
	is(t, err, github.ErrNotFound)
}

func TestPublicReadNeedsNoToken(t *testing.T) {
	server, _ := start(t)
	config := server.Config()
	config.Token = ""
	issue, err := connect(t, config).Issue(t.Context(), 1)
	check(t, err)
	equal(t, issue, server.Issue(1))
}

func TestErrorLacksAnEchoedToken(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.Fault{Status: 400, Message: "bad header Bearer " + githubtest.Token})
	_, err := client.Issue(t.Context(), 1)
	says(t, err, "Bearer ***")
}

func TestTokenStaysOnItsHost(t *testing.T) {
	var strayed atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Add(1) }))
	defer other.Close()
	client := scripted(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !strings.HasSuffix(r.URL.Path, "/comments"):
			http.Redirect(w, r, other.URL, http.StatusFound)
			return
		case r.FormValue("page") == "":
			w.Header().Set("Link", "<"+other.URL+`/comments?page=2&after=abc>; rel="next"`)
		case r.FormValue("after") != "abc":
			t.Errorf("the cursor is not in %s", r.URL)
		}
		answer(`[{"id": 1}]`)(w, r)
	})
	_, err := client.Issue(t.Context(), 1)
	says(t, err, "must not see the token")
	comments, err := client.Comments(t.Context(), 1)
	check(t, err)
	equal(t, len(comments), 2)
	equal(t, strayed.Load(), 0)
}

func TestMovedRepository(t *testing.T) {
	client := scripted(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/repos/") {
			http.Redirect(w, r, "/repositories/9", http.StatusMovedPermanently)
			return
		}
		answer(`{"number": 1}`)(w, r)
	})
	issue, err := client.Issue(t.Context(), 1)
	check(t, err)
	equal(t, issue.Number, 1)
	_, err = client.CreateComment(t.Context(), 1, "plan", isPlan)
	says(t, err, "has moved")
}

func TestUnusableReplies(t *testing.T) {
	_, err := scripted(t, answer("<html>Sign in</html>")).Issue(t.Context(), 1)
	says(t, err, "not JSON")

	_, err = scripted(t, answer(strings.Repeat(" ", github.MaxReplyBytes+1))).Issue(t.Context(), 1)
	says(t, err, "limit of 64 MiB")

	_, err = scripted(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", `</x?page=2>; rel="next"`)
		answer("["+strings.Repeat("{},", 99)+"{}]")(w, r)
	}).Comments(t.Context(), 1)
	says(t, err, "more than 5000")
}
