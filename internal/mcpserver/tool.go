package mcpserver

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

// A tool is declared as a variable in a file of its own.
type tool struct {
	name string
	// description is read by the model on every turn, so each token counts.
	description string
	// details are for people. They go only into the reference.
	details string
	effect  effect
	// whole tells the model where to find what an overlong result lost.
	whole   string
	handler handler
}

// An effect is the most that a tool does, from which its hints follow.
type effect int

const (
	reads    effect = iota + 1 // changes nothing
	adds                       // changes something, and loses nothing
	destroys                   // can overwrite or remove
)

// A handler is a tool's function with its types erased.
type handler struct {
	input, output reflect.Type
	call          func(context.Context, *orchestrate.Session, []byte) (any, error)
}

// handle makes a handler of a function on two structs, which yield the schemas.
// A field is optional if its json tag has omitempty or omitzero. The tags
// jsonschema (a description), enum (values with commas between), min and max add
// to its schema, and the input has been checked against all that when run is
// called. The tag id marks an id (see [idKind]), and empty:"clears" an optional text
// for which "" is a value. An error from run is shown to the model.
func handle[In, Out any](run func(context.Context, *orchestrate.Session, In) (Out, error)) handler {
	call := func(ctx context.Context, session *orchestrate.Session, arguments []byte) (any, error) {
		var in In
		if err := decodeJSON(arguments, &in); err != nil {
			return nil, err
		}
		return run(ctx, session, in)
	}
	return handler{reflect.TypeFor[In](), reflect.TypeFor[Out](), call}
}

//go:embed schemas
var schemaFiles embed.FS

// schemas is the form of a file in schemas/.
type schemas struct {
	Input  json.RawMessage `json:"inputSchema"`
	Output json.RawMessage `json:"outputSchema"`
}

func (t *tool) schemaPath() string { return "schemas/" + t.name + ".json" }

func (t *tool) schemas() (s schemas, err error) {
	data, err := schemaFiles.ReadFile(t.schemaPath())
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil {
		return s, fmt.Errorf("the schemas of %s have not been generated: %w", t.name, err)
	}
	return s, nil
}

func (t *tool) bind(session *orchestrate.Session) (server.ServerTool, error) {
	s, err := t.schemas()
	if err != nil {
		return server.ServerTool{}, err
	}
	return server.ServerTool{
		Tool: mcp.Tool{
			Name: t.name, Description: t.description, RawInputSchema: s.Input, RawOutputSchema: s.Output,
			Annotations: mcp.ToolAnnotation{
				ReadOnlyHint: new(t.effect == reads), DestructiveHint: new(t.effect == destroys), OpenWorldHint: new(false),
			},
		},
		Handler: func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			// A call that has begun is finished: the end of stdin cancels ctx too.
			return toolResult(t.call(context.WithoutCancel(ctx), session, request.Params.RawArguments)), nil
		},
	}, nil
}

func (t *tool) call(ctx context.Context, session *orchestrate.Session, arguments []byte) (string, error) {
	arguments, err := t.readArguments(arguments, sync.OnceValue(func() *plan.Plan {
		p, _ := session.Plan() // The tool reports a state that cannot be read.
		return &p
	}))
	if err != nil {
		return "", err
	}
	out, err := t.handler.call(ctx, session, arguments)
	if err != nil {
		return "", err
	}
	return fitReply(window.JSON(out), t.whole)
}

func toolResult(text string, err error) *mcp.CallToolResult {
	if err != nil {
		return mcp.NewToolResultError(errorText(err))
	}
	return mcp.NewToolResultStructured(json.RawMessage(text), text)
}

// unknownTool is an unlisted tool that takes the calls to tools that do not
// exist. It is the one way to word that error and keep its JSON-RPC code.
const unknownTool = "unknown"

func addTools(core *server.MCPServer, hooks *server.Hooks, session *orchestrate.Session, tools []*tool) error {
	var names []string
	for _, t := range tools {
		bound, err := t.bind(session)
		if err != nil {
			return err
		}
		core.AddTools(bound)
		names = append(names, t.name)
	}
	slices.Sort(names)
	core.AddTool(mcp.NewTool(unknownTool), func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, protocolError(mcp.INVALID_PARAMS,
			wrongCall("Unknown tool: %.200s. Known tools: %s", request.Params.Arguments, strings.Join(names, ", ")))
	})
	hooks.AddBeforeCallTool(func(_ context.Context, _ any, request *mcp.CallToolRequest) {
		if name := request.Params.Name; !slices.Contains(names, name) {
			request.Params = mcp.CallToolParams{Name: unknownTool, Arguments: name}
		}
	})
	hooks.AddAfterListTools(func(_ context.Context, _ any, _ *mcp.ListToolsRequest, result *mcp.ListToolsResult) {
		result.Tools = slices.DeleteFunc(result.Tools, func(t mcp.Tool) bool { return t.Name == unknownTool })
	})
	return nil
}
