package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// GitHub's limits.
const (
	maxBody      = 65536 // characters
	maxTitle     = 256   // characters
	maxSubIssues = 100
)

// checkText returns the refusal of a text that is blank or too long.
func checkText(field, text string, limit int) (refusal reply, bad bool) {
	if strings.TrimSpace(text) == "" {
		return invalid(field + " cannot be blank"), true
	}
	return invalid(fmt.Sprintf("%s is too long (maximum is %d characters)", field, limit)), utf8.RuneCountInString(text) > limit
}

// selected returns the issues in the state and the order that the call asks for.
func (s *Server) selected(c call, keep func(*issue) bool) []*issue {
	state := cmp.Or(c.FormValue("state"), "open")
	issues := slices.DeleteFunc(slices.Clone(s.issues), func(i *issue) bool { return (state != "all" && state != i.State) || !keep(i) })
	if c.FormValue("direction") != "asc" {
		slices.Reverse(issues)
	}
	return issues
}

func (s *Server) listIssues(c call) reply {
	creator := c.FormValue("creator")
	since, _ := time.Parse(time.RFC3339, c.FormValue("since")) // the zero time if there is none
	return page(s, c, s.selected(c, func(i *issue) bool {
		return (creator == "" || strings.EqualFold(creator, i.Author.Login)) && !i.UpdatedAt.Before(since)
	}), (*issue).object)
}

func (s *Server) createIssue(c call) reply {
	in := c.input()
	if refusal, bad := checkText("title", in.Title, maxTitle); bad {
		return refusal
	}
	if refusal, bad := checkText("body", in.Body, maxBody); bad && strings.TrimSpace(in.Body) != "" {
		return refusal
	}
	return created(s.addIssue(c.login, in.Title, in.Body, nil).object())
}

// listPart is one route because net/http finds issues/{number}/comments and
// issues/comments/{id} ambiguous.
func (s *Server) listPart(c call, i *issue) reply {
	switch part := c.PathValue("part"); {
	case part == "comments":
		return page(s, c, s.commentsOn(i.Number), (*comment).object)
	case part == "sub_issues" && !s.options.noSubIssues:
		return s.listNumbers(c, i.subIssues)
	}
	return notFound()
}

func (s *Server) listNumbers(c call, numbers []int) reply {
	return page(s, c, numbers, func(number int) object { return s.issue(number).object() })
}

func (s *Server) createComment(c call, i *issue) reply {
	body := c.input().Body
	if refusal, bad := checkText("Body", body, maxBody); bad {
		return refusal
	}
	return created(s.addComment(c.login, i, body).object())
}

func (s *Server) updateComment(c call, target *comment) reply {
	body := c.input().Body
	if refusal, bad := checkText("Body", body, maxBody); bad {
		return refusal
	}
	s.setBody(target, body)
	return ok(target.object())
}

func (s *Server) deleteComment(_ call, target *comment) reply {
	s.removeComment(target)
	return reply{status: http.StatusNoContent}
}

func (s *Server) createReaction(c call, target *comment) reply {
	content := c.input().Content
	if !slices.Contains([]string{"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}, content) {
		return invalid(content + " is not a reaction")
	}
	if target.react(c.login, content) {
		return created(object{"content": content})
	}
	return ok(object{"content": content})
}

func (s *Server) issueByID(id int64) *issue {
	return s.findIssue(slices.IndexFunc(s.issues, func(i *issue) bool { return i.ID == id && !i.IsPull }) + 1)
}

func (s *Server) addSubIssue(c call, parent *issue) reply {
	child := s.issueByID(c.input().SubIssueID)
	switch {
	case child == nil || parent.IsPull:
		return notFound()
	case child.parent == parent.Number:
		return invalid("Issue may not contain duplicate sub-issues and Sub issue may only have one parent")
	case child.parent != 0:
		return invalid("Sub issue may only have one parent")
	case len(parent.subIssues) == maxSubIssues:
		return invalid(fmt.Sprintf("Parent cannot have more than %d sub-issues", maxSubIssues))
	}
	child.parent, parent.subIssues = parent.Number, append(parent.subIssues, child.Number)
	return created(parent.object())
}

func (s *Server) addBlocker(c call, blocked *issue) reply {
	blocker := s.issueByID(c.input().IssueID)
	switch {
	case blocker == nil:
		return notFound()
	case slices.Contains(blocked.blockedBy, blocker.Number):
		return invalid("Target issue has already been taken")
	}
	blocked.blockedBy = append(blocked.blockedBy, blocker.Number)
	return created(blocked.object())
}
