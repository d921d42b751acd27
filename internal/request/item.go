package request

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// askFromItem makes an ask of a list item and what stands under it.
func (c *collector) askFromItem(item *outline.Node, in scope, source Source) Ask {
	ask := Ask{Quote: item.Raw, Source: source, HasBox: item.HasBox(), Role: in.role, Group: Group{Name: in.group}, List: c.lists, Phase: in.phase}
	ask.hasAnyBox = item.HasBox() || outline.HasBoxes(item.Children)
	id, text := cutID(item.Text)
	if rest, isPhase := c.doc.cutPhase(text); isPhase && rest != "" {
		id, text = strings.Trim(strings.TrimSuffix(text, rest), " :.-"), rest
		if in.phase == 0 {
			c.phases++
			ask.Phase = c.phases
		}
	}
	if ask.label = id; id == "" && item.Number > 0 {
		ask.label = strconv.Itoa(item.Number)
	}
	ask.Clause = c.clauseOf(text)
	ask.Status = c.statusOf(item, ask.Clause.Stance, in)
	// In an issue's open item, a leading "Failed" or "Added" is an adjective: "Failed event storage".
	if ask.Clause.Stance == sentence.Report && !c.pullRequest && (ask.Status == plan.Pending || item.HasBox()) {
		ask.Clause = sentence.Clause{Text: text, Title: text}
	}
	c.readChildren(&ask, item.Children, false)
	if outline.HasBoxes(item.Children) && ask.Status != plan.Skipped {
		if hasOpenBox(item.Children) {
			ask.Status = plan.Pending // Even under a ticked box, an open one is work that is left.
		} else if !item.HasBox() && !slices.ContainsFunc(ask.Steps, func(s plan.Step) bool { return !s.Done }) {
			ask.Status = plan.Complete
		}
	}
	return ask
}

func hasOpenBox(nodes []*outline.Node) bool {
	return slices.ContainsFunc(nodes, func(n *outline.Node) bool {
		return n.Box == outline.Open && !n.Struck || hasOpenBox(n.Children)
	})
}

var (
	// leadingTags matches "[backend] (optional): " at the start of an item.
	leadingTags = regexp.MustCompile(`^(\[[^\])]{0,46}\][ :]*|\([^\])]{0,46}\)[ :]+)+`)
	// leadingID matches "T012 ", "AC1: ", "FR-3. " and "2.1 " at the start of an item.
	leadingID = regexp.MustCompile(`^(?:([A-Z]{0,4}[\d.-]*\d)[:.)]+|(T[\d.-]*\d|\d+\.\d+)) (.+)`)
)

// clauseOf reads an item's first sentence without its tags.
func (c *collector) clauseOf(text string) sentence.Clause {
	var clause sentence.Clause
	if sentences := c.reader.Split(shorten.Prefix(cmp.Or(leadingTags.ReplaceAllString(text, ""), text), sentence.MaxBytes)); len(sentences) > 0 {
		clause = c.reader.Read(sentences[0])
	}
	isFirm := clause.VerbOnly || clause.Stance == sentence.Request || clause.Stance == sentence.Report
	if !isFirm && !language.HasJapanese(text) && c.reader.Has(clause.Text, lexicon.Hedge) {
		clause.Title = clause.Text // "Show that we can export" must not become "Export".
	}
	if clause.Link == "" && clause.Imperative && strings.HasSuffix(strings.TrimRight(text, ".)"), " first") {
		clause.Link = sentence.First
	}
	clause.Text = text
	return clause
}

func cutID(text string) (id, rest string) {
	if m := leadingID.FindStringSubmatch(text); m != nil {
		return m[1] + m[2], m[3]
	}
	return "", text
}

// statusOf goes by the item's box, then by its words and its section.
func (c *collector) statusOf(item *outline.Node, stance sentence.Stance, in scope) plan.Status {
	hits := c.reader.Cues(item.Text)
	switch {
	case item.Box == outline.Ticked:
		return plan.Complete
	case item.Struck, hits.Has(lexicon.Dropped):
		return plan.Skipped
	case item.Box == outline.Open:
		return plan.Pending
	case in.role == Done, c.doc.isFinished, hits.Has(lexicon.Done), c.reader.Has(in.group, lexicon.Done):
		return plan.Complete
	case !c.pullRequest, in.role == Remaining:
		return plan.Pending
	}
	// A pull request's item is done, unless it is among the tasks of unfinished work.
	isLeft := c.doc.isDraft && in.role != Changes || in.role == Tasks && c.doc.hasRole[Changes]
	if isLeft && stance != sentence.Report {
		return plan.Pending
	}
	return plan.Complete
}

// readChildren sorts what stands under an ask into its steps, criteria and details.
func (c *collector) readChildren(ask *Ask, nodes []*outline.Node, parentIsDone bool) {
	var role Role // A label's role also holds for the list that follows it.
	for _, n := range nodes {
		name, value, hasColon := strings.Cut(n.Text, ":")
		value = strings.TrimSpace(value)
		if n.Kind != outline.List {
			if role = ""; hasColon || len(n.Children) > 0 {
				role = c.roleOfLabel(n, name)
			}
		}
		isOtherSection := role != "" && !role.holdsWork() && role != Steps // "Notes:"
		switch {
		case n.Kind == outline.Code, n.Kind == outline.Table:
			// These are not part of the ask.
		case role.is(Criteria, Expected):
			ask.Criteria = appendTexts(ask.Criteria, value, n.Children)
		case (isOtherSection || c.isRemark(n)) && !outline.HasBoxes(n.Children):
			ask.Details = appendTexts(ask.Details, n.Text, n.Children)
		case n.Kind == outline.List, role != "" && value == "":
			c.readChildren(ask, n.Children, parentIsDone)
		case n.Kind != outline.Item:
			ask.Details = append(ask.Details, n.Text)
		case c.clauseOf(n.Text).IsConstraint() && !n.HasBox() && len(n.Children) == 0:
			c.found.constraints = append(c.found.constraints, n.Text)
		default:
			isMarkedDone := n.Box == outline.Ticked || n.Struck || c.reader.Has(n.Text, lexicon.Done) && !n.HasBox()
			isDone := isMarkedDone || !n.HasBox() && (parentIsDone || ask.Status.Closed())
			ask.Steps = append(ask.Steps, plan.Step{Text: n.Text, Done: isDone})
			c.readChildren(ask, n.Children, isDone)
		}
	}
}

// isRemark reports whether a sub-item comments on its parent, as "See the RFC" does.
func (c *collector) isRemark(n *outline.Node) bool {
	if n.Kind != outline.Item || n.HasBox() {
		return false
	}
	isURL := strings.HasPrefix(n.Text, "http") && !isIssueReference(n.Text)
	return n.Text == "" || isURL || c.doc.isField(n.Text) || c.reader.Has(n.Text, lexicon.Courtesy, lexicon.Reference)
}

func appendTexts(texts []string, first string, nodes []*outline.Node) []string {
	if first != "" {
		texts = append(texts, first)
	}
	for n := range outline.All(nodes) {
		if n.Text != "" {
			texts = append(texts, n.Text)
		}
	}
	return texts
}
