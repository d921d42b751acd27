package request

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// item makes an ask of a list item and what stands under it.
func (c *collector) item(item *outline.Node, at place, source Source) Ask {
	ask := Ask{Quote: item.Raw, Source: source, Role: at.role, Group: at.group, List: c.lists, Phase: at.phase, Label: numberOf(item)}
	id, text := cutID(item.Text)
	if rest, phase := c.phaseOf(text); phase && rest != "" {
		id, text = strings.Trim(strings.TrimSuffix(text, rest), " :.-"), rest
		if at.phase == 0 {
			c.phases++
			ask.Phase = c.phases
		}
	}
	if id != "" {
		ask.Label = id
	}
	ask.Clause = c.read(text)
	ask.Status = c.status(item, ask.Stance, at)
	if ask.Stance == sentence.Report && !c.pullRequest && (ask.Status == plan.Pending || item.Box != outline.NoBox) {
		ask.Clause = sentence.Clause{Text: text, Title: text} // "Failed event storage"
	}
	c.below(&ask, item.Children, false)
	open := slices.ContainsFunc(ask.Steps, func(s plan.Step) bool { return !s.Done })
	if item.Box == outline.NoBox && len(ask.Steps) > 0 && hasBoxes(item.Children) && ask.Status != plan.Skipped {
		ask.Status = either(open, plan.Pending, plan.Complete)
	}
	return ask
}

// read reads a line by the sentence that asks, leaving out tags and marks of status.
func (c *collector) read(text string) sentence.Clause {
	rest := text
	for strings.IndexAny(rest, "[(") == 0 {
		end := strings.IndexAny(shorten.Prefix(rest, maxLabel), "])")
		after := strings.TrimLeft(rest[end+1:], " :")
		if end < 0 || after == "" || rest[0] == '(' && after == rest[end+1:] { // "(1)の後に" is no tag
			break
		}
		rest = after
	}
	var clause sentence.Clause
	for i, s := range c.Reader.Split(shorten.Prefix(rest, sentence.MaxBytes)) {
		// A line may give its reason first, and only then ask.
		if next := c.Reader.Read(s); i == 0 || next.Stance == sentence.Request && !next.Bare {
			clause = next
		}
		if clause.Stance != sentence.Statement || clause.Imperative || i > 0 || !strings.HasSuffix(s, "。") && !c.Reader.Cues(s).Has(lexicon.Finite) {
			break
		}
	}
	// "Show that we can export" is not "Export".
	if !clause.Bare && clause.Stance != sentence.Report && !sentence.IsJapanese(rest) && c.Reader.Cues(clause.Text).Has(lexicon.Hedge) && clause.Stance != sentence.Request {
		clause.Title = clause.Text
	}
	// A wish inside brackets, "(so that records have to expire)", is not the line's ask.
	if strings.Count(clause.Title, ")") > strings.Count(clause.Title, "(") && strings.Count(rest, ")") == strings.Count(rest, "(") {
		if outside, _, _ := strings.Cut(rest, " ("); outside != rest {
			clause = c.Reader.Read(outside)
		}
	}
	if clause.Link == "" && clause.Imperative && strings.HasSuffix(strings.TrimRight(text, ".)"), " first") && !strings.Contains(text, "the first") {
		clause.Link = sentence.First
	}
	clause.Text = text
	return clause
}

// cutID takes an id such as "T012", "AC1:" or "FR-3." off the front of an item.
func cutID(text string) (id, rest string) {
	word, rest, _ := strings.Cut(text, " ")
	id = strings.TrimRight(word, ":.)")
	prefix := strings.TrimRight(id, "0123456789.-")
	numbered := len(prefix) < len(id) && len(prefix) <= 4 && unicode.IsDigit(rune(id[len(id)-1]))
	marked := id != word || prefix == "T" || prefix == "" && strings.Count(id, ".") == 1
	if rest == "" || !numbered || !marked || strings.ContainsFunc(prefix, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		return "", text
	}
	return id, rest
}

