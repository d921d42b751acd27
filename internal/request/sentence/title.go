package sentence

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxTitle is the most characters in a title.
const MaxTitle = 100

// Widths count a Japanese character as two. A title that is wider than comfortableWidth
// loses its trailing details, if at least minWidth remains.
const (
	comfortableWidth = 72
	minWidth         = 20
)

// Shorten makes a title of a clause. It removes the closing punctuation and, from a
// long clause, the reasons and side remarks.
func (r Reader) Shorten(text string) string {
	text = Tidy(text)
	_, main, _ := strings.Cut(text, ", ")
	if language.HasJapanese(text) {
		text = r.withoutReason(text)
	} else if width(text) > MaxTitle && width(main) >= minWidth && r.Cues(text).StartsWith(lexicon.Preface) {
		text, _ = r.skipFillers(main) // "If it is fast enough, use it" becomes "use it".
	}
	// An em dash has as many bytes as " - ", so the offsets stay valid.
	for _, aside := range r.Cues(strings.ReplaceAll(text, " - ", "—")).Of(lexicon.Aside) {
		if head := text[:aside.Start]; canCutAt(text, aside) && isBalanced(head) && !r.endsMidPhrase(head) {
			return shorten.ToChars(trimEnd(head), MaxTitle)
		}
	}
	return shorten.ToChars(text, MaxTitle)
}

// endsMidPhrase reports whether a text ends in a word that needs another, such as "for" or "is".
func (r Reader) endsMidPhrase(text string) bool {
	text = trimEnd(text)
	last := text[strings.LastIndexByte(text, ' ')+1:]
	_, form, _ := r.verb(last)
	return r.Is(lexicon.Boundary, last) || r.Is(lexicon.Finite, last) || form == base && strings.HasSuffix(text, " to "+last)
}

// canCutAt reports whether a title may end where the side remark begins.
func canCutAt(text string, aside lexicon.Hit) bool {
	head, mark := text[:aside.Start], text[aside.Start]
	isCall := mark == '(' && !strings.HasSuffix(head, " ")                   // f(x)
	isLineNumber := mark == ':' && !strings.HasPrefix(text[aside.End:], " ") // a.go:12
	if language.HasJapanese(text) {
		if !strings.HasSuffix(text, ")") && mark != ':' {
			return false // The verb is at the end, and would be lost.
		}
	} else if isCall || isLineNumber {
		return false
	}
	switch aside.Name() {
	case "reason":
		return width(head) >= minWidth/2
	case "detail":
		return width(head) >= minWidth && width(text) > comfortableWidth
	}
	return width(head) >= 2*minWidth && width(text) > MaxTitle
}

// Tidy removes the closing punctuation, and writes an issue's address as "owner/repo#12".
func Tidy(text string) string {
	return trimEnd(issueURL.ReplaceAllString(shorten.Prefix(text, MaxBytes), "$1#$2"))
}

// withoutReason drops "〜なので、" from the front of a long title.
func (r Reader) withoutReason(text string) string {
	reasons := r.Cues(text).Of(lexicon.Preface)
	for i := len(reasons) - 1; i >= 0 && width(text) > 2*minWidth; i-- {
		if rest := strings.TrimLeft(text[reasons[i].End:], "、, "); width(rest) >= minWidth*3/4 && isBalanced(rest) {
			return rest
		}
	}
	return text
}

func trimEnd(text string) string { return strings.TrimRight(text, " .,;:!?。、-–—") }

func width(text string) int { return (len(text) + utf8.RuneCountInString(text)) / 2 }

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

// Uncapitalize lowers the first letter of a text that is to go inside a sentence,
// unless its first word looks like a name.
func (r Reader) Uncapitalize(text string) string {
	word, rest := firstWord(text)
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(rest))
	isOrdinaryWord := len(word) > 1 && word[1:] == strings.ToLower(word[1:]) && !r.Is(lexicon.ProperNoun, word)
	startsLongerName := unicode.IsUpper(next) || rest != "" && rest[0] != ' ' // "Visual Studio", "Node.js"
	if r.Is(lexicon.Determiner, word) || isOrdinaryWord && !startsLongerName {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return text
}
