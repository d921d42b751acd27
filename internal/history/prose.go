package history

import (
	"iter"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// maxLineBytes is how much of one line is read.
const maxLineBytes = 2000

// A line is one line of an issue's body, without the space around it.
type line struct {
	text string
	// isCode is set inside a code fence.
	isCode bool
}

// bodyLines yields the lines that a reader of the issue sees, but for blank ones.
func bodyLines(body string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for text, kind := range markdown.Lines(sanitize.Clean(shorten.Prefix(body, maxTextBytes))) {
			text = strings.TrimSpace(shorten.Prefix(text, maxLineBytes))
			if text == "" || kind == markdown.OpeningFence || kind == markdown.ClosingFence {
				continue
			}
			if !yield(line{text, kind == markdown.Code}) {
				return
			}
		}
	}
}
