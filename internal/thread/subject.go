package thread

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/pullplan"
	"github.com/baton-action/baton/internal/request"
)

// A Subject is the issue or pull request that a plan is for.
type Subject struct {
	github.Issue
	// Pull is set on a pull request.
	Pull *github.Pull
	// FromInput is set if the workflow's "task" input has replaced the issue's text.
	FromInput bool
	// Comments are those that count for the plan. They are set only on a subject that is being drafted.
	Comments []discussion.Comment
	// Feedback is set only on a pull request that is being drafted.
	Feedback *pullplan.Feedback
}

// Fetch reads an issue or a pull request as it is now.
func Fetch(ctx context.Context, api *github.Client, number int) (Subject, error) {
	issue, err := api.Issue(ctx, number)
	if err != nil {
		return Subject{}, err
	}
	return SubjectOf(ctx, api, issue)
}

// SubjectOf keeps the issue's text, and fetches the branches if it is a pull request.
func SubjectOf(ctx context.Context, api *github.Client, issue github.Issue) (Subject, error) {
	if !issue.IsPull {
		return Subject{Issue: issue}, nil
	}
	pull, err := api.Pull(ctx, issue.Number)
	return Subject{Issue: issue, Pull: &pull}, err
}

// refetch reads the subject again, with one request.
func (s *Subject) refetch(ctx context.Context, api *github.Client) (Subject, error) {
	if s.Pull == nil {
		return Fetch(ctx, api, s.Number)
	}
	pull, err := api.Pull(ctx, s.Number)
	return Subject{Issue: pull.Issue, Pull: &pull}, err
}

// ownBody returns what people wrote. Baton's section of a description asks for nothing, and an
// update of it needs no new approval. In a fork's pull request such a section is the author's.
func (s *Subject) ownBody() string {
	if s.Pull == nil || s.Pull.Fork {
		return s.Body
	}
	return comment.WithoutPullSection(s.Body)
}

// Request returns the title and the body as one text.
func (s *Subject) Request() string { return strings.TrimSpace(s.Title + "\n\n" + s.ownBody()) }

func (s *Subject) digest() string { return textDigest(s.Title, s.ownBody()) }

// wordingDigest stays the same when someone only ticks a box in the text.
func (s *Subject) wordingDigest() string {
	return textDigest(s.Title, markdown.ClearBoxes(s.ownBody()))[:12]
}

func (s *Subject) isClosed() bool { return s.State == "closed" }

// textDigest identifies a text in approvals. It is a full SHA-256, so that an author
// cannot prepare two texts with the same digest.
func textDigest(title, body string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(title) + "\x00" + strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))))
	return hex.EncodeToString(sum[:])
}

// head returns a pull request's head commit, and "" for an issue.
func (s *Subject) head() string {
	if s.Pull == nil {
		return ""
	}
	return s.Pull.HeadSHA
}

// Sources returns the pipeline's input. For a pull request it fetches the changed files.
func (s *Subject) Sources(ctx context.Context, api *github.Client) (pipeline.Sources, error) {
	sources := pipeline.Sources{
		Request: request.Input{Title: s.Title, Body: s.ownBody(), Labels: s.Labels, IssueType: s.Type, PullRequest: s.IsPull && !s.FromInput},
		Number:  s.Number, Comments: s.Comments, Feedback: s.Feedback,
	}
	if s.Pull == nil || s.FromInput {
		return sources, nil
	}
	sources.Request.Draft = s.Pull.Draft
	files, err := api.PullFiles(ctx, s.Number)
	if github.IsInaccessible(err) {
		return sources, nil // The description alone is enough for a plan.
	} else if err != nil {
		return sources, err
	}
	changes := lists.Map(files, func(file github.ChangedFile) diffplan.Change { return diffplan.Change(file) })
	sources.Diff = &pipeline.Diff{Changes: changes, Total: max(s.Pull.ChangedFiles, len(files))}
	return sources, nil
}
