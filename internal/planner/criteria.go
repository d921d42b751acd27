package planner

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// attachCriteria gives each criterion to the task that shares its words. It also places
// the open checks.
func attachCriteria(candidates []candidate, req *request.Request) {
	var index terms.Index
	first, last := map[string]int{}, map[string]int{} // by activity
	for i, c := range candidates {
		if !c.isAsk() && c.task.Key != testKey && c.task.Key != documentKey {
			continue
		}
		index.Add(i, c.ask.Terms)
		if _, ok := first[c.ask.Activity]; !ok {
			first[c.ask.Activity] = i
		}
		last[c.ask.Activity] = i
	}
	// A criterion that matches no task goes to the last test, or else to the last of the work.
	fallback := slices.IndexFunc(candidates, func(c candidate) bool { return c.isAsk() })
	for _, activity := range []string{mode.Docs, mode.Code, mode.Test} {
		if i, ok := last[activity]; ok && candidates[i].isAsk() {
			fallback = i
		}
	}
	if i, ok := first[mode.Code]; ok && !request.HasList(req.Asks) {
		fallback = i
	}
	finished := slices.IndexFunc(candidates, func(c candidate) bool { return c.task.Status.Closed() })
	for _, criterion := range lists.UniqueBy(req.Criteria, func(c request.Criterion) string { return c.Text }) {
		at, matches := fallback, index.Matches(criterion.Terms)
		if i, ok := first[criterion.Activity]; ok && (criterion.Activity == mode.Test || criterion.Activity == mode.Docs) {
			at = i
			matches = slices.DeleteFunc(matches, func(m terms.Match) bool { return candidates[m.ID].ask.Activity != criterion.Activity })
		}
		if len(matches) > 0 {
			at = matches[0].ID
		} else if criterion.Done && finished >= 0 {
			at = finished
		}
		candidates[at].task.Acceptance = append(candidates[at].task.Acceptance, shorten.ToChars(criterion.Text, MaxQuote))
	}
	for i, c := range candidates {
		if c.ask.Activity == mode.Test && !c.task.Status.Closed() {
			fallback = i
		}
	}
	candidates[fallback].task.Acceptance = append(candidates[fallback].task.Acceptance, shortenAll(req.Checks)...)
}
