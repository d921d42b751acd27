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

// listUse is what a list is taken for.
type listUse int

const (
	ignored listUse = iota
	asWork
	asRepro
	// asSteps makes the items steps of the title's task, because they describe it.
	asSteps
	// asCriteria makes the items acceptance criteria, because they specify the result.
	asCriteria
	// byRole makes the items criteria, constraints and so on, as their section's role says.
	byRole
)

func workIf(condition bool) listUse {
	if condition {
		return asWork
	}
	return byRole
}

// useOf decides by the section's role where that is clear, and otherwise by the items.
func (c *collector) useOf(list *outline.Node, in scope, intro string) listUse {
	switch {
	case outline.HasBoxes(list.Children):
		return c.useOfBoxes(list, in)
	case in.role.is(Form, Type, Prerequisites), list.Quoted, c.weighsOptions(list):
		return ignored
	case in.role.is(Criteria, Excluded, Constraints, Questions, Repro, Alternatives), c.kind == plan.Question, c.pullRequest && in.role == Verification:
		return byRole
	case in.role == Proposal && !c.pullRequest && c.describesOneTask(list):
		return asSteps
	case in.role.holdsWork():
		return asWork
	}
	use := c.useByItems(list, in, intro)
	if use == byRole && c.specifiesResult(list, in) {
		return asCriteria
	}
	return use
}

// specifiesResult is true for a feature's list of parts under a heading such as "Design" or "Keyboard".
func (c *collector) specifiesResult(list *outline.Node, in scope) bool {
	share, isUnderTopic := c.sharesOf(list), in.role == Design || in.role == "" && in.group != ""
	return c.kind == plan.Feature && isUnderTopic && share.statements+share.fields+share.references < 0.5
}

// describesOneTask reports whether a proposal's items are the parts of a fix, or are cases,
// values and names rather than things to do.
func (c *collector) describesOneTask(list *outline.Node) bool {
	share := c.sharesOf(list)
	isLoneNoun := len(list.Children) == 1 && share.commands == 0
	return c.kind == plan.Bug || share.statements+share.fields > 0.5 || isLoneNoun
}

// useOfBoxes takes checkboxes for work, unless a template asks the author to tick them.
func (c *collector) useOfBoxes(list *outline.Node, in scope) listUse {
	share, role := c.sharesOf(list), in.role
	switch {
	case role.is(Form, Type), c.pullRequest && !role.is(Verification, Criteria) && c.isTemplateChecklist(list, in):
		return ignored
	case role.is(Criteria, Excluded, Constraints), role == Verification && c.pullRequest:
		return byRole
	case role == Expected:
		return workIf(c.kind != plan.Bug && share.requests > 0.5)
	case role == Verification: // "Unit tests for the parser" is work, and "It prints the key" is a criterion.
		return workIf(share.namingMode > 0.5 || share.requests > 0.5)
	case role == Prerequisites && !c.doc.hasRole[Tasks] && (c.isReport() || c.pullRequest): // They come before filing the issue.
		return ignored
	case share.requests < 0.5 && c.isFormAnswer(list, role):
		return ignored
	case role.is(References, Alternatives) && share.requests < 0.5:
		return asSteps
	}
	return asWork
}

// isFormAnswer reports whether boxes that ask for nothing are a form's options or confirmations.
func (c *collector) isFormAnswer(list *outline.Node, role Role) bool {
	isReport := c.doc.isBug && !c.pullRequest
	if role == Environment {
		names := lists.Filter(list.Children, func(n *outline.Node) bool { return !strings.Contains(n.Text, " ") }) // "Linux"
		return isReport || 2*len(names) > len(list.Children)
	}
	return isReport && !hasOpenBox(list.Children) && !role.holdsWork()
}

