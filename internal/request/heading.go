package request

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// readHeadingAsAsk reads a section whose heading is itself an ask, such as
// "### 2. Cache the index". It reports whether the section is of that form.
func (c *collector) readHeadingAsAsk(s *section, in scope) bool {
	if c.isTaskHeading(s, in.role) {
		c.addAsk(c.askFromItem(s.asItem(s.heading.Text), scope{role: in.role, phase: in.phase}, Tasked))
		return true
	}
	text, isPhase := c.doc.cutPhase(withoutNumber(s.heading.Text))
	clause, isNumbered := c.reader.Read(text), text != s.heading.Text
	if text == "" || s.hasOwnRole || c.reader.Has(text, lexicon.Prompt) || c.holdsAsks(s, clause, isPhase) {
		return false
	}
	if c.kind == plan.Question || !c.isWorkHeading(s, clause, isNumbered, in.role) {
		return false
	}
	in.group = ""
	ask := c.askFromItem(s.asItem(text), in, Listed)
	ask.label = strings.Trim(strings.TrimSuffix(s.heading.Text, text), " .:()")
	isFirst := strings.Trim(ask.label, "0") == "1"
	if in.numbersAreOrder && isNumbered && !isPhase && !isFirst {
		ask.Clause.Link = sentence.Then
	}
	c.addAsk(ask)
	return true
}

// isMarkedAsTask is true for headings such as "TODO Move the code" and "T3: Move the code".
func isMarkedAsTask(heading *outline.Node) bool {
	id, _ := cutID(heading.Text)
	return heading.HasBox() || id != "" && unicode.IsUpper(rune(id[0])) && !strings.HasPrefix(id, "Q")
}

// isTaskHeading leaves out a marked heading that only groups boxes, or that is not among the work.
func (c *collector) isTaskHeading(s *section, role Role) bool {
	isAmongWork := s.heading.HasBox() || (role.isGeneral() || role.holdsWork()) && !c.isReport()
	return isMarkedAsTask(s.heading) && isAmongWork && !c.holdsAsks(s, sentence.Clause{}, false)
}

var fact = regexp.MustCompile("^[^ `]+: ")

// holdsAsks reports whether the asks are below the heading, so that it only groups them.
func (c *collector) holdsAsks(s *section, heading sentence.Clause, isPhase bool) bool {
	for _, inner := range s.all() {
		hasTasks := slices.ContainsFunc(inner.nodes, func(n *outline.Node) bool { return n.Kind == outline.Table && c.tracksWork(n) })
		if inner.role != Criteria && (hasTasks || outline.HasBoxes(inner.nodes)) {
			return true
		}
	}
	hasWorkList := slices.ContainsFunc(s.nodes, func(n *outline.Node) bool {
		// Under "Phase 1: Add a cache", items such as "Impact: high" are facts about the ask.
		return n.Kind == outline.List && (!heading.Imperative || slices.ContainsFunc(n.Children, func(item *outline.Node) bool { return !fact.MatchString(item.Text) }))
	})
	return isPhase && (hasWorkList || len(s.children) > 0)
}

// isWorkHeading reports whether a heading asks for work. Without a number it does so only
// inside a section of work. Elsewhere it is a topic or a template's prompt, whatever its words.
func (c *collector) isWorkHeading(s *section, heading sentence.Clause, isNumbered bool, role Role) bool {
	isRequest := heading.Stance == sentence.Request
	if isNumbered { // "2. Index cache" under "Tasks", or "2. Cache the index"
		return role.holdsWork() || isRequest && !c.doc.isBug && role.is("", Summary, Goal, Design)
	}
	return isRequest && role.holdsWork() && outline.FirstList(s.nodes) == nil
}

// asItem returns the section as a list item with the given text. Its subsections become sub-items.
func (s *section) asItem(text string) *outline.Node {
	item := &outline.Node{Kind: outline.Item, Text: text, Children: slices.Clone(s.nodes)}
	if s.heading != nil {
		item.Raw, item.Box = s.heading.Raw, s.heading.Box
	}
	for _, child := range s.children {
		name := cmp.Or(child.heading, &outline.Node{}).Text
		item.Children = append(item.Children, &outline.Node{Kind: outline.List, Children: []*outline.Node{child.asItem(name)}})
	}
	return item
}
