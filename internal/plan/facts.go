package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// A FactKind says what a [Fact] is about. Its value is a lower-case English word.
type FactKind string

// The kinds of fact, each with the fields of [Fact] that it fills.
const (
	DependenciesFact FactKind = "dependencies" // Items
	DescriptionFact  FactKind = "description"  // Text
	QuoteFact        FactKind = "quote"        // Text
	StepsFact        FactKind = "steps"        // Steps
	AcceptanceFact   FactKind = "acceptance"   // Items
	FilesFact        FactKind = "files"        // Items
	PlacesFact       FactKind = "places"       // Items
	CheckFact        FactKind = "check"        // Text
	LogFact          FactKind = "log"          // Text
	ReferencesFact   FactKind = "references"   // Items
	SummaryFact      FactKind = "summary"      // Text
	NotesFact        FactKind = "notes"        // Text
	CodeFact         FactKind = "code"         // Text is the branch, and Items are the commits.
	CostFact         FactKind = "cost"         // Tokens and Elapsed
)

// Label returns the kind as an English heading, such as "Files".
func (k FactKind) Label() string { return strings.ToUpper(string(k[:1])) + string(k[1:]) }

// A Fact is one thing to say about a task besides its id, title, mode and status.
// Its texts are untrusted: a renderer must clean or escape them.
type Fact struct {
	Kind    FactKind
	Text    string
	Items   []string
	Steps   []Step
	Tokens  int
	Elapsed time.Duration
}

// Values returns the fact's text, if it has one, followed by its items.
func (f Fact) Values() []string {
	if f.Text == "" {
		return f.Items
	}
	return append([]string{f.Text}, f.Items...)
}

// Facts lists what there is to say about the task, without the facts that are empty.
// The kinds in first, if any, are moved to the front in the order given.
//
// Every renderer of a task loops over this list and has a default look for a kind
// that it does not know, so a new field of a task needs only a line here and a
// label "fact.KIND" in the comment's message catalogues.
func (t *Task) Facts(first ...FactKind) []Fact {
	failed := cmp.Or(t.FailedCheck, &FailedCheck{})
	facts := slices.DeleteFunc([]Fact{
		{Kind: DependenciesFact, Items: t.Dependencies},
		{Kind: DescriptionFact, Text: t.Description},
		{Kind: QuoteFact, Text: t.Quote},
		{Kind: StepsFact, Steps: t.Steps},
		{Kind: AcceptanceFact, Items: t.Acceptance},
		{Kind: PlacesFact, Items: lists.Map(t.Places, Place.String)},
		{Kind: FilesFact, Items: t.Files},
		{Kind: CheckFact, Text: t.Check},
		{Kind: LogFact, Text: failed.Log},
		{Kind: ReferencesFact, Items: t.PlanningReferences},
		{Kind: SummaryFact, Text: t.Summary},
		{Kind: NotesFact, Text: t.Notes},
		{Kind: CodeFact, Text: t.Branch(), Items: t.Commits},
		{Kind: CostFact, Tokens: t.TokensUsed, Elapsed: time.Duration(t.Duration) * time.Millisecond},
	}, Fact.isEmpty)
	rank := func(f Fact) int {
		if i := slices.Index(first, f.Kind); i >= 0 {
			return i
		}
		return len(first)
	}
	slices.SortStableFunc(facts, func(a, b Fact) int { return rank(a) - rank(b) })
	return facts
}

func (f Fact) isEmpty() bool { return len(f.Values()) == 0 && len(f.Steps) == 0 && f.Tokens == 0 }
