package action

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

const (
	// executionFile is where the Claude Code Action leaves Claude Code's messages, in RUNNER_TEMP.
	executionFile = "claude-execution-output.json"
	// mountedTemp is RUNNER_TEMP in an action's container, from version 2.329 of the runner.
	mountedTemp = "/github/runner_temp"
	// maxExecutionBytes is far above the messages of a run of several hours.
	maxExecutionBytes = 256 << 20
)

// An execution is the message with which Claude Code ends. The agent could have
// written it, so it only goes into the report.
type execution struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`
	IsError bool   `json:"is_error"`
	// Result is the agent's last message, or the error of the API.
	Result       string   `json:"result"`
	Errors       []string `json:"errors"`
	CostUSD      float64  `json:"total_cost_usd"`
	Turns        int      `json:"num_turns"`
	Milliseconds int64    `json:"duration_ms"`
	Denials      []denial `json:"permission_denials"`
}

// A denial is a tool call that Claude Code's permissions or a hook refused.
type denial struct {
	Tool  string `json:"tool_name"`
	Input struct {
		Command string `json:"command"`
	} `json:"tool_input"`
}

// String names the tool, with the command if it is the shell.
func (d denial) String() string { return markdown.Join(": ", d.Tool, d.Input.Command) }

// isNamedBy reports whether an entry of the guard's list, which may be cut short, stands for this call.
func (d denial) isNamedBy(entry string) bool {
	if d.Input.Command == "" {
		return strings.HasPrefix(entry, d.Tool)
	}
	command := strings.TrimRight(strings.TrimPrefix(entry, d.Tool+": "), shorten.Ellipsis+"`")
	return entry == d.Tool || strings.HasPrefix(sanitize.Line(d.Input.Command), command)
}

// readExecution returns nil if this step cannot see the file. That is so under act and on an
// older runner, and if the agent's step did not start or was cancelled.
func (j *job) readExecution() *execution {
	for _, dir := range []string{j.process.Getenv("RUNNER_TEMP"), mountedTemp} {
		path := filepath.Join(dir, executionFile)
		if info, err := os.Lstat(path); dir == "" || err != nil || !info.Mode().IsRegular() {
			continue
		}
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			return lastResult(bufio.NewReader(io.LimitReader(file, maxExecutionBytes)))
		}
	}
	return nil
}

// lastResult reads a JSON list of messages one at a time. If none is a result, Claude Code
// broke off, which it returns as an error's result. It returns nil for any other text.
func lastResult(messages io.Reader) *execution {
	decoder := json.NewDecoder(messages)
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		return nil
	}
	last := execution{IsError: true}
	for decoder.More() {
		var raw json.RawMessage
		if decoder.Decode(&raw) != nil {
			return nil
		}
		var message execution
		_ = json.Unmarshal(raw, &message) // A field of another type stays zero, and the others are read.
		if message.Type == "result" {
			last = message
		}
	}
	return &last
}
