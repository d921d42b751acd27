package request

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
)

// A lineSet holds lines by their letters alone, so that a box that was ticked
// or a line that was made bold is still the same line.
type lineSet map[string]bool

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// templateLines collects the lines of Markdown templates and of issue forms.
func templateLines(templates []string) lineSet {
	lines := lineSet{}
	for _, template := range templates[:min(len(templates), MaxTemplates)] {
		if len(template) > MaxTemplateBytes {
			continue
		}
		template = outline.Clean(template)
		for n := range all(outline.Parse(template)) {
			lines[letters(n.Text)] = true
		}
		for line := range strings.Lines(template) {
			line = strings.TrimLeft(line, " -")
			for _, key := range []string{"label:", "value:"} {
				line = strings.TrimPrefix(line, key)
			}
			lines[letters(outline.ItemOf(strings.TrimSpace(line)).Text)] = true
		}
	}
	delete(lines, "")
	return lines
}

// dropResidue removes what the author did not write, and notes the answer to a
// template's question about the kind of request.
func (d *Document) dropResidue(root *section, template lineSet) {
	root.each(func(s *section) {
		if s.role == Type && s.named && d.Type == "" {
			d.Type = answer(s.nodes)
		}
		for _, n := range s.nodes {
			if name, value, ok := strings.Cut(n.Text, ": "); ok && d.Type == "" && len(n.Text) <= maxLabel && d.roleOf(name) == Type {
				d.Type = value // "Type: Bug"
			}
		}
		s.nodes = d.withoutResidue(s.nodes, template)
	})
}

// answer returns the ticked option, or else the first line.
func answer(nodes []*outline.Node) string {
	for n := range all(nodes) {
		if n.Text != "" && n.Box != outline.Open {
			return n.Text
		}
	}
	return ""
}

func (d *Document) withoutResidue(nodes []*outline.Node, template lineSet) []*outline.Node {
	var kept []*outline.Node
	for _, n := range nodes {
		if n.Kind == outline.List && d.isFormList(n) {
			continue
		}
		n.Children = d.withoutResidue(n.Children, template)
		switch {
		case n.Kind == outline.List && len(n.Children) == 0:
		case n.Kind == outline.Item && n.Cells != nil:
			kept = append(kept, n)
		case n.Kind == outline.Item && len(n.Children) > 0 && (n.Box == outline.NoBox || n.Text == ""):
			kept = append(kept, n) // a template's label, with the author's words under it
		case (n.Kind == outline.Item || n.Kind == outline.Prose) && (len(template) > 0 && template[letters(n.Text)] || d.isResidue(n)):
		default:
			kept = append(kept, n)
		}
	}
	return kept
}

func (d *Document) isResidue(n *outline.Node) bool {
	text := strings.Trim(n.Text, " .。()[]-/")
	if _, blank := d.Reader.Is(lexicon.Blank, text); blank || !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return true
	}
	if isItalicQuestion(n.Raw) {
		return true
	}
	hits := d.Reader.Cues(n.Text)
	if pledge, ok := hits.First(lexicon.Pledge); ok && n.Box != outline.NoBox && pledge.Start == 0 && strings.HasPrefix(n.Text, "I") {
		return !strings.HasPrefix(n.Text, "I can ") // which starts a user story
	}
	prompt, ok := hits.First(lexicon.Prompt)
	if !ok {
		return false
	}
	// A lone "(if applicable)" may end a real task. isFormList judges the list that it is in.
	if _, pledge := hits.At(lexicon.Pledge, prompt.Start); pledge && prompt.Start > 0 && n.Kind == outline.Item {
		_, words, _ := strings.Cut(n.Text, "] ")
		return !d.Reader.Read(cmp.Or(words, n.Text)).Imperative
	}
	return n.Box == outline.NoBox || hits.Has(lexicon.Pledge)
}

// isItalicQuestion recognises a template's hint that was left where the answer
// should go, as in "_What is needed?_".
func isItalicQuestion(raw string) bool {
	mark := raw[:min(len(raw), 1)]
	inner, closed := strings.CutSuffix(strings.TrimPrefix(raw, mark), "?"+mark)
	return closed && (mark == "_" || mark == "*") && !strings.Contains(inner, mark)
}

// isFormList recognises boxes that are pledges or options. One doubtful box
// says little, so the list is judged as a whole.
func (d *Document) isFormList(list *outline.Node) bool {
	var boxes, pledges, options int
	for _, item := range list.Children {
		if item.Box == outline.NoBox {
			continue
		}
		boxes++
		hits := d.Reader.Cues(item.Text)
		if c := d.Reader.Read(item.Text); hits.Has(lexicon.Pledge) && (!c.Asks() || strings.Contains(strings.ToLower(item.Text), "your ")) {
			pledges++
		}
		if hits.Has(lexicon.Option) || isGrade(item.Text) {
			options++
		}
	}
	return boxes > 0 && (pledges*2 >= boxes || options >= 2 && options*2 >= boxes)
}

// isGrade recognises an option such as "P1: urgent", but not "P1: Fix the crash".
func isGrade(text string) bool {
	return len(text) > 1 && text[0] == 'P' && '0' <= text[1] && text[1] <= '4' && strings.Count(text, " ") < 3
}

// isRoutine reports whether a pull request's boxes are those of any pull request.
// Work is named or ordered, where a template has the author attest that it "is" so.
func (d *Document) isRoutine(list *outline.Node) bool {
	routine := 0
	for _, item := range list.Children {
		hits, clause := d.Reader.Cues(item.Text), d.Reader.Read(item.Text)
		attests := !clause.Imperative && hits.Has(lexicon.Finite) && !strings.Contains(item.Text, "`")
		if item.Box != outline.NoBox && (attests || hits.Has(lexicon.Routine) || hits.Has(lexicon.Pledge)) {
			routine++
		}
	}
	return routine*2 > len(list.Children)
}

// isField recognises a line such as "Priority: high".
func (d *Document) isField(text string) bool {
	name, value, ok := strings.Cut(text, ":")
	_, known := d.Reader.Is(lexicon.Field, strings.TrimSpace(name))
	return ok && known && !d.Reader.Read(strings.TrimSpace(value)).Asks()
}

func hasBoxes(nodes []*outline.Node) bool {
	return slices.ContainsFunc(nodes, func(n *outline.Node) bool { return n.Box != outline.NoBox || hasBoxes(n.Children) })
}
