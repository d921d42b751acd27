// Package history finds what a repository remembers about a request: the changes
// to the plan's places, related issues, and where a changelog entry goes.
//
// [GitHub] asks the API and [Git] a local clone. For changes, both read what the
// request says about versions and commits (claims.go), turn that into a range
// (tags.go, span.go) and choose what to show (changes.go). For issues, [GitHub]
// searches for the request's errors and identifiers (clues.go) and keeps the results
// that share a rare one (issues.go). [FindChangelog] reads only the checkout.
//
// A plan needs none of this, so no lookup is repeated or waits for a rate limit.
package history

import (
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// The limits of one lookup.
const (
	// MaxChanges is how many commits and pull requests a result has at most.
	MaxChanges = 3
	// MaxIssues is how many related issues a result has at most.
	MaxIssues = 3
	// MaxRequests is how many requests [GitHub] makes at most, failed ones included.
	MaxRequests = 4

	// maxTextBytes is how much of an issue's body is read.
	maxTextBytes = 64 << 10
	// maxTitleChars is the length at which a title is cut.
	maxTitleChars = 120
)

// A Request is what to look up.
type Request struct {
	// Title and Body are untrusted text.
	Title, Body string
	// Language is that of the reasons, such as "ja".
	Language string
	// Number is the request's own issue or pull request, which is never in the result. It may be zero.
	Number int
	// Templates are the repository's issue templates. What they contain relates no two issues.
	Templates []string
	// Places are the plan's places, the best first. Without any, only issues are looked for.
	Places []plan.Place
	// Commit is the hash at which the places were found. [Git] takes HEAD if it is empty.
	Commit string
}

// A Source is [GitHub] or [Git].
type Source interface {
	Look(context.Context, Request) Result
}

// A Result has the outcome of each lookup.
type Result struct {
	// Changes are commits and pull requests. Each reason says what its item did, such as
	// "last changed these lines, on 2024-03-05", of the first place in the item's Path.
	Changes Outcome
	Issues  Outcome

	places []plan.Place
}

// An Outcome is what one lookup found. If Err is nil, no items means that there are
// none. Otherwise the lookup could not be made or not be finished.
type Outcome struct {
	Items []plan.Related
	Err   error
}

// ErrUnavailable says that the source has nothing to look in: no git, no history, or no
// issues. That is normal, so [Result.Errors] leaves it out.
var ErrUnavailable = errors.New("there is no history to look in")

// Related returns the changes and then the issues. Where a lookup failed, it keeps what
// the earlier plan has, which may be nil. It keeps changes only if the places are the same.
func (r Result) Related(earlier *plan.Plan) []plan.Related {
	var changes, issues []plan.Related
	if earlier != nil {
		issues = lists.Filter(earlier.Related, func(item plan.Related) bool { return item.Kind == plan.RelatedIssue })
		if slices.EqualFunc(earlier.Places, r.places, isSamePlace) {
			changes = lists.Filter(earlier.Related, func(item plan.Related) bool { return item.Kind != plan.RelatedIssue })
		}
	}
	return slices.Concat(r.Changes.orEarlier(changes), r.Issues.orEarlier(issues))
}

func isSamePlace(a, b plan.Place) bool {
	return a.Path == b.Path && a.Name == b.Name && a.Lines() == b.Lines()
}

func (o Outcome) orEarlier(earlier []plan.Related) []plan.Related {
	if o.Err != nil && len(earlier) > 0 {
		return earlier
	}
	return o.Items
}

// Errors returns the failures, for the log.
func (r Result) Errors() []error {
	return lists.Filter([]error{r.Changes.Err, r.Issues.Err}, func(err error) bool { return err != nil && !errors.Is(err, ErrUnavailable) })
}
