package request

import (
	"iter"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// A section is a heading or label with what stands under it.
type section struct {
	// heading is nil for the root, and for text that goes on after a section.
	heading *outline.Node
	level   int
	role    Role
	// named is set when the role is the heading's own, not its parent's.
	named    bool
	nodes    []*outline.Node
	sections []*section
}

// plainLevel is the level of a label with no marks, which ranks below all others.
const plainLevel = outline.LabelLevel + 1

// sections nests the nodes under their headings and labels.
func (d *Document) sections(nodes []*outline.Node) *section {
	path := []*section{{}}
	for i, n := range nodes {
		listFollows := i+1 < len(nodes) && nodes[i+1].Kind == outline.List
		switch {
		case n.Kind == outline.Heading && !n.Quoted && !d.isEmphasis(n):
			path = d.open(path, n, n.Level)
			continue
		case n.Kind == outline.Prose && !n.Quoted && d.isLabel(n.Text, listFollows):
			path = d.open(path, n, plainLevel)
			continue
		case n.Kind == outline.Heading:
			n.Kind = outline.Prose
		}
		if s := path[len(path)-1]; n.Kind == outline.Prose && !listFollows && s.isSpent() {
			// The text goes on in the parent's role, after this section.
			parent := path[len(path)-2]
			path[len(path)-1] = &section{level: s.level, role: parent.role}
			parent.sections = append(parent.sections, path[len(path)-1])
		}
		path[len(path)-1].nodes = append(path[len(path)-1].nodes, n)
	}
	return path[0]
}

// open starts a section, and returns the path from the root to it.
func (d *Document) open(path []*section, heading *outline.Node, level int) []*section {
	role := d.roleOf(heading.Text)
	if role != "" && level == plainLevel && (path[len(path)-1].named || len(path) == 1) {
		level = outline.LabelLevel
	}
	for path[len(path)-1].level >= level {
		path = path[:len(path)-1]
	}
	parent := path[len(path)-1]
	s := &section{heading: heading, level: level, role: within(parent.role, role)}
	if heading.Text == "" {
		s.heading = nil
	}
	s.named = role != "" && s.role == role
	parent.sections = append(parent.sections, s)
	return append(path, s)
}

// isSpent reports whether a label has had the one list or log that it was for.
// Unlike a heading, it does not cover the prose that follows.
func (s *section) isSpent() bool {
	return s.named && s.level >= outline.LabelLevel && len(s.nodes) == 1 && s.nodes[0].Kind != outline.Prose &&
		s.role.is(Repro, Environment, Log, Excluded, Benefits, Criteria, References, Constraints)
}

// isEmphasis tells a sentence in bold from a label in bold.
func (d *Document) isEmphasis(n *outline.Node) bool {
	return n.Level == outline.LabelLevel && d.roleOf(n.Text) == "" &&
		(strings.HasSuffix(n.Text, ".") || strings.HasSuffix(n.Text, "。") || d.Reader.Read(n.Text).Stance == sentence.Constraint)
}

// maxLabel is the length in bytes past which a line is a sentence.
const maxLabel = 48

// isLabel reports whether an unmarked line serves as a heading.
func (d *Document) isLabel(text string, listFollows bool) bool {
	name, colon := strings.CutSuffix(text, ":")
	if len(name) > maxLabel || strings.ContainsAny(name, ".。") {
		return false
	}
	if rest, phase := d.phaseOf(name); phase && (listFollows || rest == "") {
		return true
	}
	hit, known := d.Reader.Cues(name).Longest(lexicon.Role)
	name, _, _ = strings.Cut(name, "(")
	covered := hit.Len() >= len(strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }))
	if Role(hit.Name()).is(Log, Benefits) && !covered {
		return false // "For example:" and "This would allow:" lead into one block only
	}
	return known && !strings.Contains(name, ":") && (covered || colon && hit.Len()*5 >= len(name)*2 && !d.Reader.Read(name).Asks())
}

// all yields the nodes and their descendants, in the order of the text.
func all(nodes []*outline.Node) iter.Seq[*outline.Node] {
	return func(yield func(*outline.Node) bool) { walk(nodes, yield) }
}

func walk(nodes []*outline.Node, yield func(*outline.Node) bool) bool {
	for _, n := range nodes {
		if !yield(n) || !walk(n.Children, yield) {
			return false
		}
	}
	return true
}

func (s *section) each(visit func(*section)) {
	visit(s)
	for _, child := range s.sections {
		child.each(visit)
	}
}

// Has reports whether the request has a section in that role with something in it.
func (d *Document) Has(role Role) bool { return d.roles[role] }

// Boxes counts the checkboxes that are the author's own.
func (d *Document) Boxes() int {
	boxes := 0
	d.root.each(func(s *section) {
		for n := range all(s.nodes) {
			if n.Box != outline.NoBox && !s.role.is(Form, Type, Checklist, Prerequisites, Questions, Environment) {
				boxes++
			}
		}
	})
	return boxes
}

// Headings returns the headings that have something of the author's under them,
// other than the answer to a form's question.
func (d *Document) Headings() []string {
	var headings []string
	d.root.each(func(s *section) {
		if s.heading != nil && len(s.nodes) > 0 && !s.role.is(Type, Form) {
			headings = append(headings, s.heading.Text)
		}
	})
	return headings
}

// Code returns the request's blocks of code and its logs.
func (d *Document) Code() []string {
	var blocks []string
	d.root.each(func(s *section) {
		for n := range all(s.nodes) {
			if n.Kind == outline.Code {
				blocks = append(blocks, n.Raw)
			}
		}
	})
	return blocks
}

// Prose returns the author's own lines about the request: no code, logs,
// quotations, environment, or things that are ruled out.
func (d *Document) Prose() []string {
	var lines []string
	d.root.each(func(s *section) {
		for n := range all(s.nodes) {
			if n.Text != "" && !n.Quoted && !s.role.is(Environment, Log, Excluded, Alternatives, References, Form, Type, Checklist) {
				lines = append(lines, n.Text)
			}
		}
	})
	return lines
}
