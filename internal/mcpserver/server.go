// Package mcpserver serves the plan and the repository's specs over the Model
// Context Protocol, on stdio (stdio.go) or streamable HTTP (http.go).
//
// Each tool, resource and prompt is one file, which holds its typed input and
// output and calls the real work in another package. A toolset_*.go file lists
// them, and toolset.go lists the toolsets. tool.go, resource.go and prompt.go do
// what all of a kind share: reading the arguments (arguments.go, validate.go), the
// limit on a reply (size.go, reply.go), and errors.
//
// The files in schemas/ and docs/mcp-tools.md are made from the types by
//
//	go test ./internal/mcpserver -run Generated -update
//
// The server sends those same files, so a change of its contract shows in review.
package mcpserver

import (
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/server"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/sanitize"
)

// Name is the server's name, and so the prefix of its tools in Claude Code.
const Name = "orchestration"

// The limits on what goes over either transport.
const (
	// MaxMessageBytes bounds one message from a client.
	MaxMessageBytes = 4 << 20
	// MaxReplyChars bounds the text of a tool's result, a resource and a prompt.
	// Claude Code shows a model only a preview of a result that is much longer.
	MaxReplyChars = 40_000
	// MaxReplyTokens bounds the same texts, which matters for Japanese. Claude Code refuses a result of
	// over 25,000 tokens, and Claude's own count can be well above Baton's.
	MaxReplyTokens = 16_000
)

// maxRootChars keeps the instructions within the 2,048 characters that Claude Code reads.
const maxRootChars = 300

// A Server serves some toolsets on one session.
type Server struct{ core *server.MCPServer }

// New returns a server of the named toolsets, as [ParseToolsets] returns them.
func New(session *orchestrate.Session, toolsetNames []string, version string) (*Server, error) {
	all := merge(toolsetNames)
	if session.HasCommand() {
		all.instructions = "" // The command's prompt says how to work, and these would describe another way.
	}
	if working, err := os.Getwd(); err == nil && working != session.Repo() && !session.HasCommand() {
		// A client starts the server in its own working folder, from which the paths would lead nowhere.
		all.instructions += "Paths start at the repository's root, " + abridge(sanitize.Line(session.Repo()), maxRootChars) + "."
	}
	hooks := &server.Hooks{}
	core := server.NewMCPServer(Name, version,
		server.WithTitle("Baton"),
		server.WithInstructions(strings.TrimSpace(all.instructions)),
		server.WithToolCapabilities(false),
		server.WithResourceCapabilities(false, false),
		server.WithPromptCapabilities(false),
		server.WithRecovery(),
		server.WithResourceRecovery(),
		server.WithHooks(hooks),
	)
	if err := addTools(core, hooks, session, all.tools); err != nil {
		return nil, err
	}
	addResources(core, hooks, session, all.resources)
	addPrompts(core, session, all.prompts)
	return &Server{core}, nil
}
