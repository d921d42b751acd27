package action

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/baton-action/baton/internal/mcpserver"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/runner"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
)

// MaxSubtasks is the largest max_subtasks: so many lines always fit in a comment.
const MaxSubtasks = 200

// maxBudgetUSD and maxTimeLimit, which is in minutes, are far above any real run's. They
// refuse values such as "Inf".
const maxBudgetUSD, maxTimeLimit = 1e6, 1e6

// defaults are those of action.yml, for an input that is unset or empty.
var defaults = map[string]string{
	"trigger": "/baton", "max_subtasks": "10", "min_complexity": "0", "language": "auto",
	"dry_run": "false", "sidecar": "false", "toolsets": mcpserver.DefaultToolsets,
	"comment_when": commentAlways, "delegate": string(store.DelegateAuto), "time_limit": "50", "check_timeout": "10", "auto_refine": "false",
	"pull_request": pullRequestNone,
}

// The values of the input pull_request.
const pullRequestNone, pullRequestDraft, pullRequestReady = "none", "draft", "ready"

type inputs struct {
	token, task, command, trigger, language, sidecarDir, commentWhen, pullRequest string

	issueNumber, maxSubtasks    int
	minComplexity               float64
	dryRun, sidecar, autoRefine bool
	run                         sidecar.Settings
	toolsets                    []string
}

// dispatched returns what the form of a workflow_dispatch says about the task.
func (j *job) dispatched() map[string]string {
	var payload struct{ Inputs map[string]json.RawMessage }
	if j.context.EventName != "workflow_dispatch" || json.Unmarshal(j.payload, &payload) != nil {
		return nil
	}
	form := map[string]string{}
	for _, name := range []string{"issue_number", "task"} {
		var text string
		if json.Unmarshal(payload.Inputs[name], &text) != nil {
			text = string(payload.Inputs[name]) // a number, or nothing
		}
		form[name] = strings.TrimSpace(text)
	}
	return form
}

// readInputs reports every wrong input at once.
func readInputs(r *runner.Runner, fromEvent map[string]string) (inputs, error) {
	var problems []error
	text := func(name string) string { return cmp.Or(r.Input(name), fromEvent[name], defaults[name]) }
	check := func(name string, ok bool, wanted string) {
		if !ok {
			problems = append(problems, fmt.Errorf("the input %s is %.80q: give %s", name, text(name), wanted))
		}
	}
	flag := func(name string) bool {
		value := strings.ToLower(text(name))
		check(name, value == "true" || value == "false", "true or false")
		return value == "true"
	}
	choice := func(name string, allowed ...string) string {
		value := strings.ToLower(text(name))
		check(name, slices.Contains(allowed, value), "one of "+strings.Join(allowed, ", "))
		return value
	}
	positive := func(name string, most float64, wanted string) float64 {
		if text(name) == "" {
			return 0
		}
		value, err := strconv.ParseFloat(strings.TrimPrefix(text(name), "$"), 64)
		check(name, err == nil && value > 0 && value <= most, wanted)
		return value
	}
	minutes := func(name string) time.Duration {
		return time.Duration(positive(name, maxTimeLimit, "a number of minutes above 0, such as "+defaults[name]) * float64(time.Minute))
	}
	in := inputs{
		token: text("github_token"), task: text("task"), command: text("command"), trigger: text("trigger"),
		language: choice("language", append([]string{"auto"}, message.Languages()...)...), sidecarDir: text("sidecar_dir"),
		commentWhen: choice("comment_when", commentAlways, commentWhenUseful, commentWhenAsked),
		pullRequest: choice("pull_request", pullRequestNone, pullRequestDraft, pullRequestReady),
		dryRun:      flag("dry_run"), sidecar: flag("sidecar"), autoRefine: flag("auto_refine"),
		run: sidecar.Settings{
			Check:        text("check"),
			Delegate:     store.Delegate(choice("delegate", string(store.DelegateAuto), string(store.DelegateAlways), string(store.DelegateNever))),
			BudgetUSD:    positive("budget_usd", maxBudgetUSD, "an amount in US dollars above 0, such as 5 or 2.50"),
			TimeLimit:    minutes("time_limit"),
			CheckTimeout: minutes("check_timeout"),
		},
	}
	var err error
	if number := strings.TrimPrefix(text("issue_number"), "#"); number != "" {
		in.issueNumber, err = strconv.Atoi(number)
		check("issue_number", err == nil && in.issueNumber > 0, "the number of an issue or a pull request, such as 12")
	}
	in.maxSubtasks, err = strconv.Atoi(text("max_subtasks"))
	check("max_subtasks", err == nil && in.maxSubtasks >= 1 && in.maxSubtasks <= MaxSubtasks, fmt.Sprintf("a whole number from 1 to %d", MaxSubtasks))
	in.minComplexity, err = strconv.ParseFloat(text("min_complexity"), 64)
	check("min_complexity", err == nil && in.minComplexity >= 0 && in.minComplexity <= 11, "a number from 0 to 10, or 11 to comment only when asked")
	check("trigger", !strings.ContainsFunc(in.trigger, unicode.IsSpace), "one word, such as /baton")
	if in.toolsets, err = mcpserver.ParseToolsets(text("toolsets")); err != nil {
		problems = append(problems, fmt.Errorf("the input toolsets is wrong: %w", err))
	}
	return in, errors.Join(problems...)
}
