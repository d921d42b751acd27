package github

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"

	gh "github.com/google/go-github/v66/github"

	"github.com/baton-action/baton/internal/lists"
)

// The reasons for which a repository refuses a new pull request.
var (
	// ErrPullsForbidden says that a setting keeps workflows from opening pull requests.
	ErrPullsForbidden = errors.New(`the setting "Allow GitHub Actions to create and approve pull requests" is off`)
	// ErrNoDrafts says that the repository has no draft pull requests.
	ErrNoDrafts = errors.New("the repository does not support draft pull requests")
)

const permissionToWritePulls = "`pull-requests: write`"

// A NewPull describes a pull request between two branches of the repository.
type NewPull struct {
	Title, Body string
	Head, Base  string
	Draft       bool
}

// OpenPull opens a pull request, and never two. If Head has an open one already, because an
// earlier attempt took effect or someone was quicker, it returns that.
func (c *Client) OpenPull(ctx context.Context, in NewPull) (Pull, error) {
	op := operation{"open a pull request from " + in.Head, permissionToWritePulls}
	post := func() (Pull, error) {
		var out pullJSON
		request := gh.NewPullRequest{Title: &in.Title, Body: &in.Body, Head: &in.Head, Base: &in.Base, Draft: &in.Draft}
		_, err := c.send(ctx, http.MethodPost, c.path("pulls"), request, &out)
		return out.pull(), err
	}
	find := func() (Pull, bool, error) {
		pulls, err := c.PullsFrom(ctx, in.Head)
		if open := lists.Find(pulls, func(pull Pull) bool { return pull.State == "open" }); open != nil {
			return *open, true, nil
		}
		return Pull{}, false, err
	}
	pull, err := createOnce(ctx, c, op, post, find)
	switch reply := refused(err); {
	case reply.says("not permitted to create"):
		return Pull{}, c.explain(op, ErrPullsForbidden, "Turn it on under Settings, Actions, General")
	case reply.says("draft pull requests are not supported"):
		return Pull{}, c.explain(op, ErrNoDrafts, "Set the input pull_request to ready")
	case reply.says("already exists"):
		if existing, found, _ := find(); found {
			return existing, nil
		}
	}
	return pull, err
}

// EditDescription replaces the description of an open pull request with what edit makes of it, and
// reports whether it wrote. GitHub has no compare-and-swap, so it reads the description before
// every attempt: only a write between that read and its own is lost.
func (c *Client) EditDescription(ctx context.Context, number int, edit func(body string) string) (bool, error) {
	path, hasWritten := c.path("pulls/%d", number), false
	return retry(ctx, c, operation{fmt.Sprintf("update the description of #%d", number), permissionToWritePulls}, func() (bool, error) {
		var now pullJSON
		if _, err := c.send(ctx, http.MethodGet, path, nil, &now); err != nil || now.State != "open" {
			return hasWritten, err
		}
		body := edit(now.Body)
		if body == now.Body {
			return hasWritten, nil
		}
		hasWritten = true // Even a request that fails may take effect.
		_, err := c.send(ctx, http.MethodPatch, path, map[string]string{"body": body}, nil)
		return hasWritten, err
	})
}

// OwnerDefaults returns the files of the owner's repository ".github", where GitHub looks for
// the templates that a repository lacks.
func (c *Client) OwnerDefaults(ctx context.Context) fs.FS {
	defaults := *c
	defaults.name = ".github"
	return defaults.Files(ctx, "")
}
