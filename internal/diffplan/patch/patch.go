// Package patch reads the hunks that GitHub gives for a changed file, and joins them with the
// file's text in a checkout, which may be from before the change or from after it.
//
// A patch is untrusted text. Nothing here fails on it: what is not a hunk is left out.
package patch

import (
	"regexp"
	"strconv"
	"strings"
)

// An Op says what a change does to a line. Its value is the line's first character in a patch.
type Op byte

// The operations on a line.
const (
	Kept    Op = ' '
	Added   Op = '+'
	Removed Op = '-'
)

// A Line is a line of a changed file.
type Line struct {
	Op Op
	// Text has no line end.
	Text string
	// Number counts from 1 in the file after the change. A removed line has the number of the line after it.
	Number int
}

// A Hunk is a run of changed lines with the lines around them.
type Hunk struct {
	// Heading is the line that git takes for the start of the function that the hunk is in.
	Heading string
	Lines   []Line
	// oldStart and newStart are the numbers of the first line before and after the change.
	oldStart, newStart int
}

var header = regexp.MustCompile(`^@@ -(\d{1,8})(?:,(\d+))? \+(\d{1,8})(?:,(\d+))? @@ ?(.*)`)

// Parse returns the hunks of a patch.
func Parse(text string) []Hunk {
	var hunks []Hunk
	number := 0
	for raw := range strings.Lines(text) {
		raw = strings.TrimRight(raw, "\r\n")
		if groups := header.FindStringSubmatch(raw); groups != nil {
			number = startOf(groups[3], groups[4])
			hunks = append(hunks, Hunk{Heading: groups[5], oldStart: startOf(groups[1], groups[2]), newStart: number})
			continue
		}
		if raw == "" { // Some tools drop the space of an empty line that is kept.
			raw = string(Kept)
		}
		op := Op(raw[0])
		if isLine := op == Kept || op == Added || op == Removed; !isLine || len(hunks) == 0 {
			continue
		}
		hunk := &hunks[len(hunks)-1]
		hunk.Lines = append(hunk.Lines, Line{op, withoutByteOrderMark(raw[1:]), number})
		if op != Removed {
			number++
		}
	}
	return hunks
}

// startOf returns the number of a range's first line. An empty range names the line before it.
func startOf(start, count string) int {
	number, _ := strconv.Atoi(start) // The header's pattern allows only a few digits.
	if count == "0" {
		number++
	}
	return max(1, number)
}

func withoutByteOrderMark(text string) string { return strings.TrimPrefix(text, "\ufeff") }

// Excerpt returns the lines of the hunks, each after its heading. It is the whole of a file that is
// added or removed, and all that is known of any other without a checkout.
func Excerpt(hunks []Hunk) []Line {
	var lines []Line
	heading := ""
	for _, hunk := range hunks {
		if hunk.Heading != "" && hunk.Heading != heading {
			lines = append(lines, Line{Kept, hunk.Heading, max(1, hunk.newStart-1)})
		}
		lines, heading = append(lines, hunk.Lines...), hunk.Heading
	}
	return lines
}
