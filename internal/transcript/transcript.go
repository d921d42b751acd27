// Package transcript reads a model's token usage from a Claude Code transcript,
// which is a file of JSON lines.
//
// The format is undocumented, and the last line may be half written. So a line that
// cannot be parsed is skipped, and callers treat an error as "usage unknown".
package transcript

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
)

// MaxBytes is how much of the end of a transcript [Read] looks at.
const MaxBytes = 64 << 20

// ErrNoUsage is returned for a transcript in which the model has not replied yet.
var ErrNoUsage = errors.New("the transcript records no use of tokens")

// Usage is what a transcript says about tokens.
type Usage struct {
	// Context is the size of the model's context in its last turn, and FirstContext in its first.
	Context, FirstContext int
	// Spent is the sum of input and output over all turns, without cache reads.
	Spent int
	// Turns counts the model's replies.
	Turns int
	// Model names the model of the last turn.
	Model string
}

// Read returns the usage in the transcript of a main thread or a subagent.
func Read(path string) (Usage, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // A named pipe must not block.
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
	return sumUsage(io.NewSectionReader(file, max(0, info.Size()-MaxBytes), MaxBytes))
}

// An entry is one line of a transcript.
type entry struct {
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

func sumUsage(r io.Reader) (Usage, error) {
	var usage Usage
	var lastID string
	var lastSpent int
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, MaxBytes)
	for lines.Scan() {
		var e entry
		if json.Unmarshal(lines.Bytes(), &e) != nil || e.Type != "assistant" {
			continue
		}
		tokens := e.Message.Usage
		newInput := int(tokens.Input) + int(tokens.CacheCreation)
		context := newInput + int(tokens.CacheRead)
		if context == 0 {
			continue // Claude Code writes its own notices as replies that used no tokens.
		}
		// A reply with several content blocks takes several lines, and the last has the final counts.
		if e.Message.ID != "" && e.Message.ID == lastID && context == usage.Context {
			usage.Spent, usage.Turns = usage.Spent-lastSpent, usage.Turns-1
		}
		lastID, lastSpent = e.Message.ID, newInput+int(tokens.Output)
		usage.Context, usage.FirstContext, usage.Model = context, cmp.Or(usage.FirstContext, context), e.Message.Model
		usage.Spent, usage.Turns = usage.Spent+lastSpent, usage.Turns+1
	}
	if usage.Context == 0 {
		return Usage{}, errors.Join(ErrNoUsage, lines.Err())
	}
	return usage, lines.Err()
}
