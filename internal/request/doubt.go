package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/sentence"
)

// maxDirectRequest is the length in bytes up to which a body is a direct request. In a longer
// one, a sentence that sounds like an ask is as often an example, a workaround or an aside.
const maxDirectRequest = 500

// maxHints limits the steps that are taken from sentences that may ask for nothing.
const maxHints = 3

// withoutDoubtful leaves as asks only the sentences that are clearly work of their own. The
// others become steps of the title's task, where they stand whole and claim less.
func (c *collector) withoutDoubtful(asks []Ask) []Ask {
	hints := 0
	return slices.DeleteFunc(asks, func(ask Ask) bool {
		if ask.Source >= Listed || c.isClearAsk(ask) {
			return false
		}
		if ask.Source == Hint {
			hints++
		}
		isAside := ask.Source == Hint && (hints > maxHints || c.isReport() && c.isOpinion(ask))
		isLeadIn := strings.HasSuffix(ask.Sentence, ":") && !ask.Clause.IsExplicitRequest()
		if !isAside && !isLeadIn && letters(ask.Sentence) != letters(c.doc.subject) {
			c.found.titleSteps = append(c.found.titleSteps, ask)
		}
		return true
	})
}

// isClearAsk reports whether a sentence names an action, and stands where work is expected.
func (c *collector) isClearAsk(ask Ask) bool {
	clause := ask.Clause
	isWhole := !strings.HasSuffix(c.reader.Shorten(clause.Title), "…") && !strings.HasSuffix(clause.Text, ":")
	activity := modechoice.Builtin(c.reader, clause.Title)
	switch {
	case c.pullRequest:
		return clause.Imperative || ask.Status == plan.Pending
	case !clause.Imperative, !isWhole, c.kind == plan.Question, ask.Source == Hint && !clause.Link.Orders() && !clause.IsExplicitRequest():
		return false
	case c.kind == plan.Bug: // The fix that the author proposes is a step of the fix.
		isOrder := !clause.VerbOnly || c.doc.isDirect && !c.doc.hasCode
		return isOrder && (activity == mode.Docs || activity == mode.Test)
	}
	isStructured := ask.Role.is(Tasks, Remaining, Done) || clause.Link.Orders() || ask.Role == Proposal && language.HasJapanese(clause.Text)
	isOtherMode := activity != "" && activity != mode.Code && (!clause.VerbOnly || ask.Role == Proposal)
	return c.doc.isDirect && !ask.isInItem || isStructured || isOtherMode
}

// isOpinion is true for a question, and for a sentence about its author or about the one before it.
func (c *collector) isOpinion(statement Ask) bool {
	hits := c.reader.Cues(statement.Sentence)
	return strings.HasSuffix(statement.Sentence, "?") || hits.Has(lexicon.Opinion) && !hits.StartsWith(lexicon.Expectation)
}

// The range of lengths of a sentence that can be a criterion or a constraint, in bytes.
const minStatement, maxStatement = 16, 200

// standsAlone reports whether a sentence of prose can be shown without the text around it.
func (c *collector) standsAlone(statement Ask) bool {
	text := statement.Clause.Text
	isFragment := sentence.Capitalize(statement.Sentence) != statement.Sentence && statement.Clause.Stance == sentence.Statement
	hasUsualLength := minStatement <= len(text) && len(text) <= maxStatement
	return hasUsualLength && !isFragment && !c.isOpinion(statement) && letters(text) != letters(c.doc.subject)
}
