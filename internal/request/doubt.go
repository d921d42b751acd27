package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/sentence"
)

// maxDirectRequest is the length in bytes up to which a body is a direct request. In a longer
// one, a sentence that sounds like an ask is as often an example, a workaround or an aside.
const maxDirectRequest = 500

// withoutDoubtful leaves as asks only the sentences that are clearly work of their own. The
// others become steps of the title's task, where they stand whole and claim less.
func (c *collector) withoutDoubtful(asks []Ask) []Ask {
	hasList := HasList(asks)
	return slices.DeleteFunc(asks, func(ask Ask) bool {
		if ask.Source >= Listed || c.isClearAsk(ask) {
			return false
		}
		isAside := ask.Source == Hint && (hasList || c.isReport() && isOpinion(ask))
		isLeadIn := strings.HasSuffix(ask.Sentence, ":") && !ask.Clause.IsExplicitRequest()
		addsNothing := isLeadIn || letters(ask.Sentence) == letters(c.doc.subject)
		if !isAside && !addsNothing {
			c.found.titleSteps = append(c.found.titleSteps, ask)
		}
		return true
	})
}

// pronounObject matches "make it optional", which needs the sentence before it.
var pronounObject = regexp.MustCompile(`^\S+ (it|this|that|them) `)

// isClearAsk reports whether a sentence names an action, and stands where work is expected.
func (c *collector) isClearAsk(ask Ask) bool {
	clause := ask.Clause
	isWhole := !strings.HasSuffix(c.reader.Shorten(clause.Title), "…") && !strings.HasSuffix(clause.Text, ":")
	activity := modechoice.Builtin(c.reader, clause.Title)
	switch {
	case c.pullRequest:
		return clause.Imperative || ask.Status == plan.Pending
	case !clause.Imperative, !isWhole, ask.Source == Hint && !clause.Link.Orders() && !clause.IsExplicitRequest():
		return false
	case activity == "" && pronounObject.MatchString(clause.Title) && !strings.Contains(clause.Title, "it possible"):
		return false
	case c.kind == plan.Bug: // The fix that the author proposes is a step of the fix.
		isOrder := !clause.VerbOnly || c.doc.isDirect && !c.doc.hasCode
		return isOrder && (activity == mode.Docs || activity == mode.Test)
	}
	isStructured := ask.Role.is(Tasks, Remaining, Done) || clause.Link.Orders() || ask.Role == Proposal && language.HasJapanese(clause.Text)
	isOtherMode := activity != "" && activity != mode.Code && (!clause.VerbOnly || ask.Role == Proposal)
	return c.doc.isDirect || isStructured || isOtherMode
}

// opinion matches a question, a sentence about its author, and one that comments on the sentence before it.
var opinion = regexp.MustCompile(`\?$|\b(I|[Mm]y)\b|^(This|That|But|However|Note|Or|Even|Likely|Maybe|Probably)\b|^\(`)

// isOpinion reports whether a sentence is unfit to stand alone as a criterion or a constraint.
func isOpinion(statement Ask) bool {
	text := language.Mask(statement.Sentence)
	return opinion.MatchString(text) && !strings.HasPrefix(strings.Replace(text, " would", "", 1), "I expect")
}

// The range of lengths of a sentence that can be a criterion or a constraint, in bytes.
const minStatement, maxStatement = 16, 200

// standsAlone reports whether a sentence of prose can be shown without the text around it.
func (c *collector) standsAlone(statement Ask) bool {
	text := statement.Clause.Text
	isFragment := sentence.Capitalize(statement.Sentence) != statement.Sentence && statement.Clause.Stance == sentence.Statement
	hasUsualLength := minStatement <= len(text) && len(text) <= maxStatement
	return hasUsualLength && !isFragment && !isOpinion(statement) && letters(text) != letters(c.doc.subject)
}
