package comment

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
)

// A HandEdit is one thing that a person changed in the plan comment, other than a tick.
type HandEdit struct {
	Kind EditKind
	// ID is the task that the edit is about, if it is about one.
	ID string
	// Value is the new title, mode or note, or the ids to wait for with spaces between them.
	Value string
	// Typed is the person's text as it stands in the comment.
	Typed string
}

// An EditKind says what a [HandEdit] does.
type EditKind int

// The kinds of edit.
const (
	Retitled     EditKind = iota
	ModeChanged           // Value is the mode as it was typed, which may not exist.
	WaitsChanged          // The line shows only the open tasks among its dependencies.
	StruckOut
	Annotated // Lines were indented under the task's line.
	LineAdded // See [HandEdit.NewLine].
	LineDeleted
	LinesMoved
	LineBroken // Typed has a task's id and title, but not at the start of a line with a box.
	NoteAbove  // Value is the whole note, and empty if it was deleted.
	NoteBelow
	Overwritten // Typed replaces or extends Baton's own text, so it has no place in the plan.
)

// NewLine reads the line that a [LineAdded] edit adds, and returns the lines indented under it.
func (e HandEdit) NewLine() (line Line, indented string) {
	first, indented, _ := strings.Cut(e.Typed, "\n")
	line, _ = parseLine(first)
	line.Title = e.Value
	return line, indented
}

// Annotation returns the lines of an [Annotated] edit as running text, which is how a task's notes are shown.
func (e HandEdit) Annotation() string {
	text := ""
	for line := range strings.Lines(e.Typed) {
		line, joiner := strings.TrimSpace(line), " "
		if marker := markdown.ListMarkerLen(line); marker > 0 {
			line, joiner = strings.TrimPrefix(strings.TrimSpace(line[marker:]), "[ ] "), "; "
		}
		text = markdown.Join(joiner, text, line)
	}
	return text
}

// HandEdits returns how a plan comment differs from what Baton wrote. oldBody is the comment
// before its last edit, or "". It is needed only if the comment has no record of Baton's text.
// Of a damaged comment it returns only the notes and the lines without an id.
func HandEdits(body, oldBody string) []HandEdit {
	r := newEditReader(body, oldBody)
	r.readLines()
	r.readDeletions()
	return r.edits
}

// TaskLines returns the line of each task, under the id that the task has in the plan. Unlike
// [Lines], it is not misled by a line that a person copied, renumbered or typed anew.
func TaskLines(body string) []Line {
	r := newEditReader(body, "")
	return lists.Map(slices.Sorted(maps.Keys(r.taskLines)), func(i int) Line { return r.taskLines[i] })
}

// An editReader compares the lines of one comment with those that Baton wrote.
type editReader struct {
	state     *State
	isDamaged bool
	written   textRecord
	isPart    map[string]bool
	lines     []string
	// aboveMarker counts the lines that stand above the marker.
	aboveMarker int
	// taskLines has the lines of the plan's tasks by their index, and hasLine those tasks' ids.
	taskLines map[int]Line
	hasLine   map[string]bool
	// meantBy maps an id that a person typed in renumbering the lines to the id in the plan.
	// That is "" for an id that now stands on a new line.
	meantBy map[string]string

	edits        []HandEdit
	above, below []string
}

func newEditReader(body, oldBody string) *editReader {
	r := &editReader{state: &State{}, taskLines: map[int]Line{}, hasLine: map[string]bool{}, meantBy: map[string]string{}}
	above, visible := splitAtMarker(body)
	stored, err := parseStored(body)
	if record := stored.Written; len(record.Lines) > 0 {
		r.state, r.written = &stored.State, record
	} else if _, before := splitAtMarker(cmp.Or(oldBody, body)); err == nil {
		r.state, r.written = &stored.State, guessFirstRelease(before, &stored.State)
	} else {
		r.isDamaged, r.written = true, guessDamaged(before)
	}
	r.aboveMarker = strings.Count(above, "\n") + 1
	r.lines = append(strings.Split(above, "\n"), joinWrappedTitles(strings.Split(visible, "\n"))...)
	r.isPart = lists.Set(splitDigests(r.written.Parts))
	r.findTaskLines()
	return r
}

// positions returns, for each line that Baton wrote, its index among the written ones.
func (r *editReader) positions() map[int]int {
	var indexes []int
	var digests []string
	for i, text := range r.lines {
		if line, isTask := r.taskLines[i]; isTask {
			indexes, digests = append(indexes, i), append(digests, digestOf(line.ID))
		} else if strings.TrimSpace(text) != "" && i >= r.aboveMarker {
			indexes, digests = append(indexes, i), append(digests, digestOf(text))
		}
	}
	positions := map[int]int{}
	for k, position := range align(splitDigests(r.written.Lines), digests) {
		if position >= 0 {
			positions[indexes[k]] = position
		}
	}
	return positions
}

// readTask compares a task's line with what Baton wrote there.
func (r *editReader) readTask(line Line, typed string, isInPlace bool) {
	t := r.state.Plan.Task(line.ID)
	if t == nil {
		return
	}
	add := func(kind EditKind, value string) {
		r.edits = append(r.edits, HandEdit{Kind: kind, ID: line.ID, Value: value, Typed: strings.TrimSpace(typed)})
	}
	if !r.isPart[titleDigest(line.ID, line.Title)] {
		add(Retitled, line.Title)
	}
	if line.Mode != "" && line.Mode != cmp.Or(t.Mode, "-") {
		add(ModeChanged, line.Mode)
	}
	hasOtherWords := slices.ContainsFunc(line.remarks, func(remark string) bool { return !r.isPart[digestOf(remark)] })
	// A line that was typed anew with only a title says nothing about the order, nor does "after T1 or so".
	statesOrder := len(line.WaitsFor) > 0 || line.Mode != "" && !hasOtherWords
	waitsFor, isKnown := r.idsInPlan(line.WaitsFor)
	if statesOrder && isKnown && !r.isPart[waitsDigest(line.ID, waitsFor)] {
		add(WaitsChanged, strings.Join(waitsFor, " "))
	}
	if line.Struck && t.Status != plan.Skipped {
		add(StruckOut, "")
	}
	if hasOtherWords || !isKnown {
		add(Overwritten, "")
	}
	if !isInPlace {
		add(LinesMoved, "")
	}
}

// readDeletions finds the tasks that have no line. One whose line was only broken, by a slip
// such as a deleted dash or line break, stays.
func (r *editReader) readDeletions() {
	for _, t := range r.state.Plan.Tasks {
		if r.hasLine[t.ID] {
			continue
		}
		isBroken := false
		for i, edit := range r.edits {
			isNote := edit.Kind == NoteAbove || edit.Kind == NoteBelow
			if !isNote && strings.Contains(edit.Typed, "**"+t.ID+"** "+Text(t.Title)+separator) {
				r.edits[i], isBroken = HandEdit{Kind: LineBroken, Typed: edit.Typed}, true
			}
		}
		if !isBroken {
			r.edits = append(r.edits, HandEdit{Kind: LineDeleted, ID: t.ID})
		}
	}
}
