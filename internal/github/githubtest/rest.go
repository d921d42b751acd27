package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// A call is a request from an account.
type call struct {
	*http.Request
	identity
}

type handler func(call) reply

func (s *Server) addRoutes() {
	api := strings.TrimPrefix(s.APIURL, s.URL)
	routes := map[string]handler{
		"GET issues":                           s.listIssues,
		"POST issues":                          s.createIssue,
		"GET issues/{number}":                  s.onIssue(func(_ call, i *issue) reply { return ok(i.object()) }),
		"GET issues/{number}/{part}":           s.onIssue(s.listPart),
		"POST issues/{number}/comments":        s.onIssue(s.createComment),
		"GET issues/comments/{id}":             s.onComment(func(_ call, c *comment) reply { return ok(c.object()) }),
		"PATCH issues/comments/{id}":           s.onComment(s.updateComment),
		"DELETE issues/comments/{id}":          s.onComment(s.deleteComment),
		"POST issues/comments/{id}/reactions":  s.onComment(s.createReaction),
		"POST pulls":                           s.createPull,
		"PATCH pulls/{number}":                 s.onPull(s.updatePull),
		"PATCH git/refs/{ref...}":              s.updateRef,
		"POST merges":                          s.mergeBranches,
		"GET pulls":                            s.listPulls,
		"GET pulls/{number}":                   s.onPull(func(_ call, i *issue) reply { return ok(s.pullObject(i)) }),
		"GET pulls/{number}/files":             s.onPull(s.listFiles),
		"GET collaborators/{login}/permission": s.getPermission,
		"GET commits/{ref...}":                 s.getCommit,
		"GET git/ref/{ref...}":                 s.getRef,
		"GET git/blobs/{sha}":                  s.getBlob,
		"GET compare/{range...}":               s.compare,
		"GET contents/{path...}":               s.getContents,
	}
	maps.Copy(routes, s.reviewRoutes())
	maps.Copy(routes, s.checkRoutes())
	if !s.options.noSubIssues {
		routes["POST issues/{number}/sub_issues"] = s.onIssue(s.addSubIssue)
	}
	if !s.options.noDependencies {
		routes["POST issues/{number}/dependencies/blocked_by"] = s.onIssue(s.addBlocker)
		routes["GET issues/{number}/dependencies/blocked_by"] = s.onIssue(func(c call, i *issue) reply { return s.listNumbers(c, i.blockedBy) })
	}
	for route, h := range routes {
		method, path, _ := strings.Cut(route, " ")
		s.handle(method+" "+api+"/repos/"+Repository+"/"+path, mayWrite(h))
	}
	if files := s.options.ownerDefaults; files != nil {
		owner, _, _ := strings.Cut(Repository, "/")
		s.handle("GET "+api+"/repos/"+owner+"/.github/contents/{path...}", func(c call) reply { return s.contents(c, files) })
	}
	if !s.options.noGraphQL {
		s.handle("POST "+strings.TrimPrefix(s.GraphQLURL, s.URL), s.graphQL)
	}
	s.handle("GET "+api+"/search/issues", s.searchIssues)
	s.handle("GET /log-storage/{id}", s.downloadLog)
	s.handle("GET "+api+"/user", getUser)
	s.handle("/", func(call) reply { return notFound() })
}

// handle adds a route whose handler holds the lock and knows who is calling.
func (s *Server) handle(pattern string, h handler) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		defer s.lock()()
		who, known := s.tokens[tokenOf(r)]
		switch {
		case !known && r.Header.Get("Authorization") != "":
			refuse(http.StatusUnauthorized, "Bad credentials").write(w)
		case !known && r.Method != http.MethodGet:
			needsToken().write(w)
		default:
			h(call{r, who}).write(w)
		}
	})
}

func needsToken() reply { return refuse(http.StatusUnauthorized, "Requires authentication") }
func notAccessible() reply {
	return refuse(http.StatusForbidden, "Resource not accessible by integration")
}

func mayWrite(h handler) handler {
	return func(c call) reply {
		if c.readOnly && c.Method != http.MethodGet {
			return notAccessible()
		}
		return h(c)
	}
}

func (s *Server) onIssue(h func(call, *issue) reply) handler {
	return func(c call) reply {
		if i := s.findIssue(int(integer(c.PathValue("number")))); i != nil {
			return h(c, i)
		}
		return notFound()
	}
}

func (s *Server) onPull(h func(call, *issue) reply) handler {
	return s.onIssue(func(c call, i *issue) reply {
		if !i.IsPull {
			return notFound()
		}
		s.follow(i)
		return h(c, i)
	})
}

func (s *Server) onComment(h func(call, *comment) reply) handler {
	return func(c call) reply {
		if found := s.findComment(integer(c.PathValue("id"))); found != nil {
			return h(c, found)
		}
		return notFound()
	}
}

func getUser(c call) reply {
	switch {
	case c.login == "":
		return needsToken()
	case user(c.login).Bot:
		return notAccessible()
	}
	return ok(userObject(user(c.login)))
}

func (s *Server) getPermission(c call) reply {
	login := c.PathValue("login")
	level, known := s.permissions[strings.ToLower(login)]
	switch {
	case c.login == "":
		return needsToken()
	case !known && !user(login).Bot:
		return refuse(http.StatusNotFound, login+" is not a user")
	}
	return ok(object{"permission": cmp.Or(level, "none"), "user": userObject(user(login))})
}

// integer is zero for what is no number.
func integer(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// input is every field that some request's body has.
type input struct {
	Title, Body, Content string
	SubIssueID           int64 `json:"sub_issue_id"`
	IssueID              int64 `json:"issue_id"`
	Query                string
	Variables            variables
}

func (c call) input() input {
	var in input
	_ = json.NewDecoder(c.Body).Decode(&in) // what is then missing fails its own check
	return in
}

// page replies with the page of items that the call asks for.
func page[T any](s *Server, c call, items []T, encode func(T) object) reply {
	query := c.URL.Query()
	size := min(int(cmp.Or(max(integer(query.Get("per_page")), 0), 30)), 100)
	number, last := int(max(integer(query.Get("page")), 1)), (len(items)+size-1)/size
	objects := lists.Map(lists.First(items[min((number-1)*size, len(items)):], size), encode)
	link := func(to int, rel string) string {
		query.Set("page", strconv.Itoa(to))
		return fmt.Sprintf("<%s%s?%s>; rel=%q", s.URL, c.URL.Path, query.Encode(), rel)
	}
	var links []string
	if number > 1 {
		links = append(links, link(number-1, "prev"), link(1, "first"))
	}
	if number < last {
		links = append(links, link(number+1, "next"), link(last, "last"))
	}
	result := ok(objects)
	if links != nil {
		result.header = http.Header{"Link": {strings.Join(links, ", ")}}
	}
	return result
}
