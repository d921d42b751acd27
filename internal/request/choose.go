package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/terms"
)

// maxProseCriteria limits what is taken from prose, where an author may write at any length.
const maxProseCriteria = 3

// choose decides which of the asks are the work. A request often says the same thing as
// an overview, as requirements and as tasks. The highest [Source] gives the asks, and
// the lower ones add only what it lacks.
func (c *collector) choose() {
	if !c.isReport() && c.bestSource() < Listed && c.criteriaAreWork() {
		c.found.asks, c.found.criteria = append(c.found.asks, c.found.criteria...), nil
	}
	c.found.asks = c.withoutDoubtful(withoutRepeats(c.chooseWork()))
	fromProse := 0
	c.found.criteria = slices.DeleteFunc(c.found.criteria, func(criterion Ask) bool {
		if criterion.Source >= Listed || criterion.Role == Criteria {
			return false
		}
		fromProse++
		return fromProse > maxProseCriteria
	})
}

func (c *collector) bestSource() Source {
	best := Hint
	for _, ask := range c.found.asks {
		best = max(best, ask.Source)
	}
	return best
}

// completeListLength is the number of tasks from which the author's list is taken to be complete.
const completeListLength = 4

func (c *collector) chooseWork() []Ask {
	best, bestCount := c.bestSource(), 0
	var bestAsks terms.Index
	for i, ask := range c.found.asks {
		if ask.Source == best {
			bestAsks.Add(i, c.reader.Terms(ask.Clause.Text))
			bestCount++
		}
	}
	isCovered := func(ask Ask) bool { return bestAsks.Covers(c.reader.Terms(ask.Clause.Text)) }
	var kept []Ask
	isAfterList := false
	for _, ask := range c.found.asks {
		isAfterList = isAfterList || ask.Source >= Listed
		isBesideTasks := ask.Source == Listed && best == Tasked && !c.pullRequest && !ask.HasBox
		isExpectation := ask.Role == Expected || ask.Clause.Stance == sentence.Expectation
		isNote := isBesideTasks && ask.Role == Notes || ask.Source < Tasked && c.reader.Cues(ask.Clause.Text).StartsWith(lexicon.EachTask)
		switch {
		case ask.Source == Hint && isExpectation && c.standsAlone(ask):
			c.found.criteria = append(c.found.criteria, ask)
		case isBesideTasks && (bestCount >= completeListLength || ask.Clause.Stance != sentence.Request || isCovered(ask)):
			c.addRequirement(ask)
		case isNote && best == Tasked && !c.pullRequest: // "Every step should be reviewed" is a rule for the tasks.
			c.found.constraints = append(c.found.constraints, ask.Clause.Text)
		case ask.Source == Hint && best > Sentence:
			// Beside a list, a doubtful sentence is no work.
		case ask.Source == Sentence && best > Sentence && (isCovered(ask) || c.isOverview(ask, best, isAfterList)):
			// The list says the same.
		default:
			kept = append(kept, ask)
		}
	}
	return kept
}

// addRequirement turns a listed ask and its steps into criteria for the author's own tasks.
func (c *collector) addRequirement(ask Ask) {
	if ask.Role.is(Notes, Problem) {
		return
	}
	c.found.criteria = append(c.found.criteria, ask)
	for _, step := range ask.Steps {
		c.found.criteria = append(c.found.criteria, Ask{Clause: sentence.Clause{Text: step.Text}, Source: Listed})
	}
}

// isOverview reports whether a sentence only sums up the request's list.
func (c *collector) isOverview(ask Ask, best Source, isAfterList bool) bool {
	clause := ask.Clause
	switch {
	case c.pullRequest:
		return false
	case isAfterList:
		return ask.Role == Goal || clause.Link == "" && c.reader.Has(clause.Text, lexicon.Everything) // "Please do all of the above"
	case clause.Link != "", c.reader.Has(clause.Text, lexicon.Before): // "First update the schema" is work before the list.
		return false
	}
	return best == Tasked || !ask.Role.holdsWork() || c.doc.titleShare(clause.Text) >= 0.5
}

// withoutRepeats drops a line that appears twice, and a sentence that asks for the same as an
// earlier one. It drops no box.
func withoutRepeats(asks []Ask) []Ask {
	seen := map[string]bool{}
	return slices.DeleteFunc(asks, func(ask Ask) bool {
		key := ask.Group.Name + "\n" + strings.ToLower(ask.Clause.Text)
		if ask.Source <= Sentence {
			key = letters(ask.Clause.Title)
		}
		isRepeat := seen[key] && !ask.HasBox && len(ask.Steps) == 0
		seen[key] = true
		return isRepeat
	})
}

// criteriaAreWork reports whether most criteria are things to do. That is common where a
// template has no section for tasks.
func (c *collector) criteriaAreWork() bool {
	// Nouns such as "Landing page" are work too, if they are being ticked off one by one.
	isBeingTicked := !c.pullRequest && slices.ContainsFunc(c.found.criteria, func(a Ask) bool { return a.Status == plan.Complete })
	work := 0
	for _, criterion := range c.found.criteria {
		if criterion.Source != Listed {
			return false
		}
		if criterion.Clause.IsAsk() || isBeingTicked && !c.reader.HasPredicate(criterion.Clause.Text) {
			work++
		}
	}
	return work*2 > len(c.found.criteria)
}
