package planner

import (
	"slices"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
)

// maxCycleWarnings keeps a tangle from filling the comment.
const maxCycleWarnings = 3

// order numbers the tasks and gives each its dependencies, with a warning for
// each stated cycle. The surest evidence goes in first, and what contradicts it
// is left out.
func (r *reading) order(groups []group) (tasks []plan.Task, warnings []string) {
	g := dag.New(len(groups))
	var refused []edge
	for _, e := range r.statedOrder(groups) {
		// Joining asks can make a cycle that the author never stated.
		stated := len(groups[e.task].jobs) == 1 && len(groups[e.other].jobs) == 1
		if !g.AddExplicit(e.task, e.other) && stated && len(refused) < maxCycleWarnings && !slices.Contains(refused, e) {
			refused = append(refused, e)
		}
	}
	orderByLinks(g, groups)
	orderByPhase(g, groups)
	r.orderByHeading(g, groups)
	r.orderAfterChange(g, groups)
	orderByStage(g, groups)
	r.orderBySort(g, groups)

	needs, place := g.Reduced(), g.Positions()
	tasks = make([]plan.Task, len(groups))
	for i, gr := range groups {
		t := gr.task
		t.ID, t.Dependencies = plan.ID(place[i]+1), []string{}
		slices.SortFunc(needs[i], func(a, b int) int { return place[a] - place[b] })
		for _, j := range needs[i] {
			t.Dependencies = append(t.Dependencies, plan.ID(place[j]+1))
		}
		tasks[place[i]] = t
	}
	for _, e := range refused {
		warnings = append(warnings, r.say.Text("planner.cycle", plan.ID(place[e.task]+1), plan.ID(place[e.other]+1)))
	}
	return tasks, warnings
}

// orderByLinks follows "first", "then" and "finally".
func orderByLinks(g *dag.Graph, groups []group) {
	previous := -1
	for i, gr := range groups {
		lead := &gr.jobs[0]
		if lead.stage != 0 {
			continue
		}
		for j := range groups {
			other := &groups[j].jobs[0]
			near := other.stage == 0 && (other.ask.List == lead.ask.List || lead.ask.Source < request.Listed)
			switch {
			case lead.ask.Link == sentence.Then && j == previous, lead.ask.Link == sentence.Finally && j < i && near,
				// "Do A and B, then C" waits for both.
				lead.ask.Link == sentence.Then && j < i && other.ask.List == lead.ask.List && lead.ask.Source < request.Listed:
				g.Add(i, j)
			case lead.ask.Link == sentence.First && j > i && near:
				g.Add(j, i)
			}
		}
		previous = i
	}
}

// orderByPhase makes each phase wait for the one before it.
func orderByPhase(g *dag.Graph, groups []group) {
	var before, current []int
	phase := 0
	for i, gr := range groups {
		own := gr.jobs[0].ask.Phase
		if own == 0 {
			continue
		}
		if own != phase {
			before, current, phase = current, nil, own
		}
		current = append(current, i)
		for _, j := range slices.Backward(before) {
			g.Add(i, j)
		}
	}
}

// orderByHeading follows headings such as "Prerequisites" and "After the release".
func (r *reading) orderByHeading(g *dag.Graph, groups []group) {
	for i := range groups {
		own := &groups[i].jobs[0]
		hits := r.Reader.Cues(own.ask.Group)
		for j := range groups {
			other := &groups[j].jobs[0]
			switch {
			case other.stage != 0 || other.ask.Group == own.ask.Group:
			case j > i && hits.Has(lexicon.Opening):
				g.Add(j, i)
			case j < i && hits.Has(lexicon.Closing):
				g.Add(i, j)
			}
		}
	}
}

// orderAfterChange puts what a pull request leaves for later after what it did.
func (r *reading) orderAfterChange(g *dag.Graph, groups []group) {
	for i := range groups {
		if !r.pullRequest || groups[i].task.Status.Closed() || groups[i].jobs[0].ask.Role != request.Remaining {
			continue
		}
		for j := range groups {
			if groups[j].task.Status == plan.Complete && groups[j].jobs[0].ask.Role != request.Remaining {
				g.Add(i, j)
			}
		}
	}
}

// orderByStage puts a playbook's steps around the work.
func orderByStage(g *dag.Graph, groups []group) {
	for i, later := range groups {
		for j, earlier := range slices.Backward(groups) {
			a, b := &later.jobs[0], &earlier.jobs[0]
			switch {
			case a.stage <= b.stage:
			case b.stage < 0 && a.stage == 0 && rank(a.sort) < rank(b.sort): // research comes before a design
			case a.stage == 1 && b.stage == 0 && rank(b.sort) >= rank(a.sort):
			case later.task.Status.Closed() || earlier.task.Status.Closed():
			default:
				g.Add(i, j)
			}
		}
	}
}
