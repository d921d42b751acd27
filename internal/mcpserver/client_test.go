package mcpserver

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// A client is the official SDK's, on a server with a repository and a state
// folder of its own. Every result that passes through it is held to the contract.
type client struct {
	*sdk.ClientSession
	t     testing.TB
	repo  string
	store *store.Store
}

// args are a call's arguments.
type args = map[string]any

// connect serves the toolsets over HTTP on loopback. The repository starts
// empty, and files written to it later are seen.
func connect(t testing.TB, toolsets string) *client {
	t.Helper()
	c := &client{t: t, repo: t.TempDir(), store: store.Open(t.TempDir())}
	return c.dial(&sdk.StreamableClientTransport{Endpoint: serveHTTP(t, c.newServer(toolsets), "")})
}

func (c *client) newServer(toolsets string) *Server {
	c.t.Helper()
	names, err := ParseToolsets(toolsets)
	check(c.t, err)
	session, err := orchestrate.Open(c.repo, c.store, orchestrate.DefaultWindow)
	check(c.t, err)
	c.t.Cleanup(func() { check(c.t, session.Close()) })
	s, err := New(session, names, "test")
	check(c.t, err)
	return s
}

// serveHTTP returns the URL of the endpoint.
func serveHTTP(t testing.TB, s *Server, token string) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() {
		done <- s.ServeStreamable(ctx, listener, token, slog.New(slog.NewTextHandler(io.Discard, nil)))
	}()
	t.Cleanup(func() {
		stop()
		check(t, <-done)
	})
	return "http://" + listener.Addr().String() + Path
}

func (c *client) dial(transport sdk.Transport) *client {
	c.t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(context.Background(), transport, nil)
	check(c.t, err)
	c.t.Cleanup(func() { _ = session.Close() })
	c.ClientSession = session
	return c
}

// call makes a call that must succeed, and decodes its result.
func call[Out any](c *client, name string, arguments args) Out {
	c.t.Helper()
	var out Out
	check(c.t, json.Unmarshal([]byte(c.text(name, arguments)), &out))
	return out
}

// text makes a call that must succeed, and returns its result as the model reads it.
func (c *client) text(name string, arguments args) string {
	c.t.Helper()
	result, text := c.send(name, arguments)
	if result.IsError {
		c.t.Fatalf("%s: %s", name, text)
	}
	var decoded, structured any
	check(c.t, json.Unmarshal([]byte(text), &decoded))
	check(c.t, json.Unmarshal([]byte(window.JSON(result.StructuredContent)), &structured))
	if diff := cmp.Diff(structured, decoded); diff != "" {
		c.t.Errorf("%s: structuredContent and text differ:\n%s", name, diff)
	}
	var served struct{ OutputSchema *jsonschema.Schema }
	data, err := schemaFiles.ReadFile((&tool{name: name}).schemaPath())
	check(c.t, err)
	check(c.t, json.Unmarshal(data, &served))
	schema, err := served.OutputSchema.Resolve(nil)
	check(c.t, err)
	if err := schema.Validate(decoded); err != nil {
		c.t.Errorf("%s: the result breaks its schema: %v", name, err)
	}
	return text
}

// refused makes a call that must fail with an error that contains want.
func (c *client) refused(name string, arguments args, want string) {
	c.t.Helper()
	if result, text := c.send(name, arguments); !result.IsError || !strings.Contains(text, want) {
		c.t.Errorf("%s = %.300s (isError %v), want an error with %q", name, text, result.IsError, want)
	}
}

func (c *client) send(name string, arguments args) (*sdk.CallToolResult, string) {
	c.t.Helper()
	result, err := c.CallTool(context.Background(), &sdk.CallToolParams{Name: name, Arguments: arguments})
	check(c.t, err)
	text := result.Content[0].(*sdk.TextContent).Text
	c.checkSize(name, text)
	return result, text
}

// read returns a resource's text, from all of its pages.
func (c *client) read(uri string) string {
	c.t.Helper()
	result, err := c.ReadResource(context.Background(), &sdk.ReadResourceParams{URI: uri})
	check(c.t, err)
	text := result.Contents[0].Text
	if len(result.Contents) == 1 {
		c.checkSize(uri, text)
		return text
	}
	c.checkSize(uri, text+result.Contents[1].Text)
	return text + c.read(result.Contents[1].URI)
}

func (c *client) checkSize(what, text string) {
	c.t.Helper()
	if n := shorten.UTF16Len(text); n > MaxReplyChars {
		c.t.Errorf("%s: a reply of %d characters", what, n)
	}
	// The exact count is slow on a text without breaks, and only other scripts than Latin come near the limit.
	if len(text) > shorten.UTF16Len(text)*3/2 && window.Count(text) > MaxReplyTokens {
		c.t.Errorf("%s: a reply of %d tokens", what, window.Count(text))
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
