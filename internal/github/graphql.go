package github

import (
	"context"
	"fmt"
	"net/http"
	"strings"
)

// query runs a GraphQL query, with retries. The error is ErrUnsupported if the
// server has no GraphQL, or a schema that the query does not fit.
func query[T any](ctx context.Context, c *Client, op operation, text string, variables map[string]any) (T, error) {
	return retry(ctx, c, op, func() (T, error) {
		reply, err := sendQuery[T](ctx, c, text, variables)
		if err == nil && len(reply.Errors) > 0 {
			err = reply.Errors[0].asError()
		}
		return reply.Data, err
	})
}

// A queryReply can have both data and errors: a field that failed is null.
type queryReply[T any] struct {
	Data   T
	Errors []queryError
}

// sendQuery makes one attempt at a GraphQL query.
func sendQuery[T any](ctx context.Context, c *Client, text string, variables map[string]any) (queryReply[T], error) {
	type requestJSON struct {
		Query     string         `json:"query"`
		Variables map[string]any `json:"variables,omitempty"`
	}
	var reply queryReply[T]
	_, err := c.send(ctx, http.MethodPost, c.graphQLURL, requestJSON{text, variables}, &reply)
	if refused(err).lacksEndpoint() {
		err = fmt.Errorf("%w: there is no GraphQL at %s", ErrUnsupported, c.graphQLURL)
	}
	return reply, err
}

// A queryError is how GraphQL fails, with a status of 200.
type queryError struct{ Type, Message string }

// asError returns the failure that REST would give in its place.
func (e queryError) asError() error {
	r := &refusal{status: http.StatusBadRequest, message: fmt.Sprintf("%.*s", maxMessage, e.Message)}
	switch {
	case strings.HasPrefix(e.Type, "RATE_LIMIT"):
		r.status = http.StatusTooManyRequests
	case e.Type == "FORBIDDEN", e.Type == "INSUFFICIENT_SCOPES":
		r.status = http.StatusForbidden
	case e.Type == "NOT_FOUND":
		r.status = http.StatusNotFound
	case e.Type == "INTERNAL", e.Type == "SERVICE_UNAVAILABLE", r.says("something went wrong"), r.says("timeout"), r.says("timedout"):
		r.status = http.StatusBadGateway
	case e.Type == "":
		return fmt.Errorf("%w: %s", ErrUnsupported, r.message)
	}
	return r
}
