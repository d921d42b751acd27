package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	gh "github.com/google/go-github/v66/github"
)

const (
	// MaxComments is the most comments that are read on one issue. github.com
	// takes no more after 2,500.
	MaxComments = 5000
	// MaxCommentsBytes is the most text that those comments may hold together.
	MaxCommentsBytes = 128 << 20
)

// Comments returns all the comments on an issue or a pull request, oldest first.
func (c *Client) Comments(ctx context.Context, number int) ([]Comment, error) {
	op, size := operation{fmt.Sprintf("read the comments on #%d", number), readIssues}, 0
	checkSize := func() error {
		if size > MaxCommentsBytes {
			return fmt.Errorf("cannot %s: they hold more than the limit of %d MiB; delete the longest, or go on in a new issue", op.what, MaxCommentsBytes>>20)
		}
		return nil
	}
	return list(ctx, c, listing{op: op, path: c.path("issues/%d/comments", number), limit: MaxComments, check: checkSize}, func(in commentJSON) Comment {
		size += len(in.Body)
		return in.comment()
	})
}

// CreateComment posts a comment, and never two. After a failure that may have
// taken effect it lists the comments, and returns the first for which same is
// true instead of posting again.
func (c *Client) CreateComment(ctx context.Context, number int, body string, same func(Comment) bool) (Comment, error) {
	post := func() (Comment, error) {
		var out commentJSON
		_, err := c.send(ctx, http.MethodPost, c.path("issues/%d/comments", number), gh.IssueComment{Body: &body}, &out)
		return out.comment(), err
	}
	find := func() (Comment, bool, error) {
		comments, err := c.Comments(ctx, number)
		if i := slices.IndexFunc(comments, same); i >= 0 {
			return comments[i], true, nil
		}
		return Comment{}, false, err
	}
	return createOnce(ctx, c, operation{fmt.Sprintf("comment on #%d", number), writeIssues}, post, find)
}

// UpdateComment replaces the text was with body, or returns ErrChanged if the
// comment has neither. GitHub has no compare-and-swap, so it reads the comment
// before every attempt: only a write between that read and its own is lost.
func (c *Client) UpdateComment(ctx context.Context, id int64, was, body string) (Comment, error) {
	path := c.path("issues/comments/%d", id)
	return retry(ctx, c, operation{fmt.Sprintf("update comment %d", id), writeIssues}, func() (Comment, error) {
		var now commentJSON
		if _, err := c.send(ctx, http.MethodGet, path, nil, &now); err != nil || now.Body == body {
			return now.comment(), err
		}
		if now.Body != was {
			return Comment{}, ErrChanged
		}
		_, err := c.send(ctx, http.MethodPatch, path, gh.IssueComment{Body: &body}, &now)
		return now.comment(), err
	})
}

// DeleteComment deletes a comment. One that is gone already is no error.
func (c *Client) DeleteComment(ctx context.Context, id int64) error {
	_, err := retry(ctx, c, operation{fmt.Sprintf("delete comment %d", id), writeIssues}, func() (*gh.Response, error) {
		return c.api.Issues.DeleteComment(ctx, c.owner, c.name, id)
	})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// React adds a reaction to a comment: "+1", "-1", "laugh", "confused", "heart",
// "hooray", "rocket" or "eyes". To add one twice is to add it once.
func (c *Client) React(ctx context.Context, commentID int64, content string) error {
	_, err := retry(ctx, c, operation{fmt.Sprintf("react to comment %d", commentID), writeIssues}, func() (struct{}, error) {
		_, _, err := c.api.Reactions.CreateIssueCommentReaction(ctx, c.owner, c.name, commentID, content)
		return struct{}{}, err
	})
	return err
}
