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

// minStepTerms is the number of telling words that a doubtful sentence needs to be understood alone.
const minStepTerms = 4

// withoutDoubtful leaves as asks only what is clearly work of its own. The rest becomes
// steps of the title's task, where it stands whole and claims less.
func (c *collector) withoutDoubtful(asks []Ask) []Ask {
	return slices.DeleteFunc(asks, func(ask Ask) bool {
		isDoubtful := !c.isClearAsk(ask)
		if isDoubtful && ask.Status != plan.Skipped && (ask.Source >= Listed || c.isStep(ask)) {
			c.found.titleSteps = append(c.found.titleSteps, ask)
		}
		return isDoubtful
	})
}

// isStep is false for a lead-in, a remark in brackets, an opinion, and the title in other words.
func (c *collector) isStep(ask Ask) bool {
	text, clause := ask.Sentence, ask.Clause
	isAside := strings.HasSuffix(text, ":") || strings.IndexAny(text, "(*") == 0
	repeatsTitle := c.doc.titleShare(text) > 0.7 && len(c.reader.Terms(clause.Title)) <= len(c.reader.Terms(c.doc.subject))+1
	isWish := (clause.IsExplicitRequest() && c.kind != plan.Bug || clause.Imperative && !c.isReport()) && !strings.HasSuffix(text, "?")
	isMeant := isWish || ask.Source > Hint && (c.kind == plan.Question || clause.Imperative && c.reader.Cues(text).StartsWith(lexicon.Opener))
	isFirm := clause.Stance == sentence.Request || ask.Role.holdsWork()
	isSpecific := isFirm && strings.Contains(clause.Title, " ") || len(c.reader.Terms(text)) >= minStepTerms
	return isSpecific && !isAside && !repeatsTitle && (isMeant || !c.isOpinion(ask))
}

// isClearAsk reports whether an ask is listed, or names an action where work is expected.
// In a pull request, only boxes and lists of what is left to do are tasks beside the title.
func (c *collector) isClearAsk(ask Ask) bool {
	clause := ask.Clause
	isWhole := !strings.HasSuffix(c.reader.Shorten(clause.Title), "…") && !strings.HasSuffix(clause.Text, ":")
	activity := modechoice.Builtin(c.reader, clause.Title)
	switch {
	case c.pullRequest:
		return ask.hasAnyBox || ask.Status == plan.Pending && ask.Role.is(Tasks, Remaining)
	case ask.Source >= Listed:
		return true
	case !clause.Imperative, !isWhole, c.kind == plan.Question, ask.Source == Hint && !clause.Link.Orders() && !clause.IsExplicitRequest():
		return false
	case c.kind == plan.Bug: // The fix that the author proposes is a step of the fix.
		isOrder := !clause.VerbOnly || c.doc.isDirect && !c.doc.hasCode
		return isOrder && (activity == mode.Docs || activity == mode.Test)
	}
	isStructured := ask.Role.is(Tasks, Remaining, Done) || clause.Link.Orders() || ask.Role == Proposal && language.HasJapanese(clause.Text)
	isOtherMode := activity != "" && activity != mode.Code && (!clause.VerbOnly || ask.Role == Proposal)
	return c.doc.isDirect || isStructured || isOtherMode
}

// isOpinion is true for a question, and for a sentence about a person or about the one before it.
func (c *collector) isOpinion(statement Ask) bool {
	hits := c.reader.Cues(statement.Sentence)
	return strings.HasSuffix(statement.Sentence, "?") || strings.Contains(statement.Sentence, " @") || hits.Has(lexicon.Opinion) && !hits.StartsWith(lexicon.Expectation)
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
