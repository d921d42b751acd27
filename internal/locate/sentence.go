package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/terms"
)

var sentenceEnd = regexp.MustCompile(`[.!?;](?: |$)|[。！？]`)

// readSentence sets what the prose before and after a path says about the file.
func (m *mention) readSentence(before, after string) {
	starts := sentenceEnd.Split(before, -1)
	isQuoted := isInQuotedPhrase(before, after)
	before, after = starts[len(starts)-1], sentenceEnd.Split(after, 2)[0]
	sentence := before + " " + after
	inBrackets := strings.LastIndex(before, "(") > strings.LastIndex(before, ")") && !strings.HasSuffix(before, "(")
	// A README is only read, unless the sentence asks to change it.
	isReference := m.isBareName() && !hasSpelling(sentence, words().Changing)
	m.isPassing = isQuoted || isReference || isAside(sentence)

	// The word that is nearest before the path decides: "add a check like the one in errno.h".
	for _, word := range slices.Backward(slices.Collect(terms.Tokens(strings.ToLower(before)))) {
		if m.isCreated, m.isExpected = words().Creating[word] && isASCII(word), words().Expecting[word]; m.isCreated || m.isExpected {
			break
		}
	}
	// In Japanese the verb follows, and so does the mark in "a.go (new)".
	if after = strings.TrimLeft(after, " `"); after != "" && !isASCII(after) || strings.HasPrefix(after, "(new") {
		m.isExpected = hasSpelling(after, words().Expecting)
		m.isCreated = hasSpelling(after, words().Creating) && !m.isExpected
	}
	if inBrackets {
		m.isCreated, m.isExpected = false, true
	}
}

// isBareName is true for README and CHANGELOG, with no ending.
func (m *mention) isBareName() bool {
	return !strings.ContainsAny(m.path, "./") && m.path == strings.ToUpper(m.path)
}

// isInQuotedPhrase reports whether a path is between quotation marks together with other words.
func isInQuotedPhrase(before, after string) bool {
	isOpen := strings.Count(before, `"`)%2 == 1 && strings.Contains(after, `"`) || strings.Count(before, "“") > strings.Count(before, "”")
	isAlone := strings.TrimRight(before, `"“`) != before && strings.TrimLeft(after, `"”`) != after
	return isOpen && !isAlone
}

// isAside reports whether a sentence has a mark such as "by the way" or "IMO".
func isAside(sentence string) bool {
	joined := "-" + strings.Join(slices.Collect(terms.Tokens(strings.ToLower(sentence))), "-") + "-"
	for mark := range words().Asides {
		if strings.Contains(joined, "-"+mark+"-") || !isASCII(mark) && strings.Contains(sentence, mark) {
			return true
		}
	}
	return false
}
