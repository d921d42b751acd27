package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// readList reads a list. intro is the sentence above it, if there is one.
func (c *collector) readList(list *outline.Node, in scope, intro string) {
	c.lists++
	use := c.useOf(list, in, intro)
	switch use {
	case ignored:
		return
	case asRepro:
		in.role = Repro
	case asCriteria:
		in.role = Criteria
	case asWork:
		in.numbersAreOrder = in.numbersAreOrder || c.isProcedure(list)
	}
	followsAsk := false
	for _, item := range list.Children {
		if c.readItemAsHeading(item, in, use) {
			continue
		}
		if use == asSteps {
			ask := c.askFromItem(item, in, Listed)
			isWanted := ask.Clause.Imperative || ask.Clause.Stance == sentence.Expectation
			if isWanted && !c.reader.Has(item.Text, lexicon.Opinion) || ask.hasAnyBox || c.kind != plan.Bug {
				c.found.titleSteps = append(c.found.titleSteps, ask)
			}
			continue
		}
		if use != asWork {
			c.readItemByRole(item, in)
			continue
		}
		waits := followsAsk && (in.bulletsAreOrder || item.Number > 0 && in.numbersAreOrder)
		followsAsk = c.readItemAsWork(item, in, waits) || waits
	}
}

// isProcedure reports whether the numbers of a list are an order, which they often are not.
// They are if an item says "then" or releases the work, or if two items name a
// time ("Next week:") or an operation ("Back up").
func (c *collector) isProcedure(list *outline.Node) bool {
	hasOrderWord, stages := false, 0
	for _, item := range list.Children {
		after, ok := c.reader.Cues(item.Text).First(lexicon.After)
		if item.Number == 0 || ok && strings.Contains(item.Text[:after.Start], "(") {
			return false // An author who writes "(after 2)" has stated the whole order.
		}
		clause := c.clauseOf(withoutNumber(item.Text))
		label, _, hasLabel := strings.Cut(item.Text, ":")
		if hasLabel && c.reader.Has(label, lexicon.Opening, lexicon.Closing) || c.reader.Has(clause.Title, lexicon.Operation) {
			stages++
		}
		hasOrderWord = hasOrderWord || clause.Link.Orders() || c.reader.Has(clause.Title, lexicon.Rollout)
	}
	return hasOrderWord || stages > 1
}

// readItemAsHeading reads an item that only names its children, such as "Backend:".
// It reports whether the item is of that form.
func (c *collector) readItemAsHeading(item *outline.Node, in scope, use listUse) bool {
	if len(item.Children) == 0 || in.role.is(Criteria, Excluded, Repro, Alternatives) && use != asWork {
		return false
	}
	if item.Text != "" { // The text is empty in "- - a", and in an image with a list under it.
		name := strings.TrimRight(item.Text, ": ")
		role := c.roleOfLabel(item, name)
		if role == "" && !c.isGroupName(item, name, use) {
			return false
		}
		in = c.scopeUnder(name, role.within(in.role), role != "", in)
		if use == asWork && role == "" && !in.role.holdsWork() {
			in.role = Proposal
		}
	}
	c.readNodes(item.Children, in)
	return true
}

// roleOfLabel returns the role of a node such as "Out of scope:", or "".
func (c *collector) roleOfLabel(n *outline.Node, name string) Role {
	if n.HasBox() || !c.doc.isLabel(name+":", true) {
		return ""
	}
	return c.doc.roleOf(name)
}

// isGroupName reports whether an item's sub-items are asks, and not its steps.
func (c *collector) isGroupName(item *outline.Node, name string, use listUse) bool {
	sublist := outline.FirstList(item.Children)
	if item.HasBox() || sublist == nil {
		return false
	}
	_, isPhase := c.doc.cutPhase(name)
	clause := c.clauseOf(name)
	isAskItself := clause.Stance == sentence.Request && name == item.Text
	if isPhase || outline.HasBoxes(item.Children) && !isAskItself {
		return true
	}
	isShortNoun := !clause.Imperative && len(name) <= maxLabel/2 && item.Number == 0
	return use == asWork && isShortNoun && c.sharesOf(sublist).requests >= 0.6
}

