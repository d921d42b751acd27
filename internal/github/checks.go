package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	gh "github.com/google/go-github/v66/github"

	"github.com/baton-action/baton/internal/markdown"
)

// MaxChecks is the most check runs, and the most statuses, that are read on one commit.
const MaxChecks = 1000

// A Check is a check run or a commit status.
type Check struct {
	// ID is higher for a later run of the same check.
	ID        int64
	Name, URL string
	Result    CheckResult
	// Summary is what the check says about its result. A job of GitHub Actions has a log instead.
	Summary string
	// IsJob is set for a job of GitHub Actions. Its ID is also the job's.
	IsJob bool
	// Suite identifies the workflow run of a job. See [Client.WorkflowNames].
	Suite int64
}

// A CheckResult says how a check ended.
type CheckResult int

// The results of a check. One that is queued, running or cancelled has none.
const (
	NoResult CheckResult = iota
	Passed
	Failed
)

// checkResults maps the conclusions of check runs and the states of statuses. GitHub lets
// a neutral or skipped check count as passed.
var checkResults = map[string]CheckResult{
	"success": Passed, "neutral": Passed, "skipped": Passed, "failure": Failed, "timed_out": Failed, "error": Failed,
}

// CheckRuns returns the check runs on a commit. Of the attempts in one workflow run it has the last.
func (c *Client) CheckRuns(ctx context.Context, sha string) ([]Check, error) {
	op := operation{"read the checks of " + sha, "`checks: read`"}
	l := listing{op: op, path: c.path("commits/%s/check-runs", url.PathEscape(sha)), limit: MaxChecks, cut: true}
	return listWrapped(ctx, c, l, func(page gh.ListCheckRunsResults) []*gh.CheckRun { return page.CheckRuns }, func(in *gh.CheckRun) Check {
		output := in.GetOutput()
		return Check{
			ID: in.GetID(), Name: in.GetName(), URL: in.GetHTMLURL(), Result: checkResults[in.GetConclusion()],
			Summary: markdown.Join("\n", output.GetTitle(), cmp.Or(output.GetSummary(), output.GetText())),
			IsJob:   in.GetApp().GetSlug() == "github-actions", Suite: in.GetCheckSuite().GetID(),
		}
	})
}

// Statuses returns the latest status of each context on a commit.
func (c *Client) Statuses(ctx context.Context, sha string) ([]Check, error) {
	op := operation{"read the statuses of " + sha, "`statuses: read`"}
	l := listing{op: op, path: c.path("commits/%s/status", url.PathEscape(sha)), limit: MaxChecks, cut: true}
	return listWrapped(ctx, c, l, func(page gh.CombinedStatus) []*gh.RepoStatus { return page.Statuses }, func(in *gh.RepoStatus) Check {
		return Check{ID: in.GetID(), Name: in.GetContext(), URL: in.GetTargetURL(), Result: checkResults[in.GetState()], Summary: in.GetDescription()}
	})
}

const readActions = "`actions: read`"

// WorkflowNames returns the name of each workflow that ran on a commit, by [Check.Suite].
func (c *Client) WorkflowNames(ctx context.Context, sha string) (map[int64]string, error) {
	op := operation{"list the workflow runs of " + sha, readActions}
	l := listing{op: op, path: c.path("actions/runs"), query: url.Values{"head_sha": {sha}}, limit: MaxChecks, cut: true}
	runs, err := listWrapped(ctx, c, l, func(page gh.WorkflowRuns) []*gh.WorkflowRun { return page.WorkflowRuns }, func(in *gh.WorkflowRun) *gh.WorkflowRun { return in })
	names := map[int64]string{}
	for _, run := range runs {
		names[run.GetCheckSuiteID()] = run.GetName()
	}
	return names, err
}

// JobLog returns the log of a job of GitHub Actions. It makes one attempt.
func (c *Client) JobLog(ctx context.Context, id int64) (string, error) {
	op := operation{fmt.Sprintf("read the log of job %d", id), readActions}
	address, err := tryOnce(ctx, c, op, func(ctx context.Context) (*url.URL, error) {
		address, _, err := c.api.Actions.GetWorkflowJobLogs(ctx, c.owner, c.name, id, 0)
		return address, err
	})
	if err != nil {
		return "", err
	}
	log, err := download(ctx, address)
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err // The address is signed, so it stays out of the job's log.
	}
	if err != nil {
		return "", c.explain(op, err, "")
	}
	return log, nil
}

// download reads a file from GitHub's storage, which is another host and must not get the token.
func download(ctx context.Context, address *url.URL) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return "", err
	}
	reply, err := newHTTPClient("", RequestTimeout, address).Do(request)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body) // The transport has limited its size.
	return string(data), err
}
