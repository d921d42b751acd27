// Package github is Baton's client for GitHub's API, for one repository. It is
// the only package that imports go-github, and it hands out small types of
// its own (model.go), from replies and from webhook payloads (event.go).
//
// An operation is retried after a rate limit or an outage (retry.go), unless a plan can
// do without it (blame.go, search.go). Its last error names the cause and the remedy
// (errors.go). The HTTP transport (transport.go) sends the token only to GitHub's host,
// and limits each reply's time and size.
//
// Package githubtest is a fake GitHub for tests.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v66/github"
)

const publicAPI = "https://api.github.com"

// Config says which repository to talk to, and as whom.
type Config struct {
	// Token may be empty, which allows reads of a public repository.
	Token string
	// APIURL is github.com's by default.
	APIURL string
	// GraphQLURL follows from APIURL by default.
	GraphQLURL string
	// Repository is "owner/name".
	Repository string
	// Sleep does all waiting, between attempts and in Pace. Nil means real time.
	Sleep func(context.Context, time.Duration) error
	// Timeout bounds one request. Zero means RequestTimeout.
	Timeout time.Duration
}

// A Client talks to one repository. It is not safe for concurrent use.
type Client struct {
	api         *gh.Client
	graphQLURL  string
	owner, name string
	anonymous   bool
	sleep       func(context.Context, time.Duration) error

	viewer  User
	writers map[string]bool
}

// New checks the configuration and returns a client. It makes no request.
func New(config Config) (*Client, error) {
	owner, name, _ := strings.Cut(config.Repository, "/")
	if !isName(owner) || !isName(name) {
		return nil, fmt.Errorf("%q is not a repository: write it as owner/name", config.Repository)
	}
	token := strings.TrimSpace(config.Token)
	if strings.ContainsFunc(token, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return nil, fmt.Errorf("%w: it holds a space, a line break or another character that no token has; copy it again", ErrBadToken)
	}
	base := strings.TrimRight(cmp.Or(config.APIURL, publicAPI), "/")
	graphQLURL := cmp.Or(config.GraphQLURL, strings.TrimSuffix(base, "/v3")+"/graphql")
	rest, restErr := parseAddress(base + "/")
	graph, graphErr := parseAddress(graphQLURL)
	if err := cmp.Or(restErr, graphErr); err != nil {
		return nil, err
	}

	api := gh.NewClient(newHTTPClient(token, cmp.Or(config.Timeout, RequestTimeout), rest, graph))
	api.BaseURL, api.UserAgent = rest, "baton"
	client := &Client{
		api: api, graphQLURL: graphQLURL, owner: owner, name: name,
		anonymous: token == "", sleep: config.Sleep, writers: map[string]bool{},
	}
	if client.sleep == nil {
		client.sleep = Sleep
	}
	return client, nil
}

func parseAddress(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || (u.Scheme != "https" && u.Scheme != "http") {
		return nil, fmt.Errorf("%q is not the address of an API: it looks like %s or https://HOST/api/v3", address, publicAPI)
	}
	return u, nil
}

// isName reports whether s can name an account or a repository, and so is
// safe as one segment of a path.
func isName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	return s != "" && s != "." && s != ".." && strings.Trim(s, allowed) == ""
}

// Repository returns "owner/name".
func (c *Client) Repository() string { return c.owner + "/" + c.name }

// path returns the address of something in the repository.
func (c *Client) path(format string, args ...any) string {
	return "repos/" + c.owner + "/" + c.name + "/" + fmt.Sprintf(format, args...)
}

// send makes one attempt at a request and decodes the reply into out.
func (c *Client) send(ctx context.Context, method, path string, in, out any) (*gh.Response, error) {
	request, err := c.api.NewRequest(method, path, in)
	if err != nil {
		return nil, err
	}
	return c.api.Do(ctx, request, out)
}

// get reads one thing, with retries.
func get[T any](ctx context.Context, c *Client, op operation, path string) (T, error) {
	return retry(ctx, c, op, func() (out T, err error) {
		_, err = c.send(ctx, http.MethodGet, path, nil, &out)
		return out, err
	})
}

// exists turns the error of a look-up into its answer.
func exists(err error) (bool, error) {
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
