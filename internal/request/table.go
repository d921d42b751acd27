package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
)

// columns are the places of a table's columns, or -1 where it has none.
type columns struct{ task, text, status, needs, id int }

func (c *collector) columnsOf(header []string) columns {
	find := func(name lexicon.Cue) int {
		return slices.IndexFunc(header, func(cell string) bool {
			_, ok := c.Reader.Is(lexicon.Column+"."+name, outline.Plain(cell))
			return ok || name == "id" && cell == "#"
		})
	}
	return columns{task: find("task"), text: find("text"), status: find("status"), needs: find("needs"), id: find("id")}
}

// table reads a table of work as a list with an item for each row.
func (c *collector) table(table *outline.Node, at place) {
	cols := c.columnsOf(table.Cells)
	tracked := cols.status >= 0 || cols.needs >= 0 || cols.task >= 0 && c.roleOf(table.Cells[cols.task]) == Tasks
	if cols.task < 0 {
		cols.task, cols.text = cols.text, -1
	}
	if cols.task < 0 && (at.role.is(Tasks, Remaining) || tracked) {
		cols.task = either(cols.id == 0 || cols.status == 0, 1, 0)
	}
	list := &outline.Node{Kind: outline.List, Quoted: table.Quoted}
	for _, row := range table.Children {
		if item := c.row(row.Cells, cols); item.Text != "" {
			list.Children = append(list.Children, item)
		}
	}
	if len(list.Children) == 0 {
		return
	}
	if tracked && at.role.is("", Summary, Goal, Checklist) {
		at.role = Tasks
	}
	if at.role.holdsWork() || at.role == Criteria || c.forms(list).work > 0.5 {
		c.list(list, at, "")
	}
}

func (c *collector) row(cells []string, cols columns) *outline.Node {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	item := outline.ItemOf(cell(cols.task))
	if item.Text == "" {
		return item
	}
	if id := outline.Plain(cell(cols.id)); id != "" {
		if found, _ := cutID(id + ": x"); found != "" {
			item.Text = id + ": " + item.Text
		}
	}
	status := outline.ItemOf(cell(cols.status))
	hits := c.Reader.Cues(status.Text)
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
