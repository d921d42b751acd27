package request

import (
	"slices"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/sentence"
)

// choose settles which of the asks found are the work. A request often says the
// same thing three times, as an overview, as requirements and as tasks: the most
// deliberate telling gives the asks, and the others add only what it lacks.
func (c *collector) choose() {
	if c.kind != plan.Bug && c.kind != plan.Question && !c.has(Listed) && c.criteriaAreWork() {
		c.found.Asks = append(c.found.Asks, c.criteria...)
		c.criteria = nil
	}
	best := Hint
	for _, ask := range c.found.Asks {
		best = max(best, ask.Source)
	}
	told := NewIndex(c.Reader)
	for i, ask := range c.found.Asks {
		if ask.Source == best {
			told.Add(i, ask.Text)
		}
	}
	var kept []Ask
	seen := map[string]bool{}
	pastList, hints := false, 0
	for _, ask := range c.found.Asks {
		pastList = pastList || ask.Source >= Listed
		key := ask.Group + "\n" + letters(ask.Text)
		switch {
		case seen[key]:
		case ask.Source == Hint && (best > Sentence || !c.hintCounts(ask, best, hints)):
			c.demote(ask)
		case ask.Source == Listed && best == Tasked && !c.pullRequest && (!ask.Imperative || told.Covers(ask.Text)):
			c.criteria = append(c.criteria, ask)
			for _, step := range ask.Steps {
				c.criteria = append(c.criteria, Ask{Clause: sentence.Clause{Text: step.Text}})
			}
		case ask.Source == Sentence && best > Sentence && c.isOverview(ask, best, pastList, told):
		default:
			if ask.Source == Hint {
				hints++
			}
			kept, seen[key] = append(kept, ask), true
		}
	}
	c.found.Asks = kept
	for _, criterion := range c.criteria {
		c.found.Criteria = append(c.found.Criteria, criterion.Text)
	}
}

func (c *collector) has(source Source) bool {
	return slices.ContainsFunc(c.found.Asks, func(a Ask) bool { return a.Source >= source })
}

// criteriaAreWork reports whether the criteria are a list of things to do under
// another name, as they often are where a template has no place for tasks.
func (c *collector) criteriaAreWork() bool {
	listed, orders := 0, 0
	for _, criterion := range c.criteria {
		if criterion.Source == Listed {
			listed++
			if criterion.Stance == sentence.Request || criterion.Stance == sentence.Suggestion {
				orders++
			}
		}
	}
	return listed == len(c.criteria) && orders*2 > listed
}

// maxHints bounds the tasks made from sentences that only may be asks.
const maxHints = 3

func (c *collector) hintCounts(ask Ask, best Source, taken int) bool {
	return taken < maxHints && (best == Hint && (taken == 0 || ask.Imperative) || ask.Role.holdsWork() && ask.Imperative)
}

// demote keeps what a dropped hint expects of the result.
func (c *collector) demote(ask Ask) {
	if ask.Stance == sentence.Expectation || ask.Role == Expected {
		c.criteria = append(c.criteria, ask)
	}
}

// isOverview reports whether a sentence only sums up the list that the request has.
func (c *collector) isOverview(ask Ask, best Source, pastList bool, told *Index) bool {
	switch {
	case told.Covers(ask.Text):
		return true
	case c.pullRequest:
		return ask.Status == plan.Complete
	case pastList:
		return ask.Role == Goal || ask.Role == Notes && ask.Bare
	}
	return ask.Link == "" && !slices.Contains(c.found.Orderings, ask.Text) && (best == Tasked || !ask.Role.holdsWork() || Restates(c.Reader, ask.Text, c.Subject))
}
