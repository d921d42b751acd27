// Agent stands in for Claude Code in the jobs that run under act. Given the same
// arguments, it starts the MCP server that they name. For refine it writes a plan
// of one task, and in a run it adds a file and finishes that task.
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
	"strings"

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
	if !mayFinishTasks(args) {
		return call(ctx, session, "set_plan", newPlan{Tasks: []task{{ID: "T1", Title: "Refuse the eleventh request", Mode: "code"}}})
	}
	if err := os.WriteFile("limit/max.go", []byte("package limit\n\nconst Max = 10\n"), 0o644); err != nil {
		return err
	}
	return call(ctx, session, "finish_task", finished{[]string{"T1"}, fmt.Sprintf("Done as user %d.", os.Getuid())})
}

type task struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Mode  string `json:"mode"`
}

type newPlan struct {
	Tasks []task `json:"tasks"`
}

type finished struct {
	TaskIDs []string `json:"task_ids"`
	Summary string   `json:"summary"`
}

func mayFinishTasks(args []string) bool {
	at := slices.Index(args, "--disallowedTools") + 1
	return at == 0 || !strings.Contains(args[at], "finish_task")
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

// call prints the tool's result.
func call[Arguments newPlan | finished](ctx context.Context, session *mcp.ClientSession, tool string, arguments Arguments) error {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return err
	}
	if err := json.NewEncoder(os.Stdout).Encode(result); err != nil || result.IsError {
		return errors.Join(fmt.Errorf("%s failed", tool), err)
	}
	return nil
}
