package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
)

// columns holds the index of each kind of column in a table, or -1 if it has none.
type columns struct{ task, text, status, needs, id int }

func (c *collector) columnsOf(header []string) columns {
	find := func(name lexicon.Cue) int {
		return slices.IndexFunc(header, func(cell string) bool {
			return c.reader.Is(lexicon.Column+"."+name, outline.Plain(cell)) || name == "id" && cell == "#"
		})
	}
	return columns{task: find("task"), text: find("text"), status: find("status"), needs: find("needs"), id: find("id")}
}

// tracksWork reports whether a column such as "Status", "Depends on" or "Task" shows that the rows are work.
func (c *collector) tracksWork(table *outline.Node) bool {
	cols := c.columnsOf(table.Cells)
	return cols.status >= 0 || cols.needs >= 0 || cols.task >= 0 && c.doc.roleOf(table.Cells[cols.task]) == Tasks
}

// readTable reads a table of work as a list with an item for each row.
func (c *collector) readTable(table *outline.Node, in scope) {
	cols, tracksWork := c.columnsOf(table.Cells), c.tracksWork(table)
	if cols.task < 0 {
		cols.task, cols.text = cols.text, -1
	}
	if cols.task < 0 && (in.role.is(Tasks, Remaining) || tracksWork) {
		if cols.task = 0; cols.id == 0 || cols.status == 0 {
			cols.task = 1
		}
	}
	list := &outline.Node{Kind: outline.List, Quoted: table.Quoted}
	for _, row := range table.Children {
		if item := c.itemFromRow(row.Cells, cols); item.Text != "" {
			list.Children = append(list.Children, item)
		}
	}
	if len(list.Children) == 0 {
		return
	}
	if tracksWork && in.role.is("", Summary, Goal, Checklist) {
		in.role = Tasks
	}
	if in.role.holdsWork() || in.role == Criteria || c.sharesOf(list).requests > 0.5 {
		c.readList(list, in, "")
	}
}

func (c *collector) itemFromRow(cells []string, cols columns) *outline.Node {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	item := outline.ParseItem(cell(cols.task))
	if item.Text == "" {
		return item
	}
	if id := outline.Plain(cell(cols.id)); id != "" {
		if found, _ := cutID(id + ": x"); found != "" {
			item.Text = id + ": " + item.Text
		}
	}
	status := outline.ParseItem(cell(cols.status))
	hits := c.reader.Cues(status.Text)
	if status.Box == outline.Ticked || hits.Has(lexicon.Done) {
		item.Box = outline.Ticked
	} else if cols.status >= 0 {
		item.Box = outline.Open
	}
	item.Struck = item.Struck || hits.Has(lexicon.Dropped)
	if text := outline.Plain(cell(cols.text)); text != "" {
		item.Children = append(item.Children, &outline.Node{Text: text})
	}
	if needs := outline.Plain(cell(cols.needs)); strings.Trim(needs, "-–— ") != "" {
		item.Children = append(item.Children, &outline.Node{Text: "Depends on " + needs, Raw: needs})
	}
	return item
}
