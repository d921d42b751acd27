package githubtest

import (
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
)

// A Request is one entry of the server's log.
type Request struct {
	Method string
	Path   string // without an Enterprise Server's prefix
	Query  url.Values
	Body   string
	Token  string
	At     time.Time // by the server's clock
	Status int       // zero if it got no reply
}

func (r Request) String() string { return r.Method + " " + r.Path }

// IsWrite reports whether the request asks for a change. A GraphQL query does not.
func (r Request) IsWrite() bool { return r.Method != http.MethodGet && r.Path != "/graphql" }

// Requests returns every request so far, failed ones too, in order of arrival.
func (s *Server) Requests() []Request {
	defer s.lock()()
	return slices.Clone(s.requests)
}

// Writes returns those of Requests that ask for a change.
func (s *Server) Writes() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.IsWrite() })
}

// Issue returns an issue or a pull request as it is now.
func (s *Server) Issue(number int) github.Issue {
	defer s.lock()()
	return s.issue(number).Issue
}

// Issues returns all issues and pull requests, by number.
func (s *Server) Issues() []github.Issue {
	defer s.lock()()
	return lists.Map(s.issues, func(i *issue) github.Issue { return i.Issue })
}

// Comments returns the comments on an issue or a pull request, oldest first.
func (s *Server) Comments(number int) []github.Comment {
	defer s.lock()()
	var comments []github.Comment
	for _, c := range s.commentsOn(number) {
		comments = append(comments, c.Comment)
	}
	return comments
}

// Reactions returns the reactions to a comment, such as "+1", oldest first.
func (s *Server) Reactions(commentID int64) []string {
	defer s.lock()()
	var contents []string
	for _, r := range s.comment(commentID).reactions {
		contents = append(contents, r.content)
	}
	return contents
}

// SubIssues returns the numbers of an issue's sub-issues.
func (s *Server) SubIssues(number int) []int {
	defer s.lock()()
	return slices.Clone(s.issue(number).subIssues)
}

// BlockedBy returns the numbers of the issues that block an issue.
func (s *Server) BlockedBy(number int) []int {
	defer s.lock()()
	return slices.Clone(s.issue(number).blockedBy)
}
