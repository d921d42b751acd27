package request

import (
	"regexp"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// itemShares holds the share of a list's items that have each form, from 0 to 1.
type itemShares struct {
	requests    float64 // "Add a flag"
	userActions float64 // "Click Save"
	commands    float64 // those two, and others such as "Show a badge"
	statements  float64 // "The list is empty"
	fields      float64 // "OS: Linux", a link or a definition
	references  float64 // "#12"
	namingMode  float64 // "Tests for the parser"; these may also have another form
}

// maxSampledItems is how many items of a list are enough to judge it.
const maxSampledItems = 40

func (c *collector) sharesOf(list *outline.Node) itemShares {
	var share itemShares
	items := lists.First(list.Children, maxSampledItems)
	one := 1 / float64(len(items))
	for _, item := range items {
		clause, hits := c.clauseOf(item.Text), c.reader.Cues(item.Text)
		if hits.Has(lexicon.ModeVerb) || hits.Has(lexicon.ModeNoun) && !hits.Has(lexicon.Finite) {
			share.namingMode += one
		}
		switch {
		case c.doc.isField(item.Text), isLinkOrDefinition(item):
			share.fields += one
		case isIssueReference(item.Text):
			share.references += one
		case clause.Stance == sentence.Request, clause.IsConstraint(), clause.Stance == sentence.Report && c.pullRequest:
			share.requests += one
			share.commands += one
		case c.reader.IsUserAction(item.Text):
			share.userActions += one
			share.commands += one
		case clause.Imperative && clause.Stance != sentence.Report, clause.Stance == sentence.Expectation:
			share.commands += one
		case hits.Has(lexicon.Finite):
			share.statements += one
		}
	}
	return share
}

var (
	onlyLink       = regexp.MustCompile(`^\[[^\]]*\]\(([^)]*)\)$`)                  // [Guide](guide.md)
	definition     = regexp.MustCompile("^`[^`]*`( \\(\\w+\\))?(:| - | — |$)")      // `auto` - detect it
	issueReference = regexp.MustCompile(`^([^ #]*#\d+|http\S*/(issues|pull)/\S*)$`) // #12, owner/repo#12 or its URL
)

func isLinkOrDefinition(item *outline.Node) bool {
	link := onlyLink.FindStringSubmatch(item.Raw)
	return link != nil && !isIssueReference(link[1]) || definition.MatchString(item.Text)
}

func isIssueReference(text string) bool { return issueReference.MatchString(text) }
