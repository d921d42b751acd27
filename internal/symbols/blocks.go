package symbols

import (
	"cmp"
	"strings"

	"github.com/baton-action/baton/internal/plan"
)

const (
	// maxDepth is how deep in blocks definitions are looked for. It keeps the time linear.
	maxDepth = 8
	// minInnerLines is the length below which a value, or a function within a function, is
	// only a part of the code around it.
	minInnerLines = 5
)

// An outliner finds the innermost definition that each line belongs to. Its ranges are
// indexes of lines, and exclude their end.
type outliner struct {
	language *language
	lines    []Line
	owners   []*Definition
}

func (o *outliner) assign(start, end int, d *Definition) {
	for i := start; i < end; i++ {
		o.owners[i] = d
	}
}

// readStatements finds the definitions among the statements of one block.
func (o *outliner) readStatements(start, end int, parent *Definition, depth int) {
	for i := start; i < end && depth < maxDepth; {
		if o.lines[i].Code == "" || isLabel(o.lines[i].Code) {
			i++
			continue
		}
		next, owner := o.endOfStatement(i, end), parent
		if d, ok := o.definitionAt(i, next, parent); ok {
			owner = &d
			o.assign(o.startOfComments(i, start, parent), next, owner)
		}
		// A function that fits in a place stays whole.
		if owner == parent || owner.Kind != Function || next-i > plan.MaxPlaceLines {
			o.readStatements(i+1, next, owner, depth+1)
		}
		i = next
	}
}

func (o *outliner) definitionAt(start, end int, parent *Definition) (Definition, bool) {
	isShort, inFunction := end-start < minInnerLines, parent.Kind == Function
	if isShort && inFunction {
		return Definition{}, false
	}
	d, ok := o.language.definitionIn(o.lines[start].Code, o.lines[end-1].Code)
	if d.Kind == Value && (isShort || inFunction || parent.Kind == Value) {
		return Definition{}, false
	}
	d.Parent, d.Line = cmp.Or(d.Parent, parent.Name), start+1
	return d, ok
}

// endOfStatement returns the end of the statement at start, with its block if it has one.
func (o *outliner) endOfStatement(start, limit int) int {
	indent, end := o.lines[start].indent, start+1
	for i := end; i < limit; i++ {
		switch line := &o.lines[i]; {
		case line.Text == "":
		case line.isContinued:
			if end == i || o.lines[i-1].Text == "" && line.indent > indent {
				end = i + 1
			}
		case line.indent > indent:
			end = i + 1
		case line.Code == "", isLabel(line.Code):
		case line.indent == indent && continuesStatement(line.Code):
			end = i + 1
		default:
			return end
		}
	}
	return end
}

// continuesStatement is true for lines such as ") -> int:", "{", "}" and "end".
func continuesStatement(code string) bool {
	word := firstWord(code)
	return strings.IndexByte("{})]>:", code[0]) >= 0 || table().Continuations[word] && !strings.HasPrefix(code[len(word):], " =")
}

// isLabel is true for lines such as "public:" and "fail:", which stand left of their block.
func isLabel(code string) bool {
	word := firstWord(code)
	return len(code) == len(word)+1 && code[len(word)] == ':' && !table().Statements[word] && word != "except"
}

// startOfComments returns the first of the comments, decorators and attributes that stand
// straight above a definition.
func (o *outliner) startOfComments(definition, limit int, parent *Definition) int {
	i := definition
	for ; i > limit && o.owners[i-1] == parent; i-- {
		above := o.lines[i-1]
		isAttribute := above.Code != "" && strings.IndexByte("@#[", above.Code[0]) >= 0
		if above.Text == "" || above.Code != "" && !isAttribute || strings.HasSuffix(above.Text, `"""`) {
			break
		}
	}
	return i
}
