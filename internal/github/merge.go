package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	gh "github.com/google/go-github/v66/github"
)

// ErrConflict says that two branches cannot be merged without a person.
var ErrConflict = errors.New("the branches conflict")

// MergeBranch brings the commits of the branch head into the branch base: by a fast-forward if base
// has nothing that head lacks, and else by a merge commit. It never forces. To have them already is no error.
func (c *Client) MergeBranch(ctx context.Context, base, head string) error {
	op := operation{fmt.Sprintf("merge %s into %s", head, base), "`contents: write`"}
	if !isRef(base) || !isRef(head) {
		return c.explain(op, ErrNotFound, "One of them cannot be the name of a branch")
	}
	ref, err := get[gh.Reference](ctx, c, op, c.path("git/ref/heads/%s", escapePath(head)))
	if err != nil {
		return err
	}
	type updateJSON struct {
		SHA   string `json:"sha"`
		Force bool   `json:"force"`
	}
	_, err = retry(ctx, c, op, func() (*gh.Response, error) {
		return c.send(ctx, http.MethodPatch, c.path("git/refs/heads/%s", escapePath(base)), updateJSON{SHA: ref.GetObject().GetSHA()}, nil)
	})
	if status := refused(err).status; status != http.StatusUnprocessableEntity && status != http.StatusConflict {
		return err
	}
	return c.mergeWithCommit(ctx, op, base, head)
}

// mergeWithCommit tries again after a 409 that names no conflict, since another job may have moved base at that moment.
func (c *Client) mergeWithCommit(ctx context.Context, op operation, base, head string) error {
	for attempt := 1; ; attempt++ {
		_, err := retry(ctx, c, op, func() (*gh.Response, error) {
			return c.send(ctx, http.MethodPost, c.path("merges"), gh.RepositoryMergeRequest{Base: &base, Head: &head}, nil)
		})
		switch reply := refused(err); {
		case reply.status != http.StatusConflict:
			return err
		case reply.says("conflict"):
			return c.explain(op, ErrConflict, "Merge them with git, and push the result")
		case attempt == MaxAttempts:
			return err
		}
		if err := c.Pace(ctx); err != nil {
			return err
		}
	}
}
