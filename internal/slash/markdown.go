package slash

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// quotingElements hold text that is quoted, folded away, struck out or not shown.
var quotingElements = strings.Fields("blockquote q details summary pre code samp kbd tt del s strike script style textarea")

// htmlMarkup matches an HTML comment or a tag. One that is never closed runs to the end.
var htmlMarkup = lazyPattern(`(?s)<!--.*?(?:-->|$)|<[!?][^>]*>?|<(/?)([A-Za-z][A-Za-z0-9-]*)(?:"[^"]*"|'[^']*'|[^>])*>?`)

// The parser's time grows with the square of each of these, and anyone can post a comment.
const (
	// MaxLinks bounds the links and images of a comment that has a command.
	MaxLinks = 500
	// MaxNesting bounds the quotes and lists that one of its lines opens.
	MaxNesting = 50
)

// tooDeep matches a line that starts with more than [MaxNesting] marks of quotes and lists.
var tooDeep = lazyPattern(`(?m)^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){` + strconv.Itoa(MaxNesting+1) + `}`)

// passedMarkupLimit returns the limit that the Markdown is past, or the zero Limit.
func passedMarkupLimit(source []byte) Limit {
	switch {
	case bytes.Count(source, []byte("](")) > MaxLinks:
		return Limit{"links", MaxLinks}
	case tooDeep().Match(source):
		return Limit{"nesting", MaxNesting}
	}
	return Limit{}
}

// newParser leaves out emphasis, which hides no text and is slow if its marks have no pairs.
func newParser() parser.Parser {
	inline := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool {
		return slices.Contains(p.Value.(parser.InlineParser).Trigger(), '*')
	})
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), parser.WithInlineParsers(inline...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
}

// ownLineStarts parses a comment as Markdown, and returns the offsets at which a line of
// its author's plain text can start. Quotes are left out, with their unmarked next lines,
// and so are code, links, images, HTML comments and the content of [quotingElements].
func ownLineStarts(source []byte) map[int]bool {
	w := ownTextWalker{source: source, starts: map[int]bool{}, open: map[string]int{}}
	_ = ast.Walk(newParser().Parse(text.NewReader(source)), w.visit) // visit returns no error
	return w.starts
}

type ownTextWalker struct {
	source []byte
	starts map[int]bool
	// open counts the open elements by name. Only quoting elements are in it.
	open map[string]int
	// inComment is set once an HTML comment is left open, which hides the rest of the page.
	inComment bool
}

func (w *ownTextWalker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.Blockquote, *ast.CodeSpan, *ast.Link, *ast.Image:
		return ast.WalkSkipChildren, nil
	case *ast.Text:
		w.addStart(n.Segment.Start)
	case *ast.RawHTML:
		w.readHTML(n.Segments.At(0).Start, n.Segments.At(n.Segments.Len()-1).Stop)
	case *ast.HTMLBlock:
		lines := n.Lines()
		w.readHTML(lines.At(0).Start, max(lines.At(lines.Len()-1).Stop, n.ClosureLine.Stop))
	}
	return ast.WalkContinue, nil
}

func (w *ownTextWalker) addStart(offset int) {
	if len(w.open) == 0 && !w.inComment {
		w.starts[offset] = true
	}
}

// readHTML follows the tags in a stretch of HTML. A line between them, such as the one
// under a pasted image, is plain text.
func (w *ownTextWalker) readHTML(start, stop int) {
	html, read := w.source[start:stop], 0
	addLines := func(end int) {
		for i := read; i < end; i++ {
			if html[i] == '\n' {
				w.addStart(start + len(html) - len(bytes.TrimLeft(html[i+1:], " ")))
			}
		}
	}
	for _, match := range htmlMarkup().FindAllSubmatchIndex(html, -1) {
		addLines(match[0])
		read = match[1]
		if markup := html[match[0]:match[1]]; bytes.HasPrefix(markup, []byte("<!--")) {
			w.inComment = w.inComment || !bytes.HasSuffix(markup, []byte("-->"))
		} else if match[4] >= 0 {
			w.readTag(strings.ToLower(string(html[match[4]:match[5]])), match[3] > match[2])
		}
	}
	addLines(len(html) - 1) // The last line break ends the stretch.
}

func (w *ownTextWalker) readTag(name string, closes bool) {
	switch {
	case !slices.Contains(quotingElements, name):
	case !closes:
		w.open[name]++
	case w.open[name] > 1:
		w.open[name]--
	default:
		delete(w.open, name)
	}
}
