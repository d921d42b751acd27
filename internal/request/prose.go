package request

import (
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// bareList returns the lines from the start as a list, if they are one typed
// without marks: short lines, one under another, where a list is expected.
func (c *collector) bareList(nodes []*outline.Node, start int, at place) *outline.Node {
	announced := start == 0 || start == 1 && c.Reader.Cues(nodes[0].Text).Has(lexicon.Announcement)
	references := start <= 1 && at.role.is("", Summary) && c.kind != plan.Bug && !c.pullRequest && IsReference(nodes[start].Text) && nodes[start].Text[0] == '#'
	if !references && (!announced || !at.role.holdsWork() && at.role != Criteria) {
		return nil
	}
	list := &outline.Node{Kind: outline.List}
	for i := start; i < len(nodes); i++ {
		n := nodes[i]
		leads := i+1 < len(nodes) && nodes[i+1].Kind != outline.Prose && !n.Continues
		if n.Kind != outline.Prose || n.Quoted || leads || references && !IsReference(n.Text) || len(n.Text) > 3*maxLabel || strings.HasPrefix(n.Text, "http") ||
			strings.TrimRight(n.Text, ".:。?!") != n.Text || strings.Contains(n.Text, "。") || c.Reader.Cues(n.Text).Has(lexicon.Announcement) {
			break
		}
		list.Children = append(list.Children, outline.ItemOf(n.Raw))
	}
	return either(len(list.Children) > 1, list, nil)
}

// prose reads the given sentences of a line.
func (c *collector) prose(line *outline.Node, sentences []string, at place) {
	if line.Quoted || len(sentences) == 0 {
		return
	}
	if c.line = line; !line.Continues {
		c.lists++
	}
	// "Expected: it saves" is a section of one line.
	if name, value, ok := strings.Cut(outline.Plain(sentences[0]), ":"); ok && value != "" && !strings.HasPrefix(value, "//") && c.isLabel(name+":", false) {
		if role := c.roleOf(name); role != "" {
			at = c.under(name, within(at.role, role), true, at)
			sentences = append([]string{strings.TrimSpace(value)}, sentences[1:]...)
		}
	}
	previous := ""
	for _, raw := range sentences {
		text := outline.Plain(raw)
		if text == "" || at.role.is(Form, Type, Environment, Log, Benefits, Alternatives, Checklist, Prerequisites) || c.isField(text) || c.filed(text, at) {
			continue
		}
		if c.Reader.Cues(text).Has(lexicon.Order) {
			c.found.Orderings = append(c.found.Orderings, text)
		}
		clauses := c.Reader.Clauses(text)
		for _, clause := range clauses {
			if clause.Link == sentence.Then && previous != "" {
				c.found.Sequels = append(c.found.Sequels, [2]string{previous, clause.Title})
			}
			previous = clause.Title
			c.clause(clause, either(len(clauses) == 1, raw, clause.Text), text, at)
		}
	}
}

// filed keeps a line of a section that holds no asks, and reports whether it did.
func (c *collector) filed(text string, at place) bool {
	var to *[]string
	switch {
	case at.role == Repro:
		to = &c.found.Repro
	case at.role == Excluded && c.Reader.Read(text).Stance != sentence.Constraint:
		to = &c.found.Excluded
	case at.role.is(Constraints, Excluded):
		to = &c.found.Constraints
	case at.role == Questions && c.kind != plan.Question:
		to = &c.found.Questions
	default:
		return false
	}
	if text != "" && !strings.HasSuffix(text, ":") {
		*to = append(*to, text)
	}
	return true
}

func (c *collector) clause(clause sentence.Clause, quote, whole string, at place) {
	ask := Ask{Clause: clause, Quote: quote, Sentence: whole, Role: at.role, Status: plan.Pending, Group: at.group, List: c.lists, Phase: at.phase}
	source, asks := c.weigh(clause, at.role)
	switch {
	case clause.Stance == sentence.Courtesy || at.role == References || at.role == Verification && c.pullRequest:
		return
	case c.limits(clause) && c.kind != plan.Question && !at.role.is(Problem, Background, Expected):
		c.found.Constraints = append(c.found.Constraints, clause.Title)
		return
	case asks && c.pullRequest && !clause.Imperative && c.elaborate(clause.Text, quote):
	case asks:
		if ask.Source = source; c.pullRequest && !c.isLeft(clause, at.role) || at.role == Done {
			ask.Status = plan.Complete
		}
		c.found.Asks = append(c.found.Asks, ask)
	case strings.HasSuffix(clause.Text, ":") || c.kind == plan.Question:
	case at.role.is(Criteria, Expected, Verification) || clause.Stance == sentence.Expectation && !at.role.is(Background, Notes, Design) && !c.pullRequest:
		c.criteria = append(c.criteria, ask)
	default:
		c.elaborate(clause.Text, quote)
	}
	if !asks && at.role.is("", Summary, Goal, Proposal, Expected) && c.Reader.Cues(clause.Text).Has(either(c.pullRequest, lexicon.Reporter, lexicon.Leaning)) {
		if matches := c.title.Matches(clause.Text); len(matches) > 0 && matches[0].OfLine > c.glossed {
			c.found.Gloss, c.glossed = quote, matches[0].OfLine
		}
	}
	if c.found.Summary == "" && len(clause.Text) > maxLabel/2 && at.role.is("", Summary, Problem, Goal) && !c.Reader.Cues(clause.Text).Has(lexicon.Reference) {
		c.found.Summary = clause.Text
	}
}

// weigh says whether a clause of prose is an ask in its place, and how firm.
func (c *collector) weigh(clause sentence.Clause, role Role) (Source, bool) {
	open := role.is("", Summary, Goal)
	switch {
	case role.is(Criteria, Verification) || IsReference(clause.Text) && !role.is(Tasks, Remaining):
		return Hint, false
	case c.kind == plan.Question:
		return either(clause.Stance == sentence.Question, Sentence, Hint), clause.Stance == sentence.Question || clause.Asks() && !clause.Bare
	case c.Reader.Cues(clause.Text).Has(lexicon.Reference), c.isHollow(clause):
		return Hint, false
	case c.pullRequest:
		said := clause.Stance == sentence.Report || clause.Stance == sentence.Request && clause.Bare
		return Sentence, (open || role.holdsWork()) && said || c.isLeft(clause, role)
	case role == Goal && (clause.Stance != sentence.Request || clause.Bare && sentence.IsJapanese(clause.Text)):
		return Hint, clause.Asks() && len(c.title.Matches(clause.Text)) > 0 // or it is why, not what
	case clause.Stance == sentence.Suggestion && c.Reader.Cues(clause.Text).Has(lexicon.Hedge+".undone"):
		return Hint, false
	case role.holdsWork():
		firm := clause.Stance == sentence.Request || clause.Imperative && clause.Bare
		return either(firm, Sentence, Hint), firm || clause.Stance == sentence.Suggestion || c.isFirstUnder(role) && clause.Stance != sentence.Question
	case clause.Stance == sentence.Suggestion:
		return Hint, c.kind != plan.Bug && (open || role == Expected) || !clause.Bare && !strings.HasPrefix(clause.Text, "I ") && open
	case clause.Stance != sentence.Request:
		return Hint, false
	case c.kind == plan.Bug:
		// A bare imperative in a report tells the reader how to see the bug.
		return Sentence, role != Expected && role != Background && (!clause.Bare || open && c.isRepair(clause))
	}
	return either(role.is(Background, Problem) || role.is(Notes, Design) && clause.Bare, Hint, Sentence), !clause.Bare || role != Background && role != Problem
}

// isRepair tells "Fix the check" and "Add a test" from "Create a project".
func (c *collector) isRepair(clause sentence.Clause) bool {
	hits := c.Reader.Cues(clause.Title)
	return clause.Link == sentence.Also || clause.Link == sentence.Then && len(c.found.Asks) > 0 || hits.Has(lexicon.Repair) || hits.Has(lexicon.Act) || hits.Has(lexicon.Topic)
}

// isFirstUnder reports whether no ask has been found in such a section yet. The
// first sentence under "Proposal" is one, however it is worded.
func (c *collector) isFirstUnder(role Role) bool {
	return len(c.found.Asks) == 0 || c.found.Asks[len(c.found.Asks)-1].Role != role
}

// isLeft reports whether a sentence of a pull request is about what remains.
func (c *collector) isLeft(clause sentence.Clause, role Role) bool {
	if role.is(Tasks, Remaining) {
		return clause.Asks() && (role == Remaining || c.Has(Changes))
	}
	return role.is("", Summary, Notes, Changes) && clause.Stance != sentence.Report && c.Reader.Cues(clause.Text).Has(lexicon.Remaining)
}

// maxQuoted is the length in bytes up to which a quote takes in what follows it.
const maxQuoted = 300

// elaborate gives a sentence to the ask before it in its paragraph, and reports
// whether there was one. Under "Proposal", the sentence is part of the ask.
func (c *collector) elaborate(text, raw string) bool {
	last := len(c.found.Asks) - 1
	if last < 0 || c.found.Asks[last].List != c.lists || c.found.Asks[last].Source > Sentence {
		return false
	}
	ask := &c.found.Asks[last]
	if ask.Role.holdsWork() && len(ask.Details) == 0 && len(ask.Quote) < maxQuoted {
		if joined := ask.Quote + either(strings.HasSuffix(ask.Quote, "。"), "", " ") + raw; strings.Contains(shorten.Prefix(c.line.Raw, outline.MaxLine), joined) {
			ask.Quote = joined
		}
	}
	ask.Details = append(ask.Details, text)
	return true
}

// limits reports whether a clause is a constraint. "Never log the rows" is one
// beside a feature, and in a bug report it is the fix.
func (c *collector) limits(clause sentence.Clause) bool {
	_, forbids := c.Reader.Cues(clause.Title).At(lexicon.Prohibition, 0)
	return clause.Stance == sentence.Constraint || forbids && clause.Stance == sentence.Expectation && c.kind != plan.Bug && !c.pullRequest
}

// isHollow reports whether a clause such as "Improve this" names nothing.
func (c *collector) isHollow(clause sentence.Clause) bool {
	_, object, _ := strings.Cut(clause.Title, " ")
	_, vague := c.Reader.Is(lexicon.Vague, strings.Trim(object, " .:!?"))
	first, _, _ := strings.Cut(object, " ")
	vague = vague || first == "before" || first == "by" || object == "to" || (first == "this" || first == "it") && strings.Count(object, " ") < 2 && !c.pullRequest
	act, _ := c.Reader.Cues(clause.Title).First(lexicon.Act)
	return vague && clause.Imperative && clause.Link == "" && act.Name() != "docs" && act.Name() != "test"
}
