package thread

import (
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// WriteAccess says what a sync may do to the plan comment.
type WriteAccess int

// Each level includes the ones before it.
const (
	ReadOnly WriteAccess = iota
	MayUpdate
	MayCreate
)

// Replan says when a sync plans again.
type Replan int

// Each level plans again whenever the one before it does.
const (
	ReplanNever Replan = iota - 1
	ReplanIfChanged
	// ReplanAlways also takes in new labels, files and comments.
	ReplanAlways
	// ReplanOnRequest is for a person's request. Only this takes a new max_subtasks, or
	// replaces a plan that was made from the input "task".
	ReplanOnRequest
)

// SyncOptions name the issue to sync, and say what the job's event reported about it.
type SyncOptions struct {
	Number int
	// Subject is the issue as the event had it. If it is nil, the issue's text is not
	// planned again, and is read only to rebuild a damaged plan.
	Subject *Subject
	Access  WriteAccess
	// WhyNoComment returns the reason why a plan that nobody asked for gets no comment,
	// or "". It is nil if someone asked.
	WhyNoComment func(*plan.Plan) string
	// WhyNoRefine is set if the agent is to write the plan of an issue that a writer has
	// opened. For such an issue it takes the place of WhyNoComment.
	WhyNoRefine func(*plan.Plan) string
	Replan      Replan
	// OnlyIfPlanned is set if the caller needs no plan of an issue that has no plan comment.
	OnlyIfPlanned bool
	// NoSidecar is set if the job cannot hand its tools to an agent or record an agent's work.
	NoSidecar bool
	// ParentIssue is set on a pull request that carries out an issue's plan. That issue
	// counts as linked, whatever the description says.
	ParentIssue int

	// Each of the following is set only for an event of its kind.
	TextEdit    *TextEdit
	CommentEdit *CommentEdit
	Invocation  *Invocation
	SubIssue    *github.Issue
	Pull        *github.Pull
}
