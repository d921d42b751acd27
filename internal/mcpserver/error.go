package mcpserver

import (
	"errors"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/sanitize"
)

// An rpcError is an error with its JSON-RPC code.
type rpcError struct {
	error
	code int
	data any
}

func (e rpcError) JSONRPCError() mcp.JSONRPCError {
	return mcp.JSONRPCError{JSONRPC: mcp.JSONRPC_VERSION, Error: mcp.NewJSONRPCErrorDetails(e.code, errorText(e), e.data)}
}

// protocolError makes a handler's error reach the client with the code.
func protocolError(code int, err error) error {
	return server.NewHandlerError(rpcError{error: err, code: code})
}

// wrongCall is an error that a model reads as a sentence of its own. Its
// opening words, such as "Unknown tool:", are part of the contract.
func wrongCall(format string, values ...any) error { return fmt.Errorf(format, values...) }

// errorText is short and clean, though an error can quote anything.
func errorText(err error) string {
	const maxChars = 2000
	if _, ok := errors.AsType[orchestrate.Refusal](err); ok {
		return abridgeToPage(sanitize.Clean(err.Error())) // It can have the check's output and the next brief.
	}
	return abridge(sanitize.Clean(err.Error()), maxChars)
}
