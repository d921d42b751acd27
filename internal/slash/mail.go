package slash

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// mailWords has the fields of mail.yaml, which explains them.
type mailWords struct{ Banners, From, Headers, Wrote, Addresses []string }

//go:embed mail.yaml
var mailYAML []byte

var mail = embedded.YAML[mailWords](mailYAML)

// withoutQuotedMail cuts a comment that was sent by mail where the message that it answers
// begins. Many mail programs do not mark that message with ">", so Markdown takes it for the
// sender's own words. A marked message is cut only if the sender wrote nothing below it.
func withoutQuotedMail(lines []string) []string {
	folded := lists.Map(lines, func(line string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(line))) })
	var written []int // the indexes of the lines that are not blank
	for i, line := range folded {
		if line != "" {
			written = append(written, i)
		}
	}
	var fence markdown.Fence
	for n, i := range written {
		line, previous, next := folded[i], "", ""
		if n > 0 {
			previous = folded[written[n-1]]
		}
		if n+1 < len(written) {
			next = folded[written[n+1]]
		}
		switch inCode := fence.Next(line) != markdown.Prose; {
		case isQuoted(line):
		case isBanner(line):
			return lines[:i]
		case inCode: // A patch has a mail's headers too.
		case isRule(previous) && (isHeader(line, mail().From) || isHeader(line, mail().Headers) && isHeader(next, mail().From)):
			return lines[:written[n-1]]
		case startsHeaders(line, next):
			return lines[:i]
		case isAttribution(previous, line) && (!isQuoted(next) || isOnlyQuoted(folded[i+1:])):
			return lines[:i]
		}
	}
	return lines
}

func isQuoted(line string) bool { return strings.HasPrefix(line, ">") }

// isOnlyQuoted reports whether the lines are all quoted, up to the sender's signature if there is one.
func isOnlyQuoted(lines []string) bool {
	own := slices.IndexFunc(lines, func(line string) bool { return line != "" && !isQuoted(line) })
	return own < 0 || lines[own] == "--"
}

// ruleMarks are the characters that mail programs draw lines with.
const ruleMarks = "-_=*—─"

// isRule also takes a rule with a caption, in any language.
func isRule(line string) bool {
	return len(line)-len(strings.TrimLeft(line, ruleMarks)) >= 3 && strings.TrimRight(line, ruleMarks) != line
}

// isBanner takes a single word, such as "Original", only between dashes.
func isBanner(line string) bool {
	words := strings.Trim(line, ruleMarks+` :\`)
	isOneWord := strings.TrimFunc(words, func(r rune) bool { return 'a' <= r && r <= 'z' }) == ""
	return slices.Contains(mail().Banners, words) && (isRule(line) || !isOneWord)
}

// isHeader reports whether the line is a header with one of the names, which may be bold.
func isHeader(line string, names []string) bool {
	name, _, found := strings.Cut(line, ":")
	return found && slices.Contains(names, strings.Trim(name, "*_ "))
}

// startsHeaders reports whether the line names a mail's sender and the next is another
// header. "From: 1.2" and "To: 1.3" are no mail, so "To" counts only with an address.
func startsHeaders(line, next string) bool {
	if !isHeader(line, mail().From) {
		return false
	}
	return strings.Contains(line, "@") || isHeader(next, mail().Headers) && (!isHeader(next, []string{"to"}) || strings.Contains(next, "@"))
}

// isAttribution reports whether the line ends a sentence such as "On 5 May, Ann wrote:". That
// has a date or an address, which are on the previous line if it was wrapped.
func isAttribution(previous, line string) bool {
	if !strings.HasSuffix(line, ":") {
		return false
	}
	hasAny := func(text string, words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	sentence := previous + " " + line
	return hasAny(sentence, mail().Addresses) || hasAny(line, mail().Wrote) && dateOrAddress().MatchString(sentence)
}

var dateOrAddress = lazyPattern(`\b20\d\d\b|\d:\d\d|\d/\d+/\d|\bon .*,|@`)
