package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// An entry is the lines of one key, without the comments that follow them.
// Encoding the parsed front matter again would respell all the rest, so a change
// replaces only these.
type entry struct {
	key string
	// from and to index the document's lines. For a new key, both are the end.
	from, to int
	// value is an empty node for a new key.
	value *yaml.Node
	// comment is what ends the key's own line, with the space before it.
	comment string
}

func (d *document) entry(key string) entry {
	i := d.find(key)
	if i < 0 {
		return entry{key: key, from: len(d.lines), to: len(d.lines), value: &yaml.Node{}}
	}
	e := entry{key: key, from: d.index(d.pairs[i]), to: len(d.lines), value: d.pairs[i+1]}
	if i+2 < len(d.pairs) {
		e.to = max(d.index(d.pairs[i+2]), e.from+1)
	}
	for e.to > e.from+1 && isRemark(d.lines[e.to-1]) {
		e.to--
	}
	if comment := cmp.Or(d.pairs[i].LineComment, e.value.LineComment); comment != "" {
		line := strings.TrimRight(d.lines[e.from], "\r\n")
		if at := strings.LastIndex(line, comment); at >= 0 {
			e.comment = line[len(strings.TrimRight(line[:at], " \t")):]
		} else {
			e.comment = " " + comment
		}
	}
	return e
}

// index returns the node's line as an index of the document's lines.
func (d *document) index(n *yaml.Node) int { return min(n.Line-d.firstLine(), len(d.lines)-1) }

func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// setText sets a key in the quotes that it had. An empty value removes the key.
func (d *document) setText(key, value string) error {
	e := d.entry(key)
	if value == d.text(key) && (value != "" || len(e.value.Content) == 0) {
		return nil
	}
	var lines []string
	if value != "" {
		lines = []string{key + ": " + quote(value, e.value.Style) + e.comment}
	} else if e.comment != "" {
		lines = []string{strings.TrimSpace(e.comment)}
	}
	return d.replace(e, append(lines, d.remarks(e)...), func(d *document) bool { return d.text(key) == value })
}

// setList keeps the list's layout, and the lines of the items that stay.
func (d *document) setList(key string, items []string) error {
	if slices.Equal(items, d.list(key)) {
		return nil
	}
	e := d.entry(key)
	took := func(d *document) bool { return slices.Equal(items, d.list(key)) }
	if len(items) == 0 || e.value.Style&yaml.FlowStyle != 0 && len(e.value.Content) > 0 {
		quoted := lists.Map(items, func(item string) string { return quote(item, e.value.Content[0].Style) })
		return d.replace(e, append([]string{key + ": [" + strings.Join(quoted, ", ") + "]" + e.comment}, d.remarks(e)...), took)
	}
	// Each item that was there keeps its line, and the comments above it.
	had, margin, next := map[string][]string{}, d.margin(e), e.from+1
	for _, n := range e.value.Content {
		if at := d.index(n); at >= next {
			had[scalar(n)], next = d.lines[next:at+1], at+1
		}
	}
	var lines, orphans []string
	for _, item := range items {
		if had[item] == nil {
			lines = append(lines, margin+"- "+quote(item, 0))
		}
		lines = append(lines, had[item]...)
	}
	for _, n := range e.value.Content {
		if old := had[scalar(n)]; len(old) > 0 && !slices.Contains(items, scalar(n)) {
			orphans = append(orphans, old[:len(old)-1]...)
		}
	}
	return d.replace(e, slices.Concat([]string{key + ":" + e.comment}, orphans, lines), took)
}

// A transition is a change of status.
type transition struct{ status, at string }

const transitionsKey = "transitions"

// addTransitions appends to the list, or replaces it.
func (d *document) addTransitions(more []transition, replace bool) error {
	e := d.entry(transitionsKey)
	lines, count := []string{transitionsKey + ":" + e.comment}, len(more)
	if !replace && len(e.value.Content) > 0 {
		lines, count = slices.Clone(d.lines[e.from:e.to]), count+len(e.value.Content)
	}
	margin := d.margin(e)
	for _, t := range more {
		lines = append(lines, margin+"- status: "+quote(t.status, 0), margin+"  at: "+quote(t.at, 0))
	}
	return d.replace(e, lines, func(d *document) bool { return len(d.value(transitionsKey).Content) == count })
}

// margin is the indentation of the entry's list items.
func (d *document) margin(e entry) string {
	for _, line := range d.lines[e.from:e.to] {
		if item := strings.TrimLeft(line, " "); strings.HasPrefix(item, "- ") {
			return line[:len(line)-len(item)]
		}
	}
	return "  "
}

// remarks returns the comment lines inside an entry.
func (d *document) remarks(e entry) []string {
	return slices.DeleteFunc(slices.Clone(d.lines[e.from:e.to]), func(line string) bool { return !isRemark(line) })
}

// replace puts the lines in the entry's place. It reads the result, and keeps
// it only if the change took and every other key is as it was.
func (d *document) replace(e entry, lines []string, took func(*document) bool) error {
	next, eol := *d, "\n"
	if first, _, _ := strings.Cut(d.String(), "\n"); strings.HasSuffix(first, "\r") {
		eol = "\r\n"
	}
	if !d.hasFrontMatter() {
		next.parts = markdown.Parts{Opening: "---" + eol, Closing: "---" + eol, Body: eol + d.parts.Body}
	}
	for i, line := range lines {
		if !strings.HasSuffix(line, "\n") {
			lines[i] = line + eol
		}
	}
	next.parts.FrontMatter = strings.Join(slices.Concat(d.lines[:e.from], lines, d.lines[e.to:]), "")
	parsed, err := parseDocument(next.String())
	if err != nil || !took(parsed) || parsed.parts != next.parts || !slices.EqualFunc(d.without(e.key), parsed.without(e.key), sameNode) {
		return fmt.Errorf("cannot change %q without touching other keys: edit the front matter by hand", e.key)
	}
	*d = *parsed
	return nil
}

func (d *document) without(key string) []*yaml.Node {
	var others []*yaml.Node
	for pair := range slices.Chunk(d.pairs, 2) {
		if pair[0].Value != key {
			others = append(others, pair...)
		}
	}
	return others
}

func sameNode(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, sameNode)
}

// quote spells a string in the given style, or bare where that is safe.
func quote(text string, style yaml.Style) string {
	if style&yaml.DoubleQuotedStyle != 0 || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	bare, err := yaml.Marshal(text)
	if style&yaml.SingleQuotedStyle != 0 || err != nil || string(bare) != text+"\n" || strings.ContainsAny(text, ",[]{}:?") {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return text
}
