package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	gh "github.com/google/go-github/v66/github"

	"github.com/baton-action/baton/internal/lists"
)

// MaxReviewThreads is the most review threads that are read on one pull request.
const MaxReviewThreads = 500

// A ReviewThread is a conversation on some lines of a pull request, or on a whole file.
type ReviewThread struct {
	Path string
	// Start and End are the lines at the head. They are 0 for a thread on a whole file, on
	// removed lines, or on lines that a later push changed.
	Start, End int
	Resolved   bool
	// Hunk is the diff up to the thread's last line, as it was when the thread began.
	Hunk string
	// Comments has the first comment and the newest replies, oldest first. It is never empty.
	Comments []Comment
}

// REST does not say whether a thread is resolved, so this is GraphQL.
const reviewThreadsQuery = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        path line startLine diffSide isResolved isOutdated subjectType
        first: comments(first: 1) { nodes { ...comment diffHunk } }
        comments(last: 30) { nodes { ...comment } }
      }
    }
  } }
}
fragment comment on PullRequestReviewComment { fullDatabaseId author { __typename login } body url createdAt updatedAt state }`

type reviewCommentsJSON struct {
	Nodes []reviewCommentJSON
}

type reviewCommentJSON struct {
	ID                         int64 `json:"fullDatabaseId,string"`
	Author                     userJSON
	Body, URL, State, DiffHunk string
	CreatedAt, UpdatedAt       time.Time
}

type reviewThreadJSON struct {
	Path, DiffSide, SubjectType string
	Line, StartLine             int
	IsResolved, IsOutdated      bool
	First, Comments             reviewCommentsJSON
}

// thread leaves out the comments of a review that its author has not submitted yet.
func (in reviewThreadJSON) thread() ReviewThread {
	thread := ReviewThread{Path: in.Path, Resolved: in.IsResolved}
	if !in.IsOutdated && in.DiffSide != "LEFT" && in.SubjectType != "FILE" {
		thread.Start, thread.End = min(cmp.Or(in.StartLine, in.Line), in.Line), in.Line
	}
	for _, c := range lists.UniqueBy(append(in.First.Nodes, in.Comments.Nodes...), func(c reviewCommentJSON) int64 { return c.ID }) {
		if c.State != "PENDING" {
			thread.Hunk = cmp.Or(thread.Hunk, c.DiffHunk)
			thread.Comments = append(thread.Comments, Comment{
				ID: c.ID, Author: c.Author.user(), Body: c.Body, URL: c.URL, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt,
			})
		}
	}
	return thread
}

// ReviewThreads returns a pull request's review threads, oldest first, up to [MaxReviewThreads].
func (c *Client) ReviewThreads(ctx context.Context, number int) ([]ReviewThread, error) {
	type replyJSON struct {
		Repository struct {
			PullRequest struct {
				ReviewThreads struct {
					PageInfo struct {
						HasNextPage bool
						EndCursor   string
					}
					Nodes []reviewThreadJSON
				}
			}
		}
	}
	op := operation{fmt.Sprintf("read the review threads of #%d", number), readPulls}
	variables := map[string]any{"owner": c.owner, "name": c.name, "number": number}
	var threads []ReviewThread
	for range MaxReviewThreads / pageSize {
		reply, err := query[replyJSON](ctx, c, op, reviewThreadsQuery, variables)
		if err != nil {
			return nil, err
		}
		page := reply.Repository.PullRequest.ReviewThreads
		threads = append(threads, lists.Map(page.Nodes, reviewThreadJSON.thread)...)
		if !page.PageInfo.HasNextPage {
			break
		}
		variables["after"] = page.PageInfo.EndCursor
	}
	return lists.Filter(threads, func(thread ReviewThread) bool { return len(thread.Comments) > 0 }), nil
}

// AnswerThread replies in the review thread that begins with the given comment, and never
// twice. As in [Client.CreateComment], same recognises the reply after a failed attempt.
func (c *Client) AnswerThread(ctx context.Context, number int, commentID int64, body string, same func(Comment) bool) (Comment, error) {
	post := func() (Comment, error) {
		var out commentJSON
		_, err := c.send(ctx, http.MethodPost, c.path("pulls/%d/comments/%d/replies", number, commentID), gh.PullRequestComment{Body: &body}, &out)
		return out.comment(), err
	}
	find := func() (Comment, bool, error) {
		threads, err := c.ReviewThreads(ctx, number)
		for _, thread := range threads {
			if found := lists.Find(thread.Comments, same); found != nil && thread.Comments[0].ID == commentID {
				return *found, true, nil
			}
		}
		return Comment{}, false, err
	}
	return createOnce(ctx, c, operation{fmt.Sprintf("answer a review thread of #%d", number), permissionToWritePulls}, post, find)
}
