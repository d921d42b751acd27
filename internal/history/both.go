package history

import "context"

// CloneAndGitHub takes the changes from a local clone, whose lines the places refer to,
// and the related issues from GitHub.
type CloneAndGitHub struct {
	Git    Git
	GitHub GitHub
}

// Look implements [Source].
func (both CloneAndGitHub) Look(ctx context.Context, r Request) Result {
	result := both.Git.Look(ctx, r)
	r.Places = nil
	result.Issues = both.GitHub.Look(ctx, r).Issues
	return result
}
