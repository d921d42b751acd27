package github

import (
	"context"
	"net/http"
	"net/url"

	gh "github.com/google/go-github/v66/github"
)

// library is the part of go-github that Baton calls. It holds methods and not
// the client: the command line's parser calls methods by reflection, so the
// linker keeps all those of any type that a field leads to, and go-github's
// thousands would add megabytes to the image.
type library struct {
	newRequest func(method, path string, body any, opts ...gh.RequestOption) (*http.Request, error)
	do         func(ctx context.Context, request *http.Request, out any) (*gh.Response, error)

	deleteComment   func(ctx context.Context, owner, name string, id int64) (*gh.Response, error)
	createReaction  func(ctx context.Context, owner, name string, id int64, content string) (*gh.Reaction, *gh.Response, error)
	permissionLevel func(ctx context.Context, owner, name, login string) (*gh.RepositoryPermissionLevel, *gh.Response, error)
	commitSHA       func(ctx context.Context, owner, name, ref, lastSHA string) (string, *gh.Response, error)
	ref             func(ctx context.Context, owner, name, ref string) (*gh.Reference, *gh.Response, error)
	blob            func(ctx context.Context, owner, name, sha string) ([]byte, *gh.Response, error)
}

func newLibrary(httpClient *http.Client, base *url.URL) library {
	client := gh.NewClient(httpClient)
	client.BaseURL, client.UserAgent = base, "baton"
	return library{
		newRequest: client.NewRequest,
		do:         client.Do,

		deleteComment:   client.Issues.DeleteComment,
		createReaction:  client.Reactions.CreateIssueCommentReaction,
		permissionLevel: client.Repositories.GetPermissionLevel,
		commitSHA:       client.Repositories.GetCommitSHA1,
		ref:             client.Git.GetRef,
		blob:            client.Git.GetBlobRaw,
	}
}
