package history

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/terms"
)

const (
	// maxSharing is how many of a search's results may have an identifier or a word that counts as rare.
	maxSharing = 3
	// minSigns is how many signs show that two issues are about an identifier. See sharedName.
	minSigns = 2
)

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
		} else if name := sharedName(r, repository, own, c, candidates); name != "" {
			item.Reason = text.Text("history.same_name", name)
			byName = append(byName, item)
		}
	}
	return lists.First(append(byError, byName...), MaxIssues)
}

func sharesError(a, b clues) bool {
	return slices.ContainsFunc(a.errors, b.has) || slices.ContainsFunc(b.errors, a.has)
}

// sharedName returns a rare identifier that both issues are about, or "". Many issues name an
// identifier in passing, so it has to be that of a place, or have other signs beside it:
// each title that has it, each other rare identifier, and each rare word in both titles.
func sharedName(r Request, repository string, own clues, other candidate, all []candidate) string {
	isRare := func(has func(candidate) bool) bool { return len(lists.Filter(all, has)) <= maxSharing }
	shared := lists.Filter(own.inProse, func(name string) bool {
		word := " " + strings.Join(wordsOf(name), " ") + " "
		return slices.Contains(other.clues.inProse, name) && isRare(func(c candidate) bool { return strings.Contains(c.clues.text, word) })
	})
	titleTerms := lists.Filter(own.titleTerms, func(term string) bool {
		has := func(c candidate) bool { return slices.Contains(c.clues.titleTerms, term) }
		return has(other) && isRare(has)
	})
	for _, name := range shared {
		titles := lists.Filter([]clues{own, other.clues}, func(c clues) bool { return slices.Contains(c.inTitle, name) })
		implied := terms.Of(name + " " + repository)
		otherTerms := lists.Filter(titleTerms, func(term string) bool { return !slices.Contains(implied, term) })
		signs, needed := len(titles)+len(shared)-1+len(otherTerms), minSigns
		if typeName.MatchString(name) {
			needed++
		}
		isPlace := slices.ContainsFunc(r.Places, func(p plan.Place) bool { return slices.Contains(identifiers(p.Name), name) })
		if isPlace || signs >= needed {
			return name
		}
	}
	return ""
}

// typeName matches such as StrictMode, which is often the name of a whole feature and so says less.
var typeName = regexp.MustCompile(`^[A-Z][a-z]`)
