package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/terms"
)

// Limits on what is taken from prose, where an author may write at any length.
const (
	maxProseCriteria  = 3
	maxHints          = 3
	maxProseQuestions = 4
)

// choose decides which of the asks are the work. A request often says the same thing as
// an overview, as requirements and as tasks. The highest [Source] gives the asks, and
// the lower ones add only what it lacks.
func (c *collector) choose() {
	if !c.isReport() && c.bestSource() < Listed && c.criteriaAreWork() {
		c.found.asks, c.found.criteria = append(c.found.asks, c.found.criteria...), nil
	}
	if c.kind == plan.Question && c.bestSource() < Tasked {
		c.found.asks = c.chooseQuestions()
	} else {
		c.found.asks = c.withoutDoubtful(c.withoutRepeats(c.chooseWork()))
	}
	fromProse := 0
	c.found.criteria = slices.DeleteFunc(c.found.criteria, func(criterion Ask) bool {
		if criterion.Source >= Listed || criterion.Role == Criteria {
			return false
		}
		fromProse++
		return fromProse > maxProseCriteria || len(c.reader.Terms(criterion.Clause.Text)) < 2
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
	hasProposal := slices.ContainsFunc(c.found.asks, func(a Ask) bool { return a.Role == Proposal && a.Clause.IsAsk() })
	var kept []Ask
	isAfterList, hints := false, 0
	for _, ask := range c.found.asks {
		isAfterList = isAfterList || ask.Source >= Listed
		isBesideTasks := ask.Source == Listed && best == Tasked && !c.pullRequest
		switch {
		case ask.Source == Hint && (hasProposal && !ask.Clause.IsAsk() || !c.keepsHint(ask, best, hints)):
			c.addHintAsCriterion(ask)
		case isBesideTasks && !ask.HasBox && (bestCount >= completeListLength || ask.Clause.Stance != sentence.Request || isCovered(ask)):
			c.addRequirement(ask)
		case ask.Source == Sentence && best > Sentence && (isCovered(ask) || c.isOverview(ask, best, isAfterList)):
			// The list says the same.
		default:
			if kept = append(kept, ask); ask.Source == Hint {
				hints++
			}
		}
	}
	return kept
}

// keepsHint reports whether a doubtful ask is work, given the best source and the hints kept so far.
func (c *collector) keepsHint(ask Ask, best Source, kept int) bool {
	clause := ask.Clause
	switch {
	case best > Sentence, kept >= maxHints:
		return false
	case best == Hint && (kept == 0 || clause.Imperative): // There is nothing better.
		return true
	case ask.Role.holdsWork() && clause.IsAsk(), clause.IsExplicitRequest():
		return true
	}
	return clause.Imperative && (clause.Link != "" || clause.VerbOnly && !c.reader.IsUserAction(clause.Text))
}

// addHintAsCriterion keeps a hint that is not work if it describes the result.
func (c *collector) addHintAsCriterion(hint Ask) {
	isExpected := hint.Role == Expected || hint.Clause.Stance == sentence.Expectation && hint.Role != Goal
	if isExpected && c.standsAlone(hint) {
		c.found.criteria = append(c.found.criteria, hint)
	}
}

// addRequirement turns a listed ask and its steps into criteria for the author's own tasks.
func (c *collector) addRequirement(ask Ask) {
	if ask.Role.is(Notes, Design, Problem) {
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
		return ask.Status == plan.Complete
	case isAfterList:
		refersToList := clause.Link == "" && c.reader.Has(clause.Text, lexicon.Everything) // "Please do all of the above"
		return refersToList || ask.Role == Goal || ask.Role == Notes && clause.VerbOnly
	case clause.Link != "", c.reader.Has(clause.Text, lexicon.Before): // "First update the schema" is work before the list.
		return false
	}
	return best == Tasked || !ask.Role.holdsWork() || c.doc.restatesTitle(clause.Text)
}

// withoutRepeats drops a line that appears twice, but no box. Of two sentences that ask for the same
// thing it keeps the one under "Proposal", or else the first.
func (c *collector) withoutRepeats(asks []Ask) []Ask {
	var kept []Ask
	var sentences terms.Index
	seen := map[string]bool{}
	for _, ask := range asks {
		key := ask.Group.Name + "\n" + strings.ToLower(ask.Clause.Text)
		if seen[key] && !ask.HasBox && len(ask.Steps) == 0 {
			continue
		}
		seen[key] = true
		if ask.Source <= Sentence {
			words := c.reader.Terms(ask.Clause.Title)
			if matches := sentences.Matches(words); len(matches) > 0 && c.repeats(kept[matches[0].ID], ask, matches[0]) {
				if earlier := &kept[matches[0].ID]; ask.Role.holdsWork() && !earlier.Role.holdsWork() {
					*earlier = ask
				}
				continue
			}
			sentences.Add(len(kept), words)
		}
		kept = append(kept, ask)
	}
	return kept
}

// repeats is true for two paragraphs that ask for the same thing. "Test the cache" does not repeat "Add a cache".
func (c *collector) repeats(earlier, ask Ask, m terms.Match) bool {
	hasSameWords := max(m.OfText, m.OfLine) > 0.9 && min(m.OfText, m.OfLine) >= 0.2
	hasSameMode := modechoice.Builtin(c.reader, earlier.Clause.Title) == modechoice.Builtin(c.reader, ask.Clause.Title)
	return hasSameWords && hasSameMode && earlier.List != ask.List && earlier.Status == ask.Status
}

// chooseQuestions keeps the questions that can be understood alone. If none can, as with
// "Is there a way?", it keeps the first, which then gets the title's words.
func (c *collector) chooseQuestions() []Ask {
	best := c.bestSource()
	asks := slices.DeleteFunc(c.found.asks, func(a Ask) bool { return a.Source < best })
	var kept []Ask
	for _, ask := range asks {
		ask.Clause.Link = ""
		if best == Listed || best == Sentence && len(kept) < maxProseQuestions && len(c.reader.Terms(ask.Clause.Text)) > 2 {
			kept = append(kept, ask)
		}
	}
	if len(kept) == 0 {
		return asks[:min(len(asks), 1)]
	}
	return kept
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
