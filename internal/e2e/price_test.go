//go:build e2e && linux

package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"strings"

	"github.com/baton-action/baton/internal/window"
)

// What a token costs, as a multiple of one of uncached input.
const (
	newInputPrice    = 1.25 // It is written to the cache.
	cachedInputPrice = 0.1
	outputPrice      = 5
)

// A meter estimates a session's price from its requests, in o200k tokens. A prefix is cached
// at each cache_control mark, and never expires.
type meter struct {
	price  float64
	turns  int
	cached map[[sha256.Size]byte]bool
	// tokens has the count of each block that has been seen, since most come again in every request.
	tokens map[string]int
}

func newMeter() *meter { return &meter{cached: map[[sha256.Size]byte]bool{}, tokens: map[string]int{}} }

// request charges for a request's input, and returns its usage as the API would report it.
func (m *meter) request(body []byte) object {
	var total, cached int
	prefix := sha256.New()
	for _, block := range blocksOf(body) {
		_, isMarked := block["cache_control"]
		delete(block, "cache_control")
		text := readAs(block)
		if _, ok := m.tokens[text]; !ok {
			m.tokens[text] = window.Count(text)
		}
		total += m.tokens[text]
		prefix.Write([]byte(text))
		sum := [sha256.Size]byte(prefix.Sum(nil))
		if m.cached[sum] {
			cached = total
		}
		m.cached[sum] = m.cached[sum] || isMarked
	}
	m.turns++
	m.price += newInputPrice*float64(total-cached) + cachedInputPrice*float64(cached)
	return object{"input_tokens": 0, "cache_creation_input_tokens": total - cached, "cache_read_input_tokens": cached, "output_tokens": 1}
}

// reply charges for the model's answer.
func (m *meter) reply(block object) { m.price += outputPrice * float64(window.Count(readAs(block))) }

// blocksOf returns what the model reads of a request, in the order in which it is cached.
func blocksOf(body []byte) []object {
	var request struct {
		Tools, System []object
		Messages      []struct{ Content json.RawMessage }
	}
	_ = json.Unmarshal(body, &request) // The session has decoded it once already.
	var blocks []object
	for _, block := range append(request.Tools, request.System...) {
		text, _ := block["text"].(string)
		if block["defer_loading"] != true && !strings.HasPrefix(text, "x-anthropic-billing-header") {
			blocks = append(blocks, block)
		}
	}
	for _, message := range request.Messages {
		var content []object
		if json.Unmarshal(message.Content, &content) != nil {
			content = []object{{"type": "text", "text": strings.TrimSuffix(textOf(message.Content), "\n")}}
		}
		blocks = append(blocks, content...)
	}
	return blocks
}

// readAs returns a block as the text that is counted.
func readAs(block object) string {
	switch block["type"] {
	case "text":
		return block["text"].(string)
	case "tool_result":
		return textOf(json.RawMessage(asJSON(block["content"])))
	case "tool_use":
		return block["name"].(string) + window.JSON(block["input"])
	}
	return window.JSON(block)
}
