package window

import (
	"sort"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/baton-action/baton/internal/shorten"
)

// CutMark ends a text that was cut.
const CutMark = "…[cut]"

// The vocabulary takes longer to load than the rest of the program to start.
var tokenizer = sync.OnceValue(codec.NewO200kBase)

// Count returns the number of o200k tokens in text, which approximates Claude's.
func Count(text string) int {
	if text == "" {
		return 0
	}
	n, err := tokenizer().Count(text)
	if err != nil {
		return len(text) // no token is shorter than a byte
	}
	return n
}

// Cut returns text if it is within the budget of tokens, else as much of its
// start as is, with [CutMark], else "".
func Cut(text string, budget int) string {
	return CutTo(text, func(s string) bool { return within(s, budget) })
}

// maxBytesPerToken is several times what any real text has. A run of spaces has
// far more, and counting it again and again would take seconds.
const maxBytesPerToken = 32

func within(text string, budget int) bool {
	return len(text)/maxBytesPerToken <= budget && Count(text) <= budget
}

// CutTo is [Cut] for any measure. It never asks about much more text than fits,
// so its cost goes with the budget and not with the text.
func CutTo(text string, fits func(string) bool) string {
	low, high := 0, 256
	for ; high < len(text) && fits(shorten.Prefix(text, high)); high *= 2 {
		low = high
	}
	if high >= len(text) && fits(text) {
		return text
	}
	// Fewer steps than an exact search would take: the cut moves back to a break anyway.
	step := max(1, low/64)
	low /= 2
	steps := sort.Search((min(high, len(text))-low)/step, func(i int) bool {
		return !fits(shorten.Prefix(text, low+(i+1)*step) + CutMark)
	})
	// A shorter text can have more tokens, so the result is checked too.
	for end := low + steps*step; ; end = end * 9 / 10 {
		if cut := shorten.AtBoundary(text, end) + CutMark; fits(cut) {
			return cut
		}
		if end == 0 {
			return ""
		}
	}
}