// readItemAsWork reads an item of a list of work, and reports whether it was an ask.
func (c *collector) readItemAsWork(item *outline.Node, in scope, waitsForPrevious bool) bool {
	source := Listed
	if item.HasBox() || in.role.is(Tasks, Remaining) {
		source = Tasked
	}
	c.takePrerequisites(item, item.Raw, in)
	ask := c.askFromItem(item, in, source)
	isPlain := !ask.hasAnyBox
	switch {
	case c.reader.Has(item.Text, lexicon.Deferred) && item.Box != outline.Ticked: // "(separate PR)"
		c.found.excluded = appendTexts(c.found.excluded, item.Text, item.Children)
	case isPlain && c.isConstraint(ask.Clause) && !item.Struck:
		c.found.constraints = append(c.found.constraints, item.Text)
	case isPlain && (c.isPointer(item, ask.Clause) || c.reader.Has(item.Text, lexicon.Reader) && c.isReport()):
		// It is left out.
	case isPlain && ask.Clause.Stance == sentence.Question && (len(item.Children) == 0 || source < Tasked):
		c.found.questions = append(c.found.questions, item.Text)
	default:
		if waitsForPrevious && ask.Clause.Link != sentence.Finally {
			ask.Clause.Link = sentence.Then
		}
		c.addAsk(ask)
		return true
	}
	return false
}

// takePrerequisites makes asks of the boxes below a node that start with a word such as
// "Requires:" or stand under one, and removes them.
func (c *collector) takePrerequisites(parent *outline.Node, neededBy string, in scope) {
	lead := parent.Text
	for _, block := range parent.Children {
		_, isLedIn := c.reader.Cues(lead).EndingAt(lexicon.Prerequisite, len(lead))
		lead = block.Text
		block.Children = slices.DeleteFunc(block.Children, func(n *outline.Node) bool {
			if !n.HasBox() || !isLedIn && !c.reader.Cues(n.Text).StartsWith(lexicon.Prerequisite) {
				isLabel := outline.HasBoxes(n.Children) && !n.HasBox() && c.reader.Is(lexicon.Prerequisite, n.Text)
				c.takePrerequisites(n, neededBy, in)
				return isLabel
			}
			ask := c.askFromItem(n, in, Tasked)
			ask.neededBy = neededBy
			c.addAsk(ask)
			return true
		})
	}
}

// isPointer reports whether an item only refers to something: a path, "See #12" or "Owner: Ann".
func (c *collector) isPointer(item *outline.Node, clause sentence.Clause) bool {
	isOneWord := !strings.Contains(item.Text, " ") && !language.HasJapanese(item.Text) && len(item.Children) == 0
	isPath := strings.Contains(item.Text, "/") && strings.Contains(item.Text, ".") && !isIssueReference(item.Text)
	isSeeAlso := c.reader.Has(item.Text, lexicon.Reference) && !clause.IsAsk()
	return isOneWord && isPath || isSeeAlso || c.doc.isField(item.Text)
}

// readItemByRole files an item and its children under the role of their section.
func (c *collector) readItemByRole(item *outline.Node, in scope) {
	switch {
	case item.Text == "" || item.Struck && !item.HasBox():
		// Only the children are read.
	case in.role == Verification && item.Box == outline.Open:
		c.found.checks = append(c.found.checks, item.Text)
	case in.role.is(Criteria, Expected) || in.role == Verification && (item.HasBox() || !c.pullRequest):
		if item.HasBox() || !strings.HasSuffix(item.Text, ":") {
			c.found.criteria = append(c.found.criteria, c.askFromItem(&outline.Node{Raw: item.Raw, Text: item.Text, Box: item.Box, Struck: item.Struck}, in, Listed))
		}
	case in.role == Repro:
		c.found.repro = append(c.found.repro, item)
		return
	default:
		c.fileByRole(item.Text, in)
	}
	for _, child := range item.Children {
		c.readItemByRole(child, in)
	}
}
