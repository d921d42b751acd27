package githubtest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
)

type issue struct {
	github.Issue
	pull      *pull
	edits     []github.Edit // of the body
	renames   []github.Edit
	parent    int
	subIssues []int
	blockedBy []int
}

type pull struct {
	draft, merged, fork bool
	head, base          string
	headSHA, baseSHA    string // as last seen while it was open
	mergeSHA            string
	mergedAt            time.Time
	threads             []*reviewThread
}

type comment struct {
	github.Comment
	number    int
	reactions []reaction
}

type reaction struct{ login, content string }

func user(login string) github.User {
	return github.User{Login: login, Bot: strings.HasSuffix(login, "[bot]")}
}

func (s *Server) newID() int64 {
	s.lastID++
	return s.lastID
}

// findIssue returns nil for a number that was never given.
func (s *Server) findIssue(number int) *issue {
	if number < 1 || number > len(s.issues) {
		return nil
	}
	return s.issues[number-1]
}

func (s *Server) findComment(id int64) *comment {
	if i := slices.IndexFunc(s.comments, func(c *comment) bool { return c.ID == id }); i >= 0 {
		return s.comments[i]
	}
	return nil
}

// issue and comment are for a test's own calls, where a wrong name is a mistake in the test.
func (s *Server) issue(number int) *issue {
	i := s.findIssue(number)
	if i == nil {
		panic(fmt.Sprintf("githubtest: there is no issue %d", number))
	}
	return i
}

func (s *Server) comment(id int64) *comment {
	c := s.findComment(id)
	if c == nil {
		panic(fmt.Sprintf("githubtest: there is no comment %d", id))
	}
	return c
}

func (s *Server) commentsOn(number int) []*comment {
	return slices.DeleteFunc(slices.Clone(s.comments), func(c *comment) bool { return c.number != number })
}

func (s *Server) addIssue(by, title, body string, p *pull) *issue {
	number, kind := len(s.issues)+1, "issues"
	if p != nil {
		kind = "pull"
	}
	i := &issue{pull: p, Issue: github.Issue{
		ID: s.newID(), Number: number, Title: title, Body: body, State: "open", Author: user(by), IsPull: p != nil,
		URL: fmt.Sprintf("%s/%s/%s/%d", s.URL, Repository, kind, number), CreatedAt: s.stamp(), UpdatedAt: s.stamp(),
	}}
	s.issues = append(s.issues, i)
	return i
}

func (s *Server) addComment(by string, i *issue, body string) *comment {
	id := s.newID()
	c := &comment{number: i.Number, Comment: github.Comment{
		ID: id, Author: user(by), Body: body, URL: fmt.Sprintf("%s#issuecomment-%d", i.URL, id),
		CreatedAt: s.stamp(), UpdatedAt: s.stamp(),
	}}
	s.comments = append(s.comments, c)
	i.UpdatedAt = s.stamp()
	return c
}

func (s *Server) setBody(c *comment, body string) {
	c.Body, c.UpdatedAt = body, s.stamp()
	s.issue(c.number).UpdatedAt = s.stamp()
}

func (s *Server) removeComment(c *comment) {
	s.comments = slices.DeleteFunc(s.comments, func(other *comment) bool { return other == c })
}

// react reports whether the reaction is new.
func (c *comment) react(login, content string) bool {
	if slices.Contains(c.reactions, reaction{login, content}) {
		return false
	}
	c.reactions = append(c.reactions, reaction{login, content})
	c.Reactions++
	return true
}

// The rest of this file writes the state as GitHub's JSON.

func userObject(u github.User) object {
	if u.Bot {
		return object{"login": u.Login, "type": "Bot"}
	}
	return object{"login": u.Login, "type": "User"}
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func repositoryObject(fullName string) object {
	owner, name, _ := strings.Cut(fullName, "/")
	return object{"full_name": fullName, "name": name, "owner": object{"login": owner}, "default_branch": DefaultBranch}
}

func (c *comment) object() object {
	return object{
		"id": c.ID, "user": userObject(c.Author), "body": c.Body, "html_url": c.URL,
		"created_at": timestamp(c.CreatedAt), "updated_at": timestamp(c.UpdatedAt),
		"reactions": object{"total_count": c.Reactions},
	}
}

func (i *issue) object() object {
	labels := lists.Map(i.Labels, func(name string) object { return object{"name": name} })
	o := object{
		"id": i.ID, "number": i.Number, "title": i.Title, "body": orNull(i.Body), "html_url": i.URL,
		"state": i.State, "state_reason": orNull(i.StateReason), "type": nil, "user": userObject(i.Author), "labels": labels,
		"created_at": timestamp(i.CreatedAt), "updated_at": timestamp(i.UpdatedAt),
	}
	if i.Type != "" {
		o["type"] = object{"name": i.Type}
	}
	if i.IsPull {
		o["pull_request"] = object{"html_url": i.URL}
	}
	return o
}

// listedPull is a pull request as a list has it.
func (s *Server) listedPull(i *issue) object {
	s.follow(i)
	p, o, from := i.pull, i.object(), Repository
	delete(o, "pull_request")
	if p.fork {
		from = i.Author.Login + "/fork"
	}
	o["draft"], o["merged_at"] = p.draft, nil
	o["head"] = object{"ref": p.head, "sha": p.headSHA, "repo": repositoryObject(from)}
	o["base"] = object{"ref": p.base, "sha": p.baseSHA, "repo": repositoryObject(Repository)}
	if p.merged {
		o["merged_at"] = timestamp(p.mergedAt)
	}
	return o
}

func (s *Server) pullObject(i *issue) object {
	o := s.listedPull(i)
	o["merged"], o["changed_files"] = i.pull.merged, len(s.changes(i.pull.baseSHA, i.pull.headSHA))
	return o
}
