package github

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/baton-action/baton/internal/textfile"
)

const (
	// RequestTimeout bounds one request. GitHub itself gives up after ten seconds.
	RequestTimeout = 20 * time.Second
	// MaxReplyBytes is the size of the largest reply that is read: twice a
	// page of the longest comments.
	MaxReplyBytes = 64 << 20

	maxRedirects = 5
	minToken     = 8   // anything shorter is a placeholder, and part of ordinary words
	maxMessage   = 300 // characters of a server's own words that an error repeats
)

// errUnusable marks a reply that would be no better on another attempt.
var errUnusable = errors.New("the reply cannot be used")

func newHTTPClient(token string, timeout time.Duration, hosts ...*url.URL) *http.Client {
	next := http.DefaultTransport
	if token != "" {
		next = &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}), Base: next}
	}
	return &http.Client{
		Transport: transport{next: next, token: token},
		Timeout:   timeout,
		CheckRedirect: func(to *http.Request, via []*http.Request) error {
			ours := func(u *url.URL) bool { return u.Scheme == to.URL.Scheme && strings.EqualFold(u.Host, to.URL.Host) }
			switch {
			case !slices.ContainsFunc(hosts, ours):
				return fmt.Errorf("%w: it redirects to %s, which must not see the token; check the API's address", errUnusable, to.URL.Host)
			case to.Method != via[0].Method:
				// net/http would go on with a GET, and the write would seem to succeed.
				return fmt.Errorf("%w: it says that the issue or repository has moved; run Baton at the new place", errUnusable)
			case len(via) > maxRedirects:
				return fmt.Errorf("%w: it redirects more than %d times; check the API's address", errUnusable, maxRedirects)
			}
			return nil
		},
	}
}

// transport reads each reply whole, and turns a failure into a *refusal before
// go-github sees it: go-github types only some rate limits, and then holds
// requests back by a clock of its own.
type transport struct {
	next  http.RoundTripper
	token string
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	reply, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	body, err := textfile.ReadAll(reply.Body, MaxReplyBytes, fmt.Errorf("%w: it is over the limit of %d MiB", errUnusable, MaxReplyBytes>>20))
	if err != nil {
		return nil, err
	}
	if reply.StatusCode >= http.StatusBadRequest {
		return nil, &refusal{status: reply.StatusCode, header: reply.Header, message: t.message(body)}
	}
	reply.Header.Del("X-Ratelimit-Reset")
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, nil
}

// message returns the reasons in the body of a failure, short and without the token.
func (t transport) message(body []byte) string {
	var failure struct {
		Message string
		Errors  json.RawMessage
	}
	_ = json.Unmarshal(body, &failure) // a proxy's page has no message, and the status says enough
	text := failure.Message
	// The errors are usually a list, but one sentence where the API's version is refused.
	var sentence string
	if json.Unmarshal(failure.Errors, &sentence) == nil && sentence != "" {
		text += ": " + sentence
	}
	var reasons []struct{ Field, Code, Message string }
	_ = json.Unmarshal(failure.Errors, &reasons) // there may be none
	for _, e := range reasons {
		if e.Message == "" {
			e.Message = strings.TrimSpace(e.Field + " " + e.Code)
		}
		if e.Message != "" {
			text += ": " + e.Message
		}
	}
	if len(t.token) >= minToken {
		text = strings.ReplaceAll(text, t.token, "***")
	}
	return fmt.Sprintf("%.*s", maxMessage, text)
}
