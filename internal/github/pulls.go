package github

import (
	gh "github.com/google/go-github/v66/github"

	"github.com/baton-action/baton/internal/lists"

	"context"
	"fmt"
	"net/url"
)

// MaxPullFiles is the most files that GitHub lists for a pull request.
// Pull.ChangedFiles says whether there are more.
const MaxPullFiles = 3000

// Pull returns a pull request.
func (c *Client) Pull(ctx context.Context, number int) (Pull, error) {
	in, err := get[pullJSON](ctx, c, operation{fmt.Sprintf("read pull request #%d", number), readPulls}, c.path("pulls/%d", number))
	if err != nil {
		return Pull{}, err
	}
	return in.pull(), nil
}

// PullFiles returns the files that a pull request changes.
func (c *Client) PullFiles(ctx context.Context, number int) ([]ChangedFile, error) {
	op := operation{fmt.Sprintf("read the files of pull request #%d", number), readPulls}
	return list(ctx, c, listing{op: op, path: c.path("pulls/%d/files", number), limit: MaxPullFiles, cut: true}, func(in *gh.CommitFile) ChangedFile {
		return ChangedFile{in.GetFilename(), in.GetPreviousFilename(), in.GetStatus(), in.GetAdditions(), in.GetDeletions(), in.GetPatch()}
	})
}

// PullsFrom returns the pull requests, open and closed, whose head is that
// branch of this repository, newest first.
func (c *Client) PullsFrom(ctx context.Context, branch string) ([]Pull, error) {
	op := operation{"list the pull requests from " + branch, readPulls}
	query := url.Values{"head": {c.owner + ":" + branch}, "state": {"all"}}
	pulls, err := list(ctx, c, listing{op: op, path: c.path("pulls"), query: query, limit: MaxIssues}, pullJSON.pull)
	// The query names only an owner, who may have a fork too.
	return lists.Filter(pulls, func(pull Pull) bool { return pull.HeadRef == branch && !pull.Fork }), err
}
