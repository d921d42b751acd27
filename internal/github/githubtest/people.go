package githubtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/github"
)

// An Event is a webhook event, as a runner hands it to a job.
type Event struct {
	Name    string // GITHUB_EVENT_NAME
	Payload []byte // the file at GITHUB_EVENT_PATH
	Sender  string // GITHUB_ACTOR

	// Number and CommentID say what it is about, where that applies.
	Number    int
	CommentID int64
}

// act begins an act of that account, and holds the lock until unlock is called.
func (s *Server) act(by string) (unlock func()) {
	unlock = s.lock()
	s.now = s.now.Add(s.tick)
	if key := strings.ToLower(by); s.permissions[key] == "" && !user(by).Bot {
		s.permissions[key] = "read"
	}
	return unlock
}

func (s *Server) event(name, by string, payload object) Event {
	payload["sender"], payload["repository"] = userObject(user(by)), repositoryObject(Repository)
	return Event{Name: name, Payload: encode(payload), Sender: by}
}

// issueEvent is an issues or a pull_request event, whichever i is.
func (s *Server) issueEvent(by, action string, i *issue, more object) Event {
	name, payload := "issues", object{"action": action}
	if i.IsPull {
		name, payload["number"], payload["pull_request"] = "pull_request", i.Number, s.pullObject(i)
	} else {
		payload["issue"] = i.object()
	}
	maps.Copy(payload, more)
	event := s.event(name, by, payload)
	event.Number = i.Number
	return event
}

func (s *Server) commentEvent(by, action string, c *comment, more object) Event {
	payload := object{"action": action, "issue": s.issue(c.number).object(), "comment": c.object()}
	maps.Copy(payload, more)
	event := s.event("issue_comment", by, payload)
	event.Number, event.CommentID = c.number, c.ID
	return event
}

// OpenIssue opens an issue. Here and below, by is a login; one that ends in
// "[bot]" is an app's.
func (s *Server) OpenIssue(by, title, body string, labels ...string) Event {
	defer s.act(by)()
	i := s.addIssue(by, title, body, nil)
	i.Labels = slices.Clone(labels)
	return s.issueEvent(by, "opened", i, nil)
}

// EditBody changes the body of an issue or a pull request.
func (s *Server) EditBody(by string, number int, body string) Event {
	defer s.act(by)()
	i := s.issue(number)
	changes := object{"body": object{"from": i.Body}}
	i.Body, i.UpdatedAt = body, s.stamp()
	i.edits = append(i.edits, github.Edit{By: user(by), At: s.stamp()})
	return s.issueEvent(by, "edited", i, object{"changes": changes})
}

// EditTitle changes the title of an issue or a pull request.
func (s *Server) EditTitle(by string, number int, title string) Event {
	defer s.act(by)()
	i := s.issue(number)
	changes := object{"title": object{"from": i.Title}}
	i.Title, i.UpdatedAt = title, s.stamp()
	i.renames = append(i.renames, github.Edit{By: user(by), At: s.stamp()})
	return s.issueEvent(by, "edited", i, object{"changes": changes})
}

// Label adds a label to an issue or a pull request.
func (s *Server) Label(by string, number int, label string) Event {
	defer s.act(by)()
	i := s.issue(number)
	i.Labels, i.UpdatedAt = append(slices.Clone(i.Labels), label), s.stamp()
	return s.issueEvent(by, "labeled", i, object{"label": object{"name": label}})
}

// SetType gives an issue a type, such as "Bug".
func (s *Server) SetType(by string, number int, name string) Event {
	defer s.act(by)()
	i := s.issue(number)
	i.Type, i.UpdatedAt = name, s.stamp()
	return s.issueEvent(by, "typed", i, nil)
}

// Close closes an issue as "completed", "not_planned" or "duplicate", or, with
// no reason, a pull request without merging it.
func (s *Server) Close(by string, number int, reason string) Event {
	defer s.act(by)()
	i := s.issue(number)
	s.follow(i)
	i.State, i.StateReason, i.UpdatedAt = "closed", reason, s.stamp()
	return s.issueEvent(by, "closed", i, nil)
}

// Reopen opens an issue or a pull request again.
func (s *Server) Reopen(by string, number int) Event {
	defer s.act(by)()
	i := s.issue(number)
	i.State, i.StateReason, i.UpdatedAt = "open", "reopened", s.stamp()
	return s.issueEvent(by, "reopened", i, nil)
}

// Comment comments on an issue or a pull request.
func (s *Server) Comment(by string, number int, body string) Event {
	defer s.act(by)()
	return s.commentEvent(by, "created", s.addComment(by, s.issue(number), body), nil)
}

// EditComment replaces the text of anybody's comment. Its author stays.
func (s *Server) EditComment(by string, id int64, body string) Event {
	defer s.act(by)()
	return s.editComment(by, s.comment(id), body)
}

func (s *Server) editComment(by string, c *comment, body string) Event {
	changes := object{"body": object{"from": c.Body}}
	s.setBody(c, body)
	return s.commentEvent(by, "edited", c, object{"changes": changes})
}

// Tick ticks the box of a comment whose text starts with item, such as "**T2**".
func (s *Server) Tick(by string, id int64, item string) Event {
	return s.flip(by, id, "- [ ] "+item, "- [x] "+item)
}

// Untick is the reverse of Tick.
func (s *Server) Untick(by string, id int64, item string) Event {
	return s.flip(by, id, "- [x] "+item, "- [ ] "+item)
}

func (s *Server) flip(by string, id int64, from, to string) Event {
	defer s.act(by)()
	c := s.comment(id)
	if !strings.Contains(c.Body, from) {
		panic(fmt.Sprintf("githubtest: there is no %q in comment %d:\n%s", from, id, c.Body))
	}
	return s.editComment(by, c, strings.Replace(c.Body, from, to, 1))
}

// DeleteComment deletes anybody's comment.
func (s *Server) DeleteComment(by string, id int64) Event {
	defer s.act(by)()
	c := s.comment(id)
	s.removeComment(c)
	return s.commentEvent(by, "deleted", c, nil)
}

// React adds a reaction to a comment, which fires no event.
func (s *Server) React(by string, id int64, content string) {
	defer s.act(by)()
	s.comment(id).react(by, content)
}

// Dispatch starts a workflow by hand.
func (s *Server) Dispatch(by string, inputs map[string]string) Event {
	defer s.act(by)()
	return s.event("workflow_dispatch", by, object{"inputs": inputs, "ref": heads + DefaultBranch})
}
