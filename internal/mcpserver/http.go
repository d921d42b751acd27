package mcpserver

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/server"
)

// TokenVariable is the environment variable that holds the bearer token. A flag
// would show it to every user of the machine.
const TokenVariable = "BATON_MCP_TOKEN"

// Path is the path of the HTTP endpoint.
const Path = "/mcp"

const (
	headerTimeout   = 10 * time.Second
	bodyTimeout     = time.Minute
	shutdownTimeout = 10 * time.Second
	maxHeaderBytes  = 64 << 10
)

// ListenAddress completes addr, which is a port, ":port" or "host:port". With
// no host it is loopback, and any other host is refused without a token.
func ListenAddress(addr, token string) (string, error) {
	full := addr
	if !strings.Contains(addr, ":") {
		full = ":" + addr
	}
	host, port, err := net.SplitHostPort(full)
	if _, portErr := netip.ParseAddrPort("0.0.0.0:" + port); err != nil || portErr != nil {
		return "", fmt.Errorf("%q is not an address: give a port, or a host and port such as 127.0.0.1:8765", addr)
	}
	host = cmp.Or(host, "127.0.0.1")
	if token == "" && !isLoopback(host) {
		return "", fmt.Errorf("other machines can reach %s, so it needs a bearer token: set %s, or listen on 127.0.0.1", addr, TokenVariable)
	}
	return net.JoinHostPort(host, port), nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// ServeStreamable serves streamable HTTP at [Path] until ctx ends, and then lets the
// calls that have begun finish. A token that is not empty is asked of every request.
func (s *Server) ServeStreamable(ctx context.Context, listener net.Listener, token string, log *slog.Logger) error {
	mux := http.NewServeMux()
	// All state is in the folder and the server starts no exchange, so there is
	// no session to keep and no stream to hold open.
	mux.Handle(Path, server.NewStreamableHTTPServer(s.core,
		server.WithStateLess(true),
		server.WithDisableStreaming(true),
		server.WithMaxRequestBodyBytes(MaxMessageBytes),
		// A page that rebinds its name to this machine does not have the token.
		server.WithDisableLocalhostProtection(token != ""),
		server.WithStreamableHTTPLogger(log),
	))
	web := &http.Server{
		Handler:           guard(token, mux),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelError),
		// Ends a subscription, which would otherwise outlast the shutdown.
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if err := web.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return web.Close()
}

// guard refuses a request before any of its body is read.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !localOrigin(r.Header.Get("Origin")):
			http.Error(w, "Only a page served from this machine may call this server.", http.StatusForbidden)
		case token != "" && !bears(r, token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Send the server's "+TokenVariable+" in the header Authorization: Bearer TOKEN.", http.StatusUnauthorized)
		case r.ContentLength > MaxMessageBytes:
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			_ = writeTooLarge(w, nil) // the client has gone
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// localOrigin passes a request with no Origin, which does not come from a page.
func localOrigin(origin string) bool {
	page, err := url.Parse(origin)
	return origin == "" || err == nil && isLoopback(page.Hostname())
}

func bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}
