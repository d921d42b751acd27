package request

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// introduced reads a line of prose and the list that follows it. The line's
// last sentence may say what the list is.
func (c *collector) introduced(line, list *outline.Node, at place) {
	sentences := c.Reader.Split(line.Raw)
	last := len(sentences) - 1
	lead := outline.Plain(sentences[last])
	hits := c.Reader.Cues(lead)
	clause := c.Reader.Read(lead)
	announces := strings.HasSuffix(lead, ":") || hits.Has(lexicon.Announcement)
	c.noteAwaited(lead)
	inner := at
	inner.ordered = at.ordered || hits.Has(lexicon.Sequence) || hits.Has(lexicon.Order) || clause.Link == sentence.First
	inner.stated = at.stated || hits.Has(lexicon.Stated) && c.roleOf(lead) != Remaining
	role := c.roleOf(lead)
	switch {
	case !announces && len(lead) > maxLabel && !role.is(Tasks):
	case !announces && hasBoxes(list.Children) && strings.TrimRight(lead, ".?!。") != lead: // a remark that happens to stand above the boxes
	case role.is(Repro, Alternatives, Excluded, Benefits, Criteria, Constraints), role == Log && !at.role.holdsWork() && !clause.Asks():
		inner.role = within(at.role, role)
	case hits.Has(lexicon.Choice):
		inner.role, sentences = Alternatives, append(sentences[:last], "")
	case !at.role.is("", Summary, Goal, Proposal, Notes, Problem, Background, Expected):
	case role == Steps:
		inner = c.under(lead, role, true, inner)
	case role.holdsWork():
		inner.role = role
	case clause.Stance == sentence.Request || clause.Asks() && announces && c.kind != plan.Bug && !c.Reader.IsUserAction(lead) || c.pullRequest && clause.Stance == sentence.Report:
		inner.role = Proposal
	case role != "" && role != Summary && !at.role.holdsWork():
		inner.role = role
	}
	if announces && len(lead) <= maxLabel && role == "" && !clause.Imperative {
		inner.group = strings.TrimSuffix(lead, ":")
	} else if len(lead) <= maxLabel && hits.Has(lexicon.Closing) && hasBoxes(list.Children) {
		inner.group = strings.TrimRight(lead, ",:") // "After publishing,"
	}
	before := len(c.found.Asks)
	c.prose(line, sentences[:last], at)
	use := c.listUse(list, inner, lead)
	if use == asWork && c.isOneAsk(clause, list) {
		item := &outline.Node{Kind: outline.Item, Raw: sentences[last], Text: lead, Children: []*outline.Node{list}}
		c.found.Asks = append(c.found.Asks, c.item(item, at, Listed))
		return
	}
	if !announces || use != asWork {
		c.prose(&outline.Node{Continues: len(c.found.Asks) > before, Quoted: line.Quoted}, sentences[last:], at)
	}
	c.list(list, inner, lead)
}

// isOneAsk reports whether a lead-in is itself the ask, and its list only the
// particulars: "Add a --format flag:" above the formats.
func (c *collector) isOneAsk(lead sentence.Clause, list *outline.Node) bool {
	text := strings.TrimSuffix(lead.Text, ":")
	hits := c.Reader.Cues(text)
	_, runsOn := hits.Ending(lexicon.Boundary, len(text))
	return lead.Stance == sentence.Request && lead.Imperative && (hits.Has(lexicon.Manner) || text != lead.Text && !runsOn && !hits.Has(lexicon.Announcement) && !hits.Has(lexicon.WorkLead)) &&
		!strings.HasPrefix(text, c.Title) && len(c.Reader.Terms(lead.Title)) > 1 && !hasBoxes(list.Children) && c.forms(list).work <= 0.5
}

func (c *collector) list(list *outline.Node, at place, lead string) {
	c.lists++
	use := c.listUse(list, at, lead)
	if use == asRepro {
		at.role = Repro
	}
	previous := false
	at.ordered = at.ordered || use == asWork && c.isProcedure(list)
	for _, item := range list.Children {
		switch {
		case use == asNothing:
		case c.groups(item, at, use):
		case use == asWork:
			previous = c.work(item, at, previous && c.follows(item, at))
		default:
			c.said(item, at)
		}
	}
}

// follows reports whether an item of a list of work comes after the one above it.
func (c *collector) follows(item *outline.Node, at place) bool {
	return at.stated || item.Number > 0 && (at.ordered || c.Reader.Cues(item.Text).Has(lexicon.BackReference))
}

