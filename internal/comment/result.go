package comment

import (
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// A Result is what one job did to a plan. Jobs can end at the same moment and
// GitHub has no compare-and-swap, so a job appends its result as a comment, and
// whoever writes the plan next folds in those that it has not seen.
type Result struct {
	// Key identifies the job, so that a retry appends nothing twice.
	Key string `json:"key"`
	// Plan is the id of the plan comment that the job worked on.
	Plan int64 `json:"plan"`
	// Command is an edit that a writer gave through the action's input.
	Command string `json:"command,omitempty"`
	// Text is the digest of the text that the agent was given.
	Text string `json:"text,omitempty"`
	// Changes are what an agent did, and Branches where it left its code.
	Changes  plan.Changes  `json:"changes,omitempty"`
	Branches plan.Branches `json:"branches,omitempty"`
	// MergedInto names the pull request's branch for each branch that the job merged into it. The
	// job adds it to the comment afterwards, so it counts even once the result has been handled.
	MergedInto map[string]string `json:"merged_into,omitempty"`
	// Answers has the ids of the tasks whose review threads get a reply. The job replies after
	// posting the result, so a later one can send what it did not get to.
	Answers []string `json:"answers,omitempty"`
	// Spent is what the agent's run cost.
	Spent Spent `json:"spent,omitzero"`
}

// Render returns the result's comment, with the Markdown as its visible part.
func (r *Result) Render(markdown string) (string, error) {
	state, err := pack(resultMarker, r)
	if err != nil {
		return "", err
	}
	if body := state + "\n" + markdown; shorten.UTF16Len(body) < MaxLength {
		return body, nil
	}
	return "", ErrTooLarge
}

// Revise returns the result's comment with the report as its visible part, cut to the room that is left.
func (r *Result) Revise(report *Report, site Site) (string, error) {
	hidden, err := r.Render("")
	if err != nil {
		return "", err
	}
	return r.Render(report.Markdown(site, min(MaxReportLength, MaxLength-len(hidden)-1)))
}

// IsResult reports whether the body has the marker of a result.
func IsResult(body string) bool { return strings.HasPrefix(body, resultMarker) }

// ParseResult reads a result's comment. Its error is an [ErrDamaged] or an [ErrNewer].
func ParseResult(body string) (Result, error) { return unpack[Result](resultMarker, body) }
