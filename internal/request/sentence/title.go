package sentence

import (
	"regexp"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxTitle is the most characters in a title.
const MaxTitle = 100

// minHead is the length in bytes that a title keeps at least when it loses its reason.
const minHead = 10

// Shorten makes a title of a clause. It removes the closing punctuation, and a reason
// or an order such as "so that it is fast" or "(after 2)".
func (r Reader) Shorten(text string) string {
	text = Tidy(text)
	for _, reason := range r.Cues(text).Of(lexicon.Aside) {
		if head := text[:reason.Start]; len(head) >= minHead && isBalanced(head) {
			return shorten.ToChars(trimEnd(head), MaxTitle)
		}
	}
	return shorten.ToChars(text, MaxTitle)
}

// Tidy removes the closing punctuation, and writes an issue's address as "owner/repo#12".
func Tidy(text string) string {
	return trimEnd(issueURL.ReplaceAllString(shorten.Prefix(text, MaxBytes), "$1#$2"))
}

func trimEnd(text string) string { return strings.TrimRight(text, " .,;:!?。、-–—") }

func isBalanced(text string) bool {
	return strings.Count(text, "(") == strings.Count(text, ")") && strings.Count(text, `"`)%2 == 0 &&
		strings.Count(text, "「") == strings.Count(text, "」")
}

// issueURL matches the address of an issue or a pull request, with any anchor or subpage.
var issueURL = regexp.MustCompile(`https://github\.com/([\w.-]+/[\w.-]+)/(?:issues|pull)/(\d+)(?:[/#?][\w/#?=&-]*)?`)

// plainFirstWord matches "add a flag" and "add/update it", but not "src/main.go" or "getUser".
var plainFirstWord = regexp.MustCompile(`^[a-z'-]+($|[ ,]|/[A-Za-z'-]+ )`)

// Capitalize starts a text with a capital, unless its first word is a name in code.
func Capitalize(text string) string {
	if !plainFirstWord.MatchString(text) || language.HasJapanese(text) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
