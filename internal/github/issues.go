package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	gh "github.com/google/go-github/v66/github"

	"github.com/baton-action/baton/internal/lists"
)

// MaxIssues is the most issues or pull requests that one listing reads.
const MaxIssues = 5000

// Issue returns an issue, or that side of a pull request.
func (c *Client) Issue(ctx context.Context, number int) (Issue, error) {
	in, err := get[issueJSON](ctx, c, operation{fmt.Sprintf("read #%d", number), readIssues}, c.path("issues/%d", number))
	return in.issue(), err
}

// IssuesBy returns the issues, open and closed, that creator opened and that
// changed at or after since, oldest first. It leaves out pull requests.
func (c *Client) IssuesBy(ctx context.Context, creator User, since time.Time) ([]Issue, error) {
	// Oldest first, so that an issue opened meanwhile moves none to another page.
	query := url.Values{"creator": {newUser(creator.Login, creator.Bot).Login}, "state": {"all"}, "sort": {"created"}, "direction": {"asc"}}
	if !since.IsZero() {
		query.Set("since", since.UTC().Format(time.RFC3339))
	}
	op := operation{"list the issues by " + creator.Login, readIssues}
	issues, err := list(ctx, c, listing{op: op, path: c.path("issues"), query: query, limit: MaxIssues}, issueJSON.issue)
	return lists.Filter(issues, func(issue Issue) bool { return !issue.IsPull && issue.Author.Is(creator) }), err
}

// CreateIssue opens an issue, and never two. After a failure that may have
// taken effect it reads the Viewer's newest issues, and returns one for which
// same is true instead of opening another.
func (c *Client) CreateIssue(ctx context.Context, title, body string, same func(Issue) bool) (Issue, error) {
	op := operation{"open an issue", "`issues: write`"}
	post := func() (Issue, error) {
		var out issueJSON
		_, err := c.send(ctx, http.MethodPost, c.path("issues"), gh.IssueRequest{Title: &title, Body: &body}, &out)
		return out.issue(), err
	}
	find := func() (Issue, bool, error) {
		viewer, err := c.Viewer(ctx)
		if err != nil {
			return Issue{}, false, err
		}
		query := url.Values{"creator": {viewer.Login}, "state": {"all"}, "sort": {"created"}, "direction": {"desc"}, "per_page": {strconv.Itoa(pageSize)}}
		newest, err := get[[]issueJSON](ctx, c, op, c.path("issues?%s", query.Encode()))
		for _, in := range newest {
			if issue := in.issue(); !issue.IsPull && issue.Author.Is(viewer) && same(issue) {
				return issue, true, nil
			}
		}
		return Issue{}, false, err
	}
	return createOnce(ctx, c, op, post, find)
}

// AddSubIssue makes the issue with that ID (not its number) a sub-issue. To be
// one already is no error. A server with no sub-issues gives ErrUnsupported.
func (c *Client) AddSubIssue(ctx context.Context, parentNumber int, childID int64) error {
	return c.link(ctx, fmt.Sprintf("add a sub-issue to #%d", parentNumber), c.path("issues/%d/sub_issues", parentNumber), "sub_issue_id", childID)
}

// AddBlockedBy marks an issue as blocked by the one with that ID (not its
// number). To be so already is no error. A server with no issue dependencies
// gives ErrUnsupported.
func (c *Client) AddBlockedBy(ctx context.Context, number int, blockerID int64) error {
	return c.link(ctx, fmt.Sprintf("mark #%d as blocked", number), c.path("issues/%d/dependencies/blocked_by", number), "issue_id", blockerID)
}

func (c *Client) link(ctx context.Context, what, path, field string, id int64) error {
	op := operation{what, "`issues: write`"}
	_, err := retry(ctx, c, op, func() (*gh.Response, error) {
		return c.send(ctx, http.MethodPost, path, map[string]int64{field: id}, nil)
	})
	switch reply := refused(err); {
	case reply.lacksEndpoint():
		return c.explain(op, ErrUnsupported, "")
	case reply.status != http.StatusUnprocessableEntity:
		return err
	case reply.says("duplicate sub-issue"), reply.says("already been taken"):
		return nil
	}
	// The wording is not documented, so any other 422 is settled by looking.
	linked, _ := list(ctx, c, listing{op: op, path: path, limit: MaxIssues}, func(in issueJSON) int64 { return in.ID })
	if slices.Contains(linked, id) {
		return nil
	}
	return err
}
