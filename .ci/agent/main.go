// Agent stands in for Claude Code in the jobs that run under act. Given the
// same arguments, it starts the MCP server that they name and completes every
// task of the plan.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	server, err := serverCommand(args)
	if err != nil {
		return err
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	for {
		id, err := call(ctx, session, "next_task", map[string]any{"claim": true})
		if err != nil || id == "" {
			return err
		}
		summary := fmt.Sprintf("Done as user %d.", os.Getuid())
		if _, err := call(ctx, session, "update_task", map[string]any{"task_id": id, "status": "complete", "summary": summary}); err != nil {
			return err
		}
	}
}

func serverCommand(args []string) (*exec.Cmd, error) {
	at := slices.Index(args, "--mcp-config") + 1
	if at == 0 || at == len(args) {
		return nil, errors.New("there is no --mcp-config")
	}
	var config struct {
		MCPServers struct {
			Orchestration struct {
				Command string
				Args    []string
			}
		}
	}
	if err := json.Unmarshal([]byte(os.ExpandEnv(args[at])), &config); err != nil {
		return nil, fmt.Errorf("read --mcp-config: %w", err)
	}
	command := exec.Command(config.MCPServers.Orchestration.Command, config.MCPServers.Orchestration.Args...)
	command.Stderr = os.Stderr
	return command, nil
}

// call returns the id of the task that the tool's result holds, if it holds one.
func call(ctx context.Context, session *mcp.ClientSession, tool string, arguments map[string]any) (string, error) {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(result)
	if err != nil || result.IsError {
		return "", errors.Join(fmt.Errorf("%s failed: %s", tool, text), err)
	}
	var reply struct {
		StructuredContent struct{ Task struct{ ID string } }
	}
	err = json.Unmarshal(text, &reply)
	return reply.StructuredContent.Task.ID, err
}
