// Package symbols divides source code into functions, methods and other stretches of lines.
//
// It has no parser. A lexer tells code from comments and strings (lines.go), patterns
// recognise the first line of a definition (languages.yaml), and the indentation shows where
// the definition ends (blocks.go). So it reads code that does not compile, and it misses
// definitions in code that is not indented.
package symbols

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/plan"
)

// A Kind is what a definition defines.
type Kind string

// The kinds of definition. A method is a function, and a value is a constant or a variable
// of several lines.
const (
	Function Kind = "function"
	Type     Kind = "type"
	Value    Kind = "value"
)

// A Definition is a function, a type or a value. It is zero for code outside all of them.
type Definition struct {
	Kind Kind
	// Parent is the name of the type or the function that it belongs to, if there is one.
	Name, Parent string
	// Line is the number of the line that has the name.
	Line int
}

// A Stretch is a definition with the comments above it, a part of a long one, or code
// between definitions. It has at most [plan.MaxPlaceLines] lines.
type Stretch struct {
	Definition
	// Start and End are the first and the last line, counted from 1.
	Start, End int
}

// Has reports whether the line with the number is in the stretch.
func (s Stretch) Has(line int) bool { return s.Start <= line && line <= s.End }

// A File is source code, divided into stretches that are in order and do not overlap.
type File struct {
	Lines     []Line
	Stretches []Stretch

	language *language
}

// LinesOf returns the lines of one of the file's stretches.
func (f File) LinesOf(s Stretch) []Line { return f.Lines[s.Start-1 : s.End] }

// Parse divides a file's text. The ending of the path gives the language.
func Parse(path, text string) File {
	language := languageOf(path)
	f := File{Lines: language.lines(text), language: language}
	o := outliner{language: language, lines: f.Lines, owners: make([]*Definition, len(f.Lines))}
	outside := &Definition{}
	o.assign(0, len(f.Lines), outside)
	o.readStatements(0, len(f.Lines), outside, 0)
	for start, end := 0, 0; start < len(f.Lines); start = end {
		for end < len(f.Lines) && o.owners[end] == o.owners[start] {
			end++
		}
		f.addStretches(*o.owners[start], start, end)
	}
	return f
}

// addStretches adds the lines from the index start up to end, in as many parts as their length needs.
func (f *File) addStretches(d Definition, start, end int) {
	for start < end {
		if f.Lines[start].Text == "" {
			start++
			continue
		}
		cut := f.endOfPart(start, end)
		last := cut
		for f.Lines[last-1].Text == "" {
			last--
		}
		if slices.ContainsFunc(f.Lines[start:last], hasWords) {
			f.Stretches = append(f.Stretches, Stretch{d, start + 1, last})
		}
		start = cut
	}
}

// hasWords is false for a line that only closes a block.
func hasWords(line Line) bool {
	return line.Text != "end" && strings.ContainsFunc(line.Text, unicode.IsLetter)
}

// endOfComments returns the end of the first long comment or doc string, or 0.
func (f *File) endOfComments(start, end int) int {
	const longComment = 10
	run := 0
	for i := start; i < min(end, start+plan.MaxPlaceLines+1); i++ {
		switch {
		case f.Lines[i].Code == "":
			run++
		case run >= longComment:
			return i
		default:
			run = 0
		}
	}
	return 0
}

// endOfPart returns where the first part of the lines ends. That is after a long comment, if the code
// then stays together. Otherwise the parts are about equally long, and end at a blank line if one is near.
func (f *File) endOfPart(start, end int) int {
	const reach = 10
	parts := (end - start + plan.MaxPlaceLines - 1) / plan.MaxPlaceLines
	if parts == 1 {
		return end
	}
	even, earliest := start+(end-start)/parts, end-(parts-1)*plan.MaxPlaceLines
	if cut := f.endOfComments(start, end); cut >= earliest && cut <= start+plan.MaxPlaceLines {
		return cut
	}
	for distance := range reach {
		for _, cut := range []int{even + distance, even - distance} {
			if cut >= earliest && cut <= start+plan.MaxPlaceLines && f.Lines[cut-1].Text == "" {
				return cut
			}
		}
	}
	return even
}
