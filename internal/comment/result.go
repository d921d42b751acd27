package comment

import (
	"strings"

	"github.com/baton-action/baton/internal/lists"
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
	// Changes are what an agent did, and Branches where it left its code.
	Changes  plan.Changes  `json:"changes,omitempty"`
	Branches plan.Branches `json:"branches,omitempty"`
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

// IsResult reports whether the body has the marker of a result.
func IsResult(body string) bool { return strings.HasPrefix(body, resultMarker) }

// ParseResult reads a result's comment. Its error is an [ErrDamaged] or an [ErrNewer].
func ParseResult(body string) (Result, error) { return unpack[Result](resultMarker, body) }

// Report says in a few lines what a run did. The plan is the run's own copy.
func Report(p *plan.Plan, changes plan.Changes) string {
	const summaryLength = 300
	r := newRenderer(&State{Plan: *p}, Site{})
	lines := []string{r.say("report.heading")}
	for _, c := range lists.First(changes, maxListItems) {
		t := p.Task(c.ID)
		if t == nil {
			lines = append(lines, "- "+r.say("report.removed", c.ID))
			continue
		}
		name, what := "**"+t.ID+"** "+Text(shorten.ToChars(t.Title, summaryLength)), r.say("report.edited")
		if c.Added {
			name, what = Text(shorten.ToChars(t.Title, summaryLength)), r.say("report.added") // its id is not settled yet
		}
		if c.Edit.Status != nil && t.Status != plan.Pending || c.Edit.Summary != nil {
			what = r.say("status." + string(t.Status))
		}
		line := "- " + r.say("report.task", what, name)
		if c.Edit.Summary != nil && t.Summary != "" {
			line += separator + Text(shorten.ToChars(t.Summary, summaryLength))
		}
		lines = append(lines, line)
	}
	if len(changes) > maxListItems {
		lines = append(lines, "- "+r.say("report.more"))
	}
	return strings.Join(lines, "\n")
}
