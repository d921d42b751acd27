package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"regexp"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// ServeStdio answers the messages on in until it ends or ctx does. Only
// messages go to out. Tool calls run one at a time, in the order they came.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out, messages io.Writer) error {
	stdio := server.NewStdioServer(s.core)
	stdio.SetErrorLogger(log.New(messages, "baton: ", 0))
	server.WithWorkerPoolSize(1)(stdio)
	server.WithQueueSize(queuedCalls)(stdio)
	replies := &syncWriter{w: out}
	err := stdio.Listen(ctx, &lineLimiter{in: bufio.NewReader(in), replies: replies}, replies)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// queuedCalls is how many tool calls a client can send ahead and have run in order.
const queuedCalls = 1000

// A syncWriter keeps whole the lines of two writers.
type syncWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (w *syncWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.w.Write(line)
}

var errMessageTooLarge = fmt.Errorf("a message is limited to %d MiB: send less at a time", MaxMessageBytes>>20)

// A lineLimiter passes on the lines that are within [MaxMessageBytes] and not
// blank. It answers a longer one with an error, and keeps no more of it.
type lineLimiter struct {
	in      *bufio.Reader
	replies io.Writer
	line    []byte
	err     error
}

func (l *lineLimiter) Read(p []byte) (int, error) {
	for len(l.line) == 0 {
		if l.err != nil {
			return 0, l.err
		}
		l.line, l.err = l.next()
	}
	n := copy(p, l.line)
	l.line = l.line[n:]
	return n, nil
}

func (l *lineLimiter) next() ([]byte, error) {
	var line []byte
	for {
		chunk, err := l.in.ReadSlice('\n')
		line = append(line, chunk...)
		if len(bytes.TrimSuffix(line, []byte("\n"))) > MaxMessageBytes {
			return nil, l.refuse(line, err)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			// PowerShell puts a byte order mark before what it pipes.
			return bytes.TrimLeft(line, "\ufeff \t\r\n"), err
		}
	}
}

// Clients write the id either first or last.
var (
	leadingID  = regexp.MustCompile(`^\s*\{[^{\[]*?` + idMember + `\s*,`)
	trailingID = regexp.MustCompile(`,\s*` + idMember + `[^{}\[\]]*\}\s*$`)
)

const (
	idMember = `"id"\s*:\s*(0|-?[1-9]\d*|"[\w .:/-]*")`
	// idBytes is how far from either end of a line its id is looked for.
	idBytes = 512
)

// refuse answers at once, and skips the rest of the line. If the id only comes
// at the end it answers again with that, or the client would wait for ever.
func (l *lineLimiter) refuse(start []byte, readErr error) error {
	id := findID(leadingID, start[:idBytes])
	if err := l.answer(id); err != nil {
		return err
	}
	end := start
	for errors.Is(readErr, bufio.ErrBufferFull) {
		var chunk []byte
		chunk, readErr = l.in.ReadSlice('\n')
		end = append(append(end[:0], end[len(end)-idBytes:]...), chunk...)
	}
	if late := findID(trailingID, end[len(end)-idBytes:]); id == nil && late != nil {
		if err := l.answer(late); err != nil {
			return err
		}
	}
	return readErr
}

func findID(pattern *regexp.Regexp, text []byte) json.RawMessage {
	if match := pattern.FindSubmatch(text); match != nil {
		return bytes.Clone(match[1])
	}
	return nil
}

func (l *lineLimiter) answer(id json.RawMessage) error { return writeTooLarge(l.replies, id) }

func writeTooLarge(w io.Writer, id json.RawMessage) error {
	return json.NewEncoder(w).Encode(struct {
		JSONRPC string                  `json:"jsonrpc"`
		ID      json.RawMessage         `json:"id"`
		Error   mcp.JSONRPCErrorDetails `json:"error"`
	}{mcp.JSONRPC_VERSION, id, mcp.JSONRPCErrorDetails{Code: mcp.INVALID_REQUEST, Message: errMessageTooLarge.Error()}})
}
