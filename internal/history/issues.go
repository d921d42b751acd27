package history

import (
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// maxSharing is how many of a search's results may name an identifier that counts as rare.
const maxSharing = 3

// findIssues makes no request if the request has nothing rare that another issue could share.
func findIssues(ctx context.Context, client *github.Client, r Request) Outcome {
	own := readClues(r.Title, r.Body, strings.Join(r.Templates, "\n"))
	if own.isEmpty() {
		return Outcome{}
	}
	errorPhrases := lists.Map(own.errors, func(e errorMessage) string { return e.phrase })
	phrases := lists.Unique(slices.Concat(lists.First(errorPhrases, github.MaxSearchPhrases-1), own.inProse))
	found, isHybrid, err := client.SearchSimilar(ctx, r.Title+" "+strings.Join(lists.First(phrases, github.MaxSearchPhrases), " "))
	if err == nil && !isHybrid {
		var more []github.Issue
		more, err = client.SearchPhrases(ctx, phrases)
		found = lists.UniqueBy(append(found, more...), func(issue github.Issue) int { return issue.Number })
	}
	return Outcome{Items: relatedIssues(r, own, found, client.Repository()), Err: err}
}

// A candidate is an issue that a search found.
type candidate struct {
	github.Issue
	clues clues
}

// relatedIssues returns the issues with the request's error, and then those with one of its
// rare identifiers. It leaves out those that the request cites, which its reader knows.
func relatedIssues(r Request, own clues, found []github.Issue, repository string) []plan.Related {
	templates, cited := strings.Join(r.Templates, "\n"), readClaims(r, repository).cited
	var candidates []candidate
	for _, issue := range found {
		// A sub-issue that Baton made repeats its parent's words.
		if _, isTask := comment.ParseSubIssue(issue.Body); issue.Number != r.Number && !isTask {
			candidates = append(candidates, candidate{issue, readClues(issue.Title, issue.Body, templates)})
		}
	}
	text := message.Catalog(r.Language)
	var byError, byName []plan.Related
	for _, c := range candidates {
		if slices.Contains(cited, reference{pull: c.Number}) {
			continue
		}
		item := plan.Related{Kind: plan.RelatedIssue, URL: c.URL, Title: cleanTitle(c.Title), Number: c.Number, Closed: c.State == "closed"}
		if sharesError(own, c.clues) {
			item.Reason = text.Text("history.same_error")
			byError = append(byError, item)
		} else if name := sharedName(own, c.clues, candidates); name != "" {
			item.Reason = text.Text("history.same_name", name)
			byName = append(byName, item)
		}
	}
	return lists.First(append(byError, byName...), MaxIssues)
}

func sharesError(a, b clues) bool {
	return slices.ContainsFunc(a.errors, b.has) || slices.ContainsFunc(b.errors, a.has)
}

// sharedName returns a rare identifier that both issues are about, or "".
func sharedName(a, b clues, all []candidate) string {
	for _, name := range a.inProse {
		inATitle := slices.Contains(a.inTitle, name) || slices.Contains(b.inTitle, name)
		if !inATitle || !slices.Contains(b.inProse, name) {
			continue
		}
		word := " " + strings.Join(wordsOf(name), " ") + " "
		if len(lists.Filter(all, func(c candidate) bool { return strings.Contains(c.clues.text, word) })) <= maxSharing {
			return name
		}
	}
	return ""
}
