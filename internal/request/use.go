package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// use is what a list is taken for.
type use int

const (
	asNothing use = iota
	asWork
	asRepro
	// asSaid leaves the list to its section's role.
	asSaid
)

// listUse decides from a list's place, its lead-in and the form of its items.
func (c *collector) listUse(list *outline.Node, at place, lead string) use {
	boxed := hasBoxes(list.Children)
	switch {
	case at.role.is(Form, Type) || list.Quoted && !boxed:
		return asNothing
	case at.role == Repro && slices.ContainsFunc(list.Children, func(n *outline.Node) bool { return n.Box == outline.Ticked }) && !c.pullRequest:
		return asWork // nobody ticks off a way to reproduce a bug
	case at.role.is(Criteria, Excluded, Constraints, Questions, Repro, Alternatives), c.kind == plan.Question:
		return asSaid
	case c.pullRequest && at.role == Verification:
		return asSaid
	case c.pullRequest && boxed && !at.role.is(Tasks, Remaining) && (c.isRoutine(list) || at.role == Checklist && !c.isSpecific(list)):
		return asNothing
	case at.role == Prerequisites: // in a template, they are what to do before filing
		return either(boxed && c.Has(Tasks) && !c.pullRequest, asWork, asNothing)
	case at.role.holdsWork():
		return asWork
	}
	share := c.forms(list)
	switch {
	case at.role == Expected:
		return either(c.kind != plan.Bug && share.work > 0.5, asWork, asSaid)
	case at.role == Verification:
		return either(share.topical > 0.5 || boxed && share.work > 0.5, asWork, asSaid)
	case at.role == Design && !boxed:
		return either(share.orders >= 0.5, asWork, asSaid)
	case boxed && !at.role.is(Environment, References, Benefits, Log), boxed && share.work >= 0.5:
		return asWork
	case !at.role.is("", Summary, Goal, Checklist, Notes, Problem):
		return asNothing
	case c.kind == plan.Bug && !c.pullRequest && (share.user >= 0.3 || list.Children[0].Number > 0 && share.work < 0.75 && share.orders > 0):
		return asRepro
	case c.pullRequest && at.role == Notes && share.statements+share.orders > share.work:
		return asSaid // remarks on the change, though they use its verbs
	case at.role.is(Notes, Problem):
		return either(share.work > 0.6, asWork, asSaid)
	}
	outlined := list.Children[0].Number > 0 && c.kind != plan.Bug && share.orders >= 0.3 && share.user == 0
	return either(outlined || c.looksLikeWork(share, at, lead), asWork, asSaid)
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// looksLikeWork judges a list of plain bullets that no heading explains.
func (c *collector) looksLikeWork(share forms, at place, lead string) bool {
	switch {
	case share.fields >= 0.5:
		return false
	case share.work >= 0.5 || share.orders > 0.6 && share.user < 0.5 && c.kind != plan.Bug:
		return true
	case c.pullRequest:
		return share.references < 0.5 && (at.group == "" || share.orders > 0)
	case c.kind == plan.Bug:
		return c.isWholeBody() && lead == ""
	case share.references > 0.8 && lead == "" && at.group == "":
		return true
	case at.role == Goal || share.statements >= 0.5 && !c.isWholeBody():
		return false
	}
	return c.isWholeBody() && lead == "" || c.Reader.Cues(lead).Has(lexicon.WorkLead) || share.work >= 0.3
}

// isWholeBody reports whether the request is one list and nothing else.
func (c *collector) isWholeBody() bool {
	s := c.root
	if len(s.nodes) == 0 && len(s.sections) == 1 {
		s = s.sections[0]
	}
	return len(s.sections) == 0 && len(s.nodes) == 1
}

// isSpecific reports whether a checklist is about this change rather than any.
func (c *collector) isSpecific(list *outline.Node) bool {
	return !slices.ContainsFunc(list.Children, func(item *outline.Node) bool {
		hits := c.Reader.Cues(item.Text)
		return hits.Has(lexicon.Routine) || hits.Has(lexicon.Pledge)
	}) && c.forms(list).work >= 0.5
}

// forms are the shares of a list's items that have each form.
type forms struct{ work, orders, user, statements, fields, references, topical float64 }

// sampled is how many items of a list are enough to judge it by.
const sampled = 40

func (c *collector) forms(list *outline.Node) forms {
	var f forms
	items := list.Children[:min(len(list.Children), sampled)]
	for _, item := range items {
		one := 1 / float64(len(items))
		clause := c.read(item.Text)
		if hits := c.Reader.Cues(item.Text); hits.Has(lexicon.Act) || hits.Has(lexicon.Topic) && !hits.Has(lexicon.Finite) {
			f.topical += one
		}
		switch {
		case c.isField(item.Text), isLink(item), isDefinition(item.Text):
			f.fields += one
		case IsReference(item.Text):
			f.references += one
		case clause.Stance == sentence.Request || clause.Stance == sentence.Constraint || clause.Stance == sentence.Report && c.pullRequest:
			f.work += one
			f.orders += one
		case c.Reader.IsUserAction(item.Text):
			f.user += one
			f.orders += one
		case clause.Imperative && clause.Stance != sentence.Report || clause.Stance == sentence.Expectation:
			f.orders += one
		case c.Reader.Cues(item.Text).Has(lexicon.Finite):
			f.statements += one
		}
	}
	return f
}

// isLink reports whether an item is nothing but a link to a page.
func isLink(item *outline.Node) bool {
	label, target, ok := strings.Cut(item.Raw, "](")
	return ok && strings.HasPrefix(label, "[") && strings.Index(target, ")") == len(target)-1 && !IsReference(strings.TrimSuffix(target, ")"))
}

// isDefinition recognises an item that explains a name, as in "`auto` - detect it".
func isDefinition(text string) bool {
	_, after, closed := strings.Cut(strings.TrimPrefix(text, "`"), "`")
	return closed && text[0] == '`' && (strings.HasPrefix(after, ":") || strings.HasPrefix(after, " - ") || strings.HasPrefix(after, " — "))
}
