// Package githubtest is a fake of one repository on GitHub, for tests. It
// keeps state, and it pages, limits and fails as GitHub does.
//
// A test acts as people do (people.go, pulls.go, branches.go), and each act
// returns the webhook event that it fires. The code under test talks to the
// API (rest*.go, search.go, graphql.go, blame.go), through whatever faults are
// injected (faults.go). The test then looks at the result (inspect.go).
//
// Time is the server's own (clock.go). Every method is safe for concurrent use.
package githubtest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github"
)

// What every server starts with. Any token that it does not know is a bad one.
const (
	Repository    = "acme/widgets"
	DefaultBranch = "main"

	Maintainer = "maintainer"          // has the permission "admin"
	Outsider   = "outsider"            // has "read", as has anyone else once they act
	Actions    = "github-actions[bot]" // the account of both tokens

	Token         = "fake-workflow-token"
	ReadOnlyToken = "fake-read-only-token"
)

// A Server is the fake. It stops when its test ends.
type Server struct {
	// URL, APIURL and GraphQLURL are what a runner gives as GITHUB_SERVER_URL,
	// GITHUB_API_URL and GITHUB_GRAPHQL_URL.
	URL, APIURL, GraphQLURL string

	t       testing.TB
	options options
	routes  *http.ServeMux
	stopped chan struct{}

	mu          sync.Mutex
	now         time.Time
	tick        time.Duration
	sleeps      []time.Duration
	tokens      map[string]identity
	permissions map[string]string
	issues      []*issue // by number, from 1
	comments    []*comment
	lastID      int64
	git         history
	blobs       map[string]string     // by hash: those that the contents API has named
	notes       map[string]commitNote // by commit
	tags        map[string]string     // the commit of each
	checks      []*check
	requests    []Request
	faults      []*Fault
	delay       func(Request) (before, after time.Duration)
	served      []served
}

type identity struct {
	login    string // empty with no token
	readOnly bool
}

type options struct {
	enterprise, noSubIssues, noDependencies, noGraphQL, rateLimits bool
	forbidPulls, noDrafts                                          bool

	gitDir        string
	ownerDefaults Files
}

// An Option changes what kind of server New starts.
type Option func(*options)

// Enterprise serves the API under /api/v3 and /api/graphql.
func Enterprise(o *options) { o.enterprise = true }

// WithoutSubIssues answers 404 for sub-issues, as an older Enterprise Server does.
func WithoutSubIssues(o *options) { o.noSubIssues = true }

// WithoutDependencies answers 404 for issue dependencies.
func WithoutDependencies(o *options) { o.noDependencies = true }

// WithoutGraphQL answers 404 for GraphQL.
func WithoutGraphQL(o *options) { o.noGraphQL = true }

// WithRateLimits enforces GitHub's limits by the server's clock: 1,000 requests
// an hour, and of those that write, 80 a minute and 500 an hour.
func WithRateLimits(o *options) { o.rateLimits = true }

// BackedBy keeps branches and commits in the bare git repository at dir, which
// is created if need be, so that the API sees what a real git pushes there.
func BackedBy(dir string) Option { return func(o *options) { o.gitDir = dir } }

// New starts a server on loopback. Its default branch has one commit and no
// files, unless it is BackedBy a repository that has the branch already.
func New(t testing.TB, opts ...Option) *Server {
	t.Helper()
	s := &Server{
		t: t, routes: http.NewServeMux(), stopped: make(chan struct{}),
		now: time.Now().UTC().Truncate(time.Second), tick: time.Second,
		tokens:      map[string]identity{Token: {login: Actions}, ReadOnlyToken: {login: Actions, readOnly: true}},
		permissions: map[string]string{Maintainer: "admin", Outsider: "read"},
		lastID:      3_000_000_000, // past 32 bits, and never an issue's number
		git:         newMemory(),
		blobs:       map[string]string{},
		notes:       map[string]commitNote{},
		tags:        map[string]string{},
	}
	for _, opt := range opts {
		opt(&s.options)
	}
	if s.options.gitDir != "" {
		s.git = openBare(t, s.options.gitDir)
	}
	if s.git.ref(heads+DefaultBranch) == "" {
		s.git.setRef(heads+DefaultBranch, s.commit("Initial commit", nil))
	}

	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		close(s.stopped)
		server.Close()
	})
	s.URL, s.APIURL, s.GraphQLURL = server.URL, server.URL, server.URL+"/graphql"
	if s.options.enterprise {
		s.APIURL, s.GraphQLURL = server.URL+"/api/v3", server.URL+"/api/graphql"
	}
	s.addRoutes()
	return s
}

// Config is that of a client which has Token and waits by the server's clock.
func (s *Server) Config() github.Config {
	return github.Config{Token: Token, APIURL: s.APIURL, GraphQLURL: s.GraphQLURL, Repository: Repository, Sleep: s.Sleep}
}

// Env returns the variables that a runner sets for a job of this repository,
// with Token as the github_token input.
func (s *Server) Env() map[string]string {
	return map[string]string{
		"GITHUB_SERVER_URL": s.URL, "GITHUB_API_URL": s.APIURL, "GITHUB_GRAPHQL_URL": s.GraphQLURL,
		"GITHUB_REPOSITORY": Repository, "GITHUB_SHA": s.Head(DefaultBranch), "INPUT_GITHUB_TOKEN": Token,
	}
}

// AddToken makes a token that may write, as a person or, if the login ends in
// "[bot]", as an app.
func (s *Server) AddToken(token, login string) {
	defer s.lock()()
	s.tokens[token] = identity{login: login}
}

// SetPermission gives an account "admin", "write", "read" or "none".
func (s *Server) SetPermission(login, level string) {
	defer s.lock()()
	s.permissions[strings.ToLower(login)] = level
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// A reply is a handler's answer: a string is sent as it is, anything else as JSON.
type reply struct {
	status int
	body   any
	header http.Header
}

// object is a JSON object.
type object = map[string]any

func ok(body any) reply      { return reply{status: http.StatusOK, body: body} }
func created(body any) reply { return reply{status: http.StatusCreated, body: body} }
func notFound() reply        { return refuse(http.StatusNotFound, "Not Found") }

func refuse(status int, message string) reply {
	return reply{status: status, body: object{"message": message}}
}

func invalid(message string) reply {
	return reply{status: http.StatusUnprocessableEntity, body: object{
		"message": "Validation Failed", "errors": []object{{"code": "custom", "message": message}},
	}}
}

func (r reply) write(w http.ResponseWriter) {
	for name, values := range r.header {
		w.Header()[name] = values
	}
	if text, raw := r.body.(string); raw || r.body == nil {
		w.WriteHeader(r.status)
		_, _ = io.WriteString(w, text) // the client may have gone
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(r.status)
	_, _ = w.Write(encode(r.body)) // the client may have gone
}

func encode(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only this package's own values come here
	}
	return out.Bytes()
}
