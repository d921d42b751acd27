package request

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
)

// A section is a heading with what stands under it. A label, such as a bold line or
// "Steps:", counts as a heading of a low level.
type section struct {
	// heading is nil for the root, and for text that continues after a section.
	heading *outline.Node
	level   int
	role    Role
	// hasOwnRole is set if the role comes from this heading, and not from its parent.
	hasOwnRole bool
	nodes      []*outline.Node
	children   []*section
}

// all returns the section and its descendants, in the order of the text.
func (s *section) all() []*section {
	sections := []*section{s}
	for _, child := range s.children {
		sections = append(sections, child.all()...)
	}
	return sections
}

// plainLabelLevel is the level of a label without any Markdown, which is the lowest.
const plainLabelLevel = outline.LabelLevel + 1

// nestSections puts the nodes under their headings, and returns the root.
func (d *document) nestSections(nodes []*outline.Node) *section {
	path := []*section{{}} // from the root to the current section
	for i, n := range nodes {
		listFollows := i+1 < len(nodes) && nodes[i+1].Kind == outline.List
		switch {
		case n.Kind == outline.Heading && (n.Quoted || d.isBoldSentence(n)):
			n.Kind = outline.Prose
		case n.Kind == outline.Heading:
			path = d.openSection(path, n, n.Level)
			continue
		case n.Kind == outline.Prose && !n.Quoted && d.isLabel(n.Text, listFollows):
			path = d.openSection(path, n, plainLabelLevel)
			continue
		}
		last := len(path) - 1
		if n.Kind == outline.Prose && !listFollows && path[last].endsAfterOneBlock() {
			parent := path[last-1]
			path[last] = &section{level: path[last].level, role: parent.role}
			parent.children = append(parent.children, path[last])
		}
		path[last].nodes = append(path[last].nodes, n)
	}
	return path[0]
}

// openSection starts a section, and returns the path from the root to it.
func (d *document) openSection(path []*section, heading *outline.Node, level int) []*section {
	role := d.roleOf(heading.Text)
	if isMarkedAsTask(heading) {
		role = ""
	} else if role == Form && d.reader.Is(lexicon.Field, heading.Text) {
		role = Environment // Under "Milestone", an author may list work as well as answer a form.
	}
	if role != "" && level == plainLabelLevel && (path[len(path)-1].hasOwnRole || len(path) == 1) {
		level = outline.LabelLevel // "Expected:" ends "**Steps**", and is not part of it.
	}
	for path[len(path)-1].level >= level {
		path = path[:len(path)-1]
	}
	parent := path[len(path)-1]
	s := &section{level: level, role: role.within(parent.role)}
	if heading.Text != "" {
		s.heading = heading
	}
	s.hasOwnRole = role != "" && s.role == role
	parent.children = append(parent.children, s)
	return append(path, s)
}

// endsAfterOneBlock reports whether the section is a label such as "Logs:" that has had
// its one list or code block. The prose that follows belongs to the parent again.
func (s *section) endsAfterOneBlock() bool {
	isBlockLabel := s.hasOwnRole && s.level >= outline.LabelLevel && s.role.is(Repro, Environment, Log, Excluded, Benefits, Criteria, References, Constraints)
	return isBlockLabel && len(s.nodes) == 1 && s.nodes[0].Kind != outline.Prose
}

// isBoldSentence tells "**This is urgent.**" from the label "**Summary**".
func (d *document) isBoldSentence(n *outline.Node) bool {
	isSentence := strings.TrimRight(n.Text, ".。") != n.Text || d.reader.Read(n.Text).IsConstraint()
	return n.Level == outline.LabelLevel && isSentence && d.roleOf(n.Text) == ""
}

// maxLabel is the length in bytes beyond which a line is a sentence and not a label.
const maxLabel = 48

// isLabel reports whether a line without Markdown serves as a heading, as "Steps to reproduce:" does.
func (d *document) isLabel(text string, listFollows bool) bool {
	name, hasColon := strings.CutSuffix(text, ":")
	if len(name) > maxLabel || strings.ContainsAny(name, ".。") {
		return false
	}
	if rest, isPhase := d.cutPhase(name); isPhase && (listFollows || rest == "") {
		return true
	}
	role, ok := d.reader.Cues(name).Longest(lexicon.Role)
	name, _, _ = strings.Cut(name, "(")
	switch {
	case !ok || strings.Contains(name, ":"):
		return false
	case role.Len() >= len(strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })): // The line has no other words.
		return true
	case Role(role.Name()).is(Log, Benefits): // "Here is an example:" introduces only one block.
		return false
	}
	return hasColon && role.Len()*5 >= len(name)*2 && !d.reader.Read(name).IsAsk()
}

// nodesOutside returns every node, at any depth, of the sections that have none of the roles.
func (d *document) nodesOutside(roles ...Role) []*outline.Node {
	var nodes []*outline.Node
	for _, s := range d.root.all() {
		if !s.role.is(roles...) {
			nodes = slices.AppendSeq(nodes, outline.All(s.nodes))
		}
	}
	return nodes
}

// prose returns the author's own lines about the request. It leaves out code, logs,
// quotations, the environment, and what is ruled out.
func (d *document) prose() []string {
	var lines []string
	for _, n := range d.nodesOutside(Environment, Log, Excluded, Alternatives, References, Form, Type, Checklist) {
		if n.Text != "" && !n.Quoted {
			lines = append(lines, n.Text)
		}
	}
	return lines
}
