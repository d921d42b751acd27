package slash

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
)

// An Item is one task that the command add adds.
type Item struct {
	Title string
	// Details are the lines that follow a title which ends its sentence.
	Details string
	Steps   []plan.Step
	// After has the ids of the tasks that it waits for.
	After []string
	// Done is set if it was written with a ticked box.
	Done bool
}

var (
	// These match "after T3", which is also how the plan comment says it in either language.
	afterAtStart = lazyPattern(`^(?:(?i:after)` + blank + `+(` + fullList + `)(?:[:：,，]|\s|$)|(` + fullList + `)` + blank + `*の後[にで]?[:：、\s\p{Zs}])`)
	afterAtEnd   = lazyPattern(`[\s\p{Zs},，、;·(（–—-]+(?:(?i:after)` + blank + `+(` + finalList + `)|(` + fullList + `)` + blank + `*の後[にで]?)[)）]?[.。]?$`)
)

// readItems reads add's text. A list gives a task for each item, unless a line that is a
// task itself stands before it: then the items are that task's steps.
func readItems(c *Command, rest string) bool {
	if !readText(c, rest) {
		return false
	}
	c.Text = ""
	lead, entries := splitList(rest)
	first, ok := c.readItem(lead)
	isHeading := strings.HasSuffix(first.Title, ":") || strings.HasSuffix(first.Title, "：")
	if first.Title != "" && (!isHeading || len(entries) == 0) {
		for _, e := range entries {
			first.Steps = append(first.Steps, e.step())
		}
		c.Items = []Item{first}
		return ok
	}
	for _, e := range entries {
		if len(c.Items) > 0 && e.indent >= entries[0].indent+2 {
			parent := &c.Items[len(c.Items)-1]
			parent.Steps = append(parent.Steps, e.step())
			continue
		}
		item, isRead := c.readItem(e.lines)
		item.After, item.Done = slices.Concat(first.After, item.After), e.done
		c.Items, ok = append(c.Items, item), ok && isRead
	}
	return ok && len(c.Items) > 0
}

// An entry is one item of a Markdown list, without its marker and its box.
type entry struct {
	indent int
	done   bool
	lines  []string
}

func (e entry) step() plan.Step { return plan.Step{Text: unwrap(e.lines), Done: e.done} }

// bullet matches the marks that mail programs and Japanese writers start an item with.
var bullet = lazyPattern(`^(?:[•◦・･●①-⑳]|[０-９]+[．）])`)

// itemMarkerLen returns the length of the list's marker that the line starts with, or 0.
func itemMarkerLen(line string) int {
	marker := bullet().FindString(line)
	if next, _ := utf8.DecodeRuneInString(line[len(marker):]); strings.HasSuffix(marker, "．") && unicode.IsDigit(next) {
		return 0 // a number such as １．５
	}
	return max(markdown.ListMarkerLen(line), len(marker))
}

// splitList returns the lines before the text's list, and the list.
func splitList(text string) (lead []string, entries []entry) {
	for raw := range strings.Lines(text) {
		line := strings.TrimSpace(raw)
		switch marker := itemMarkerLen(line); {
		case line == "":
		case marker > 0:
			e := entry{indent: strings.Index(strings.ReplaceAll(raw, "\t", "    "), line[:1])}
			line = strings.TrimSpace(line[marker:])
			if box, rest, found := markdown.CutBox(line); found {
				e.done, line = box.Ticked(), rest
			}
			e.lines = []string{line}
			entries = append(entries, e)
		case len(entries) > 0:
			last := &entries[len(entries)-1]
			last.lines = append(last.lines, line)
		default:
			lead = append(lead, line)
		}
	}
	return lead, entries
}

// readItem reads the lines of one task. Its title ends with the first line that ends a sentence.
func (c *Command) readItem(lines []string) (item Item, ok bool) {
	end := len(lines)
	if i := slices.IndexFunc(lines, endsSentence); i >= 0 {
		end = i + 1
	}
	item = Item{Title: unwrap(lines[:end]), Details: unwrap(lines[end:])}
	match := afterAtStart().FindStringSubmatch(item.Title)
	if match != nil {
		item.Title = strings.TrimSpace(strings.TrimPrefix(item.Title, match[0]))
	} else if match = afterAtEnd().FindStringSubmatch(item.Title); match != nil {
		item.Title = strings.TrimSuffix(item.Title, match[0])
	} else {
		return item, true
	}
	item.After, ok = c.readIDList(match[1] + match[2])
	return item, ok
}

func endsSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return strings.ContainsRune(".!?。！？", last)
}

// unwrap joins wrapped lines. Japanese has no space where a line was broken.
func unwrap(lines []string) string {
	text := ""
	for _, line := range lines {
		if last, _ := utf8.DecodeLastRuneInString(text); text != "" && !language.IsJapanese(last) {
			text += " "
		}
		text += line
	}
	return text
}
