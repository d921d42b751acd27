package github

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// The failures that callers tell apart, with errors.Is.
var (
	// ErrNotFound is a 404, or a 410 for something that was deleted. GitHub also answers
	// so for what the token may not see.
	ErrNotFound = errors.New("not found")
	// ErrForbidden is a 403 that is no rate limit.
	ErrForbidden = errors.New("forbidden")
	// ErrBadToken is a 401.
	ErrBadToken = errors.New("the token is not valid")
	// ErrChanged says that somebody else changed a comment first.
	ErrChanged = errors.New("the comment was changed meanwhile")
	// ErrUnsupported says that this server has no such feature.
	ErrUnsupported = errors.New("this GitHub server does not support it")
)

// IsInaccessible reports whether a request failed because the token may not see the resource.
func IsInaccessible(err error) bool {
	return errors.Is(err, ErrForbidden) || errors.Is(err, ErrNotFound)
}

// IsRateLimit reports whether a request failed because of a rate limit.
func IsRateLimit(err error) bool { return refused(err).isLimit() }

// The permissions that operations need, as a workflow writes them.
const (
	readIssues   = "`issues: read` (on a pull request, `pull-requests: read`)"
	writeIssues  = "`issues: write` (on a pull request, `pull-requests: write`)"
	readPulls    = "`pull-requests: read`"
	readContents = "`contents: read`"
)

// An operation is what an error says was being done.
type operation struct {
	what  string // completes "cannot …"
	needs string // the permission
}

// A refusal is a reply with a status of 400 or more.
type refusal struct {
	status  int
	header  http.Header
	message string
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("GitHub answered %d %s", r.status, http.StatusText(r.status))
	if r.message != "" && r.message != http.StatusText(r.status) {
		text += " (" + strings.TrimSuffix(r.message, ".") + ")"
	}
	return text
}

func (r *refusal) Is(target error) bool {
	switch r.status {
	case http.StatusUnauthorized:
		return target == ErrBadToken
	case http.StatusForbidden:
		return target == ErrForbidden && !r.isLimit()
	case http.StatusNotFound, http.StatusGone:
		return target == ErrNotFound && !r.rejectsAPIVersion()
	}
	return false
}

// rejectsAPIVersion reports whether the server does not have the version of the REST API that
// Baton asks for. GitHub answers 410 for a retired version, as for a deleted issue, and does not
// document the message. So a Sunset header with a date in the past counts too.
func (r *refusal) rejectsAPIVersion() bool {
	if r.status == http.StatusBadRequest {
		return r.says("api-version")
	}
	sunset, err := http.ParseTime(r.header.Get("Sunset"))
	isPastSunset := err == nil && !sunset.After(r.serverTime())
	return r.status == http.StatusGone && (r.says("version") || isPastSunset)
}

func (r *refusal) isLimit() bool {
	switch r.status {
	case http.StatusTooManyRequests:
		return true
	case http.StatusForbidden:
		return r.header.Get("Retry-After") != "" || r.header.Get("X-Ratelimit-Remaining") == "0" ||
			r.says("rate limit") || r.says("abuse detection")
	}
	return r.status == http.StatusUnprocessableEntity && r.says("submitted too quickly")
}

// lacksEndpoint reports whether the reply is what a server gives for an address
// that it does not serve.
func (r *refusal) lacksEndpoint() bool {
	return r.Is(ErrNotFound) || r.status == http.StatusMethodNotAllowed || r.status == http.StatusNotImplemented
}

func (r *refusal) says(phrase string) bool {
	return strings.Contains(strings.ToLower(r.message), phrase)
}

// refused returns the reply that err came from, or one with no status.
func refused(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	return &refusal{}
}

// A failure is the end of an operation, in words for the user.
type failure struct {
	text  string
	cause error
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.cause }

// timeout stands for "context deadline exceeded", which tells a user nothing.
type timeout struct{ cause error }

func (timeout) Error() string   { return "the request timed out" }
func (t timeout) Unwrap() error { return t.cause }

// explain names the operation, the cause and the remedy. An empty remedy is
// chosen by the cause.
func (c *Client) explain(op operation, err error, remedy string) error {
	if _, done := errors.AsType[*failure](err); done {
		return err
	}
	if outer, ok := errors.AsType[*url.Error](err); ok {
		switch {
		case outer.Timeout():
			err = timeout{outer}
		case refused(err).status != 0, errors.Is(err, errUnusable):
			err = outer.Err // the address adds nothing to the operation's name
		}
	}
	if remedy == "" {
		remedy = c.remedy(op, err)
	}
	text := fmt.Sprintf("cannot %s in %s/%s: %v", op.what, c.owner, c.name, err)
	if remedy != "" {
		text += ". " + remedy
	}
	return &failure{text, err}
}

func (c *Client) remedy(op operation, err error) string {
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	denied := errors.Is(err, ErrBadToken) || errors.Is(err, ErrForbidden)
	switch {
	case notJSON:
		return "The reply is not JSON: check that " + c.api.BaseURL.String() + " is the address of GitHub's API"
	case refused(err).rejectsAPIVersion():
		return "GitHub no longer serves the version of its REST API that this Baton uses: update Baton to a newer release"
	case c.anonymous && denied:
		return "This needs a token: set the github_token input, or GITHUB_TOKEN in a terminal"
	case c.anonymous && errors.Is(err, ErrNotFound):
		return "Check that it exists. A private repository needs a token: set the github_token input, or GITHUB_TOKEN in a terminal"
	case errors.Is(err, ErrBadToken):
		return "The token is wrong or has expired: check the github_token input, or GITHUB_TOKEN in a terminal"
	case errors.Is(err, ErrForbidden) && (refused(err).says("is locked") || refused(err).says("archived")):
		return "Unlock or unarchive it first"
	case errors.Is(err, ErrForbidden):
		return "The token needs the permission " + op.needs
	case errors.Is(err, ErrNotFound):
		return "Check that it exists and that the token has the permission " + op.needs
	}
	return ""
}
