package mcpserver

import (
	"context"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/baton-action/baton/internal/orchestrate"
)

// A prompt is declared as a variable in a file of its own.
type prompt struct {
	name, description string
	arguments         []promptArgument
	// text returns the user's message. The required arguments are not blank.
	text func(ctx context.Context, session *orchestrate.Session, arguments map[string]string) (string, error)
}

type promptArgument struct {
	name, description string
	required          bool
}

func addPrompts(core *server.MCPServer, session *orchestrate.Session, prompts []*prompt) {
	for _, p := range prompts {
		listed := mcp.Prompt{Name: p.name, Description: p.description}
		for _, a := range p.arguments {
			listed.Arguments = append(listed.Arguments, mcp.PromptArgument{Name: a.name, Description: a.description, Required: a.required})
		}
		core.AddPrompt(listed, func(ctx context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			text, err := p.get(ctx, session, request.Params.Arguments)
			if err != nil {
				return nil, protocolError(mcp.INVALID_PARAMS, err)
			}
			message := mcp.NewPromptMessage(mcp.RoleUser, mcp.NewTextContent(abridgeToPage(text)))
			return mcp.NewGetPromptResult(p.description, []mcp.PromptMessage{message}), nil
		})
	}
}

func (p *prompt) get(ctx context.Context, session *orchestrate.Session, arguments map[string]string) (string, error) {
	for _, a := range p.arguments {
		if a.required && strings.TrimSpace(arguments[a.name]) == "" {
			return "", wrongCall("Missing required argument: %s", a.name)
		}
	}
	return p.text(ctx, session, arguments)
}
