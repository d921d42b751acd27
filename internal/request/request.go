// Package request reads an issue's text once, and returns what it asks for as typed
// values. No later stage looks at the words again.
//
// [Parse] works in these steps:
//
//  1. document.go splits the text into sections. Each gets a [Role] (role.go), and
//     what a template left behind is removed (residue.go).
//  2. kind.go decides whether the request is a bug, a feature and so on. That comes
//     early because a numbered list in a bug report is not a list of tasks.
//  3. collect.go finds possible asks in headings, lists, tables and prose, and
//     choose.go keeps those that are the work. doubt.go makes steps of what
//     is not clearly a task, and title.go adds the title if needed.
//  4. Each ask gets a mode and a wording (wording.go) and its dependencies
//     (dependencies.go). traits.go notes risks and missing details.
//
// Package outline parses the Markdown, package sentence the grammar, and package
// lexicon holds the word lists.
package request

import (
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/modechoice"
)

// MaxBytes limits a request. It is four times GitHub's largest issue body.
const MaxBytes = 1 << 20

var (
	// ErrTooLarge is returned for a request past [MaxBytes].
	ErrTooLarge = fmt.Errorf("the request is larger than the limit of %d MiB: shorten it, or link to logs instead of pasting them", MaxBytes>>20)
	// ErrEmpty is returned for a request in which nothing is visible.
	ErrEmpty = errors.New("the request is empty: give a title or a body")
)

// Input is an issue, a pull request or a task given as text.
type Input struct {
	// Either may be empty. An empty Title is taken from the Body.
	Title, Body string
	// IssueType, and then Labels, decide the kind before the text does.
	Labels    []string
	IssueType string
	// PullRequest makes what the Body describes count as done.
	PullRequest bool
	// Draft is set for a draft pull request, in which only what is ticked or reported is done.
	Draft bool
	// Templates are the repository's, from [Templates]. Their lines are ignored in the Body.
	Templates []string
}

// A Request is what an [Input] says.
type Request struct {
	// Title is plain text.
	Title string
	Kind  plan.Kind
	// KindIsCertain is set if a label, a type, a form, a tag or clear evidence gives the kind.
	KindIsCertain bool
	// ReportsFault is set if the request is likely to be a bug, which need not be certain.
	ReportsFault bool
	// NoContent is set if the request says nothing, as an untouched template does.
	NoContent   bool
	PullRequest bool
	// Text is the request line by line, for the search. It also has the language.
	Text Text

	// Asks is never empty: if the body asks for nothing, the title is the ask.
	Asks []Ask
	// Dependencies are those that the author wrote out.
	Dependencies []Dependency
	// Criteria say when the work is done. Checks are the open boxes of a test plan.
	Criteria []Criterion
	Checks   []string
	// Repro has the steps to reproduce a bug.
	Repro []string
	// Constraints limit the work, and Excluded is what is out of scope.
	Constraints, Excluded []string
	// Questions are those that the author leaves open.
	Questions []string
	Traits    Traits
}

// Parse reads a request, and chooses each ask's mode among the given ones. Nil means
// the built-in modes.
func Parse(in Input, modes mode.Set) (*Request, error) {
	if len(in.Title) > MaxBytes || len(in.Body) > MaxBytes {
		return nil, ErrTooLarge
	}
	d := parseDocument(in)
	if d.title == "" {
		return nil, ErrEmpty
	}
	v := d.classify(in)
	d.kind, d.isBug = d.readAs(v), v.kind == plan.Bug && v.isLikely
	found := d.collect()

	w := workReader{doc: d, reader: d.reader, found: found, modes: modechoice.New(d.reader, modes)}
	asks := w.asks()
	return &Request{
		Title: d.title, Kind: v.kind, KindIsCertain: v.isCertain, ReportsFault: d.isBug, NoContent: d.saysNothing(),
		PullRequest: in.PullRequest, Text: d.text,
		Asks: asks, Dependencies: findDependencies(d.reader, asks, found.orderSentences),
		Criteria: w.criteria(), Checks: found.checks, Repro: found.reproSteps(),
		Constraints: asListItems(found.constraints), Excluded: asListItems(found.excluded),
		Questions: w.questions(), Traits: w.traits(),
	}, nil
}

// ModeFor returns the slug of the mode that suits a one-line task. Nil means the built-in modes.
func ModeFor(text string, modes mode.Set) string { return modechoice.ForLine(text, modes) }
