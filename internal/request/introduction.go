package request

import (
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// readIntroducedList reads a line of prose and the list that follows it. The line's last
// sentence is the list's introduction, and may say what the list is.
func (c *collector) readIntroducedList(line, list *outline.Node, in scope) {
	sentences := c.reader.Split(line.Raw)
	last := len(sentences) - 1
	intro := c.reader.Read(outline.Plain(sentences[last]))
	inList := c.scopeOfList(intro, list, in)

	asksBefore := len(c.found.asks)
	c.readProse(line, sentences[:last], in)
	isWork := c.useOf(list, inList, intro.Text) == asWork
	if isWork && c.isOneAsk(intro, list) {
		item := &outline.Node{Kind: outline.Item, Raw: sentences[last], Text: intro.Text, Children: []*outline.Node{list}}
		c.addAsk(c.askFromItem(item, in, Listed))
		return
	}
	if in.role != Alternatives && !isWork && c.reader.Has(intro.Text, lexicon.Choice) {
		c.found.titleDetails = append(append(c.found.titleDetails, intro.Text), lists.Map(list.Children, func(n *outline.Node) string { return "- " + n.Text })...)
	}
	onlyIntroduces := isWork && c.announcesList(intro.Text) || inList.role == Alternatives
	if !onlyIntroduces {
		c.readProse(&outline.Node{ContinuesParagraph: len(c.found.asks) > asksBefore, Quoted: line.Quoted}, sentences[last:], in)
	}
	c.readList(list, inList, intro.Text)
}

// announcesList reports whether a sentence points to the list, with a colon or words such as "the following".
func (c *collector) announcesList(text string) bool {
	return strings.HasSuffix(text, ":") || c.reader.Has(text, lexicon.Announcement)
}

// scopeOfList returns the scope that an introduction gives its list.
func (c *collector) scopeOfList(intro sentence.Clause, list *outline.Node, in scope) scope {
	text, hits, role := intro.Text, c.reader.Cues(intro.Text), c.doc.roleOf(intro.Text)
	announces, isShort, hasBoxes := c.announcesList(text), len(text) <= maxLabel, outline.HasBoxes(list.Children)
	in.numbersAreOrder = in.numbersAreOrder || hits.Has(lexicon.Sequence, lexicon.Order) || intro.Link == sentence.First
	in.bulletsAreOrder = in.bulletsAreOrder || hits.Has(lexicon.ExplicitSequence) && role != Remaining

	isLongSentence := !isShort && role != Tasks
	isRemarkAboveBoxes := hasBoxes && strings.TrimRight(text, ".?!。") != text
	if announces || !isLongSentence && !isRemarkAboveBoxes {
		in = c.withRoleOfIntroduction(intro, role, in)
	}
	isGroupName := announces && role == "" && !intro.Imperative // "Backend:"
	isLastStage := hasBoxes && hits.Has(lexicon.Closing)        // "After publishing,"
	if isShort && (isGroupName || isLastStage) {
		in.group = strings.TrimRight(text, ",:")
	}
	return in
}

func (c *collector) withRoleOfIntroduction(intro sentence.Clause, role Role, in scope) scope {
	introducesExample := role == Log && !in.role.holdsWork() && !intro.IsAsk()
	switch {
	case role.is(Repro, Alternatives, Excluded, Benefits, Criteria, Constraints), introducesExample:
		in.role = role.within(in.role)
	case c.reader.Has(intro.Text, lexicon.Choice): // "We could do either of these:"
		in.role = Alternatives
	case !in.role.isGeneral() && !in.role.is(Proposal, Notes, Problem, Background, Expected):
		// The section's heading is more specific than any introduction.
	case role == Steps:
		in = c.scopeUnder(intro.Text, role, true, in)
	case role.holdsWork():
		in.role = role
	case c.introducesWork(intro):
		in.role = Proposal
	case role != "" && role != Summary && !in.role.holdsWork():
		in.role = role
	}
	return in
}

// introducesWork is true for "Please add these:" and "We could add:".
func (c *collector) introducesWork(intro sentence.Clause) bool {
	if intro.Stance == sentence.Suggestion {
		return c.announcesList(intro.Text) && c.kind != plan.Bug && !c.reader.IsUserAction(intro.Text)
	}
	return intro.Stance == sentence.Request
}

// isOneAsk reports whether the introduction is itself the ask, and the list only its
// details. "Add a --format flag:" above a list of formats is an example.
func (c *collector) isOneAsk(intro sentence.Clause, list *outline.Node) bool {
	text, hasColon := strings.CutSuffix(intro.Text, ":")
	hits := c.reader.Cues(text)
	_, isUnfinished := hits.EndingAt(lexicon.Boundary, len(text)) // "Add support for:"
	isWholeSentence := hasColon && !isUnfinished && !hits.Has(lexicon.Announcement, lexicon.WorkLead)
	namesWork := intro.Stance == sentence.Request && intro.Imperative && len(c.reader.Terms(intro.Title)) > 1
	listHasAsks := outline.HasBoxes(list.Children) || c.sharesOf(list).requests > 0.5
	standsAlone := (isWholeSentence || hits.Has(lexicon.Manner)) && !strings.HasPrefix(text, c.doc.title)
	return namesWork && standsAlone && !listHasAsks
}
