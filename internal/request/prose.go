package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// readProse reads the given sentences of a line.
func (c *collector) readProse(line *outline.Node, sentences []string, in scope) {
	if line.Quoted || len(sentences) == 0 {
		return
	}
	if !line.ContinuesParagraph {
		c.lists++
	}
	// "Expected: it saves" is a section of one line.
	name, value, _ := strings.Cut(outline.Plain(sentences[0]), ":")
	if value != "" && !strings.HasPrefix(value, "//") && c.doc.isLabel(name+":", false) {
		if role := c.doc.roleOf(name); role != "" {
			in = c.scopeUnder(name, role.within(in.role), true, in)
			sentences = append([]string{strings.TrimSpace(value)}, sentences[1:]...)
		}
	}
	if in.role == Repro && !c.announcesList(line.Text) && (c.reader.Read(line.Text).VerbOnly || c.reader.IsUserAction(line.Text)) {
		c.found.repro = append(c.found.repro, line)
	}
	if in.role.is(Repro, Form, Type, Environment, Log, Benefits, Alternatives, Checklist, Prerequisites) {
		return
	}
	hasBold := strings.Count(line.Raw, "**") > strings.Count(line.Text, "**")
	for _, raw := range sentences {
		text := outline.Plain(raw)
		if hasBold { // The bold text may span several sentences.
			text = strings.ReplaceAll(text, "**", "")
		}
		if text == "" || c.doc.isField(text) || c.fileByRole(text, in) {
			continue
		}
		if c.reader.Has(text, lexicon.Order) {
			c.found.orderSentences = append(c.found.orderSentences, text)
		}
		clauses := c.reader.Clauses(text)
		for _, clause := range clauses {
			ask := Ask{Clause: clause, Quote: raw, Sentence: text, Role: in.role, Status: plan.Pending, Group: Group{Name: in.group}, List: c.lists, Phase: in.phase}
			if len(clauses) > 1 {
				ask.Quote = clause.Text
			}
			c.readClause(ask)
		}
	}
}

// fileByRole keeps a line of a section that holds no asks, such as "Out of scope".
// It reports whether the section is one of those.
func (c *collector) fileByRole(text string, in scope) bool {
	var to *[]string
	switch {
	case in.role == Excluded && !c.reader.Read(text).IsConstraint():
		to = &c.found.excluded
	case in.role.is(Constraints, Excluded):
		to = &c.found.constraints
	case in.role == Questions && c.kind != plan.Question:
		to = &c.found.questions
	default:
		return false
	}
	if text != "" && !strings.HasSuffix(text, ":") {
		*to = append(*to, text)
	}
	return true
}

// readClause files a clause of prose as an ask, a constraint, a criterion or a detail.
func (c *collector) readClause(ask Ask) {
	clause, role := ask.Clause, ask.Role
	if clause.Stance == sentence.Courtesy || role == References || c.pullRequest && !role.is(Remaining, Criteria) {
		return
	}
	if c.isConstraint(clause) && c.kind != plan.Question && !role.is(Problem, Background, Expected) {
		if len(c.reader.Terms(clause.Text)) > 0 && len(clause.Text) <= maxStatement && !strings.HasSuffix(clause.Text, "?") {
			c.found.constraints = append(c.found.constraints, clause.Title)
		}
		return
	}
	if source, isAsk := c.sourceOf(clause, role); isAsk {
		ask.Source = source
		if role == Done {
			ask.Status = plan.Complete
		}
		c.addAsk(ask)
	} else {
		c.addStatement(ask)
	}
	isAboutMatter := role.isGeneral() || role == Problem
	if c.found.summary == "" && isAboutMatter && len(clause.Text) > maxLabel/2 && !c.reader.Has(clause.Text, lexicon.Reference) {
		c.found.summary = clause.Text
	}
}