func (c *collector) status(item *outline.Node, stance sentence.Stance, at place) plan.Status {
	hits := c.Reader.Cues(item.Text)
	switch {
	case item.Box == outline.Ticked:
		return plan.Complete
	case item.Struck || hits.Has(lexicon.Dropped):
		return plan.Skipped
	case item.Box == outline.Open:
		return plan.Pending
	case at.role == Done || c.finished || hits.Has(lexicon.Done) || c.Reader.Cues(at.group).Has(lexicon.Done):
		return plan.Complete
	case !c.pullRequest || at.role == Remaining || hits.Has(lexicon.Remaining) && stance != sentence.Report:
		return plan.Pending
	}
	return either(at.role == Tasks && stance != sentence.Report && c.Has(Changes), plan.Pending, plan.Complete)
}

// below sorts what stands under an ask into its steps, criteria and details.
func (c *collector) below(ask *Ask, nodes []*outline.Node, done bool) {
	role := Role("")
	for _, n := range nodes {
		name, value, _ := strings.Cut(n.Text, ":")
		own := either(n.Box == outline.NoBox && c.isLabel(name+":", true) && (name != n.Text || len(n.Children) > 0), c.roleOf(name), "")
		if n.Kind != outline.List {
			role = own
		}
		switch {
		case n.Kind == outline.Code || n.Kind == outline.Table || c.isPrerequisite(n):
		case role.is(Criteria, Expected):
			ask.Criteria = appendTexts(ask.Criteria, strings.TrimSpace(value), n.Children)
		case role != "" && !role.holdsWork() && role != Steps, n.Kind == outline.Item && n.Box == outline.NoBox && c.isRemark(n.Text):
			ask.Details = appendTexts(ask.Details, n.Text, n.Children)
		case n.Kind == outline.List, role != "" && strings.TrimSpace(value) == "":
			c.below(ask, n.Children, done)
		case n.Kind != outline.Item:
			ask.Details = append(ask.Details, n.Text)
		case c.read(n.Text).Stance == sentence.Constraint:
			c.found.Constraints = append(c.found.Constraints, n.Text)
		default:
			closed := n.Box == outline.Ticked || n.Struck || c.Reader.Cues(n.Text).Has(lexicon.Done) ||
				n.Box == outline.NoBox && (done || ask.Status.Closed())
			ask.Steps = append(ask.Steps, plan.Step{Text: n.Text, Done: closed})
			c.below(ask, n.Children, closed)
		}
	}
}

// isRemark reports whether a sub-item comments on its parent and is no step of it.
func (c *collector) isRemark(text string) bool {
	return text == "" || c.Reader.Cues(text).Has(lexicon.Courtesy) || c.isField(text) || c.Reader.Cues(text).Has(lexicon.Reference) || strings.HasPrefix(text, "http") && !IsReference(text)
}

func appendTexts(texts []string, first string, nodes []*outline.Node) []string {
	if first != "" {
		texts = append(texts, first)
	}
	for n := range all(nodes) {
		if n.Text != "" {
			texts = append(texts, n.Text)
		}
	}
	return texts
}

// prerequisites returns the boxes under an item that it depends on. They are
// tasks of their own, since a step cannot come before its task.
func (c *collector) prerequisites(item *outline.Node) []*outline.Node {
	var found []*outline.Node
	for n := range all(item.Children) {
		if c.isPrerequisite(n) {
			found = append(found, n)
		}
	}
	return found
}

func (c *collector) isPrerequisite(n *outline.Node) bool {
	return n.Box != outline.NoBox && c.Reader.Cues(n.Text).Has(lexicon.Prerequisite)
}

// IsReference reports whether a text is nothing but a reference to an issue or
// pull request: "#12", "owner/repo#12" or its address.
func IsReference(text string) bool {
	if strings.Contains(text, " ") {
		return false
	}
	_, number, found := strings.Cut(text, "#")
	return found && number != "" && strings.Trim(number, "0123456789") == "" ||
		strings.HasPrefix(text, "http") && (strings.Contains(text, "/issues/") || strings.Contains(text, "/pull/"))
}
