package sanitize

import (
	"regexp"
	"strings"
)

var (
	// issueReference matches the end of each way to name an issue: #9, owner/name#9, GH-9 and its address.
	issueReference = regexp.MustCompile(`(?i)(?:#|gh-|/issues/|/pull/)\d`)
	// closingKeyword matches a word that starts with one of GitHub's keywords, as its first letter and the rest.
	closingKeyword = regexp.MustCompile(`(?i)(^|[^a-z])([cfr])(lose[sd]?|ix(?:e[sd])?|esolve[sd]?)`)
)

// DisableClosingKeywords keeps text such as "fixes #9" from closing an issue when it reaches a
// commit message or a pull request. Near the name of an issue, it puts a zero-width space
// into the keywords. Code gets no exception, since a squash merge can copy it into a commit message.
func DisableClosingKeywords(text string) string {
	lines := strings.Split(text, "\n")
	isBeforeReference := false
	for i := len(lines) - 1; i >= 0; i-- {
		hasReference := issueReference.MatchString(lines[i])
		if hasReference || isBeforeReference {
			lines[i] = closingKeyword.ReplaceAllString(lines[i], "$1$2\u200b$3")
		}
		// A keyword may end one line, with its issue on the next line that has text.
		isBeforeReference = hasReference || isBeforeReference && strings.TrimSpace(lines[i]) == ""
	}
	return strings.Join(lines, "\n")
}
