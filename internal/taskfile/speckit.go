package taskfile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/plan"
)

// statedOrder marks a file whose phases and [P] marks only show one possible
// order, because they cannot express the plan's dependencies exactly.
const statedOrder = `<!-- baton: a task waits only for the tasks that it "depends on" -->`

// writtenByBaton makes a list known that is too short to know by its looks.
const writtenByBaton = "<!-- baton: spec-kit task list -->"

// A specKitReader walks the lines of a tasks.md.
type specKitReader struct {
	*list
	lines []line
	// exact is set by [statedOrder].
	exact bool
	// phase is the heading in force, and level its level if it is a phase.
	phase   string
	level   int
	section int
	// sources holds each entry's text, and prose the lines around them.
	sources []string
	prose   []string
	// dependsCells holds, by entry, the dependencies in a row of a table.
	dependsCells map[int]string
	leftOut      int
}

// readSpecKit returns nil if the text holds no spec-kit task list.
func readSpecKit(text string) (*list, error) {
	ours := strings.Contains(text, writtenByBaton)
	if !ours && !anyID.MatchString(text) {
		return nil, nil
	}
	lines, quoted := readLines(text), false
	tooLong := len(lines) > MaxLines
	if inner := unfence(lines, (*line).hasID); inner != "" {
		lines, quoted = readLines(inner), 2*len(inner) < len(text)
	}
	readOtherForms(lines)
	if !isSpecKit(lines, quoted) && (!ours || quoted) {
		return nil, nil
	}
	if tooLong {
		return nil, errTooManyLines
	}
	r := specKitReader{list: newList(SpecKit), lines: lines, exact: strings.Contains(text, statedOrder), dependsCells: map[int]string{}}
	if err := r.read(); err != nil {
		return nil, err
	}
	if r.leftOut > 0 {
		r.warn("left_out", strconv.Itoa(r.leftOut))
	}
	r.linkStated()
	if graph := r.breakCycles(); !r.exact {
		r.linkStages(graph.Order())
	}
	if r.edges > MaxDependencies {
		return nil, errTooManyDependencies
	}
	return r.list, nil
}

// readOtherForms finds the tasks that are written with no checkbox: as items with
// another mark, or in a table. Summaries have those forms too, so the id has to be new.
func readOtherForms(lines []line) {
	taken := map[string]bool{}
	for i := range lines {
		if ln := &lines[i]; ln.hasID() && !ln.code {
			taken[canonical(ln.id)] = true
		}
	}
	readInformalBoxes(lines, func(ln *line) bool { return isNewID(ln.id, taken) })
	readTables(lines, taken)
}

// anyID finds the start of a task's id. Most texts have none, and need no closer look.
var anyID = regexp.MustCompile(`T(ASK-)?\d`)

// isSpecKit asks for more than ids, since "T480" can be a laptop. A block that
// is the lesser part of its text may be only an example, and needs the most.
func isSpecKit(lines []line, quoted bool) bool {
	var ids, long, inRow, last int
	var padded, phased, parallel, boxed bool
	for i := range lines {
		ln := &lines[i]
		if ln.code {
			continue
		}
		phased, boxed = phased || ln.isPhase(), boxed || ln.box != "" && !ln.isInformal
		if digits := strings.TrimLeft(ln.id, "TASK-"); digits != "" {
			ids++
			if len(digits) >= 3 {
				long++
				if number(digits) == last+1 {
					inRow++
				}
				last = number(digits)
				padded = padded || digits[0] == '0'
			}
			parallel = parallel || strings.HasPrefix(ln.text, "[P]")
		}
	}
	hasLayout := phased || parallel
	isNumberedList := phased && long == ids || boxed && inRow >= 3
	switch {
	case quoted:
		return ids >= 3 && padded && hasLayout
	case padded:
		return ids >= 2 && boxed || hasLayout
	}
	return ids >= 2 && (parallel || isNumberedList)
}

func (r *specKitReader) read() error {
	for i := 0; i < len(r.lines); {
		ln, end := &r.lines[i], i+1
		var err error
		switch {
		case ln.code:
		case ln.row != nil:
			err = r.addItem(ln, ln.row.details)
		case ln.id != "", ln.box != "" && r.inPhase():
			end = r.end(i)
			err = r.addItem(ln, r.lines[i+1:end])
		case ln.box != "" && len(r.entries) > 0:
			end, err = r.addChecklist(i)
		case ln.box != "":
			r.leftOut++
		case ln.level > 0:
			r.heading(ln)
		default:
			r.prose = append(r.prose, ln.text)
		}
		if err != nil {
			return err
		}
		i = end
	}
	return nil
}

// inPhase reports whether a checkbox with no id stands among tasks.
func (r *specKitReader) inPhase() bool {
	return r.level > 0 || len(r.entries) > 0 && r.entries[len(r.entries)-1].section == r.section
}

func (r *specKitReader) heading(ln *line) {
	isFirstTopHeading := ln.level == 1 && r.title == "" && !ln.isPhase()
	if name, ok := strings.CutPrefix(ln.text, "Tasks:"); len(r.entries) == 0 && (ok || isFirstTopHeading) {
		r.title = name
		return
	}
	switch {
	case ln.isPhase():
		r.level = ln.level
	case r.level > 0 && ln.level > r.level:
		return
	default:
		r.level = 0
	}
	r.phase = asTitle(ln.text)
	r.section++
}

// end returns the index of the first line after the item or heading at i.
func (r *specKitReader) end(i int) int {
	head := &r.lines[i]
	inBlock := false
	for i++; i < len(r.lines); i++ {
		ln, before := &r.lines[i], &r.lines[i-1]
		wrapped := before.raw != "" && !before.code && ln.isPlainText() && strings.IndexAny(ln.text, "*-<>|_") != 0
		endsSection := ln.level > 0 && (head.level == 0 || ln.level <= head.level)
		switch {
		case ln.raw == "", inBlock && ln.code:
			continue
		case !ln.code && (ln.id != "" || endsSection):
			return i
		case head.level == 0 && ln.indent <= head.indent && !wrapped:
			return i
		}
		inBlock = ln.code
	}
	return i
}

func (r *specKitReader) addItem(head *line, body []line) error {
	t, source := readItem(head, body)
	name := head.id
	if name == "" {
		name = t.Quote
	}
	t.Imported.Phase = r.phase
	if i, isTaken := r.byID[canonical(head.id)]; isTaken && head.hasID() && r.mergeTwin(i, &t) {
		return nil
	}
	e := entry{task: t, number: plan.Number(canonical(head.id)), section: r.section}
	if head.row != nil {
		// An issue with such a table was planned as any other before, and its tasks have no keys.
		e.matchByWords, e.ignoresLayout, r.dependsCells[len(r.entries)] = true, head.row.givesOrder, head.row.depends
		source = t.Quote
	}
	r.sources = append(r.sources, source)
	_, err := r.add(e, canonical(name))
	return err
}

// addChecklist makes one task of a section's checkboxes that are outside every
// phase and have no id, such as a closing list of things to verify.
func (r *specKitReader) addChecklist(i int) (end int, err error) {
	end = i + 1
	for end < len(r.lines) && (r.lines[end].code || r.lines[end].level == 0 && r.lines[end].id == "") {
		end++
	}
	return end, r.addItem(&line{level: 1, text: r.phase}, r.lines[i:end])
}
