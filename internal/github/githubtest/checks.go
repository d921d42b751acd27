package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// A NewCheck describes a result of continuous integration.
type NewCheck struct {
	Name string
	// Conclusion is such as "success" or "failure". It is empty while the check runs.
	Conclusion string
	// Workflow makes the check a job of GitHub Actions, and Log is then its log. Any other check has Log as its summary.
	Workflow, Log string
	// IsStatus makes the check a commit status.
	IsStatus bool
}

type check struct {
	NewCheck
	id  int64
	sha string
}

// SetCheck adds a check to a pull request's head, in a workflow run of its own. It returns the workflow_run event.
func (s *Server) SetCheck(number int, in NewCheck) Event {
	defer s.act(Actions)()
	i := s.issue(number)
	s.follow(i)
	s.checks = append(s.checks, &check{NewCheck: in, id: s.newID(), sha: i.pull.headSHA})
	pulls := []object{}
	if !i.pull.fork {
		pulls = append(pulls, object{"number": number, "base": object{"repo": repositoryObject(Repository)}})
	}
	run := object{"name": in.Workflow, "head_sha": i.pull.headSHA, "conclusion": orNull(in.Conclusion), "pull_requests": pulls}
	event := s.event("workflow_run", i.Author.Login, object{"action": "completed", "workflow_run": run})
	event.Number = number
	return event
}

// Withhold takes permissions from the tokens, such as "checks", "statuses" and "actions".
func (s *Server) Withhold(permissions ...string) {
	paths := map[string]string{"checks": "/check-runs", "statuses": "/status", "actions": "/actions/"}
	for _, permission := range permissions {
		s.Inject(Fault{Method: http.MethodGet, Path: paths[permission], Times: Always, Status: http.StatusForbidden, Message: "Resource not accessible by integration"})
	}
}

func (s *Server) checkRoutes() map[string]handler {
	return map[string]handler{
		"GET commits/{sha}/check-runs": s.listCheckRuns,
		"GET commits/{sha}/status":     s.listStatuses,
		"GET actions/runs":             s.listWorkflowRuns,
		"GET actions/jobs/{id}/logs":   s.redirectToLog,
	}
}

// checksOn returns the checks on a commit, newest first.
func (s *Server) checksOn(sha string, keep func(*check) bool) []*check {
	checks := lists.Filter(s.checks, func(k *check) bool { return k.sha == sha && keep(k) })
	slices.Reverse(checks)
	return checks
}

// wrappedPage is page for a listing whose items are in a field.
func wrappedPage(s *Server, c call, field string, checks []*check, encode func(*check) object) reply {
	result := page(s, c, checks, encode)
	result.body = object{"total_count": len(checks), field: result.body}
	return result
}

func (s *Server) listCheckRuns(c call) reply {
	return wrappedPage(s, c, "check_runs", s.checksOn(c.PathValue("sha"), func(k *check) bool { return !k.IsStatus }), func(k *check) object {
		o := object{
			"id": k.id, "name": k.Name, "status": "completed", "conclusion": orNull(k.Conclusion), "check_suite": object{"id": k.id},
			"html_url": fmt.Sprintf("%s/%s/runs/%d", s.URL, Repository, k.id), "app": object{"slug": "other-ci"},
			"output": object{"title": nil, "summary": orNull(k.Log), "text": nil},
		}
		if k.Conclusion == "" {
			o["status"] = "in_progress"
		}
		if k.Workflow != "" {
			o["app"], o["output"] = object{"slug": "github-actions"}, object{"title": nil, "summary": nil, "text": nil}
			o["html_url"] = fmt.Sprintf("%s/%s/actions/runs/%d/job/%d", s.URL, Repository, k.id, k.id)
		}
		return o
	})
}

func (s *Server) listStatuses(c call) reply {
	latest := lists.UniqueBy(s.checksOn(c.PathValue("sha"), func(k *check) bool { return k.IsStatus }), func(k *check) string { return k.Name })
	return wrappedPage(s, c, "statuses", latest, func(k *check) object {
		return object{"id": k.id, "context": k.Name, "state": cmp.Or(k.Conclusion, "pending"), "description": orNull(k.Log), "target_url": "https://ci.example.com/build"}
	})
}

func (s *Server) listWorkflowRuns(c call) reply {
	return wrappedPage(s, c, "workflow_runs", s.checksOn(c.FormValue("head_sha"), func(k *check) bool { return k.Workflow != "" }), func(k *check) object {
		return object{"id": k.id, "name": k.Workflow, "check_suite_id": k.id}
	})
}

func (s *Server) findJob(c call) *check {
	if i := slices.IndexFunc(s.checks, func(k *check) bool { return k.id == integer(c.PathValue("id")) && k.Workflow != "" }); i >= 0 {
		return s.checks[i]
	}
	return nil
}

func (s *Server) redirectToLog(c call) reply {
	job := s.findJob(c)
	if job == nil {
		return notFound()
	}
	return reply{status: http.StatusFound, header: http.Header{"Location": {fmt.Sprintf("%s/log-storage/%d?sig=signature", s.URL, job.id)}}}
}

// downloadLog stands for GitHub's storage, which is another host and refuses a token.
func (s *Server) downloadLog(c call) reply {
	job := s.findJob(c)
	switch {
	case c.login != "":
		return refuse(http.StatusForbidden, "Server failed to authenticate the request.")
	case job == nil:
		return notFound()
	}
	return ok(job.Log)
}
