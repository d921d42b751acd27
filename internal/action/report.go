package action

import (
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
)

// stopsOfServer and stopsOfClaude map the reasons that the server and Claude Code record to the report's.
var (
	stopsOfServer = map[store.StopReason]comment.Stop{
		store.StoppedByTime: comment.StoppedByTime, store.StoppedByBudget: comment.StoppedByBudget,
		store.StoppedByPush: comment.StoppedByPush, store.StoppedByRounds: comment.StoppedByRounds,
	}
	stopsOfClaude = map[string]comment.Stop{"error_max_budget_usd": comment.StoppedByBudget, "error_max_turns": comment.StoppedByTurns}
)

// newReport gathers what is known about the agent's step. after is the vetted plan.
func (j *job) newReport(handed *receipt, state *store.State, after *plan.Plan) *comment.Report {
	report := &comment.Report{
		Plan: *after, Changes: plan.Diff(&handed.Plan, after), Command: string(handed.Command), Task: handed.Task,
		HasCheck: j.inputs.run.Check != "", DeniedByBaton: j.reportNames(state.Report.Denied), Cost: comment.Cost{Tokens: state.Report.Tokens},
	}
	if j.context.RunID != "" {
		report.LogURL = j.site().RepositoryURL + "/actions/runs/" + j.context.RunID
	}
	if report.HasCheck {
		report.UntouchedFailure = j.redact(state.Report.UntouchedFailure)
	}
	if report.Stop = stopsOfServer[state.Report.Stop]; report.Stop == comment.StoppedByPush {
		report.StopDetail = j.redact(state.Report.StopDetail)
	}
	hasStarted := state.Agent.Transcript != "" || state.Report.Tokens > 0 || hasAgentsWork(report.Changes)
	if ended := j.readExecution(); ended != nil {
		j.addExecution(report, ended)
	} else if !hasStarted && report.Stop == "" {
		report.Stop = comment.StoppedUnstarted
	}
	return report
}

// hasAgentsWork is false if the only changes are the tasks that the main step reopened for the run.
func hasAgentsWork(changes plan.Changes) bool {
	return slices.ContainsFunc(changes, func(c plan.Change) bool {
		isReopened := c.Edit.Status != nil && *c.Edit.Status == plan.Pending && len(c.Base) == 1
		return !isReopened || len(c.Edit.Commits) > 0
	})
}

func (j *job) addExecution(report *comment.Report, ended *execution) {
	report.Cost.USD, report.Cost.Turns = ended.CostUSD, ended.Turns
	report.Cost.Elapsed = time.Duration(ended.Milliseconds) * time.Millisecond
	// Claude Code lists the guard's refusals among its own, and no rule of the workflow would allow those.
	denials := slices.DeleteFunc(ended.Denials, func(d denial) bool {
		return slices.ContainsFunc(report.DeniedByBaton, d.isNamedBy)
	})
	report.DeniedByWorkflow = j.reportNames(lists.Map(denials, denial.String))
	switch {
	case report.Stop != "":
	case stopsOfClaude[ended.Subtype] != "":
		report.Stop = stopsOfClaude[ended.Subtype]
	case ended.IsError || strings.HasPrefix(ended.Subtype, "error"):
		report.Stop, report.StopDetail = comment.StoppedByError, j.redact(markdown.Join("\n", append(ended.Errors, ended.Result)...))
	default:
		report.LastWords = j.cleanText(ended.Result)
	}
}

func (j *job) reportNames(names []string) []string {
	names = lists.Map(lists.First(names, plan.MaxListItems), func(name string) string { return sanitize.Line(j.redact(name)) })
	return lists.Unique(lists.Filter(names, func(name string) bool { return name != "" }))
}

// redact is for a program's output, whose markup is shown as text and need not be removed.
func (j *job) redact(text string) string {
	return sanitize.Redact(sanitize.Visible(text), j.inputs.token)
}
