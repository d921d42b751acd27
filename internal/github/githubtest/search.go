package githubtest

import (
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
)

// GitHub's limits on a search, whose length is counted without qualifiers and operators.
const (
	maxSearchChars     = 256
	maxSearchOperators = 5
)

// A searchClause is one side of an OR.
type searchClause struct {
	qualifiers []string
	// terms are words and quoted phrases, in the form that searchable gives.
	terms []string
}

func parseSearchClause(text string) searchClause {
	var clause searchClause
	for i, part := range strings.Split(text, `"`) {
		if i%2 == 1 {
			clause.terms = append(clause.terms, searchable(part))
			continue
		}
		for word := range strings.FieldsSeq(part) {
			if strings.Contains(word, ":") {
				clause.qualifiers = append(clause.qualifiers, word)
			} else {
				clause.terms = append(clause.terms, searchable(word))
			}
		}
	}
	return clause
}

// searchable returns the text's words in lower case, with a space before and after each.
func searchable(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return c != '_' && !unicode.In(c, unicode.Letter, unicode.Digit) })
	return " " + strings.Join(words, " ") + " "
}

// score counts the terms that the issue has. A keyword search needs all of them.
func (clause searchClause) score(i *issue, hybrid bool) int {
	text := searchable(i.Title + " " + i.Body)
	count := len(lists.Filter(clause.terms, func(term string) bool { return strings.Contains(text, term) }))
	if (!hybrid && count < len(clause.terms)) || (i.IsPull && slices.Contains(clause.qualifiers, "is:issue")) {
		return 0
	}
	return count
}

// searchIssues stands in for hybrid search with a count of shared words.
func (s *Server) searchIssues(c call) reply {
	query, searchType := c.URL.Query().Get("q"), c.URL.Query().Get("search_type")
	switch {
	case searchType != "" && c.login == "":
		return needsToken()
	case searchType != "" && s.options.enterprise:
		return refuse(http.StatusForbidden, "Forbidden")
	}
	clauses, length := lists.Map(strings.Split(query, " OR "), parseSearchClause), 0
	for _, clause := range clauses {
		if !slices.Contains(clause.qualifiers, "repo:"+Repository) {
			return invalid("githubtest can search only " + Repository)
		}
		for _, term := range clause.terms {
			length += len([]rune(term)) - 1
		}
	}
	if length > maxSearchChars || len(clauses)-1 > maxSearchOperators {
		return invalid("The search is longer than 256 characters, or has more than five operators.")
	}
	if searchType == "" || len(clauses) > 1 || strings.Contains(query, `"`) {
		searchType = "lexical"
	}
	scores := map[*issue]int{}
	for _, i := range s.issues {
		for _, clause := range clauses {
			scores[i] += clause.score(i, searchType != "lexical")
		}
	}
	found := lists.Filter(s.issues, func(i *issue) bool { return scores[i] > 0 })
	slices.SortStableFunc(found, func(a, b *issue) int { return scores[b] - scores[a] })
	result := page(s, c, found, func(i *issue) object {
		o := i.object()
		o["repository_url"], o["score"] = s.APIURL+"/repos/"+Repository, 1
		return o
	})
	result.body = object{"total_count": len(found), "incomplete_results": false, "search_type": searchType, "items": result.body}
	return result
}
