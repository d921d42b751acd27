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
	if in.role == Repro {
		c.readReproLine(line)
	}
	if in.role.is(Repro, Form, Type, Environment, Log, Benefits, Alternatives, Checklist, Prerequisites) {
		return
	}
	for _, raw := range sentences {
		text := outline.Plain(raw)
		if strings.Count(line.Raw, "**") > strings.Count(line.Text, "**") { // The bold text may span several sentences.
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
			ask.isInItem = line.Kind == outline.Item
			if len(clauses) > 1 {
				ask.Quote = clause.Text
			}
			c.readClause(ask)
		}
	}
}

// readReproLine keeps a line under "Steps to reproduce" if it tells the reader what to do.
func (c *collector) readReproLine(line *outline.Node) {
	clause := c.reader.Read(line.Text)
	if isStep := clause.VerbOnly || c.reader.IsUserAction(line.Text); isStep && !c.announcesList(line.Text) {
		c.found.repro = append(c.found.repro, line.Text)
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
	if clause.Stance == sentence.Courtesy || role == References || role == Verification && c.pullRequest {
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
		c.addProseAsk(ask)
	} else {
		c.addStatement(ask)
	}
	isAboutMatter := role.isGeneral() || role == Problem
	if c.found.summary == "" && isAboutMatter && len(clause.Text) > maxLabel/2 && !c.reader.Has(clause.Text, lexicon.Reference) {
		c.found.summary = clause.Text
	}
}

func (c *collector) addProseAsk(ask Ask) {
	if c.pullRequest && !ask.Clause.Imperative && c.addToPreviousAsk(ask) {
		return
	}
	if ask.Role == Done || c.pullRequest && !c.isLeftToDo(ask.Clause, ask.Role) && !c.doc.isDraft {
		ask.Status = plan.Complete
	}
	c.addAsk(ask)
}

// addStatement files a clause that is no ask as a criterion, or as a detail of the ask before it.
func (c *collector) addStatement(statement Ask) {
	clause, role := statement.Clause, statement.Role
	isExpectation := clause.Stance == sentence.Expectation && !role.is(Background, Notes, Design) && !c.pullRequest
	isOnTopic := role == Expected || role.holdsWork() || c.doc.titleShare(clause.Text) >= 0.2 || c.doc.isDirect
	opensExpected := role == Expected && !slices.ContainsFunc(c.found.criteria, func(a Ask) bool { return a.Role == Expected })
	switch {
	case c.kind == plan.Question, strings.HasSuffix(clause.Text, ":"):
		// It is the background of a question, or introduces a block.
	case role.is(Criteria, Verification), (isExpectation && isOnTopic || opensExpected) && c.standsAlone(statement):
		c.found.criteria = append(c.found.criteria, statement)
	default:
		c.addToPreviousAsk(statement)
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
		describesChange := clause.Stance == sentence.Report || isRequest && clause.VerbOnly
		return Sentence, describesChange && (role.isGeneral() || role.holdsWork()) || c.isLeftToDo(clause, role)
	case role == Goal && !isRequest:
		return Hint, clause.IsAsk() && c.doc.titleShare(clause.Text) > 0 // A goal in other words than the title's is a reason.
	case role.holdsWork():
		return c.sourceInWorkSection(clause, role)
	case clause.Stance == sentence.Suggestion:
		isForProject := role.isGeneral() && !clause.VerbOnly && !strings.HasPrefix(clause.Text, "I ") // "We could…", not "I want to…"
		return Hint, isForProject || c.kind != plan.Bug && (role.isGeneral() || role == Expected)
	case !isRequest:
		return Hint, false
	}
	return c.sourceOfRequest(clause, role)
}

// sourceInWorkSection is [collector.sourceOf] under a heading such as "Proposal". The first
// sentence there is an ask however it is worded.
func (c *collector) sourceInWorkSection(clause sentence.Clause, role Role) (source Source, isAsk bool) {
	if clause.Stance == sentence.Request || clause.Imperative && clause.VerbOnly {
		return Sentence, true
	}
	isFirst := len(c.found.asks) == 0 || c.found.asks[len(c.found.asks)-1].Role != role
	return Hint, clause.Stance == sentence.Suggestion || isFirst && clause.Stance != sentence.Question
}

// sourceOfRequest is [collector.sourceOf] for a firm request outside the sections that hold work.
func (c *collector) sourceOfRequest(clause sentence.Clause, role Role) (source Source, isAsk bool) {
	switch {
	case c.kind == plan.Bug: // In a bug report, "Create a project" tells the reader how to see the bug.
		isRepair := role.isGeneral() && c.reader.Has(clause.Title, lexicon.Repair, lexicon.ModeVerb, lexicon.ModeNoun)
		return Sentence, !role.is(Expected, Background) && (!clause.VerbOnly || isRepair)
	case role.is(Background, Problem):
		return Hint, !clause.VerbOnly
	}
	return Sentence, true
}

// isLeftToDo reports whether a sentence of a pull request is about work that remains.
func (c *collector) isLeftToDo(clause sentence.Clause, role Role) bool {
	if role.is(Tasks, Remaining) {
		return clause.IsAsk() && (role == Remaining || c.doc.hasRole[Changes])
	}
	return role.is("", Summary, Notes, Changes) && clause.Stance != sentence.Report && c.reader.Has(clause.Text, lexicon.Remaining)
}

// addToPreviousAsk makes a clause a detail of the ask before it in its paragraph, and
// reports whether there is one.
func (c *collector) addToPreviousAsk(detail Ask) bool {
	last := len(c.found.asks) - 1
	if last < 0 || c.found.asks[last].List != c.lists || c.found.asks[last].Source > Sentence {
		return false
	}
	c.found.asks[last].Details = append(c.found.asks[last].Details, detail.Clause.Text)
	return true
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
