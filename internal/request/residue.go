package request

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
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
	for _, template := range lists.First(templates, MaxTemplates) {
		if len(template) > MaxTemplateBytes {
			continue
		}
		template = outline.Clean(template)
		for n := range outline.All(outline.Parse(template)) {
			lines[letters(n.Text)] = true
		}
		for line := range strings.Lines(template) {
			line = strings.TrimLeft(line, " -")
			for _, key := range []string{"label:", "value:"} {
				line = strings.TrimPrefix(line, key)
			}
			lines[letters(outline.ParseItem(strings.TrimSpace(line)).Text)] = true
		}
	}
	delete(lines, "")
	return lines
}

// dropResidue removes what a template left behind. It also notes the answer to a
// template's question about the type of issue.
func (d *document) dropResidue(template lineSet) {
	for _, s := range d.root.all() {
		if s.role == Type && s.hasOwnRole {
			d.typeAnswer = cmp.Or(d.typeAnswer, firstAnswer(s.nodes))
		}
		for _, n := range s.nodes {
			if name, value, ok := strings.Cut(n.Text, ": "); ok && len(n.Text) <= maxLabel && d.roleOf(name) == Type {
				d.typeAnswer = cmp.Or(d.typeAnswer, value) // "Type: Bug"
			}
		}
		s.nodes = d.withoutResidue(s.nodes, template)
	}
}

// firstAnswer returns the first line that is not an unticked option.
func firstAnswer(nodes []*outline.Node) string {
	for n := range outline.All(nodes) {
		if n.Text != "" && n.Box != outline.Open {
			return n.Text
		}
	}
	return ""
}

func (d *document) withoutResidue(nodes []*outline.Node, template lineSet) []*outline.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *outline.Node) bool {
		if n.Kind == outline.List && d.isFormList(n) {
			return true
		}
		n.Children = d.withoutResidue(n.Children, template)
		isAnsweredLabel := len(n.Children) > 0 && (!n.HasBox() || n.Text == "") // The author wrote under a template's item.
		switch {
		case n.Kind == outline.List: // A single box "More" among others is the author's.
			return !slices.ContainsFunc(n.Children, func(item *outline.Node) bool { return len(item.Children) > 0 || !d.isPlaceholder(item) })
		case n.Kind == outline.Prose, n.Kind == outline.Item && n.Cells == nil && !isAnsweredLabel:
			return template[letters(n.Text)] || d.isResidue(n)
		}
		return false
	})
}

// italicQuestion matches a template's hint that was left in place of an answer: "_What is needed?_".
var italicQuestion = regexp.MustCompile(`^(_[^_]*\?_|\*[^*]*\?\*)$`)

func (d *document) isPlaceholder(n *outline.Node) bool {
	return letters(n.Text) == "" || d.reader.Is(lexicon.Blank, strings.Trim(n.Text, " .。()[]-/"))
}

// isResidue recognises a placeholder, a confirmation or an instruction to the author.
func (d *document) isResidue(n *outline.Node) bool {
	if n.Text == "" || italicQuestion.MatchString(n.Raw) || !n.HasBox() && d.isPlaceholder(n) {
		return true
	}
	hits := d.reader.Cues(n.Text)
	if n.HasBox() && strings.HasPrefix(n.Text, "I") && hits.StartsWith(lexicon.Pledge) { // "I searched for duplicates"
		return !strings.HasPrefix(n.Text, "I can ") // That starts a user story.
	}
	prompt, ok := hits.First(lexicon.Prompt)
	if !ok {
		return false
	}
	// "(if applicable)" may end a real task, which then starts with a verb.
	if _, isPledge := hits.StartingAt(lexicon.Pledge, prompt.Start); isPledge && prompt.Start > 0 && n.Kind == outline.Item {
		_, afterTag, _ := strings.Cut(n.Text, "] ")
		return !d.reader.Read(cmp.Or(afterTag, n.Text)).Imperative
	}
	return !n.HasBox() || hits.Has(lexicon.Pledge)
}

// priorityOption matches an option such as "P1: urgent", but not "P1: Fix the crash".
var priorityOption = regexp.MustCompile(`^P[0-4]\S*( \S+){0,2}$`)

// isFormList reports whether at least half of a list's boxes are confirmations, or options
// to choose from. The list is judged as a whole because a single box says little. An
// issue's list is the author's own if it has an order such as "Add a flag".
func (d *document) isFormList(list *outline.Node) bool {
	var boxes, pledges, options int
	startsWithPledge := strings.HasPrefix(list.Children[0].Text, "I ")
	for _, item := range list.Children {
		if !item.HasBox() {
			continue
		}
		boxes++
		clause := d.reader.Read(item.Text)
		isOrder := clause.Stance == sentence.Request && clause.VerbOnly && (item.Box == outline.Open || !startsWithPledge)
		isTemplate := d.reader.Has(item.Text, lexicon.Pledge, lexicon.Option, lexicon.Reader) || priorityOption.MatchString(item.Text)
		if isOrder && !isTemplate && !d.pullRequest {
			return false
		}
		if d.reader.Has(item.Text, lexicon.Pledge) && (!clause.IsAsk() || d.reader.Has(item.Text, lexicon.Reader)) {
			pledges++
		}
		if d.reader.Has(item.Text, lexicon.Option) || priorityOption.MatchString(item.Text) {
			options++
		}
	}
	return boxes > 0 && (pledges*2 >= boxes || options*2 >= max(boxes, 4))
}

// isField recognises a line such as "Priority: high".
func (d *document) isField(text string) bool {
	name, value, ok := strings.Cut(text, ":")
	return ok && d.reader.Is(lexicon.Field, strings.TrimSpace(name)) && !d.reader.Read(strings.TrimSpace(value)).IsAsk()
}
