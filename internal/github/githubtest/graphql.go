package githubtest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
)

const maxNodes = 100

// graphQL knows Baton's queries by the fields that they name.
func (s *Server) graphQL(c call) reply {
	switch in := c.input(); {
	case strings.Contains(in.Query, "viewer"):
		return ok(object{"data": object{"viewer": object{"login": c.login}}})
	case strings.Contains(in.Query, "userContentEdits"):
		return s.editHistory(in)
	case strings.Contains(in.Query, "reviewThreads"):
		return s.reviewThreads(in)
	case aliasedField.MatchString(in.Query):
		return s.repositoryFields(in)
	}
	return ok(object{"errors": []object{{"message": "githubtest does not know this query"}}})
}

func (s *Server) editHistory(in input) reply {
	field := "issue"
	if strings.Contains(in.Query, "pullRequest(") {
		field = "pullRequest"
	}
	i := s.findIssue(in.Variables.number("number"))
	if i == nil || i.IsPull != (field == "pullRequest") || in.Variables.text("owner")+"/"+in.Variables.text("name") != Repository {
		return ok(object{
			"data":   object{"repository": object{field: nil}},
			"errors": []object{{"type": "NOT_FOUND", "message": fmt.Sprintf("Could not resolve to an %s with the number of %d.", field, in.Variables.number("number"))}},
		})
	}
	// Newest first, and from the first edit on with the opening as the oldest.
	edits := slices.Clone(i.edits)
	slices.Reverse(edits)
	if len(edits) > 0 {
		edits = append(edits, github.Edit{By: i.Author, At: i.CreatedAt})
	}
	return ok(object{"data": object{"repository": object{field: object{
		"createdAt": timestamp(i.CreatedAt),
		"userContentEdits": object{
			"pageInfo": object{"hasNextPage": len(edits) > maxNodes},
			"nodes":    nodes(lists.First(edits, maxNodes), "editedAt", "editor"),
		},
		"timelineItems": object{
			"pageInfo": object{"hasPreviousPage": len(i.renames) > maxNodes},
			"nodes":    nodes(i.renames[max(len(i.renames)-maxNodes, 0):], "createdAt", "actor"),
		},
	}}}})
}

func nodes(edits []github.Edit, when, who string) []object {
	result := []object{}
	for _, edit := range edits {
		actor := object{"__typename": userObject(edit.By)["type"], "login": strings.TrimSuffix(edit.By.Login, "[bot]")}
		result = append(result, object{when: timestamp(edit.At), who: actor})
	}
	return result
}
