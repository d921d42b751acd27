package orchestrate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// A reader is who gets a brief.
type reader int

const (
	// mainThread keeps its context, so it is not told anything twice.
	mainThread reader = iota
	// subagent gets its brief from the guard, has its role already, and calls finish_task.
	subagent
	// boomerangReader gets its brief from the caller of boomerang, who also ends the task.
	boomerangReader
)

type briefRequest struct {
	tasks     []*plan.Task
	reader    reader
	isResumed bool
}

// The limits on what the main thread is given in a workflow, where the Claude Code Action's
// own prompt usually has the request and the comments. If it lacks the request, a hook adds it.
const workflowRequestTokens, workflowCommentBytes = 120, 4000

// maxHookChars is the longest text that Claude Code passes whole from a hook to the model.
const maxHookChars = 9_000

// brief loads the window with what the tasks need, and writes their brief.
func (op operation) brief(ctx context.Context, r briefRequest) (string, error) {
	w, err := op.openWindow()
	if err != nil {
		return "", err
	}
	op.loadDependencies(r.tasks)
	request, err := op.loadRequest()
	if err != nil {
		return "", err
	}
	parts := op.instructions(r)
	isWorkflowMainThread := r.reader == mainThread && op.run.Command == store.CommandRun && op.run.MustPush
	if isWorkflowMainThread {
		parts.commentBytes = workflowCommentBytes
	}
	if op.isNews(r, "request") {
		parts.request, parts.comments = w.Text(requestKey), op.run.Comments
		parts.requestIsCut = parts.request != request
		if isWorkflowMainThread && window.Count(parts.request) > workflowRequestTokens {
			parts.request, parts.requestIsCut = sanitize.Line(op.plan.Title), false
		}
	}
	for _, t := range r.tasks {
		label := ""
		if len(r.tasks) > 1 || r.reader == mainThread {
			label = t.ID + " (" + oneLine(t.Mode) + "): "
		}
		parts.work = append(parts.work, op.describe(ctx, t, label, parts.request)...)
		if t.Summary != "" { // The task may have been blocked on a question that a comment answers.
			parts.comments = op.run.Comments
		}
	}
	if op.isNews(r, "plan") {
		parts.work = append(parts.work, op.describePlan(r.tasks)...)
		if r.reader == mainThread {
			parts.work = append(parts.work, op.describeLater(r.tasks))
		}
	}
	parts.upstream, parts.earlier = op.summaries(r)
	if request == "" { // With no saved request, the task's text takes its place.
		op.putRequest(parts.work[0])
	}
	maxChars := MaxBriefChars
	if r.reader == mainThread && len(op.state.Handout.Launched) > 0 {
		maxChars = maxHookChars
	}
	return parts.fit(op.session.windowSize, maxChars), nil
}

// isNews reports whether the reader has yet to be told about the topic, and records that it now is.
func (op operation) isNews(r briefRequest, topic string) bool {
	h := &op.state.Handout
	if r.reader != mainThread {
		return true
	}
	isNews := !slices.Contains(h.Told, topic)
	if isNews {
		h.Told = append(h.Told, topic)
	}
	return isNews
}

// instructions writes the trusted parts, which come from Baton, the workflow and the repository's modes.
func (op operation) instructions(r briefRequest) briefParts {
	first, ids := r.tasks[0], strings.Join(plan.IDs(r.tasks), ", ")
	parts := briefParts{commentBytes: MaxBriefChars, cutNotice: say("brief.cut", first.ID), role: op.roles(r)}
	switch {
	case len(r.tasks) > 1:
		parts.opening = say("brief.opening_several", ids)
	case r.reader == mainThread:
		parts.opening = say("brief.opening_one", ids)
	default:
		parts.opening = say("brief.opening", ids, oneLine(op.run.ModeOf(first).Name))
	}
	// A review thread or a check keeps the commits of its earlier rounds, which were not interrupted.
	if r.isResumed || len(first.Commits) > 0 && !first.IsFeedback() {
		parts.opening = sentences(parts.opening, say("brief.resumed"))
	}
	// The prompt has the guidance. The main thread reads it again only beside a question that it may answer.
	wasBlocked := slices.ContainsFunc(r.tasks, func(t *plan.Task) bool { return t.Summary != "" })
	if op.run.Guidance != "" && (r.reader != mainThread || wasBlocked && op.state.Gate.HasFinishedTask) {
		parts.guidance = say("brief.guidance", op.run.Guidance)
	}
	parts.closing = sentences(op.taskAdvice(r), op.checkAdvice(r), op.closing(r))
	return parts
}

func (op operation) roles(r briefRequest) string {
	var roles []string
	for _, t := range r.tasks {
		m := op.run.ModeOf(t)
		switch {
		case r.reader == boomerangReader:
			roles = append(roles, markdown.Paragraphs(m.RoleDefinition, m.CustomInstructions))
		case r.reader != mainThread:
		case len(r.tasks) == 1 && op.isNews(r, "mode "+m.Slug):
			roles = append(roles, say("brief.role", m.Slug, m.Role()))
		// Several tasks have only built-in modes, whose roles and limits would contradict each other.
		case m.CustomInstructions != "" && op.isNews(r, "mode "+m.Slug):
			roles = append(roles, say("brief.role", m.Slug, m.CustomInstructions))
		}
	}
	return sanitize.Clean(strings.Join(roles, "\n"))
}

// taskAdvice says what the gate expects of this kind of task.
func (op operation) taskAdvice(r briefRequest) string {
	first := r.tasks[0]
	switch {
	case op.mustFail(first) && op.shouldChangeFiles(first):
		return say("brief.reproduce", first.ID)
	case op.mustFail(first):
		return say("brief.diagnose")
	case first.Thread != nil:
		return say("brief.thread", first.ID)
	case slices.ContainsFunc(r.tasks, isFailedCheck):
		return say("brief.failed_check")
	case first.Mode == mode.Test && len(op.state.Gate.ChangedFiles) > 0:
		return say("brief.may_fix")
	case r.reader == boomerangReader:
		return ""
	case isReview(first):
		return say("brief.findings")
	case first.Mode == mode.Ask:
		return say("brief.answer", first.ID)
	case first.Mode == mode.Architect:
		return say("brief.decision", first.ID)
	}
	return ""
}

// checkAdvice names the check, or else the command that the planner guessed.
func (op operation) checkAdvice(r briefRequest) string {
	check := cmp.Or(op.session.check.Command, op.run.Check)
	if check != "" && r.reader != boomerangReader {
		if slices.ContainsFunc(r.tasks, op.mayChangeFiles) && op.isNews(r, "check") {
			return say("brief.check", oneLine(check))
		}
		return ""
	}
	for _, t := range r.tasks {
		if hint := cmp.Or(check, t.Check); hint != "" && op.run.ModeOf(t).May(mode.Command) && op.isNews(r, "check") {
			return say("brief.check_hint", oneLine(hint))
		}
	}
	return ""
}

func (op operation) closing(r briefRequest) string {
	switch {
	case r.reader == boomerangReader:
		return say("brief.closing_boomerang")
	case r.reader == subagent, op.run.Command != store.CommandRun && op.isNews(r, "closing"): // A run's prompt has it.
		commits := ""
		if slices.ContainsFunc(r.tasks, op.mayChangeFiles) {
			commits = say("brief.commits")
		}
		return sentences(say("brief.call_finish"), commits, say("brief.give_up"))
	case op.run.HasBudget && len(r.tasks) > 1:
		return say("brief.budget")
	}
	return ""
}
