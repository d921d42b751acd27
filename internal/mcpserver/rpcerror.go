package mcpserver

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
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
