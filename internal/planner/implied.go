package planner

import (
	"slices"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/terms"
)

// unranked is the rank of a task that [orderByActivity] leaves alone.
const unranked = -1

// orderByActivity adds the order that authors do not bother to state. Research and design
// come before code, code before its tests, docs and review, and all of them before a release.
func orderByActivity(g *dag.Graph, groups []group) {
	var titles terms.Index
	ranks, perActivity := ranksOf(groups), map[string]int{}
	for i := range groups {
		ask := groups[i].first().ask
		if perActivity[ask.Activity]++; len(groups[i].members) == 1 {
			titles.Add(i, ask.Wording.Terms)
		}
	}
	for i := range groups {
		ask := groups[i].first().ask
		// "Fix the flaky test" is work of its own, and not the tests for the other tasks.
		if ranks[i] == unranked || ranks[i] > mode.Rank(mode.Code) && ask.Wording.IsSmallFix {
			continue
		}
		overlap := map[int]float64{}
		for _, m := range titles.Matches(ask.Wording.Terms) {
			overlap[m.ID] = m.OfLine
		}
		for _, j := range impliedDependencies(ranks, i, overlap, perActivity[ask.Activity] > 1) {
			g.Add(i, j)
		}
		for j := i - 1; j >= 0 && ask.Wording.IsRelease; j-- {
			if ranks[j] != unranked {
				g.Add(i, j)
			}
		}
	}
}

// ranksOf returns the [mode.Rank] of each open task that the author asked for.
func ranksOf(groups []group) []int {
	return lists.Map(groups, func(g group) int {
		if !g.first().isAsk() || g.task.Status.Closed() {
			return unranked
		}
		return mode.Rank(g.first().ask.Activity)
	})
}

// impliedDependencies returns the tasks of a lower rank that task i waits for. overlap has
// the share of each task's title that task i repeats. If the task has peers in its mode,
// each of them waits only for the code that it is about.
func impliedDependencies(ranks []int, i int, overlap map[int]float64, hasPeers bool) []int {
	code := mode.Rank(mode.Code)
	firstCode := slices.IndexFunc(ranks, func(rank int) bool { return rank >= code })
	var related, preceding []int
	for j, rank := range slices.Backward(ranks) {
		if rank == unranked || rank >= ranks[i] {
			continue
		}
		// These two count even if the author listed them after task i.
		isItsDesign := rank == mode.Rank(mode.Architect) && overlap[j] >= 0.3
		isItsCode := rank == code && overlap[j] >= 0.5 && !slices.Contains(ranks[:i], code)
		isOpeningResearch := j < firstCode || firstCode < 0
		if j < i && overlap[j] > 0 || isItsDesign || isItsCode {
			related = append(related, j)
		} else if j < i && (rank >= code || isOpeningResearch) {
			preceding = append(preceding, j)
		}
	}
	if hasPeers && slices.ContainsFunc(related, func(j int) bool { return ranks[j] >= code }) {
		return related
	}
	return append(related, preceding...)
}
