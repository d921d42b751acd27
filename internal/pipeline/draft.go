package pipeline

import (
	"cmp"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/pullplan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/spec"
	"github.com/baton-action/baton/internal/taskfile"
)

// Sources are what a plan is made from.
type Sources struct {
	// Request is an issue, a pull request, a spec or another tool's task file.
	Request request.Input
	// Number is the or the pull request's, and 0 for any other request.
	Number int
	// IsSpec makes the request count as a spec although it lacks a spec's front matter.
	IsSpec bool
	// Tag chooses among the task lists of a Task Master file.
	Tag string
	// Hints say where the request's text comes from, if it is a task file.
	Hints taskfile.Hints
	// Comments are those of the request's author and of writers, oldest first.
	Comments []discussion.Comment
	// Diff is set for a pull request whose changes are known.
	Diff *Diff
	// Feedback is set for a pull request whose review threads and checks were asked for.
	Feedback *pullplan.Feedback
}

// A Diff is what a pull request changes.
type Diff struct {
	Changes []diffplan.Change
	// Total counts the changed files, of which GitHub may list only some.
	Total int
}

// A Draft is the plan that the sources give, before it is merged and enriched.
type Draft struct {
	Plan plan.Plan
	// text is the request as the search reads it.
	text    request.Text
	sources Sources
	options planner.Options
}

// NewDraft takes a task file as it is, and has the planner plan any other request.
// Of a spec it plans only the checklist.
func NewDraft(sources Sources, options planner.Options) (Draft, error) {
	in := sources.Request
	if sources.IsSpec || spec.IsSpec(in.Body) {
		in.Body = spec.Checklist(in.Body)
	}
	// The tasks that came from comments or from GitHub are not among the request's, which the planner may group.
	options.Earlier = lists.Filter(options.Earlier, func(t plan.Task) bool { return t.CommentURL == "" && t.Origin != plan.FromPullRequest })
	draft, isTaskFile, err := draftTaskFile(in, sources, options)
	if err == nil && !isTaskFile {
		draft, err = draftRequest(in, options)
	}
	if err != nil {
		return Draft{}, err
	}
	draft.sources = sources
	if err := draft.addComments(sources.Comments); err != nil {
		return Draft{}, err
	}
	if sources.Feedback != nil {
		pullplan.Extend(&draft.Plan, sources.Feedback, cmp.Or(sources.Diff, &Diff{}).Changes, options.Now)
		planner.Summarize(&draft.Plan)
	}
	if in.PullRequest {
		draft.Plan.Constraints = nil // A description's "must" and "not" tell what the change does, and limit no further work.
	}
	return draft, nil
}

func draftTaskFile(in request.Input, sources Sources, options planner.Options) (draft Draft, isTaskFile bool, err error) {
	p, isTaskFile, err := taskfile.Parse(in.Body, taskfile.Options{
		Title: in.Title, Tag: sources.Tag, Hints: sources.Hints, PullRequest: in.PullRequest,
		Language: options.Language, Modes: options.Modes, Now: options.Now,
	})
	if !isTaskFile || err != nil {
		return Draft{}, isTaskFile, err
	}
	if len(in.Body) > request.MaxBytes {
		in.Body = "" // each task is still searched for by its own words
	}
	return Draft{Plan: p, text: request.ParseText(p.Title, in.Body), options: options}, true, nil
}

func draftRequest(in request.Input, options planner.Options) (Draft, error) {
	parsed, err := request.Parse(in, options.Modes)
	if err != nil {
		return Draft{}, err
	}
	p, err := planner.Plan(parsed, options)
	return Draft{Plan: p, text: parsed.Text, options: options}, err
}
