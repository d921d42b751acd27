package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
)

// A NewThread describes a review comment that starts a thread.
type NewThread struct {
	Path, Body string
	// Line is the last line at the head, and 0 for a comment on the whole file. StartLine may be 0.
	StartLine, Line int
}

type reviewThread struct {
	NewThread
	// text has the commented lines. The thread is outdated once the head has another text there.
	text     string
	resolved bool
	comments []github.Comment
}

// StartThread comments on lines of a pull request. The event's CommentID names the thread.
func (s *Server) StartThread(by string, number int, in NewThread) Event {
	defer s.act(by)()
	i := s.issue(number)
	s.follow(i)
	thread := &reviewThread{NewThread: in, text: s.linesAtHead(i, in)}
	i.pull.threads = append(i.pull.threads, thread)
	return s.reviewCommentEvent(by, i, s.addReviewComment(by, i, thread, in.Body))
}

// ReplyInThread adds a comment to a review thread.
func (s *Server) ReplyInThread(by string, number int, threadID int64, body string) Event {
	defer s.act(by)()
	i := s.issue(number)
	return s.reviewCommentEvent(by, i, s.addReviewComment(by, i, i.pull.thread(threadID), body))
}

// SetResolved resolves a review thread, or opens it again. That starts no workflow.
func (s *Server) SetResolved(number int, threadID int64, resolved bool) {
	defer s.lock()()
	s.issue(number).pull.thread(threadID).resolved = resolved
}

// SubmitReview submits a review with no comments, such as an approval.
func (s *Server) SubmitReview(by string, number int, state string) Event {
	defer s.act(by)()
	review := object{"id": s.newID(), "user": userObject(user(by)), "state": state, "body": nil}
	return s.reviewEvent("pull_request_review", by, s.issue(number), object{"action": "submitted", "review": review})
}

// ThreadComments returns the comments of a review thread, oldest first.
func (s *Server) ThreadComments(number int, threadID int64) []github.Comment {
	defer s.lock()()
	return slices.Clone(s.issue(number).pull.thread(threadID).comments)
}

// thread returns the thread that begins with the comment, or nil.
func (p *pull) thread(id int64) *reviewThread {
	if i := slices.IndexFunc(p.threads, func(thread *reviewThread) bool { return thread.comments[0].ID == id }); i >= 0 {
		return p.threads[i]
	}
	return nil
}

func (s *Server) linesAtHead(i *issue, in NewThread) string {
	if lines := strings.Split(s.git.tree(i.pull.headSHA)[in.Path], "\n"); in.Line > 0 && in.Line <= len(lines) {
		return strings.Join(lines[cmp.Or(in.StartLine, in.Line)-1:in.Line], "\n")
	}
	return ""
}

func (s *Server) addReviewComment(by string, i *issue, thread *reviewThread, body string) github.Comment {
	id := s.newID()
	c := github.Comment{ID: id, Author: user(by), Body: body, URL: fmt.Sprintf("%s#discussion_r%d", i.URL, id), CreatedAt: s.stamp(), UpdatedAt: s.stamp()}
	thread.comments, i.UpdatedAt = append(thread.comments, c), s.stamp()
	return c
}

func (s *Server) reviewCommentEvent(by string, i *issue, c github.Comment) Event {
	event := s.reviewEvent("pull_request_review_comment", by, i, object{"action": "created", "comment": (&comment{Comment: c}).object()})
	event.CommentID = c.ID
	return event
}

// reviewEvent has the pull request as a list does, without its number of files.
func (s *Server) reviewEvent(name, by string, i *issue, payload object) Event {
	payload["pull_request"] = s.listedPull(i)
	event := s.event(name, by, payload)
	event.Number = i.Number
	return event
}

func (s *Server) reviewRoutes() map[string]handler {
	return map[string]handler{"POST pulls/{number}/comments/{id}/replies": s.onPull(s.createReply)}
}

// createReply takes only the id of a thread's first comment, since replies to replies are not supported.
func (s *Server) createReply(c call, i *issue) reply {
	thread, body := i.pull.thread(integer(c.PathValue("id"))), c.input().Body
	switch {
	case thread == nil:
		return refuse(http.StatusNotFound, "Parent comment not found")
	case strings.TrimSpace(body) == "":
		return invalid("Body can't be blank")
	}
	return created((&comment{Comment: s.addReviewComment(c.login, i, thread, body)}).object())
}

func (s *Server) reviewThreads(in input) reply {
	number := in.Variables.number("number")
	i := s.findIssue(number)
	if i == nil || !i.IsPull {
		return ok(object{
			"data":   object{"repository": object{"pullRequest": nil}},
			"errors": []object{{"type": "NOT_FOUND", "message": fmt.Sprintf("Could not resolve to a PullRequest with the number of %d.", number)}},
		})
	}
	s.follow(i)
	start := int(integer(in.Variables.text("after")))
	threads := lists.First(i.pull.threads[start:], maxNodes)
	end := start + len(threads)
	return ok(object{"data": object{"repository": object{"pullRequest": object{"reviewThreads": object{
		"pageInfo": object{"hasNextPage": end < len(i.pull.threads), "endCursor": strconv.Itoa(end)},
		"nodes":    lists.Map(threads, func(thread *reviewThread) object { return s.threadNode(i, thread) }),
	}}}}})
}

func (s *Server) threadNode(i *issue, thread *reviewThread) object {
	const lastComments = 30
	node := func(c github.Comment) object {
		return object{
			"fullDatabaseId": strconv.FormatInt(c.ID, 10), "body": c.Body, "url": c.URL, "state": "SUBMITTED",
			"author":    object{"__typename": userObject(c.Author)["type"], "login": strings.TrimSuffix(c.Author.Login, "[bot]")},
			"createdAt": timestamp(c.CreatedAt), "updatedAt": timestamp(c.UpdatedAt),
		}
	}
	first := node(thread.comments[0])
	first["diffHunk"] = fmt.Sprintf("@@ -0,0 +%d @@\n+%s", cmp.Or(thread.StartLine, thread.Line), strings.ReplaceAll(thread.text, "\n", "\n+"))
	outdated := s.linesAtHead(i, thread.NewThread) != thread.text
	o := object{
		"path": thread.Path, "line": nil, "startLine": nil, "diffSide": "RIGHT", "subjectType": "LINE",
		"isResolved": thread.resolved, "isOutdated": outdated,
		"first":    object{"nodes": []object{first}},
		"comments": object{"nodes": lists.Map(thread.comments[max(0, len(thread.comments)-lastComments):], node)},
	}
	if thread.Line == 0 {
		o["subjectType"], first["diffHunk"] = "FILE", ""
	} else if !outdated {
		o["line"], o["startLine"] = thread.Line, cmp.Or(thread.StartLine, thread.Line)
	}
	return o
}
