package taskfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
)

// A row is what a table says of a task, besides its id, its text and its status.
type row struct {
	// depends is the cell of dependencies. givesOrder is set if the cell names
	// them all, or says that there are none, so that the layout adds nothing.
	depends    string
	givesOrder bool
	// details are the other cells, each after its header.
	details []line
}

// columns holds the index of each kind of column in a table, or -1 if it has none.
type columns struct {
	header                          []string
	text, status, depends, parallel int
	// holdsTasks is set if the header says so, and the table is not just one of things with ids.
	holdsTasks bool
	// hasTasks is set once a row has been taken as a task.
	hasTasks bool
}

var delimiterRow = regexp.MustCompile(`^[-:| \t]*-[-:| \t]*$`)

// readTables turns each table row that defines a task into that task's line. A row
// whose id is taken only sums up a task that stands elsewhere.
func readTables(lines []line, taken map[string]bool) {
	var table *columns
	for i := range lines {
		ln := &lines[i]
		switch {
		case !ln.isPlainText() || !strings.Contains(ln.text, "|"):
			table = nil
		case table == nil && i > 0 && delimiterRow.MatchString(ln.text):
			table = columnsOf(cellsOf(lines[i-1].text))
		case table != nil && table.text >= 0:
			task := table.read(cellsOf(ln.text))
			// Among tasks, a row that has a status but no id is one too. A row such as "Total" has neither.
			if isNewID(task.id, taken) || table.hasTasks && !task.hasID() && task.box != "" {
				task.raw, table.hasTasks = ln.raw, true
				*ln, taken[canonical(task.id)] = task, true
			}
		}
	}
}

// isNewID is false for an id that is taken, and for a range such as "T001-T005".
func isNewID(id string, taken map[string]bool) bool {
	return id != "" && !taken[canonical(id)] && !idRange.MatchString(id)
}

func cellsOf(text string) []string {
	const escapedPipe = "\x00"
	text = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(text, `\|`, escapedPipe), "|"), "|")
	cells := strings.Split(text, "|")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(strings.ReplaceAll(cell, escapedPipe, "|"))
	}
	return cells
}

func columnsOf(header []string) *columns {
	find := func(names embedded.WordSet) int {
		return slices.IndexFunc(header, func(cell string) bool { return names[asWord(cell)] })
	}
	names := words().Columns
	c := columns{header: header, text: find(names.Task), status: find(names.Status), depends: find(names.Depends), parallel: find(names.Parallel)}
	if c.holdsTasks = c.text >= 0 || c.depends >= 0; c.text < 0 {
		c.text = find(names.Text)
	}
	return &c
}

// read returns the line of a row. It is empty if the row has no text, or neither an id nor a status.
func (c *columns) read(cells []string) line {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	ln, idAt := c.findID(cells)
	textAt, mark := c.text, c.markOf(cell(c.status))
	if idAt < 0 && mark == "" {
		return line{}
	}
	if idAt == textAt && ln.text == "" { // The column "Task" holds the ids.
		textAt = slices.IndexFunc(c.header, func(name string) bool { return words().Columns.Text[asWord(name)] })
	}
	if idAt != textAt {
		ln.text = markdown.Join(" ", ln.text, cell(textAt))
	}
	if ln.text == "" {
		return line{}
	}
	if rest, ok := strings.CutPrefix(ln.text, "~~"); ok {
		ln.struck, ln.text = true, strings.Replace(rest, "~~", "", 1)
	}
	if words().Yes[asWord(cell(c.parallel))] {
		ln.text = "[" + parallelLabel + "] " + ln.text
	}
	ln.box, ln.isInformal = cmp.Or(mark, ln.box), !c.holdsTasks
	ln.row = &row{depends: idRange.ReplaceAllString(cell(c.depends), "$1–$2")}
	ln.row.givesOrder = c.depends >= 0 && (anyID.MatchString(ln.row.depends) || isEmptyCell(ln.row.depends))
	for i, name := range c.header {
		if !slices.Contains([]int{idAt, textAt, c.status, c.parallel}, i) && !isEmptyCell(cell(i)) {
			text := name + ": " + cell(i)
			ln.row.details = append(ln.row.details, line{}, line{raw: text, text: text})
		}
	}
	return ln
}

// findID returns the first cell that starts with an id, read as a task's line, and its index or -1.
func (c *columns) findID(cells []string) (ln line, at int) {
	for i, cell := range cells {
		if ln = readLine("- " + withBox(cell)); ln.hasID() && i != c.depends {
			return ln, i
		}
	}
	return line{bullet: true}, -1
}

// withBox puts an empty box before a cell that has none.
func withBox(cell string) string {
	if _, _, found := markdown.CutBox(cell); found {
		return cell
	}
	return "[ ] " + cell
}

func isEmptyCell(cell string) bool {
	return words().None[asWord(strings.Trim(cell, "()"))] || !strings.ContainsFunc(cell, isWordCharacter)
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// statusPhrase matches the words of "✅ Done (in May)" that may be a status.
var statusPhrase = regexp.MustCompile(`\pL[\pL /_-]*`)

// markOf returns the mark or word in a status cell that says how far the task is, or "".
func (c *columns) markOf(cell string) string {
	if box, _, found := markdown.CutBox(strings.TrimPrefix(cell, "- ")); found {
		return box.Mark
	}
	if c.status >= 0 && words().Statuses[plan.Complete][asWord(c.header[c.status])] && words().Yes[asWord(cell)] {
		return "x" // "Yes" under "Done"
	}
	phrase := statusPhrase.FindString(cell)
	firstWord, _, _ := strings.Cut(phrase, " ")
	symbol, _, _ := strings.Cut(cell, " ")
	for _, mark := range []string{phrase, firstWord, symbol} {
		if _, known := statusOfWord(mark); known && mark != "-" { // A dash is an empty cell.
			return mark
		}
	}
	return ""
}
