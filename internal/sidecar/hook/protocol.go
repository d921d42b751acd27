package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/baton-action/baton/internal/textfile"
)

// MaxInputBytes limits a hook's input, which holds the whole text of a file
// that is being written.
const MaxInputBytes = 16 << 20

// input is what Claude Code sends a hook.
type input struct {
	Event      string `json:"hook_event_name"`
	Dir        string `json:"cwd"`
	Transcript string `json:"transcript_path"`
	Source     string `json:"source"`
	Prompt     string `json:"prompt"`
	Context    struct {
		Size int `json:"context_window_size"`
	} `json:"context_window"`

	// These are set only inside a subagent.
	AgentID         string `json:"agent_id"`
	AgentType       string `json:"agent_type"`
	AgentTranscript string `json:"agent_transcript_path"`

	// Each tool has its own arguments, so they are decoded later.
	Tool      string          `json:"tool_name"`
	Arguments json.RawMessage `json:"tool_input"`
	Response  json.RawMessage `json:"tool_response"`
}

func readInput(r io.Reader) (input, error) {
	data, err := textfile.ReadAll(r, MaxInputBytes, fmt.Errorf("a hook's input is limited to %d MiB: make the change in smaller parts", MaxInputBytes>>20))
	if err != nil {
		return input{}, err
	}
	var in input
	if err := json.Unmarshal(data, &in); err != nil {
		return input{}, fmt.Errorf("the hook's input is not the JSON that Claude Code sends: %w", err)
	}
	if in.Event == "" || in.Event == preToolUse && in.Tool == "" {
		return input{}, errors.New("the hook's input lacks hook_event_name or tool_name")
	}
	return in, nil
}

func (in input) inSubagent() bool { return in.AgentID != "" || in.AgentType != "" }

// arguments decodes the tool's arguments.
func arguments[T any](in input) (T, error) {
	var args T
	if len(in.Arguments) == 0 {
		return args, nil
	}
	if err := json.Unmarshal(in.Arguments, &args); err != nil {
		return args, fmt.Errorf("the arguments of %.80s cannot be read: %w", in.Tool, err)
	}
	return args, nil
}

// output is a hook's answer. The zero value is no answer, which leaves a tool
// call to Claude Code's own permission rules.
type output struct {
	Decision string      `json:"decision,omitempty"`
	Reason   string      `json:"reason,omitempty"`
	ForEvent eventOutput `json:"hookSpecificOutput,omitzero"`
}

type eventOutput struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
	// UpdatedInput replaces the tool's arguments. It is a pointer so that answers can be compared.
	UpdatedInput *map[string]json.RawMessage `json:"updatedInput,omitempty"`
}

// A denial is a reason to refuse a tool call, in words that the model can act on.
type denial string

func (d denial) Error() string { return string(d) }

func deny(format string, values ...any) error { return denial(fmt.Sprintf(format, values...)) }

// addContext returns an answer that adds the text to what the model reads next.
func (in input) addContext(text string) output {
	if text == "" {
		return output{}
	}
	return output{ForEvent: eventOutput{Event: in.Event, Context: text}}
}
