package request

import (
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/sentence"
)

// Content is what a request says, sorted by what a plan does with it.
type Content struct {
	Asks []Ask
	// Criteria say when the work is done, and Checks are the open boxes of
	// a test plan.
	Criteria, Checks []string
	// Repro is the way to make a bug appear.
	Repro []string
	// Constraints limit the work, and Excluded is what is out of scope.
	Constraints, Excluded []string
	// Questions are those that the author leaves open.
	Questions []string
	// Orderings are sentences that may only say what comes before what.
	Orderings []string
	// TitleComesLast says that the list is of what must be done before the title can be.
	TitleComesLast bool
	// Sequels are pairs of sentences of which the second says that it comes next.
	Sequels [][2]string
	// Summary is the author's first sentence about the matter.
	Summary string
	// Gloss is the sentence, if any, that wishes for what the title says without
	// being worded as an ask.
	Gloss string
}

// Source is where in a request an ask was found. A later one is more deliberate.
type Source int

// The sources.
const (
	Hint     Source = iota // prose that may ask, used if nothing else does
	Sentence               // prose that asks
	Listed                 // a list of what is wanted
	Tasked                 // checkboxes, or a list under "Tasks"
)

// An Ask is one piece of work that the author asks for or reports.
type Ask struct {
	// Clause reads the ask's first sentence, but its Text is the whole line.
	sentence.Clause
	// Quote is the line as the author wrote it.
	Quote string
	// Sentence is set on an ask from prose, which may be only one of its clauses.
	Sentence string
	Source   Source
	Role     Role
	Status   plan.Status
	// Details are the sentences that go on about the ask.
	Details  []string
	Steps    []plan.Step
	Criteria []string

	// Group is the heading or parent item that the ask stands under.
	Group string
	// List tells lists and paragraphs apart, and Label is the ask's number or id in its list.
	List  int
	Label string
	// Phase counts the stages that the author set, from 1, or is 0 outside any.
	Phase int
	// Serves is set on a prerequisite, to the Quote of the ask that needs it.
	Serves string
}