// isProcedure reports whether the numbers of a list are an order. Often they
// are only bullets, but not where an item says "then" or ships the others' work,
// or where several say when ("Now:", "Next week:") or are operations ("Back up").
func (c *collector) isProcedure(list *outline.Node) bool {
	procedure, stages := false, 0
	for _, item := range list.Children {
		clause := c.read(withoutNumber(item.Text))
		if after, ok := c.Reader.Cues(item.Text).First(lexicon.After); item.Number == 0 || ok && strings.Contains(item.Text[:after.Start], "(") {
			return false // whoever notes "(after 2)" has given the whole order
		}
		label, _, _ := strings.Cut(item.Text, ":")
		hits := c.Reader.Cues(label)
		if label != item.Text && (hits.Has(lexicon.Opening) || hits.Has(lexicon.Closing)) || c.Reader.Cues(clause.Title).Has(lexicon.Operation) {
			stages++
		}
		procedure = procedure || stages > 1 || clause.Link != "" && clause.Link != sentence.Also || c.Reader.Cues(clause.Title).Has(lexicon.Rollout)
	}
	return procedure
}

// groups reads an item that is only a heading for its children, and reports
// whether it was one.
func (c *collector) groups(item *outline.Node, at place, use use) bool {
	if len(item.Children) == 0 || at.role.is(Criteria, Excluded, Repro, Alternatives) {
		return false
	}
	if item.Text == "" { // "- - a", or an image with a list under it
		c.nodes(item.Children, at)
		return true
	}
	name := strings.TrimRight(item.Text, ": ")
	_, phase := c.phaseOf(name)
	clause := c.read(name)
	role := either(c.isLabel(name+":", true) && item.Box == outline.NoBox, c.roleOf(name), "")
	listed := slices.ContainsFunc(item.Children, func(n *outline.Node) bool { return n.Kind == outline.List })
	switch {
	case role != "":
	case item.Box != outline.NoBox || !listed:
		return false
	case phase, hasBoxes(item.Children) && (clause.Stance != sentence.Request || name != item.Text):
	case use != asWork || clause.Imperative || len(name) > maxLabel/2 || item.Number > 0 || c.forms(firstList(item)).work < 0.6:
		return false
	}
	inner := c.under(name, within(at.role, role), role != "", at)
	if use == asWork && role == "" && !inner.role.holdsWork() {
		inner.role = Proposal
	}
	c.nodes(item.Children, inner)
	return true
}

func firstList(item *outline.Node) *outline.Node {
	return item.Children[slices.IndexFunc(item.Children, func(n *outline.Node) bool { return n.Kind == outline.List })]
}

// work adds an item of a list of work, and reports whether it was an ask.
func (c *collector) work(item *outline.Node, at place, follows bool) bool {
	source := either(item.Box != outline.NoBox || at.role.is(Tasks, Remaining), Tasked, Listed)
	ask := c.item(item, at, source)
	unboxed := item.Box == outline.NoBox
	switch {
	case c.Reader.Cues(item.Text).Has(lexicon.Elsewhere) && item.Box != outline.Ticked:
		c.found.Excluded = append(c.found.Excluded, ask.Title)
		return follows
	case (ask.Stance == sentence.Constraint || unboxed && c.limits(ask.Clause)) && !item.Struck:
		c.found.Constraints = append(c.found.Constraints, item.Text)
		return follows
	case unboxed && len(item.Children) == 0 && isPath(item.Text):
		return follows
	case unboxed && (c.isField(item.Text) || c.Reader.Cues(item.Text).Has(lexicon.Reference) && !ask.Asks() || ask.Stance == sentence.Courtesy && c.pullRequest):
		return follows
	case unboxed && ask.Stance == sentence.Question && len(item.Children) == 0:
		c.found.Questions = append(c.found.Questions, item.Text)
		return follows
	}
	if follows && ask.Link != sentence.Finally {
		ask.Link = sentence.Then
	}
	for _, child := range c.prerequisites(item) {
		first := c.item(child, at, source)
		first.Serves = ask.Quote
		c.found.Asks = append(c.found.Asks, first)
	}
	c.found.Asks = append(c.found.Asks, ask)
	return true
}

// said files an item, and its children, under its section's role.
func (c *collector) said(item *outline.Node, at place) {
	switch {
	case item.Text == "" || item.Struck:
	case at.role == Verification && item.Box == outline.Open:
		c.found.Checks = append(c.found.Checks, item.Text)
	case at.role.is(Criteria, Expected) || at.role == Verification && !c.pullRequest:
		if !strings.HasSuffix(item.Text, ":") {
			c.criteria = append(c.criteria, c.item(&outline.Node{Raw: item.Raw, Text: item.Text, Box: item.Box}, at, Listed))
		}
	case !c.filed(item.Text, at) && !isLink(item) && !isDefinition(item.Text):
		c.prose(&outline.Node{}, c.Reader.Split(item.Raw), at)
	}
	for _, child := range item.Children {
		c.said(child, at)
	}
}

// numberOf returns the label by which other lines may name an item.
func numberOf(item *outline.Node) string {
	return either(item.Number > 0, strconv.Itoa(item.Number), "")
}

// isPath reports whether an item only names a file or a page, which says where
// and not what.
func isPath(text string) bool {
	return !strings.Contains(text, " ") && strings.Contains(text, "/") && strings.Contains(text, ".") && !IsReference(text) && !sentence.IsJapanese(text)
}