func (c *collector) useByItems(list *outline.Node, in scope, intro string) listUse {
	share, isNumbered := c.sharesOf(list), list.Children[0].Number > 0
	looksLikeRepro := share.userActions >= 0.3 || isNumbered && share.requests < 0.75 && share.commands > 0
	switch {
	case in.role == Expected:
		return workIf(c.kind != plan.Bug && share.requests > 0.5)
	case in.role == Verification:
		return workIf(share.namingMode > 0.5)
	case in.role == Design:
		return workIf(share.commands >= 0.5)
	case !in.role.isGeneral() && !in.role.is(Checklist, Notes, Problem):
		return ignored
	case c.kind == plan.Bug && !c.pullRequest && looksLikeRepro:
		return asRepro
	case !c.pullRequest && !in.numbersAreOrder && c.describesState(intro):
		return ignored
	case in.role.is(Notes, Problem):
		return workIf(share.requests > 0.6 && !c.pullRequest && !c.isReport())
	}
	return workIf(c.looksLikeWork(share, in, intro))
}

// weighsOptions reports whether several items have drawbacks listed under them.
func (c *collector) weighsOptions(list *outline.Node) bool {
	isDrawback := func(n *outline.Node) bool { return c.reader.Has(n.Text, lexicon.Drawback) }
	return len(lists.Filter(list.Children, func(item *outline.Node) bool {
		return slices.ContainsFunc(slices.Collect(outline.All(item.Children)), isDrawback)
	})) > 1
}

// describesState is true for a lead-in such as "The parser differs from the standard in these ways:".
func (c *collector) describesState(intro string) bool {
	isStatement := c.reader.Read(intro).Stance == sentence.Statement && (len(intro) > maxLabel || c.reader.HasPredicate(intro))
	return isStatement && strings.HasSuffix(intro, ":") && !c.reader.Has(intro, lexicon.WorkLead)
}

// looksLikeWork judges a list of plain bullets that no heading explains.
func (c *collector) looksLikeWork(share itemShares, in scope, intro string) bool {
	isMostlyCommands := share.commands > 0.6 && share.userActions < 0.5 && c.kind != plan.Bug
	isWholeBody := c.bodyIsOneBlock() && intro == ""
	switch {
	case share.fields >= 0.5: // "OS: Linux"
		return false
	case c.kind == plan.Bug && !c.pullRequest && intro != "": // A report's lists describe the fault.
		return false
	case share.requests >= 0.5 || isMostlyCommands:
		return true
	case c.pullRequest:
		return share.references < 0.5 && (in.group == "" || share.commands > 0)
	case c.kind == plan.Bug:
		return isWholeBody
	case share.references > 0.8 && intro == "" && in.group == "": // The issue tracks other issues.
		return true
	case in.role == Goal, share.statements >= 0.5 && !c.bodyIsOneBlock():
		return false
	}
	return isWholeBody || c.reader.Has(intro, lexicon.WorkLead)
}

func (c *collector) bodyIsOneBlock() bool {
	s := c.doc.root
	if len(s.nodes) == 0 && len(s.children) == 1 {
		s = s.children[0]
	}
	return len(s.children) == 0 && len(s.nodes) == 1
}

// isTemplateChecklist reports whether a pull request's boxes would fit any pull request.
// Such boxes confirm that something "is" so, where real work is named or asked for.
func (c *collector) isTemplateChecklist(list *outline.Node, in scope) bool {
	routine, confirmations := 0, 0
	for _, item := range list.Children {
		isStatement := !c.reader.Read(item.Text).Imperative && c.reader.Has(item.Text, lexicon.Finite) && !strings.Contains(item.Text, "`")
		if c.reader.Has(item.Text, lexicon.Routine, lexicon.Pledge) {
			routine++
		} else if item.HasBox() && isStatement {
			confirmations++
		}
	}
	isUnderPrompt := in.role == Checklist || in.role == "" && len(in.group) > maxLabel
	if isUnderPrompt && (routine > 0 || c.sharesOf(list).requests < 0.5) {
		return true
	}
	return !in.role.is(Tasks, Remaining) && (routine+confirmations)*2 > len(list.Children)
}