// addStatement files a clause that is no ask as a criterion, or as a detail of the ask before it.
func (c *collector) addStatement(statement Ask) {
	clause, role := statement.Clause, statement.Role
	describesFault := role != Expected && c.isReport() && (c.doc.hasRole[Expected] || c.reader.Has(clause.Text, lexicon.Fault))
	isExpectation := clause.Stance == sentence.Expectation && !role.is(Background, Notes, Design) && !describesFault
	isOnTopic := role == Expected || role.holdsWork() || c.doc.titleShare(clause.Text) >= 0.2 || c.doc.isDirect
	opensExpected := role == Expected && !c.hasReadExpected
	c.hasReadExpected = c.hasReadExpected || role == Expected
	last := len(c.found.asks) - 1
	followsAsk := last >= 0 && c.found.asks[last].List == c.lists && c.found.asks[last].Source <= Sentence
	switch {
	case c.kind == plan.Question, strings.HasSuffix(clause.Text, ":"):
		// It is the background of a question, or introduces a block.
	case role.is(Criteria, Verification), (isExpectation && isOnTopic || opensExpected) && c.standsAlone(statement):
		c.found.criteria = append(c.found.criteria, statement)
	case followsAsk:
		c.found.asks[last].Details = append(c.found.asks[last].Details, clause.Text)
	}
}

// sourceOf reports whether a clause of prose is an ask in its section, and how firm it is.
func (c *collector) sourceOf(clause sentence.Clause, role Role) (source Source, isAsk bool) {
	isRequest := clause.Stance == sentence.Request
	switch {
	case role.is(Criteria, Verification), isIssueReference(clause.Text) && !role.is(Tasks, Remaining):
		return Hint, false
	case c.kind == plan.Question:
		if clause.Stance == sentence.Question {
			return Sentence, true
		}
		return Hint, clause.IsAsk() && !clause.VerbOnly
	case c.reader.Has(clause.Text, lexicon.Reference), c.isVague(clause), c.reader.Has(clause.Title, lexicon.Reader):
		return Hint, false
	case c.pullRequest:
		return Sentence, clause.IsAsk()
	case role.holdsWork() && (isRequest || clause.Imperative && clause.VerbOnly):
		return Sentence, true
	case role.holdsWork():
		isName := !c.isReport() && !strings.ContainsAny(clause.Text, ":`") && !c.reader.HasPredicate(clause.Text)
		return Hint, clause.Stance == sentence.Suggestion || isName
	case clause.Stance == sentence.Suggestion:
		return Hint, !clause.VerbOnly && (role.isGeneral() || role == Expected)
	case !isRequest, role.is(Background, Problem) && c.kind != plan.Bug:
		return Hint, isRequest && !clause.VerbOnly
	case c.kind == plan.Bug: // In a bug report, "Create a project" tells the reader how to see the bug.
		isRepair := role.isGeneral() && c.reader.Has(clause.Title, lexicon.Repair, lexicon.ModeVerb, lexicon.ModeNoun)
		return Sentence, !role.is(Expected, Background) && (!clause.VerbOnly || isRepair)
	}
	return Sentence, true
}

// isConstraint also counts "Never log the rows" beside a feature. In a bug report, such a sentence is the fix.
func (c *collector) isConstraint(clause sentence.Clause) bool {
	forbids := clause.Stance == sentence.Expectation && c.reader.Cues(clause.Title).StartsWith(lexicon.Prohibition)
	return clause.IsConstraint() || forbids && c.kind != plan.Bug && !c.pullRequest
}

// isVague is true for a clause such as "Improve this", which names nothing. It is false
// for "Document it" and "Test it", which are work in another mode.
func (c *collector) isVague(clause sentence.Clause) bool {
	_, object, _ := strings.Cut(clause.Title, " ")
	words := strings.Fields(strings.TrimRight(object, " :)"))
	isPronoun := len(words) == 2 && slices.Contains([]string{"it", "this", "them"}, words[0]) // "Do it properly"
	namesNothing := isPronoun || c.reader.Is(lexicon.Boundary, strings.TrimSuffix(object, ":")) || c.reader.Is(lexicon.Vague, strings.Trim(object, " .:!?"))
	verb, _ := c.reader.Cues(clause.Title).First(lexicon.ModeVerb)
	isOtherMode := verb.Name() == mode.Docs || verb.Name() == mode.Test
	return clause.Imperative && clause.Link == "" && namesNothing && !isOtherMode
}
