package taskfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
)

// An item is a checkbox of Kiro's or OpenSpec's list, with the lines that belong to it.
type item struct {
	head *line
	body []line
	// parent is nil at the top. Either the number or the indentation makes an item a child.
	parent   *item
	children []*item
	heading  string
	section  int
	// index is that of the item's entry in the list.
	index int
}

// A numberedReader reads the tasks.md of Kiro and of OpenSpec. Both number their
// boxes as an outline, and in both every box is a task.
type numberedReader struct {
	*list
	items []*item
	// open holds the items that an indented line can belong to, the innermost last.
	open    []*item
	heading string
	section int
	// code has the fenced blocks that belong to no item, where Kiro's waves are.
	code strings.Builder
	// leftOut and inCode count the boxes that are not taken as tasks.
	leftOut, inCode int
}

// readNumbered returns nil if the text is neither Kiro's list nor OpenSpec's.
func readNumbered(text string, o Options) (*list, error) {
	if !markdown.HasBox(text) && !o.Hints.isTasksFile() {
		return nil, nil
	}
	lines := readLines(text)
	tooLong := len(lines) > MaxLines
	// A block that is the lesser part of its text is only an example.
	if inner := unfence(lines, (*line).isNumbered); 2*len(inner) > len(text) {
		lines = readLines(inner)
	}
	markUnclosedFenceAsProse(lines)
	readInformalBoxes(lines, func(ln *line) bool { return ln.number != "" && !ln.isSymbolBox })
	s := shapeOf(lines)
	format := s.format(o)
	if format == "" {
		return nil, nil
	}
	if tooLong {
		return nil, errTooManyLines
	}
	r := numberedReader{list: newList(format)}
	r.title = planTitle(s.title, o.Hints)
	// In an issue, the boxes above a numbered list are usually the template's.
	r.read(lines, o.Title != "" && !o.Hints.isTasksFile())
	if err := r.addTasks(); err != nil {
		return nil, err
	}
	if r.leftOut > 0 {
		r.warn("left_out", strconv.Itoa(r.leftOut))
	}
	if r.inCode > 0 {
		r.warn("in_code", strconv.Itoa(r.inCode))
	}
	if r.order(); r.edges > MaxDependencies {
		return nil, errTooManyDependencies
	}
	return r.list, nil
}

// markUnclosedFenceAsProse keeps a stray fence from hiding all the tasks below it.
func markUnclosedFenceAsProse(lines []line) {
	var fence markdown.Fence
	start := 0
	for i := range lines {
		if fence.Next(lines[i].raw) == markdown.OpeningFence {
			start = i
		}
	}
	for i := start; fence.IsOpen() && i < len(lines); i++ {
		lines[i].code, lines[i].opensFence = false, false
	}
}

// read makes an item of each box, and gives each other line to the item that it stands under.
func (r *numberedReader) read(lines []line, startsAtNumber bool) {
	for i := range lines {
		ln := &lines[i]
		switch {
		case ln.code && !ln.opensFence, ln.raw == "":
			r.inCode += countIf(ln.box != "")
		case ln.box != "" && startsAtNumber && ln.number == "" && len(r.items) == 0:
			r.leftOut++
		case ln.box != "":
			r.addItem(ln)
			continue
		case ln.level > 0:
			r.open, r.heading, r.section = nil, asTitle(ln.text), r.section+1
			if ln.level == 1 && len(r.items) == 0 {
				r.heading = "" // It is the list's title.
			}
		case ln.indent > 0 || i == 0 || lines[i-1].raw == "" || ln.text == "---":
			r.closeItems(ln.indent) // A line at the margin continues an item only if it touches it.
		}
		if len(r.open) > 0 {
			owner := r.open[len(r.open)-1]
			owner.body = append(owner.body, *ln)
		}
		if ln.code {
			r.code.WriteString(ln.raw + "\n")
		}
	}
}

// closeItems ends the items that a line with this indentation is not inside. Only a heading ends a heading.
func (r *numberedReader) closeItems(indent int) {
	for len(r.open) > 0 {
		if head := r.open[len(r.open)-1].head; head.level > 0 || head.indent < indent {
			return
		}
		r.open = r.open[:len(r.open)-1]
	}
}

func (r *numberedReader) addItem(head *line) {
	if r.closeItems(head.indent); head.level > 0 {
		r.open = nil
	}
	it := &item{head: head, parent: r.parentOf(head), heading: r.heading, section: r.section}
	r.items, r.open = append(r.items, it), append(r.open, it)
}

// parentOf goes by the numbers first, because Kiro often does not indent 2.1 under 2.
func (r *numberedReader) parentOf(head *line) *item {
	if len(r.items) > 0 {
		for above := r.items[len(r.items)-1]; above != nil; above = above.parent {
			if above.head.number != "" && strings.HasPrefix(head.number, above.head.number+".") {
				return above
			}
		}
	}
	for _, above := range slices.Backward(r.open) {
		if !areSiblingNumbers(head.number, above.head.number) {
			return above
		}
	}
	return nil
}

// areSiblingNumbers is true for 2.1 and 2.2, however they are indented.
func areSiblingNumbers(a, b string) bool {
	end := strings.LastIndex(a, ".") + 1
	return end > 0 && strings.LastIndex(b, ".")+1 == end && a[:end] == b[:end]
}
