package orchestrate

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/transcript"
)

// What a token of input costs, as a multiple of its list price. Every turn pays for the
// whole context again, at the cached price.
const newInputPrice, cachedInputPrice = 1.25, 0.1

// Rough sizes, in tokens. docs/figures.md has the prices that runs reach with them.
const (
	// maxStartTokens is the most that Claude Code's own prompt and tools are taken to need.
	maxStartTokens = 30_000
	// mainOnlyTokens is the part of that start that a subagent lacks, such as the workflow's prompt.
	mainOnlyTokens = 3000
	// briefTokens is a subagent's brief with the messages around it, and fileTokens a file that it reads again.
	briefTokens, fileTokens = 2000, 1500
	// maxGrowthTokens is the growth of the main context at which any task goes to a subagent.
	maxGrowthTokens = 40_000
)

// subagentIsCheaper estimates whether the task costs less in a fresh context than in the main
// one. It takes the tasks that are left to be like those that the main thread has done.
func (op operation) subagentIsCheaper(t *plan.Task, tasksLeft int) bool {
	used, err := transcript.Read(op.state.Agent.Transcript)
	if err != nil {
		return false
	}
	start := min(used.FirstContext, maxStartTokens)
	growth, tasksDone := float64(used.Context-start), float64(max(1, op.state.Handout.EndedByMainThread))
	turns := float64(used.Turns-len(op.state.Agent.Subagents)) / tasksDone
	readAgain := lists.Filter(t.Files, func(path string) bool { return slices.Contains(op.state.Gate.ChangedFiles, path) })

	// A subagent saves its turns the main context, and costs one more turn on each side.
	overhead := cachedInputPrice*float64(used.Context+start) + newInputPrice*float64(briefTokens+fileTokens*len(readAgain))
	saving := turns*cachedInputPrice*(growth+mainOnlyTokens) - overhead
	// Each later task saves more, because the main context would have grown by then.
	left := float64(tasksLeft)
	savingOfAll := left * (saving + turns*cachedInputPrice*growth/tasksDone*(left-1)/2)
	// Only the first subagent of a mode pays in full for its start.
	if !slices.ContainsFunc(op.state.Agent.Subagents, func(s store.Subagent) bool { return s.Mode == t.Mode }) {
		savingOfAll -= newInputPrice * float64(start-mainOnlyTokens)
	}
	return growth >= maxGrowthTokens || saving > 0 && savingOfAll > 0
}
