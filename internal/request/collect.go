package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// Content reads the request as one of the given kind.
func (d *Document) Content(kind plan.Kind, pullRequest bool) Content {
	c := &collector{Document: d, kind: kind, pullRequest: pullRequest, title: NewIndex(d.Reader)}
	c.title.Add(0, d.Subject)
	c.section(d.root, place{})
	c.choose()
	return c.found
}

// A collector walks the sections and gathers their content.
type collector struct {
	*Document
	kind        plan.Kind
	pullRequest bool
	found       Content
	// criteria are kept as asks, which they become if the request has no others.
	criteria      []Ask
	lists, phases int
	// glossed is the share of the title's words that the Gloss has.
	glossed float64
	title   *Index
	// line is the prose being read.
	line *outline.Node
}

// A place is what a line inherits from the headings and items above it.
type place struct {
	role  Role
	group string
	phase int
	// ordered is set where a numbered list is a sequence, and stated where any is.
	ordered, stated bool
}

func (c *collector) section(s *section, at place) {
	if s.heading != nil {
		at = c.under(s.heading.Text, s.role, s.named, at)
		if c.headingAsk(s, at) {
			return
		}
	}
	if !at.role.is(Form, Type) {
		c.nodes(s.nodes, at)
	}
	for _, child := range s.sections {
		c.section(child, at)
	}
}

// under returns the place below a heading, or below an item that acts as one.
func (c *collector) under(heading string, role Role, named bool, at place) place {
	hits := c.Reader.Cues(heading)
	c.noteAwaited(heading)
	at.ordered = at.ordered && !named || hits.Has(lexicon.Sequence)
	at.stated = at.stated && !named || hits.Has(lexicon.Stated) && role != Remaining // "Next steps" are in no order
	at.group = strings.TrimRight(withoutNumber(heading), ": ")
	if named {
		// "Tasks" names no group, and "Documentation tasks" does.
		if at.role = role; !role.is(Tasks, Remaining, Prerequisites) || !hits.Has(lexicon.Area) && !hits.Has(lexicon.Opening) && !hits.Has(lexicon.Closing) {
			at.group = ""
		}
	}
	if at.role == Steps {
		if at.role = Tasks; c.kind == plan.Bug || c.kind == plan.Question {
			at.role = Repro
		}
	}
	if _, ok := c.phaseOf(heading); ok && (at.role.holdsWork() || (c.kind != plan.Bug || !hits.Has(lexicon.StepPhase)) && at.role.is("", Summary, Goal)) {
		c.phases++
		at.phase, at.ordered, at.stated, at.role = c.phases, false, false, Tasks
	}
	return at
}

// noteAwaited looks in a list's heading or lead-in for "before" and the title, as
// in "To do before we go public".
func (c *collector) noteAwaited(lead string) {
	hit, ok := c.Reader.Cues(lead).First(lexicon.Before)
	if !ok || hit.Name() == "numbered" || c.pullRequest || c.kind == plan.Bug || c.kind == plan.Question {
		return
	}
	matches := c.title.Matches(either(hit.Name() == "post", lead[:hit.Start], lead[hit.End:]))
	opens := len(c.found.Asks) == 0 && c.Reader.Cues(lead).Has(lexicon.Awaited)
	c.found.TitleComesLast = c.found.TitleComesLast || opens || len(matches) > 0 && matches[0].OfLine >= 0.6
}

func (c *collector) nodes(nodes []*outline.Node, at place) {
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		switch n.Kind {
		case outline.List:
			c.list(n, at, "")
		case outline.Table:
			c.table(n, at)
		case outline.Prose:
			if run := c.bareList(nodes, i, at); run != nil {
				c.list(run, at, "")
				i += len(run.Children) - 1
			} else if i+1 < len(nodes) && nodes[i+1].Kind == outline.List {
				c.introduced(n, nodes[i+1], at)
				i++
			} else {
				c.prose(n, c.Reader.Split(n.Raw), at)
			}
		}
	}
}

// headingAsk reads a section whose heading is itself an ask, such as
// "### 2. Cache the index", and reports whether it was one.
func (c *collector) headingAsk(s *section, at place) bool {
	boxed := false
	s.each(func(s *section) { boxed = boxed || hasBoxes(s.nodes) && s.role != Criteria })
	text := withoutNumber(s.heading.Text)
	rest, phase := c.phaseOf(text)
	if phase {
		text = rest
	}
	numbered := text != s.heading.Text
	clause := c.Reader.Read(text)
	listed := slices.ContainsFunc(s.nodes, func(n *outline.Node) bool {
		return n.Kind == outline.List && (!phase || !clause.Imperative || !c.isFactSheet(n))
	})
	switch {
	case s.named || boxed || c.Reader.Cues(text).Has(lexicon.Prompt) || text == "" || phase && (listed || len(s.sections) > 0):
		return false
	case c.kind == plan.Question:
		if !numbered || clause.Stance != sentence.Question {
			return false
		}
		c.found.Asks = append(c.found.Asks, Ask{Clause: clause, Quote: s.heading.Raw, Source: Listed, Status: plan.Pending})
		return true
	case at.role.holdsWork() && numbered:
	case clause.Stance != sentence.Request || !at.role.holdsWork() && (!at.role.is("", Summary, Goal, Design) || s.level == 1 && !numbered),
		listed && !numbered, !numbered && !phase && len(strings.Fields(text)) < 3 && !strings.Contains(text, "を") && len(s.nodes) > 0 && !at.role.holdsWork():
		return false
	}
	item := &outline.Node{Kind: outline.Item, Raw: s.heading.Raw, Text: text, Children: s.nodes}
	for _, child := range s.sections {
		item.Children = append(item.Children, child.asList())
	}
	at.group = ""
	ask := c.item(item, at, Listed)
	ask.Label = strings.Trim(strings.TrimSuffix(s.heading.Text, text), " .:()")
	if at.ordered && numbered && !phase && strings.Trim(ask.Label, "0") != "1" {
		ask.Link = sentence.Then
	}
	c.found.Asks = append(c.found.Asks, ask)
	return true
}

// isFactSheet reports whether every item is a one-word label with its value, as
// in "Impact: …". Such a list describes its heading and is no work of its own.
func (c *collector) isFactSheet(list *outline.Node) bool {
	return !slices.ContainsFunc(list.Children, func(item *outline.Node) bool {
		label, _, ok := strings.Cut(item.Text, ": ")
		return !ok || strings.Contains(label, " ") || strings.Contains(label, "`")
	})
}

// asList returns the section as a list of one item, for use below an ask.
func (s *section) asList() *outline.Node {
	item := &outline.Node{Kind: outline.Item, Raw: s.heading.Raw, Text: s.heading.Text, Children: slices.Clone(s.nodes)}
	for _, child := range s.sections {
		item.Children = append(item.Children, child.asList())
	}
	return &outline.Node{Kind: outline.List, Children: []*outline.Node{item}}
}
