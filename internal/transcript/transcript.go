// Package transcript reads a model's real use of tokens from a Claude Code
// transcript, a file of JSON lines.
//
// The format is no contract and its writes lag, so a line that cannot be read
// is passed over, and callers treat an error as "not known".
package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
)

const (
	// MaxBytes is how much of a transcript's end [Read] looks at.
	MaxBytes = 64 << 20
	// MaxLineBytes is the longest line that is parsed. Longer ones hold a tool's
	// result, never a model's turn.
	MaxLineBytes = 1 << 20
	// tailBytes is where [Last] looks first: it nearly always holds a turn.
	tailBytes = 256 << 10
)

// ErrNoUsage is returned for a transcript with no turn of the model yet.
var ErrNoUsage = errors.New("the transcript records no use of tokens")

// Usage is what a transcript says about tokens.
type Usage struct {
	// Context is the size of the model's context in its last turn.
	Context int
	// Spent is the sum over all turns of new input and output. Input that was
	// read from the cache again is not counted again.
	Spent int
	// Model names the model of the last turn.
	Model string
}

// Read returns the use that a transcript records, a subagent's own included.
func Read(path string) (Usage, error) { return read(path, MaxBytes) }

// Last is [Read] without Spent, which lets it look only at the file's end.
func Last(path string) (Usage, error) {
	usage, err := read(path, tailBytes)
	if errors.Is(err, ErrNoUsage) {
		usage, err = read(path, MaxBytes)
	}
	usage.Spent = 0
	return usage, err
}

func read(path string, tail int64) (Usage, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return Usage{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Usage{}, err
	}
	if !info.Mode().IsRegular() {
		return Usage{}, fmt.Errorf("the transcript %s is not a regular file", path)
	}
	return scan(io.NewSectionReader(file, max(0, info.Size()-tail), tail))
}

// A turn is an assistant's line. A message with several blocks is written as
// several lines with one id, of which the last has the final counts.
type turn struct {
	Type    string `json:"type"`
	Message struct {
		ID    string `json:"id"`
		Model string `json:"model"`
		Usage struct {
			Input         uint32 `json:"input_tokens"`
			CacheCreation uint32 `json:"cache_creation_input_tokens"`
			CacheRead     uint32 `json:"cache_read_input_tokens"`
			Output        uint32 `json:"output_tokens"`
		} `json:"usage"`
	} `json:"message"`
}

func scan(r io.Reader) (Usage, error) {
	var usage Usage
	var lastID string
	var lastSpent int
	lines := bufio.NewReaderSize(r, MaxLineBytes)
	for {
		line, err := lines.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			line = nil
			_, err = lines.ReadSlice('\n')
		}
		var t turn
		if bytes.Contains(line, []byte(`"usage"`)) && json.Unmarshal(line, &t) == nil && t.Type == "assistant" {
			counts := t.Message.Usage
			fresh := int(counts.Input) + int(counts.CacheCreation)
			// Claude Code writes its own notices as turns that used nothing.
			if context := fresh + int(counts.CacheRead); context > 0 {
				if t.Message.ID != "" && t.Message.ID == lastID && context == usage.Context {
					usage.Spent -= lastSpent
				}
				lastID, lastSpent = t.Message.ID, fresh+int(counts.Output)
				usage = Usage{Context: context, Spent: usage.Spent + lastSpent, Model: t.Message.Model}
			}
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return Usage{}, err
		case usage.Context == 0:
			return Usage{}, ErrNoUsage
		default:
			return usage, nil
		}
	}
}
