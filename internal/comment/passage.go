package comment

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// A passage is a person's text between two of Baton's lines.
type passage struct {
	lines []string
	fence markdown.Fence
	// extendsList is set if it starts as one more item of a list of Baton's, such as the questions.
	extendsList bool
}

// readLines sorts the lines into tasks, new tasks, Baton's other lines and people's passages.
func (r *editReader) readLines() {
	positions := r.positions()
	var text passage
	var lastItem *HandEdit // stands for the task on the previous line
	previous, isBelowList := -1, false
	for i, typed := range r.lines {
		if i == r.aboveMarker {
			r.endPassage(&text, false, false)
		}
		line, isTask := r.taskLines[i]
		position, isWritten := positions[i]
		if isWritten {
			r.endPassage(&text, isBelowList, position > previous+1)
			previous = position
		}
		switch {
		case isTask:
			r.readTask(line, typed, isWritten)
			lastItem, isBelowList = &HandEdit{Kind: Annotated, ID: line.ID}, true
		case isWritten && isIndented(typed): // A note may follow the evidence below a task's line.
		case isWritten:
			lastItem = nil
		case lastItem != nil && isEmptyItem(typed):
		case lastItem != nil && isIndented(typed):
			r.addIndented(lastItem, typed)
		case lastItem != nil && r.isGapInItem(i):
		case r.isNewTask(i, &text, lastItem != nil):
			lastItem = &HandEdit{Kind: LineAdded, Value: r.newTitle(typed), Typed: strings.TrimSpace(typed)}
			r.edits = append(r.edits, *lastItem)
		default:
			_, followsWritten := positions[i-1]
			text.extendsList = text.extendsList || followsWritten && isItem(r.lines[i-1]) && isItem(typed)
			text.fence.Next(typed)
			text.lines, lastItem = append(text.lines, typed), nil
		}
	}
	r.endPassage(&text, true, len(r.written.Lines)/digestSize > previous+1)
	r.addNote(NoteAbove, r.above, r.state.Notes.Above)
	r.addNote(NoteBelow, r.below, r.state.Notes.Below)
}

func isItem(text string) bool { return markdown.ListMarkerLen(strings.TrimSpace(text)) > 0 }

func isIndented(text string) bool {
	indent := strings.TrimSuffix(text, strings.TrimLeftFunc(text, unicode.IsSpace))
	return indent != text && indent != "" && indent != " "
}

// isEmptyItem reports whether the line is only what GitHub's editor adds when a person presses Enter in a list.
func isEmptyItem(text string) bool {
	return slices.Contains([]string{"-", "-[]"}, strings.Join(strings.Fields(text), ""))
}

// isGapInItem reports whether the line is blank and an indented one follows.
func (r *editReader) isGapInItem(i int) bool {
	return strings.TrimSpace(r.lines[i]) == "" && i+1 < len(r.lines) && isIndented(r.lines[i+1])
}

// isNewTask takes a box anywhere outside code, and any item that touches the list of tasks.
func (r *editReader) isNewTask(i int, text *passage, followsTask bool) bool {
	line, hasBox := parseLine(r.lines[i])
	if line.ID != "" {
		return true // In a note, it would be read as its task's line.
	}
	_, precedesTask := r.taskLines[i+1]
	isInList := hasBox || followsTask || precedesTask
	return line.Title != "" && isInList && !text.fence.IsOpen()
}

// newTitle returns all that was typed on a new line. It leaves out Baton's remarks,
// which a copy of another task's line brings along.
func (r *editReader) newTitle(text string) string {
	line, _ := parseLine(text)
	typed := lists.Filter(line.remarks, func(remark string) bool { return !r.isPart[digestOf(remark)] })
	return strings.Join(append([]string{line.Title}, typed...), separator)
}

// addIndented adds a line to the edit that the lines before it have begun, or begins one.
func (r *editReader) addIndented(item *HandEdit, typed string) {
	if item.Typed != "" {
		r.edits = r.edits[:len(r.edits)-1]
	}
	item.Typed = markdown.Join("\n", item.Typed, typed)
	r.edits = append(r.edits, *item)
}

// endPassage keeps the passage as a note, unless it took the place of Baton's own text.
func (r *editReader) endPassage(text *passage, isBelowList, replacesWritten bool) {
	typed := strings.Trim(strings.Join(text.lines, "\n"), "\n")
	notes := strings.Split(r.state.Notes.Above+"\n"+r.state.Notes.Below, "\n")
	wasNote := slices.ContainsFunc(text.lines, func(line string) bool { return strings.TrimSpace(line) != "" && slices.Contains(notes, line) })
	switch {
	case strings.TrimSpace(typed) == "":
	case (replacesWritten || text.extendsList) && !wasNote:
		r.edits = append(r.edits, HandEdit{Kind: Overwritten, Typed: typed})
	case isBelowList:
		r.below = append(r.below, typed)
	default:
		r.above = append(r.above, typed)
	}
	*text = passage{}
}

func (r *editReader) addNote(kind EditKind, passages []string, stored string) {
	if note := strings.TrimSpace(strings.Join(passages, "\n\n")); note != stored {
		r.edits = append(r.edits, HandEdit{Kind: kind, Value: note, Typed: note})
	}
}
