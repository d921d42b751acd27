package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/thread"
)

const (
	// MaxPlanOutput keeps the plan output under the limit of a job's outputs.
	MaxPlanOutput = 900_000
	// maxJobs is the most jobs that GitHub makes of a matrix.
	maxJobs = 256
)

// agentOutputs are for the agent's step.
type agentOutputs struct {
	run                                                     bool
	prompt, claudeArgs, mcpConfig, baseBranch, branchPrefix string
}

type matrixJob struct {
	ID   string `json:"id"`
	Mode string `json:"mode"`
}

// matrix lists the tasks that can run now, each in a job of its own. On a pull
// request there are none: all jobs would push to one branch.
func matrix(outcome thread.Outcome) []matrixJob {
	state := outcome.State
	if state == nil || outcome.Subject != nil && outcome.Subject.Pull != nil {
		return []matrixJob{}
	}
	graph := state.Plan.Graph()
	ready := slices.DeleteFunc(graph.Ready(), func(t *plan.Task) bool {
		_, together := state.Branches.BaseFor(graph.Upstream(t.ID))
		return !together
	})
	return lists.Map(lists.First(graph.WithoutFileConflicts(ready), maxJobs), func(t *plan.Task) matrixJob { return matrixJob{t.ID, t.Mode} })
}

// setOutputs sets every output, so that a later step's condition never meets a
// missing one.
func (j *job) setOutputs(outcome thread.Outcome, agent agentOutputs) error {
	var problems []error
	set := func(name, value string) { problems = append(problems, j.runner.SetOutput(name, value)) }
	text := func(data []byte, err error) string {
		problems = append(problems, err)
		return string(data)
	}

	planJSON, complexity, analysis := "", "", plan.Analysis{RequiredModes: []string{}}
	if outcome.State != nil {
		p := &outcome.State.Plan
		analysis, complexity = p.Analysis, strconv.FormatFloat(p.Analysis.Complexity, 'f', -1, 64)
		if planJSON = text(json.Marshal(p)); len(planJSON) > MaxPlanOutput {
			j.warn(fmt.Sprintf("The plan is over the limit of %d bytes for an output, so the output has its tasks without their details.", MaxPlanOutput))
			planJSON = text(json.Marshal(p.WithoutDetails()))
		}
	}
	set("plan", planJSON)
	set("complexity", complexity)
	set("requires_orchestration", strconv.FormatBool(analysis.RequiresOrchestration))
	set("required_modes", text(json.Marshal(analysis.RequiredModes)))
	set("comment_url", outcome.Comment.URL)

	jobs := matrix(outcome)
	set("matrix", text(json.Marshal(map[string][]matrixJob{"include": jobs})))
	set("has_ready", strconv.FormatBool(len(jobs) > 0))

	set("run_agent", strconv.FormatBool(agent.run))
	phrase := sidecar.NewTriggerPhrase() // never empty, since the Claude Code Action would then look for "@claude"
	set("trigger_phrase", phrase)
	set("prompt", sidecar.WithTriggerPhrase(agent.prompt, phrase))
	set("claude_args", agent.claudeArgs)
	set("mcp_config", agent.mcpConfig)
	set("base_branch", agent.baseBranch)
	set("branch_prefix", agent.branchPrefix)
	return errors.Join(problems...)
}
