package thread

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/request"
)

// A Subject is the issue or pull request that a plan is for.
type Subject struct {
	github.Issue
	// Pull is set on a pull request.
	Pull *github.Pull
	// Given says that the text is the workflow's own, and not the issue's.
	Given bool
}

// Fetch reads an issue or a pull request as it is now.
func Fetch(ctx context.Context, api *github.Client, number int) (Subject, error) {
	issue, err := api.Issue(ctx, number)
	if err != nil {
		return Subject{}, err
	}
	return Complete(ctx, api, issue)
}

// Complete adds what an issue's payload does not say about a pull request. The
// text stays the payload's.
func Complete(ctx context.Context, api *github.Client, issue github.Issue) (Subject, error) {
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

// Request returns the title and the body as one text.
func (s *Subject) Request() string { return strings.TrimSpace(s.Title + "\n\n" + s.Body) }

func (s *Subject) digest() string { return textDigest(s.Title, s.Body) }

// textDigest stands for a text in approvals, so it is long enough that an author
// cannot prepare two texts with the same one.
func textDigest(title, body string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(title) + "\x00" + strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))))
	return hex.EncodeToString(sum[:])
}

// head is the commit of a pull request's diff, and empty on an issue.
func (s *Subject) head() string {
	if s.Pull == nil {
		return ""
	}
	return s.Pull.HeadSHA
}

// Sources returns what the planner needs to know of the subject. On a pull request
// that takes reading the diff.
func (s *Subject) Sources(ctx context.Context, api *github.Client) (pipeline.Sources, error) {
	in := pipeline.Sources{Request: request.Input{Title: s.Title, Body: s.Body, Labels: s.Labels, IssueType: s.Type, PullRequest: s.IsPull && !s.Given}}
	if s.Pull == nil || s.Given {
		return in, nil
	}
	files, err := api.PullFiles(ctx, s.Number)
	if hidden(err) {
		return in, nil // the description alone still makes a plan
	} else if err != nil {
		return in, err
	}
	in.Diff = &pipeline.Diff{Total: max(s.Pull.ChangedFiles, len(files))}
	for _, file := range files {
		in.Diff.Changes = append(in.Diff.Changes, diffplan.Change(file))
	}
	return in, nil
}
