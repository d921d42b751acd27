package main

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/action"
	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/history"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/mcpserver"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/pullplan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/runner"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/sidecar/hook"
	"github.com/baton-action/baton/internal/sidecar/shell"
	"github.com/baton-action/baton/internal/slash"
	"github.com/baton-action/baton/internal/spec"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/taskfile"
	"github.com/baton-action/baton/internal/thread"
	"github.com/baton-action/baton/internal/transcript"
	"github.com/baton-action/baton/internal/window"
)

// limits has the value in the code for each item of docs/limits.md.
var limits = map[string]int64{
	"`max_subtasks`":                     action.MaxSubtasks,
	"Commands in one comment":            slash.MaxCommands,
	"Text of a command":                  slash.MaxText,
	"Links in a comment with commands":   slash.MaxLinks,
	"Comments on an issue":               github.MaxComments,
	"Text of all comments on an issue":   github.MaxCommentsBytes,
	"A comment's hidden state, unpacked": comment.MaxUnpacked,
	"Event payload":                      runner.MaxEventBytes,

	"Request text":                     request.MaxBytes,
	"`--max-subtasks`":                 planner.MaxSubtasksLimit,
	"`--top`":                          locate.MaxTop,
	"Task file":                        taskfile.MaxBytes,
	"Lines of a task file":             taskfile.MaxLines,
	"Dependencies in a task file":      taskfile.MaxDependencies,
	"Tasks in a plan":                  plan.MaxTasks,
	"Questions of a plan":              plan.MaxQuestions,
	"A task's title, branch or commit": plan.MaxLineChars,
	"A task's text or list":            plan.MaxTextBytes,
	"Items in a task's list":           plan.MaxListItems,

	"MCP message":                           mcpserver.MaxMessageBytes,
	"`--window`":                            orchestrate.MaxWindow,
	"Nesting of a context":                  window.MaxDepth,
	"A context's top-level keys":            mcpserver.MaxContextKeyChars,
	"A context's top-level keys, in tokens": mcpserver.MaxContextKeyTokens,
	"Findings of one review":                orchestrate.MaxFindings,
	"Hook input":                            hook.MaxInputBytes,
	"A shell command that the guard parses": shell.MaxBytes,
	"A path in a tool call":                 hook.MaxPathBytes,
	"`state.json`":                          store.MaxStateBytes,
	"`request.md`":                          store.MaxRequestBytes,
	"`run.json`":                            store.MaxRunBytes,
	"`ledger.json`":                         store.MaxLedgerBytes,

	"Spec folders":          spec.MaxFolders,
	"Files in one spec":     spec.MaxFiles,
	"One document":          spec.MaxFileBytes,
	"A spec's front matter": spec.MaxFrontMatterBytes,
	"A new spec's name":     spec.MaxNameBytes,
	"Words in a query":      spec.MaxQueryTerms,

	"Plan comment or pull request description": comment.MaxLength,
	"A run's report":                        comment.MaxReportLength,
	"`plan` output":                         action.MaxPlanOutput,
	"A title that the rules write":          request.MaxTitle,
	"Places of a plan or a task":            plan.MaxPlaces,
	"Lines of a place":                      plan.MaxPlaceLines,
	"Related changes":                       history.MaxChanges,
	"Related issues":                        history.MaxIssues,
	"Files that a task gets by naming them": locate.MaxNamedFiles,
	"Commits recorded at once":              gate.MaxCommits,
	"Review threads in a plan":              pullplan.MaxThreads,
	"Failed CI checks in a plan":            pullplan.MaxChecks,
	"Tasks from linked issues":              pullplan.MaxLinkedTasks,

	"Nesting of lists and quotes":      outline.MaxDepth,
	"Issue templates":                  request.MaxTemplates,
	"Tasks from boxes in comments":     pipeline.MaxCommentTasks,
	"Non-writers looked up in one job": thread.MaxStrangers,
	"Files of a pull request":          github.MaxPullFiles,
	"Files read from a base branch":    github.MaxFileRequests,
	"Review threads":                   github.MaxReviewThreads,
	"CI checks of a commit":            github.MaxChecks,
	"Linked issues":                    pullplan.MaxLinkedIssues,

	"Text of one file":                         checkout.MaxFileBytes,
	"Patterns in `.gitignore` or `CODEOWNERS`": checkout.MaxPatterns,
	"Search terms":                             locate.MaxTerms,
	"A path in a request":                      locate.MaxPath,
	"Text searched for quoted strings":         locate.MaxQuotedBytes,
	"Tasks with their own search":              locate.MaxSearchedTasks,
	"Files divided into places":                locate.MaxDividedFiles,
	"Places in one file":                       locate.MaxFilePlaces,
	"Tests or pages read for a place":          locate.MaxCoveringFiles,

	"Tasks in one brief":                          orchestrate.MaxStretch,
	"A brief":                                     orchestrate.MaxBriefChars,
	"A brief in tokens":                           orchestrate.MaxBriefTokens,
	"Guidance":                                    sidecar.MaxGuidanceBytes,
	"The prompt of `refine`":                      sidecar.MaxRefineBytes,
	"The plan in a prompt without `sidecar`":      sidecar.MaxChecklistBytes,
	"`claude_args`":                               sidecar.MaxArgsBytes,
	"The check's output":                          gate.MaxOutputTokens,
	"A failed CI check's log":                     pullplan.MaxLogLines,
	"A review thread":                             pullplan.MaxThreadBytes,
	"One page of an MCP reply":                    mcpserver.MaxReplyChars,
	"One page of an MCP reply, in tokens":         mcpserver.MaxReplyTokens,
	"Claude Code's transcript, read from its end": transcript.MaxBytes,

	"Files and folders in the checkout": checkout.MaxEntries,
	"Text in the checkout":              checkout.MaxTreeBytes,
	"Depth of the checkout's `path:`":   checkout.MaxCheckoutDepth,
	"`.roomodes`":                       roomodes.MaxBytes,
	"Custom modes":                      roomodes.MaxModes,
	"A mode's slug":                     roomodes.MaxSlug,
	"A `fileRegex`":                     roomodes.MaxRegex,
	"Rules files":                       roomodes.MaxRuleFiles,
	"Text of the rules files":           roomodes.MaxBytes,

	"Attempts at one GitHub request":                     github.MaxAttempts,
	"Time for one attempt":                               int64(github.RequestTimeout),
	"Waiting for a rate limit":                           int64(github.MaxWait),
	"Requests for related items":                         history.MaxRequests,
	"Time for each request for related items":            int64(github.OptionalTimeout),
	"Matching a `fileRegex`, which then denies the edit": int64(roomodes.MatchTimeout),
	"One check, by default":                              int64(gate.DefaultTimeout),
	"Failed checks of one task":                          orchestrate.MaxFailures,
	"Reminders to an agent that stops without progress":  hook.MaxStopsWithoutProgress,
	"Rounds of fixing after a review":                    store.MaxReviewRounds,
	"Removed names that get a task":                      diffplan.MaxRemovedNames,
	"Reminders in one run":                               hook.MaxBlockedStops,
	"Waiting for the state folder's lock":                int64(store.LockTimeout),
}

var units = map[string]int64{
	"": 1, "bytes": 1, "characters": 1, "tokens": 1, "lines": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30,
	"milliseconds": int64(time.Millisecond), "seconds": int64(time.Second), "minutes": int64(time.Minute),
}

func TestTheManualStatesTheLimits(t *testing.T) {
	stated := map[string]int64{}
	for _, item := range regexp.MustCompile(`(?m)^- (.+): ([\d,]+) ?(\w*)`).FindAllStringSubmatch(read(t, "docs/limits.md"), -1) {
		number, err := strconv.ParseInt(strings.ReplaceAll(item[2], ",", ""), 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		stated[item[1]] = number * units[item[3]]
	}
	if diff := cmp.Diff(limits, stated); diff != "" {
		t.Errorf("the limits differ (-code +docs/limits.md):\n%s", diff)
	}
}
