package github

import (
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
	type fileJSON struct {
		Path         string `json:"filename"`
		PreviousPath string `json:"previous_filename"`
		Status       string `json:"status"`
		Additions    int    `json:"additions"`
		Deletions    int    `json:"deletions"`
	}
	var files []ChangedFile
	op := operation{fmt.Sprintf("read the files of pull request #%d", number), readPulls}
	err := each(ctx, c, listing{op: op, path: c.path("pulls/%d/files", number), limit: MaxPullFiles, cut: true}, func(in fileJSON) error {
		files = append(files, ChangedFile(in))
		return nil
	})
	return files, err
}

// PullsFrom returns the pull requests, open and closed, whose head is that
// branch of this repository, newest first.
func (c *Client) PullsFrom(ctx context.Context, branch string) ([]Pull, error) {
	var pulls []Pull
	op := operation{"list the pull requests from " + branch, readPulls}
	query := url.Values{"head": {c.owner + ":" + branch}, "state": {"all"}}
	err := each(ctx, c, listing{op: op, path: c.path("pulls"), query: query, limit: MaxIssues}, func(in pullJSON) error {
		// The filter names an owner, who may have a fork too.
		if pull := in.pull(); pull.HeadRef == branch && !pull.Fork {
			pulls = append(pulls, pull)
		}
		return nil
	})
	return pulls, err
}
