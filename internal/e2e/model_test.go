//go:build e2e && linux

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// What each of the model's turns reports as its use of tokens.
const (
	inputTokens  = 1000
	outputTokens = 50
	turnTokens   = inputTokens + outputTokens
)

type object = map[string]any

// A turn is a request to the Messages API that waits for the model's answer.
type turn struct {
	Model    string
	System   json.RawMessage
	Tools    []struct{ Name string }
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
	answer chan object
	usage  object
}

// A session is a running Claude Code, with the test as its model. Subagents run
// in the foreground, so one turn at a time is waiting.
type session struct {
	*turn
	t      *testing.T
	cmd    *exec.Cmd
	output bytes.Buffer
	turns  chan *turn
	exited chan struct{}
	// calls counts the model's uses of tools, and replies all its turns.
	calls, replies int
	// meter, if set, prices the turns and gives their usage. Otherwise each has the same.
	meter *meter
}

// startSession runs the command against a new model, and waits for its first turn.
func startSession(t *testing.T, cmd *exec.Cmd, m *meter) *session {
	t.Helper()
	s := &session{t: t, cmd: cmd, meter: m, turns: make(chan *turn), exited: make(chan struct{})}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	cmd.Env = append(cmd.Env, "ANTHROPIC_BASE_URL="+server.URL, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	// Tool search is the default with Anthropic's own API, and is off with any other address.
	cmd.Env = append(cmd.Env, "ENABLE_TOOL_SEARCH=true")
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr.Setpgid = &s.output, &s.output, true
	must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // finish reads the exit code
		close(s.exited)
	}()
	t.Cleanup(s.kill)
	s.await()
	return s
}

func (s *session) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	next := &turn{answer: make(chan object, 1), usage: object{"input_tokens": inputTokens, "output_tokens": 1}}
	if r.URL.Path != "/v1/messages" || json.Unmarshal(body, next) != nil {
		http.NotFound(w, r)
		return
	}
	if len(next.Tools) == 0 { // one of Claude Code's own side questions
		stream(w, next, object{"type": "text", "text": "ok"})
		return
	}
	if s.meter != nil {
		next.usage = s.meter.request(body)
	}
	select {
	case s.turns <- next:
	case <-s.exited:
	}
	select {
	case block := <-next.answer:
		s.replies++
		if s.meter != nil {
			s.meter.reply(block)
		}
		stream(w, next, block)
	case <-s.exited:
	}
}

// stream answers with one content block, as server-sent events.
func stream(w http.ResponseWriter, asked *turn, block object) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, asJSON(event))
	}
	delta, reason := object{"type": "text_delta", "text": block["text"]}, "end_turn"
	if block["type"] == "tool_use" {
		delta, reason = object{"type": "input_json_delta", "partial_json": asJSON(block["input"])}, "tool_use"
		block["input"] = object{}
	} else {
		block["text"] = ""
	}
	send("message_start", object{"message": object{
		"id": fmt.Sprint("msg_", time.Now().UnixNano()), "type": "message", "role": "assistant", "model": asked.Model,
		"content": []object{}, "usage": asked.usage,
	}})
	send("content_block_start", object{"index": 0, "content_block": block})
	send("content_block_delta", object{"index": 0, "delta": delta})
	send("content_block_stop", object{"index": 0})
	send("message_delta", object{"delta": object{"stop_reason": reason}, "usage": object{"output_tokens": outputTokens}})
	send("message_stop", object{})
}

func asJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

const patience = 90 * time.Second

func (s *session) await() {
	s.t.Helper()
	select {
	case s.turn = <-s.turns:
	case <-s.exited:
		s.t.Fatalf("Claude Code ended early:\n%s", &s.output)
	case <-time.After(patience):
		s.t.Fatal("Claude Code asked for no further turn")
	}
}

// call uses a tool, and returns what the model reads next.
func (s *session) call(tool string, input object) string {
	s.t.Helper()
	s.calls++
	s.answer <- object{"type": "tool_use", "id": fmt.Sprint("toolu_", s.calls), "name": tool, "input": input}
	s.await()
	return s.news()
}

// tryCall uses a tool, and reports whether the session goes on.
func (s *session) tryCall(tool string, input object) bool {
	s.calls++
	s.answer <- object{"type": "tool_use", "id": fmt.Sprint("toolu_", s.calls), "name": tool, "input": input}
	select {
	case s.turn = <-s.turns:
		return true
	case <-s.exited:
		return false
	}
}

// say ends a subagent, or tries to end the session, and returns what the model reads next.
func (s *session) say(text string) string {
	s.t.Helper()
	s.answer <- object{"type": "text", "text": text}
	s.await()
	return s.news()
}

// finish ends the session, which must then exit with success.
func (s *session) finish() {
	s.t.Helper()
	s.answer <- object{"type": "text", "text": "That is all."}
	select {
	case s.turn = <-s.turns:
		s.t.Fatalf("the agent was sent back:\n%s", s.news())
	case <-time.After(patience):
		s.t.Fatal("Claude Code did not exit")
	case <-s.exited:
	}
	if !s.cmd.ProcessState.Success() {
		s.t.Fatalf("Claude Code failed:\n%s", &s.output)
	}
}

// kill ends the session's processes with no warning, as a cancelled job does at last.
func (s *session) kill() {
	select {
	case <-s.exited:
	default:
		_ = syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL) // it may have just ended
		<-s.exited
	}
}

// news returns the text of all that follows the model's last message.
func (t *turn) news() string {
	var news string
	for _, message := range t.Messages {
		if news += textOf(message.Content); message.Role == "assistant" {
			news = ""
		}
	}
	return news
}

// context returns all the text that the model has in this turn.
func (t *turn) context() string {
	text := textOf(t.System)
	for _, message := range t.Messages {
		text += textOf(message.Content)
	}
	return text
}

func (t *turn) offers(tool string) bool {
	return slices.ContainsFunc(t.Tools, func(have struct{ Name string }) bool { return have.Name == tool })
}

// textOf flattens content, which is a string or a list of blocks.
func textOf(content json.RawMessage) string {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return text + "\n"
	}
	var blocks []struct {
		Text    string
		Content json.RawMessage
	}
	_ = json.Unmarshal(content, &blocks) // a block may have no content
	for _, block := range blocks {
		text += strings.TrimLeft(block.Text+"\n", "\n") + textOf(block.Content)
	}
	return text
}
