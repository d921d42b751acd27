package github

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
)

const (
	// MaxSearchResults is how many issues a search returns at most.
	MaxSearchResults = 30
	// MaxSearchPhrases is how many phrases SearchPhrases looks for.
	MaxSearchPhrases = 3

	// maxSearchBytes keeps a query's words under GitHub's limit of 256 characters.
	maxSearchBytes = 240
)

// SearchSimilar returns the repository's issues that are closest to the text in
// words and in meaning, the closest first. It makes one attempt.
//
// hybrid is false if the server has no such search for this token. The issues are
// then none, or only those that have every word of the text.
func (c *Client) SearchSimilar(ctx context.Context, text string) (issues []Issue, hybrid bool, err error) {
	words := lists.Filter(searchWords(text), func(word string) bool { return !slices.Contains([]string{"and", "or", "not"}, word) })
	terms := joinWithin(lists.Unique(words), maxSearchBytes)
	if terms == "" || c.anonymous {
		return nil, false, nil
	}
	reply, err := c.search(ctx, url.Values{"q": {c.searchScope() + terms}, "search_type": {"hybrid"}})
	if r := refused(err); !r.isLimit() && (r.status == http.StatusForbidden || r.status == http.StatusUnprocessableEntity) {
		return nil, false, nil
	}
	return c.ownIssues(reply), reply.SearchType == "hybrid", err
}

// SearchPhrases returns the repository's issues that have any of the first
// MaxSearchPhrases phrases, the best match first. It makes one attempt.
func (c *Client) SearchPhrases(ctx context.Context, phrases []string) ([]Issue, error) {
	var alternatives []string
	for _, phrase := range lists.First(phrases, MaxSearchPhrases) {
		if words := joinWithin(searchWords(phrase), maxSearchBytes/MaxSearchPhrases); words != "" {
			// Each alternative repeats the scope, because in GitHub's advanced
			// search a qualifier holds only on its own side of an OR.
			alternatives = append(alternatives, c.searchScope()+`"`+words+`"`)
		}
	}
	if len(alternatives) == 0 {
		return nil, nil
	}
	reply, err := c.search(ctx, url.Values{"q": {strings.Join(alternatives, " OR ")}})
	return c.ownIssues(reply), err
}

func (c *Client) searchScope() string { return "repo:" + c.Repository() + " is:issue " }

// searchWords keeps only letters, digits and underscores, in lower case, so that
// a stranger's text can hold no qualifier, operator or quotation mark.
func searchWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return c != '_' && !unicode.In(c, unicode.Letter, unicode.Digit) })
}

// joinWithin joins as many of the first words as fit.
func joinWithin(words []string, maxBytes int) string {
	size := 0
	for i, word := range words {
		if size += len(word) + 1; size > maxBytes {
			return strings.Join(words[:i], " ")
		}
	}
	return strings.Join(words, " ")
}

type searchJSON struct {
	SearchType string `json:"search_type"`
	Items      []struct {
		issueJSON
		RepositoryURL string `json:"repository_url"`
	} `json:"items"`
}

func (c *Client) search(ctx context.Context, parameters url.Values) (searchJSON, error) {
	parameters.Set("per_page", strconv.Itoa(MaxSearchResults))
	return tryOnce(ctx, c, operation{"search for related issues", "`issues: read`"}, func(ctx context.Context) (reply searchJSON, err error) {
		_, err = c.send(ctx, http.MethodGet, "search/issues?"+parameters.Encode(), nil, &reply)
		return reply, err
	})
}

// ownIssues leaves out pull requests and whatever is in another repository.
func (c *Client) ownIssues(reply searchJSON) []Issue {
	var issues []Issue
	for _, item := range reply.Items {
		if item.PullRequest == nil && strings.HasSuffix(strings.ToLower(item.RepositoryURL), strings.ToLower("/repos/"+c.Repository())) {
			issues = append(issues, item.issue())
		}
	}
	return issues
}
