package locate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/terms"
)

var (
	versionNumber = regexp.MustCompile(`\d+\.\d+\.\d[\w.+-]*|(?i)\bversion\W*(?::|$|\d)[\w.+-]*`)
	// listEntry matches "OS: Linux", "| shell | zsh |" and "TERM=xterm".
	listEntry = regexp.MustCompile(`^\W*\w[\w ./()*"-]{0,40}(?::(?: |$)|=| \| )`)
)

// withoutEnvironment leaves out the lines that describe the author's machine. They are versions,
// the entries of a list that is mostly versions, and lists under a heading such as "Environment".
// The names in them are those of the whole product, or of other software.
func withoutEnvironment(lines []request.Line) []request.Line {
	const manyVersions, longList = 3, 8
	var kept []request.Line
	isUnderHeading := false
	for start, end := 0, 0; start < len(lines); start = end {
		versions := 0
		for end = start; end < len(lines) && !lines[end].IsHeading; end++ {
			if isVersionEntry(lines[end].Text) {
				versions++
			} else if !isListEntry(lines[end].Text) {
				break
			}
		}
		if end == start {
			if end++; lines[start].IsHeading {
				isUnderHeading = len(terms.Of(lines[start].Text)) <= 3 && hasSpelling(lines[start].Text, words().Environment)
			}
			kept = append(kept, lines[start])
		} else if isDump := versions >= manyVersions || versions > 0 && end-start >= longList; !isUnderHeading && !isDump {
			kept = append(kept, slices.DeleteFunc(slices.Clone(lines[start:end]), func(l request.Line) bool { return isVersionEntry(l.Text) })...)
		}
	}
	return kept
}

// isVersionEntry is true for "Node: 20.1.0" and "plugins: cov-2.8.1, xdist-1.31.0", but not for
// "parse_flags fails since 3.1.4".
func isVersionEntry(line string) bool {
	const wordsPerVersion = 3
	if !strings.ContainsAny(line, ".:") && !strings.Contains(line, "ersion") || isSentence(line) || frameLine.MatchString(line) {
		return false
	}
	versions := len(versionNumber.FindAllStringIndex(line, -1))
	return versions > 0 && len(strings.Fields(versionNumber.ReplaceAllString(line, ""))) <= wordsPerVersion*versions+1
}

// isListEntry is true for a name with its value, unless it is an error or a frame.
func isListEntry(line string) bool {
	isRow := strings.Contains(line, " | ") // A table's cell may be a long list of anything.
	isEntry := listEntry.MatchString(line) && (isRow || !isSentence(line))
	return isEntry && !frameLine.MatchString(line) && !errorLine.MatchString(line)
}

// isSentence reports whether the line has words that only prose has, such as "since", or hiragana.
func isSentence(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), func(word string) bool { return word != "on" && terms.IsStopWord(word) }) ||
		strings.ContainsFunc(line, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) })
}
