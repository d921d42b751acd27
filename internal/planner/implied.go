package planner

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
)

// orderBySort adds what goes without saying: finding out and designing come
// before code, code before its tests, its docs and its review, and all of them
// before a release.
func (r *reading) orderBySort(g *dag.Graph, groups []group) {
	index := request.NewIndex(r.Reader)
	ranks := ranksOf(groups)
	sorts := map[string]int{}
	for i, gr := range groups {
		if sorts[gr.jobs[0].sort]++; gr.jobs[0].stage == 0 && len(gr.jobs) == 1 {
			index.Add(i, withoutRemark(gr.task.Title))
		}
	}
	for i, gr := range groups {
		hits := r.Reader.Cues(gr.task.Title)
		// "Fix the flaky test" is a job of its own, not the tests for the others.
		alone := ranks[i] > rank(mode.Code) && (hits.Has(lexicon.Repair) || hits.Has(lexicon.Trivial))
		if ranks[i] < 0 || alone {
			continue
		}
		related := map[int]float64{}
		for _, m := range index.Matches(withoutRemark(gr.task.Title)) {
			related[m.ID] = m.OfLine
		}
		for _, j := range implied(ranks, i, related, sorts[gr.jobs[0].sort] > 1) {
			g.Add(i, j)
		}
		for j := i - 1; j >= 0 && hits.Has(lexicon.Rollout); j-- {
			if ranks[j] >= 0 {
				g.Add(i, j)
			}
		}
	}
}

// ranksOf gives the [rank] of each of the author's open tasks, and -1 to the rest.
func ranksOf(groups []group) []int {
	ranks := make([]int, len(groups))
	building := false
	for i := range groups {
		j := &groups[i].jobs[0]
		building = building || j.sort == mode.Code
		switch {
		case j.stage != 0 || groups[i].task.Status.Closed():
			ranks[i] = -1
		case j.sort == mode.Review && !building: // an audit that opens the list is research
			ranks[i] = rank(mode.Ask)
		default:
			ranks[i] = rank(j.sort)
		}
	}
	return ranks
}

func withoutRemark(title string) string {
	title, _, _ = strings.Cut(title, " (")
	return title
}

// implied returns what task i waits for: the tasks of a lower rank that are
// about the same thing, or failing those, all that precede it. Related says how
// much of each task's title it shares, and several whether it has peers of its
// own sort, among which the work is presumably divided.
func implied(ranks []int, i int, related map[int]float64, several bool) []int {
	code := rank(mode.Code)
	// Research and design that open the list are the ground for all the rest.
	opening := slices.IndexFunc(ranks, func(r int) bool { return r >= code })
	var about, preceding []int
	for j, other := range slices.Backward(ranks) {
		listedLate := other == rank(mode.Architect) && related[j] >= 0.3 || other == code && related[j] >= 0.5 && !slices.Contains(ranks[:i], code)
		switch {
		case other < 0 || other >= ranks[i]:
		case j < i && related[j] > 0, listedLate:
			about = append(about, j)
		case j < i && (other >= code || j < opening || opening < 0):
			preceding = append(preceding, j)
		}
	}
	if several && slices.ContainsFunc(about, func(j int) bool { return ranks[j] >= code }) {
		return about
	}
	return append(about, preceding...)
}
