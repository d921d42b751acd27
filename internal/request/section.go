package request

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// Role is the part that a section plays in a request. The lexicon lists the
// headings of each. A section that plays no known part has the role "".
type Role string

// The roles.
const (
	Tasks         Role = "tasks"
	Remaining     Role = "remaining"
	Done          Role = "done"
	Proposal      Role = "proposal"
	Goal          Role = "goal"
	Changes       Role = "changes"
	Summary       Role = "summary"
	Criteria      Role = "criteria"
	Expected      Role = "expected"
	Verification  Role = "verification"
	Repro         Role = "repro"
	Steps         Role = "steps"
	Problem       Role = "problem"
	Background    Role = "background"
	Benefits      Role = "benefits"
	Alternatives  Role = "alternatives"
	Excluded      Role = "excluded"
	Constraints   Role = "constraints"
	Questions     Role = "questions"
	Environment   Role = "environment"
	Log           Role = "log"
	Notes         Role = "notes"
	Design        Role = "design"
	Prerequisites Role = "prerequisites"
	References    Role = "references"
	Checklist     Role = "checklist"
	Type          Role = "type"
	Form          Role = "form"
)

func (r Role) is(roles ...Role) bool { return slices.Contains(roles, r) }

// holdsWork reports whether a list in such a section is work, whatever its words.
func (r Role) holdsWork() bool { return r.is(Tasks, Remaining, Done, Proposal, Changes) }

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

// within returns the role of a section, given its own and its parent's.
func within(parent, own Role) Role {
	switch {
	case own == "", parent.is(Excluded, Alternatives) && !own.is(Criteria, Tasks),
		parent == Criteria && !own.is(Excluded, Notes, References, Tasks),
		// "Logs" and "Testing" under "Tasks" are areas of the work.
		parent.is(Tasks, Remaining, Changes) && own.is(Environment, Verification, Design, Prerequisites, Summary, Proposal, Steps, Checklist),
		parent.is(Repro, Verification) && own.is(Steps, Summary):
		return parent
	}
	return own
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

// roleOf gives a heading's role. "Add a version flag" has none: it is an ask
// that happens to hold the word "version".
func (d *Document) roleOf(heading string) Role {
	heading = withoutNumber(heading)
	name, _, _ := strings.Cut(heading, "(")
	name, _, _ = strings.Cut(name, " / ")
	hit, ok := d.Reader.Cues(name).Longest(lexicon.Role)
	if !ok {
		hit, ok = d.Reader.Cues(heading).Longest(lexicon.Role)
	}
	if _, phase := d.phaseOf(heading); !ok || phase {
		return ""
	}
	if c := d.Reader.Read(name); hit.Len()*5 < len(name)*3 && c.Stance == sentence.Request && c.Bare && !strings.HasPrefix(c.Title, "provide") {
		return ""
	}
	return Role(hit.Name())
}

// withoutNumber drops the "2." or "3.1" that numbers a heading.
func withoutNumber(heading string) string {
	rest := strings.TrimLeft(heading, "(0123456789.)①②③④⑤⑥⑦⑧⑨⑩")
	number := heading[:len(heading)-len(rest)]
	if rest == "" || len(number) > 6 || strings.Trim(number, "(.") == "" || strings.Trim(number, "0123456789") == "" {
		return heading
	}
	return strings.TrimLeft(rest, " :")
}

// phaseOf reads "Phase 2: Storage", and returns what follows the number.
func (d *Document) phaseOf(text string) (rest string, ok bool) {
	hit, ok := d.Reader.Cues(text[:min(len(text), maxLabel)]).First(lexicon.Phase)
	after := strings.TrimLeft(text[hit.End:], " #")
	rest = strings.TrimLeft(after, "0123456789.一二三四五")
	if len(after) > 0 && 'A' <= after[0] && after[0] <= 'F' && (len(after) == 1 || after[1] == ':' || after[1] == ' ') {
		rest = after[1:]
	}
	if !ok || rest == after || len(after)-len(rest) > 3 || strings.Contains(text[:len(text)-len(after)], "#") {
		return "", false
	}
	if len(rest) > 1 && rest[1] == ':' {
		rest = rest[1:] // "Phase 2A:"
	}
	return strings.TrimLeft(strings.TrimPrefix(rest, "段階"), " :.-–—)"), true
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
