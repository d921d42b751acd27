package planner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// attach gives each criterion, and the way to reproduce a bug, to its task.
func (r *reading) attach(jobs []job) {
	index := request.NewIndex(r.Reader)
	first, last := map[string]int{}, map[string]int{}
	for i, j := range jobs {
		if j.stage == 0 && len(r.Criteria) > 0 {
			index.Add(i, j.ask.Text)
		}
		if _, ok := first[j.sort]; !ok {
			first[j.sort] = i
		}
		last[j.sort] = i
	}
	// What belongs to no one task is checked by the last test, or else holds for the last of the work.
	fallback := len(jobs) - 1
	for _, sort := range []string{mode.Docs, mode.Code, mode.Test} {
		if i, ok := last[sort]; ok && jobs[i].stage == 0 {
			fallback = i
		}
	}
	if i, ok := first[mode.Code]; ok && !r.listed() {
		fallback = i
	}
	seen := map[string]bool{}
	for _, criterion := range r.Criteria {
		if seen[criterion] {
			continue
		}
		seen[criterion] = true
		at := fallback
		matches := index.Matches(criterion)
		sort := builtinMode(r.Reader, criterion)
		if i, ok := first[sort]; ok && (sort == mode.Test || sort == mode.Docs) {
			at = i
			matches = slices.DeleteFunc(matches, func(m request.Match) bool { return jobs[m.ID].sort != sort })
		}
		if len(matches) > 0 {
			at = matches[0].ID
		}
		jobs[at].task.Acceptance = append(jobs[at].task.Acceptance, shorten.ToChars(criterion, MaxQuote))
	}
	if i, ok := last[mode.Test]; ok {
		fallback = i
	}
	jobs[fallback].task.Acceptance = append(jobs[fallback].task.Acceptance, clipAll(r.Checks)...)
	if len(r.Repro) > 0 && r.kind == plan.Bug && !r.pullRequest {
		t := &jobs[first[mode.Debug]].task
		t.Description = shorten.ToChars(t.Description+"\n\n"+r.recipe(), MaxDescription)
	}
}

// recipe is the author's way to reproduce a bug. It goes in a description and
// not in steps, since it is no work that anyone ticks off.
func (r *reading) recipe() string {
	lines := []string{r.say.Text("planner.recipe")}
	for i, line := range r.Repro[:min(len(r.Repro), maxRecipe)] {
		lines = append(lines, strconv.Itoa(i+1)+". "+shorten.ToChars(line, 2*sentence.MaxTitle))
	}
	if len(r.Repro) > maxRecipe {
		lines = append(lines, "…")
	}
	return strings.Join(lines, "\n")
}

const maxRecipe = 12

// constraints lists what limits the work, each once.
func (r *reading) constraints() []string {
	var all []string
	seen := map[string]bool{}
	for i, text := range slices.Concat(r.Constraints, r.Excluded) {
		if text = sentence.Capital(shorten.ToChars(strings.TrimRight(text, " .。,、"), MaxQuote)); i >= len(r.Constraints) {
			text = r.say.Text("planner.excluded", text)
		}
		if text != "" && !seen[text] {
			all, seen[text] = append(all, text), true
		}
	}
	return all
}
