// Package outline reads the structure of GitHub Markdown, and of the plainer
// forms that people type: headings, lists, tables, lines of prose and code.
//
// [Clean] normalizes characters, normalize.go rewrites informal
// marks as Markdown and limits nesting, and goldmark parses the blocks. Its
// inline parsers are left out, since they are quadratic on some input and the
// author's own line is wanted anyway: [Plain] removes inline marks in one pass.
package outline

import (
	_ "embed"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// Kind is the type of a [Node].
type Kind int

// The kinds of node. The children of a List or Table are its Items.
const (
	Prose Kind = iota
	Heading
	List
	Table
	Item
	Code
)

// Box is the state of an item's checkbox.
type Box int

// The states of a checkbox.
const (
	NoBox Box = iota
	Open
	Ticked
)

// Levels of the headings that Markdown does not know as such.
const (
	DetailsLevel = 6 // a <summary>; an empty heading of this level ends it
	LabelLevel   = 7 // a line in bold or in brackets
)

// A Node is a block, or one logical line of a paragraph.
type Node struct {
	Kind Kind
	// Raw is the line as written, without its list mark and box, and Text is
	// the same without inline marks.
	Raw, Text string
	Level     int
	// Number is an item's place in a numbered list, or 0.
	Number int
	Box    Box
	Struck bool
	Quoted bool
	// ContinuesParagraph is set on a line that is not the first of its paragraph.
	ContinuesParagraph bool
	// Cells are the header of a Table, or the row of one of its Items.
	Cells    []string
	Children []*Node
}

// Parse returns the top-level nodes of a text that has been through [Clean].
// Headings hold no children: what follows one is its section.
func Parse(cleaned string) []*Node {
	source := []byte(normalize(cleaned))
	p := parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	))
	return converter{source: source}.children(p.Parse(text.NewReader(source)))
}

type converter struct {
	source []byte
	quoted bool
	inItem bool
}

func (c converter) children(parent ast.Node) []*Node {
	var nodes []*Node
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		for _, node := range c.block(n) {
			node.Quoted = node.Quoted || c.quoted
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (c converter) block(n ast.Node) []*Node {
	switch n := n.(type) {
	case *ast.Heading:
		return c.heading(n)
	case *ast.Paragraph, *ast.TextBlock:
		return paragraph(c.visibleLines(n), c.inItem)
	case *ast.List:
		return []*Node{c.list(n)}
	case *ast.Blockquote:
		c.quoted = true
		return c.children(n)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return []*Node{{Kind: Code, Raw: strings.Join(c.lines(n), "\n")}}
	}
	return nil
}

// heading reads a long heading as a paragraph. Markdown makes a heading of any
// paragraph that has "---" right under it, which authors do not intend.
func (c converter) heading(n *ast.Heading) []*Node {
	lines := c.visibleLines(n)
	raw := strings.Join(lines, " ")
	if len(lines) > 1 || len(raw) > maxHeading {
		return paragraph(lines, c.inItem)
	}
	heading := &Node{Kind: Heading, Level: n.Level}
	heading.Box, heading.Raw = cutBox(statusMark.ReplaceAllStringFunc(raw, func(mark string) string {
		return map[bool]string{true: "[x] ", false: "[ ] "}[strings.Contains(mark, "DONE")] + mark[len(mark)-1:]
	}))
	heading.Text = Plain(heading.Raw)
	return []*Node{heading}
}

// statusMark matches the "TODO " of "TODO Move the code" and the letter after it, but not "TODO list".
var statusMark = regexp.MustCompile(`^[^\pL\pN]*(TODO|DONE):? +[A-Z]`)

const maxHeading = 400

func (c converter) list(n *ast.List) *Node {
	list := &Node{Kind: List}
	c.inItem = true
	number := n.Start
	for li := n.FirstChild(); li != nil; li = li.NextSibling() {
		item := &Node{Kind: Item, Quoted: c.quoted, Children: c.children(li)}
		if len(item.Children) > 0 && (item.Children[0].Kind == Prose || item.Children[0].Kind == Heading) {
			item.setLine(item.Children[0].Raw)
			item.Children = item.Children[1:]
		}
		if n.IsOrdered() {
			item.Number = max(number, 1)
			number++
		} else if own, _, ok := strings.Cut(item.Text, ". "); ok && item.Box != NoBox && len(own) <= 2 {
			item.Number, _ = strconv.Atoi(own) // The number follows the box: "- [ ] 2. Tag it".
		}
		list.Children = append(list.Children, item)
	}
	return list
}

func (n *Node) setLine(raw string) {
	n.Box, n.Raw = cutBox(raw)
	n.Text = Plain(n.Raw)
	if rest, ok := strings.CutPrefix(strings.TrimLeft(n.Raw, "*"), "~"); ok {
		// "~~Old~~ New" is a correction; "~~Old~~ (not needed)" is struck.
		struck, after, closed := strings.Cut(strings.TrimPrefix(rest, "~"), "~")
		after = strings.Trim(after, "~* ")
		isRemark := len(after) < len(struck) || strings.IndexAny(after, "(-:") == 0
		if n.Struck = closed && (isRemark || strings.Contains(struck, " ")); n.Struck {
			n.Text = Plain(struck)
		}
	}
}

//go:embed marks.yaml
var marksYAML []byte

var marks = embedded.YAML[struct {
	Logs   []string
	Labels [][2]string
	Tags   embedded.WordSet
}](marksYAML)

func cutBox(raw string) (Box, string) {
	box, rest, found := markdown.CutBox(raw)
	switch {
	case !found:
		return NoBox, raw
	case box.Ticked():
		return Ticked, rest
	}
	return Open, strings.TrimPrefix(rest, "* ") // Kiro writes an optional task as "[ ]* ".
}

func (c converter) lines(n ast.Node) []string {
	lines := make([]string, n.Lines().Len())
	for i := range lines {
		segment := n.Lines().At(i)
		lines[i] = strings.TrimSpace(string(segment.Value(c.source)))
	}
	return lines
}

func (c converter) visibleLines(n ast.Node) []string {
	return lists.Filter(lists.Map(c.lines(n), withoutHiddenText), func(line string) bool {
		_, size := tagAt(line)
		return size < len(line) // A tag on a line of its own only formats.
	})
}

// All yields the nodes and their descendants, in the order of the text.
func All(nodes []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(nodes, yield) }
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !yield(n) || !walk(n.Children, yield) })
}

// HasBox reports whether the node is an item with a checkbox.
func (n *Node) HasBox() bool { return n.Box != NoBox }

// HasBoxes reports whether any of the nodes or their descendants has a checkbox.
func HasBoxes(nodes []*Node) bool {
	return slices.ContainsFunc(nodes, func(n *Node) bool { return n.HasBox() || HasBoxes(n.Children) })
}

// FirstList returns the first of the nodes that is a list, or nil.
func FirstList(nodes []*Node) *Node {
	if i := slices.IndexFunc(nodes, func(n *Node) bool { return n.Kind == List }); i >= 0 {
		return nodes[i]
	}
	return nil
}
