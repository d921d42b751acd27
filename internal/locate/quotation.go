package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/symbols"
	"github.com/baton-action/baton/internal/terms"
)

// MaxQuotedBytes is how much of a request is compared with the strings and lines of the code.
const MaxQuotedBytes = 64 << 10

// Shorter texts are the same by chance.
const minMessageBytes, minCodeBytes = 12, 20

// quotations are the parts of a request that may have been copied from the code or from its output.
type quotations struct {
	// pasted has the code blocks, and what follows a quotation mark or a colon in the prose.
	// prose has the rest too. Both have a line for each line of the request.
	pasted, prose strings.Builder
	// messages are the texts between quotation marks, and those after "error:".
	messages []string
	// code holds the pasted lines, without the marks of a diff or a listing.
	code map[string]bool
}

var (
	errorLine  = regexp.MustCompile(`(?i)(?:error|exception|panic|warning)\]?: +(.+)`)
	inQuotes   = regexp.MustCompile("\"([^\"]+)\"|`([^`]+)`|“([^”]+)”|「([^」]+)」")
	lineMargin = regexp.MustCompile(`^(?:[-+>]+ *)?(?:\d+ *[|│]? +)?`)
	// placeholder matches what a program fills in, and the escapes of a string.
	placeholder = regexp.MustCompile(`%(?:\(\w+\))?[-+#\d.]*[a-zA-Z]|[$#]?\{[^{}]*\}|\$\w+|\\.`)
)

func (q *quotations) add(line request.Line) {
	const maxMessages = 100
	if q.prose.Len()+len(line.Text) > MaxQuotedBytes {
		return
	}
	q.prose.WriteString(line.Text + "\n")
	if i := strings.IndexAny(line.Text, "\"'`:“「"); line.InCode || i >= 0 {
		if line.InCode {
			i = 0
		}
		q.pasted.WriteString(line.Text[i:] + "\n")
	}
	if q.code == nil {
		q.code = map[string]bool{}
	}
	q.code[line.Text], q.code[lineMargin.ReplaceAllString(line.Text, "")] = true, true
	found := []string{firstGroup(errorLine, line.Text)}
	if !line.InCode {
		for _, groups := range inQuotes.FindAllStringSubmatch(line.Text, -1) {
			found = append(found, strings.Join(groups[1:], ""))
			q.code[found[len(found)-1]] = true
		}
	}
	for _, message := range found {
		if message = trimMessage(message); isMessage(message) && len(q.messages) < maxMessages {
			q.messages = append(q.messages, message)
		}
	}
}

// messageIn returns the longest part of a string literal that the request quotes, or "".
func (q *quotations) messageIn(literal string) string {
	const wordsOfNoChance = 5 // So many words in a row are a quotation even without quotation marks.
	if len(literal) < minMessageBytes || !strings.Contains(literal, " ") && isASCII(literal) {
		return ""
	}
	var longest string
	parts := []string{literal}
	if strings.ContainsAny(literal, `%{$\`) {
		parts = placeholder.Split(literal, -1)
	}
	for _, part := range parts {
		part = trimMessage(part)
		text := q.pasted.String()
		if strings.Count(part, " ")+1 >= wordsOfNoChance {
			text = q.prose.String()
		}
		if len(part) > len(longest) && strings.Contains(text, part) && isMessage(part) {
			longest = part
		}
	}
	for _, message := range q.messages {
		if len(message) > len(longest) && strings.Contains(literal, message) {
			longest = message
		}
	}
	return longest
}

func trimMessage(text string) string { return strings.Trim(text, " \t.,:;!'\"`([=") }

// isMessage is true for a phrase with two words that say something, so not for "is not supported".
func isMessage(text string) bool {
	if len(text) < minMessageBytes || !strings.Contains(text, " ") && isASCII(text) {
		return false
	}
	if strings.Contains(text, `:"`) {
		return false // It is a tag of a Go struct, or JSON.
	}
	stems := terms.Of(text)
	isLong := strings.Count(text, " ") >= 4
	return len(stems) >= 2 && (isLong || slices.ContainsFunc(stems, func(stem string) bool { return !words().Filler.has(stem) }))
}

// hasCode reports whether the request has a line of code, with its comment or without.
func (q *quotations) hasCode(line symbols.Line) bool {
	return len(line.Code) >= minCodeBytes && (q.code[line.Code] || q.code[line.Text])
}
