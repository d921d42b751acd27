package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v66/github"
)

// HasCommit reports whether GitHub has the commit, named in full or by seven
// or more digits. Any other text names none.
func (c *Client) HasCommit(ctx context.Context, sha string) (bool, error) {
	sha = strings.ToLower(sha)
	if len(sha) < 7 || len(sha) > 64 || strings.Trim(sha, "0123456789abcdef") != "" {
		return false, nil
	}
	full, err := retry(ctx, c, operation{"look for commit " + sha, readContents}, func() (string, error) {
		full, _, err := c.api.Repositories.GetCommitSHA1(ctx, c.owner, c.name, sha, "")
		return full, err
	})
	if err == nil {
		return strings.Contains(full, sha), nil // else it is a branch with such a name
	}
	return refExists(err)
}

// HasBranch reports whether the branch exists.
func (c *Client) HasBranch(ctx context.Context, name string) (bool, error) {
	if !isRef(name) {
		return false, nil
	}
	_, err := retry(ctx, c, operation{"look for branch " + name, readContents}, func() (*gh.Reference, error) {
		ref, _, err := c.api.Git.GetRef(ctx, c.owner, c.name, "heads/"+name)
		return ref, err
	})
	return refExists(err)
}

// refExists is exists for git's names: an unknown commit is a 422, and anything
// in an empty repository a 409.
func refExists(err error) (bool, error) {
	if r := refused(err); r.status == http.StatusConflict || r.status == http.StatusUnprocessableEntity {
		return false, nil
	}
	return exists(err)
}

// Contains reports whether base holds every commit of head. Each is a branch
// or a commit; if one does not exist, the error is ErrNotFound.
func (c *Client) Contains(ctx context.Context, base, head string) (bool, error) {
	op := operation{fmt.Sprintf("compare %q with %q", base, head), readContents}
	if !isRef(base) || !isRef(head) {
		return false, c.explain(op, ErrNotFound, "One of them cannot be the name of a branch or a commit")
	}
	in, err := get[gh.CommitsComparison](ctx, c, op, c.path("compare/%s...%s?per_page=1", escapePath(base), escapePath(head)))
	if refused(err).says("no common ancestor") {
		return false, nil
	}
	return in.GetStatus() == "identical" || in.GetStatus() == "behind", err
}

// isRef reports whether git would take the name for a branch, as far as that
// matters here: names come from an agent, and must not reach another endpoint
// or another repository.
func isRef(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part[0] == '.' || strings.HasSuffix(part, ".") {
			return false
		}
	}
	return !strings.Contains(name, "..") && !strings.Contains(name, "@{") &&
		!strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || strings.ContainsRune(`~^:?*[\`, c) })
}

func escapePath(path string) string { return strings.ReplaceAll(url.PathEscape(path), "%2F", "/") }
