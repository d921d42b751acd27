package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
)

// choose settles which of the asks found are the work. A request often says the
// same thing three times, as an overview, as requirements and as tasks: the most
// deliberate telling gives the asks, and the others add only what it lacks.
func (c *collector) choose() {
	if c.kind != plan.Bug && c.kind != plan.Question && c.best() < Listed && c.criteriaAreWork() {
		c.found.Asks, c.criteria = append(c.found.Asks, c.criteria...), nil
	}
	if c.kind == plan.Question {
		c.found.Asks = c.chooseQuestions()
	} else {
		c.found.Asks = c.withoutRepeats(c.chooseWork())
	}
	prose := 0
	for _, criterion := range c.criteria {
		if criterion.Source < Listed && criterion.Role != Criteria {
			if prose++; prose > maxProseCriteria || len(c.Reader.Terms(criterion.Text)) < 2 {
				continue
			}
		}
		c.found.Criteria = append(c.found.Criteria, criterion.Text)
	}
}

// Bounds on what is taken from prose, where an author may go on at any length.
const (
	maxProseCriteria = 6
	maxHints         = 3
	maxAnswers       = 4
)

func (c *collector) best() Source {
	best := Hint
	for _, ask := range c.found.Asks {
		best = max(best, ask.Source)
	}
	return best
}

func (c *collector) chooseWork() []Ask {
	best, told, tellings := c.best(), NewIndex(c.Reader), 0
	for i, ask := range c.found.Asks {
		if ask.Source == best {
			told.Add(i, ask.Text)
			tellings++
		}
	}
	suggested := slices.ContainsFunc(c.found.Asks, func(a Ask) bool { return a.Role == Proposal && a.Asks() })
	kept := make([]Ask, 0, len(c.found.Asks))
	pastList, hints := false, 0
	for _, ask := range c.found.Asks {
		pastList = pastList || ask.Source >= Listed
		switch {
		case ask.Source == Hint && (best > Sentence || suggested && !ask.Asks() || !c.hintCounts(ask, best, hints)):
			// It still says something of the result.
			if ask.Stance == sentence.Expectation && ask.Role != Goal || ask.Role == Expected || ask.Role == Proposal && c.kind != plan.Bug && best < Listed {
				c.criteria = append(c.criteria, ask)
			}
		case ask.Source == Listed && best == Tasked && !c.pullRequest && (tellings >= fullList || ask.Stance != sentence.Request || told.Covers(ask.Text)):
			c.require(ask)
		case ask.Source == Sentence && best > Sentence && c.isOverview(ask, best, pastList, told):
			c.found.Gloss = cmp.Or(c.found.Gloss, ask.Quote)
		default:
			if kept = append(kept, ask); ask.Source == Hint {
				hints++
			}
		}
	}
	return kept
}

// fullList is how many tasks make the author's breakdown a whole one.
const fullList = 4

// require turns a listed ask into criteria for the author's own tasks.
func (c *collector) require(ask Ask) {
	if ask.Role.is(Notes, Design, Problem) {
		return
	}
	c.criteria = append(c.criteria, ask)
	for _, step := range ask.Steps {
		c.criteria = append(c.criteria, Ask{Clause: sentence.Clause{Text: step.Text}, Source: Listed})
	}
}

// withoutRepeats drops a line that comes twice, and of two sentences that ask
// the same thing keeps the one under "Proposal", or else the first.
func (c *collector) withoutRepeats(asks []Ask) []Ask {
	kept := asks[:0]
	seen, said := map[string]bool{}, NewIndex(c.Reader)
	for _, ask := range asks {
		key := ask.Group + "\n" + strings.ToLower(ask.Text)
		if seen[key] {
			continue
		}
		seen[key] = true
		if ask.Source <= Sentence {
			matches := said.Matches(ask.Title)
			if len(matches) > 0 && c.repeats(kept[matches[0].ID], ask, matches[0]) {
				if earlier := &kept[matches[0].ID]; ask.Role.holdsWork() && !earlier.Role.holdsWork() {
					*earlier = ask
				}
				continue
			}
			said.Add(len(kept), ask.Title)
		}
		kept = append(kept, ask)
	}
	return kept
}

func (c *collector) repeats(earlier, ask Ask, m Match) bool {
	sameSort := slices.EqualFunc(c.Reader.Cues(earlier.Title).Of(lexicon.Act), c.Reader.Cues(ask.Title).Of(lexicon.Act), sameCue) &&
		c.Reader.Cues(earlier.Title).Has(lexicon.Topic) == c.Reader.Cues(ask.Title).Has(lexicon.Topic)
	return earlier.List != ask.List && earlier.Status == ask.Status && sameSort && max(m.OfText, m.OfLine) > 0.9 && min(m.OfText, m.OfLine) >= 0.2
}

func sameCue(a, b lexicon.Hit) bool { return a.Cue == b.Cue }

// chooseQuestions keeps the questions that can stand alone. If none can, as
// with "Is there a way?", the first stays to be quoted under the title.
func (c *collector) chooseQuestions() []Ask {
	best := c.best()
	asks := slices.DeleteFunc(c.found.Asks, func(a Ask) bool { return a.Source < best })
	var kept []Ask
	for _, ask := range asks {
		ask.Link = ""
		if best == Listed || best == Sentence && len(kept) < maxAnswers && len(c.Reader.Terms(ask.Text)) > 2 {
			kept = append(kept, ask)
		}
	}
	return either(len(kept) == 0, asks[:min(len(asks), 1)], kept)
}

// criteriaAreWork reports whether the criteria are a list of things to do under
// another name, as they often are where a template has no place for tasks.
func (c *collector) criteriaAreWork() bool {
	// Things that are being ticked off one by one ("Landing page") are work too.
	underWay := slices.ContainsFunc(c.criteria, func(a Ask) bool { return a.Status == plan.Complete }) && !c.pullRequest
	listed, orders := 0, 0
	for _, criterion := range c.criteria {
		if criterion.Source == Listed {
			listed++
			if criterion.Stance == sentence.Request || criterion.Stance == sentence.Suggestion ||
				underWay && !c.Reader.Cues(criterion.Text).Has(lexicon.Finite) && !c.Reader.HasInflectedVerb(criterion.Text) {
				orders++
			}
		}
	}
	return listed == len(c.criteria) && orders*2 > listed
}

func (c *collector) hintCounts(ask Ask, best Source, taken int) bool {
	return taken < maxHints && (best == Hint && (taken == 0 || ask.Imperative) || ask.Role.holdsWork() && ask.Asks() ||
		ask.Imperative && (ask.Link != "" || ask.Bare && !c.Reader.IsUserAction(ask.Text)))
}

// isOverview reports whether a sentence only sums up the list that the request has.
func (c *collector) isOverview(ask Ask, best Source, pastList bool, told *Index) bool {
	switch {
	case told.Covers(ask.Text):
		return true
	case c.pullRequest:
		return ask.Status == plan.Complete
	case pastList:
		return ask.Role == Goal || ask.Role == Notes && ask.Bare || ask.Link == "" && c.Reader.Cues(ask.Text).Has(lexicon.EverythingYet)
	}
	return ask.Link == "" && !c.Reader.Cues(ask.Text).Has(lexicon.Before) && (best == Tasked || !ask.Role.holdsWork() || Restates(c.Reader, ask.Text, c.Subject))
}
