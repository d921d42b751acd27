package slash

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
)

// mailWords has the fields of mail.yaml, which explains them.
type mailWords struct{ Banners, From, Headers, Wrote, Addresses, Openings, Footers, Signatures []string }

//go:embed mail.yaml
var mailYAML []byte

var mail = embedded.YAML[mailWords](mailYAML)

// withoutQuotedMail cuts a comment that was sent by mail where the message that it answers
// begins. Many mail programs do not mark that message with ">", so Markdown takes it for the
// sender's own words. A marked message is cut only if the sender wrote nothing below it.
func withoutQuotedMail(lines []string) []string {
	folded := lists.Map(lines, foldLine)
	var filled []int // the indexes of the lines that are not blank
	for i, line := range folded {
		if line != "" {
			filled = append(filled, i)
		}
	}
	isUnmarked := hasUnmarkedFooter(folded)
	var fence markdown.Fence
	for n, i := range filled {
		line, previous, next := folded[i], "", ""
		if n > 0 {
			previous = folded[filled[n-1]]
		}
		if n+1 < len(filled) {
			next = folded[filled[n+1]]
		}
		switch inCode := fence.Next(line) != markdown.Prose; {
		case isQuoted(line) && (isQuoted(next) || !isAttribution("", line)):
		case hasBanner(line):
			return lines[:i]
		case inCode: // A patch has a mail's headers too.
		case (isRule(previous) || previous == "--") && hasFromHeader(folded[i:]):
			return lines[:filled[n-1]]
		case startsHeaders(line, next), isHeader(afterRule(line), mail().From):
			return lines[:i]
		case isAttribution(previous, line) && (isUnmarked || !isAnsweredBelow(next, folded[i+1:])):
			return lines[:i]
		}
	}
	if isUnmarked {
		// Nothing shows where the quoted message starts, so only the first paragraph is taken for the sender's.
		return lines[:filled[0]+1+restOfParagraph(lines[filled[0]+1:])]
	}
	return lines
}

// foldLine removes what differs between mail programs: letter case, width, invisible characters,
// Markdown's escapes and the HTML of rules and headers.
func foldLine(line string) string {
	return strings.TrimSpace(mailMarkup().Replace(strings.ToLower(norm.NFKC.String(sanitize.Line(line)))))
}

var mailMarkup = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\`, "", "&lt;", "<", "&gt;", ">", "<hr>", "---", "<hr/>", "---", "<hr />", "---",
		"<b>", "", "</b>", "", "<strong>", "", "</strong>", "")
})

// hasUnmarkedFooter reports whether the end of GitHub's notification stands outside a quote.
// Then the comment that the notification carried does too.
func hasUnmarkedFooter(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return !isQuoted(line) && containsAny(line, mail().Footers) })
}

// isSignature reports whether a phone's mail program added the line.
func isSignature(line string) bool {
	line = foldLine(line)
	return slices.ContainsFunc(mail().Signatures, func(start string) bool { return strings.HasPrefix(line, start) })
}

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func isQuoted(line string) bool { return strings.HasPrefix(line, ">") }

// isAnsweredBelow reports whether the lines start with a quote, and the sender wrote more under
// it than a signature. first is the first of them that is not blank.
func isAnsweredBelow(first string, lines []string) bool {
	own := slices.IndexFunc(lines, func(line string) bool { return line != "" && !isQuoted(line) })
	return isQuoted(first) && own >= 0 && lines[own] != "--"
}

// ruleMarks are the characters that mail programs draw lines with.
const ruleMarks = "-_=*—–―─━═"

// isRule also takes a rule with a caption, in any language.
func isRule(line string) bool {
	line = strings.ReplaceAll(line, " ", "")
	return len(line)-len(strings.TrimLeft(line, ruleMarks)) >= 3 && strings.TrimRight(line, ruleMarks) != line
}

// afterRule returns what follows a long rule that was run into the line, or "".
func afterRule(line string) string {
	if match := inlineRule().FindStringIndex(line); match != nil {
		return line[match[1]:]
	}
	return ""
}

var inlineRule = lazyPattern(`_{5,}|-{5,}`)

// hasFromHeader reports whether the lines start with headers, of which one names the sender.
func hasFromHeader(lines []string) bool {
	for _, line := range lines {
		if isHeader(line, mail().From) {
			return true
		}
		if line != "" && !isHeader(line, mail().Headers) {
			break
		}
	}
	return false
}

// caption matches the words between two rules. Some programs run that into the text around it.
var caption = lazyPattern(`-{3,}([^-]+)-{3,}`)

// hasBanner takes a single word, such as "Original", only between dashes.
func hasBanner(line string) bool {
	if match := caption().FindStringSubmatch(line); match != nil && slices.Contains(mail().Banners, strings.TrimSpace(match[1])) {
		return true
	}
	words := strings.Trim(line, ruleMarks+" :")
	isOneWord := strings.TrimFunc(words, func(r rune) bool { return 'a' <= r && r <= 'z' }) == ""
	return slices.Contains(mail().Banners, words) && (isRule(line) || !isOneWord)
}

// isHeader reports whether the line is a header with one of the names, which may be bold.
func isHeader(line string, names []string) bool {
	name, _, found := strings.Cut(line, ":")
	return found && slices.Contains(names, strings.Trim(name, "*_ "))
}

// anyHeader matches a header in any language.
var anyHeader = lazyPattern(`^[*_]*\pL[\pL\pM -]{0,24}[*_]*:`)

// startsHeaders reports whether the line names a mail's sender and the next is another
// header. "From: 1.2" and "To: 1.3" are no mail, so "To" counts only with an address.
func startsHeaders(line, next string) bool {
	if !isHeader(line, mail().From) {
		return containsAny(line, mail().Addresses) && anyHeader().MatchString(line) && anyHeader().MatchString(next)
	}
	return strings.Contains(line, "@") || isHeader(next, mail().Headers) && (!isHeader(next, []string{"to"}) || strings.Contains(next, "@"))
}

// isAttribution reports whether the line ends a sentence such as "On 5 May, Ann wrote:". That
// has a date or an address, which are on the previous line if it was wrapped.
func isAttribution(previous, line string) bool {
	hasVerb := containsAny(line, mail().Wrote)
	if hasVerb && containsAny(line, mail().Addresses) || opening().MatchString(line) {
		return true
	}
	sentence := previous + " " + line
	hasAddress := containsAny(sentence, mail().Addresses) || strings.HasSuffix(line, ">:") && strings.Contains(line, "@")
	endsAsLeadIn := strings.HasSuffix(line, ":") || hasVerb && isRule(line)
	return endsAsLeadIn && (hasAddress || hasVerb && dateOrAddress().MatchString(sentence))
}

var (
	dateOrAddress = lazyPattern(`\b20\d\d\b|\d:\d\d|\d/\d+/\d|\bon .*,|@`)
	opening       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(mail().Openings, "|")) })
)
