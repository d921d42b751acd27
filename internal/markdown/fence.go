// Package markdown finds the parts of a Markdown text that are not prose: fenced
// code blocks, YAML front matter and checkboxes. It reads line by line, so callers
// keep the author's exact text.
package markdown

import (
	"iter"
	"regexp"
	"strings"
)

// A Fence follows fenced code blocks from one line to the next. The zero value
// is outside any block.
type Fence struct {
	// marker is the run of backticks or tildes that opened the current block.
	marker string
	// Info is the text after the latest opening fence, such as "go".
	Info string
}

// A LineKind says whether a line is prose, code, or a fence around code.
type LineKind int

// The kinds of line that [Fence.Next] tells apart.
const (
	Prose LineKind = iota
	OpeningFence
	Code
	ClosingFence
)

// IsOpen reports whether the latest line left a code block open.
func (f *Fence) IsOpen() bool { return f.marker != "" }

// Next takes the next line of the text and returns its kind.
//
// A block opens with three or more backticks or tildes, which may follow a list
// marker. It closes only at a line that has nothing but the same character, at
// least as many times. So "~~~~^^^^" in a Python traceback closes nothing.
func (f *Fence) Next(line string) LineKind {
	line = strings.TrimSpace(line)
	if f.IsOpen() {
		if strings.HasPrefix(line, f.marker) && strings.Trim(line, f.marker[:1]) == "" {
			f.marker = ""
			return ClosingFence
		}
		return Code
	}
	line = withoutListMarkers(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return Prose
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return Prose // the backticks start a code span, as in ```x```
	}
	f.marker, f.Info = line[:len(line)-len(info)], strings.TrimSpace(info)
	return OpeningFence
}

// Lines yields each line of the text, with its line end, and its kind.
func Lines(text string) iter.Seq2[string, LineKind] {
	return func(yield func(string, LineKind) bool) {
		var fence Fence
		for line := range strings.Lines(text) {
			if !yield(line, fence.Next(line)) {
				return
			}
		}
	}
}

// OpensFence reports whether the line would open a code block.
func OpensFence(line string) bool { return new(Fence).Next(line) == OpeningFence }

// withoutListMarkers removes every list marker from the start of a line.
func withoutListMarkers(line string) string {
	for n := ListMarkerLen(line); n > 0; n = ListMarkerLen(line) {
		line = strings.TrimLeft(line[n:], " \t")
	}
	return line
}

var listMarker = regexp.MustCompile(`^([-*+]|\d{1,9}[.)])[ \t]`)

// ListMarkerLen returns the length of a leading "- ", "* ", "+ ", "1. " or "1) ", or 0.
func ListMarkerLen(line string) int { return len(listMarker.FindString(line)) }
