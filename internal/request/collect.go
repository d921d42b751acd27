package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// content is what the body says. The fields without a comment are as in [Request].
type content struct {
	asks []Ask
	// criteria are kept as asks, because they become the asks if there are no others.
	criteria                                 []Ask
	checks, constraints, excluded, questions []string
	summary                                  string
	repro                                    []*outline.Node
	// orderSentences have a word such as "before", and so may put two asks in an order.
	orderSentences []string
	// titleSteps are the sentences and items that say more about what the title asks, and
	// titleDetails the ways that the author offers to do it.
	titleSteps   []Ask
	titleDetails []string
}

// A collector walks through the sections and gathers their content.
type collector struct {
	doc         *document
	reader      sentence.Reader
	kind        plan.Kind
	pullRequest bool
	found       content
	// lists and phases count those seen so far. A paragraph counts as a list.
	lists, phases int
	// headings has those read so far, and hasReadExpected is set after a statement of what is expected.
	headings        lineSet
	hasReadExpected bool
}

// A scope is what a line inherits from the headings and items above it.
type scope struct {
	role  Role
	group string
	phase int
	// numbersAreOrder is set where a numbered list is a sequence, as under "Migration".
	// bulletsAreOrder is set where every list is, as under "In this order".
	numbersAreOrder, bulletsAreOrder bool
}

func (d *document) collect() content {
	c := &collector{doc: d, reader: d.reader, kind: d.kind, pullRequest: d.pullRequest, headings: lineSet{}}
	c.readSection(d.root, scope{})
	c.choose()
	c.keepOpenBoxesOpen()
	return c.found
}

// reproSteps returns nothing for a single step, or if a step needs the block or the items below it.
func (c content) reproSteps() []string {
	needsMore := func(n *outline.Node) bool { return len(n.Children) > 0 || strings.HasSuffix(n.Text, ":") }
	steps := lists.Unique(lists.Map(c.repro, func(n *outline.Node) string { return n.Text }))
	if len(steps) < 2 || slices.ContainsFunc(c.repro, needsMore) {
		return nil
	}
	return steps
}

// isReport reports whether the request describes a problem, so that its steps are not work.
func (c *collector) isReport() bool { return c.kind == plan.Bug || c.kind == plan.Question }

func (c *collector) addAsk(ask Ask) { c.found.asks = append(c.found.asks, ask) }

func (c *collector) readSection(s *section, in scope) {
	if s.heading != nil {
		in = c.scopeUnder(s.heading.Text, s.role, s.hasOwnRole, in)
		isSecondReport := c.headings[s.heading.Text] && s.role.is(Repro, Expected) && c.isReport()
		c.headings[s.heading.Text] = true
		if isSecondReport && !outline.HasBoxes([]*outline.Node{s.asItem("")}) || c.readHeadingAsAsk(s, in) {
			return
		}
	}
	c.readNodes(s.nodes, in)
	for _, child := range s.children {
		c.readSection(child, in)
	}
}

// scopeUnder returns the scope below a heading, or below an item that acts as one.
func (c *collector) scopeUnder(heading string, role Role, hasOwnRole bool, in scope) scope {
	hits := c.reader.Cues(heading)
	in.group = strings.TrimRight(withoutNumber(heading), ": ")
	if hasOwnRole {
		in.role, in.numbersAreOrder, in.bulletsAreOrder = role, false, false
		// "Documentation tasks" names a group of the work, but "Tasks" does not.
		if !role.is(Tasks, Remaining, Prerequisites) || !hits.Has(lexicon.Area, lexicon.Opening, lexicon.Closing) {
			in.group = ""
		}
	}
	in.numbersAreOrder = in.numbersAreOrder || hits.Has(lexicon.Sequence)
	in.bulletsAreOrder = in.bulletsAreOrder || hits.Has(lexicon.ExplicitSequence) && role != Remaining // "Next steps" are in no order.
	if in.role == Steps {
		if in.role = Tasks; c.isReport() {
			in.role = Repro
		}
	}
	isReproStep := c.kind == plan.Bug && hits.Has(lexicon.StepPhase) // "Step 2" in a bug report
	if _, isPhase := c.doc.cutPhase(heading); isPhase && (in.role.holdsWork() || in.role.isGeneral() && !isReproStep) {
		c.phases++
		return scope{role: Tasks, group: in.group, phase: c.phases}
	}
	return in
}

func (c *collector) readNodes(nodes []*outline.Node, in scope) {
	for i := 0; i < len(nodes); i++ {
		switch n := nodes[i]; n.Kind {
		case outline.List:
			c.readList(n, in, "")
		case outline.Table:
			c.readTable(n, in)
		case outline.Prose:
			if i+1 < len(nodes) && nodes[i+1].Kind == outline.List {
				c.readIntroducedList(n, nodes[i+1], in)
				i++
			} else {
				sentences := c.reader.Split(n.Raw)
				leadsToCode := i+1 < len(nodes) && nodes[i+1].Kind == outline.Code
				if last := len(sentences) - 1; leadsToCode && in.role.is(Expected, Criteria) && c.announcesList(sentences[last]) {
					sentences = sentences[:last] // It means nothing without the block.
				}
				c.readProse(n, sentences, in)
			}
		}
	}
}

// keepOpenBoxesOpen makes checks of the open criteria if all asks are finished, so that the
// plan does not say that nothing is left.
func (c *collector) keepOpenBoxesOpen() {
	isOpen := func(a Ask) bool { return !a.Status.Closed() }
	if slices.ContainsFunc(c.found.asks, isOpen) || len(c.found.asks) == 0 && !c.pullRequest {
		return
	}
	c.found.criteria = slices.DeleteFunc(c.found.criteria, func(criterion Ask) bool {
		isCheck := criterion.HasBox && isOpen(criterion)
		if isCheck {
			c.found.checks = append(c.found.checks, criterion.Clause.Text)
		}
		return isCheck
	})
}
