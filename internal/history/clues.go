package history

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/terms"
)

const (
	// maxClues is how many errors, and how many identifiers, are taken from one issue.
	maxClues = 12
	// maxErrorWords is how much of a message is compared. Its end is often a value or advice.
	maxErrorWords = 14
	// maxShortError is the number of words up to which a message may also be an ordinary
	// phrase or, if it ends in a colon, only introduce the real message.
	maxShortError = 3
	// minIdentifier is the length of the shortest identifier that can be rare.
	minIdentifier = 6
)

// clues are the parts of an issue that can tie it to another.
type clues struct {
	errors []errorMessage
	// inTitle are the identifiers of the title, and inProse those of the title and of the body outside code blocks.
	inTitle, inProse []string
	// titleTerms are the stems of the title's ordinary words.
	titleTerms []string
	// text is all of the issue in the form of errorMessage.words, with a space at each end.
	text string
}

// An errorMessage is an error that an issue quotes.
type errorMessage struct {
	// words are in lower case and joined by spaces, without the numbers and paths that differ between two reports.
	words string
	// phrase is the longest part that a keyword search can find word for word.
	phrase string
}

func (c clues) isEmpty() bool { return len(c.errors) == 0 && len(c.inProse) == 0 }

// has reports whether the issue has the message: a short one as an error, a longer one anywhere.
func (c clues) has(e errorMessage) bool {
	if len(strings.Fields(e.words)) <= maxShortError {
		return slices.ContainsFunc(c.errors, func(own errorMessage) bool { return strings.Contains(" "+own.words+" ", " "+e.words+" ") })
	}
	return strings.Contains(c.text, " "+e.words+" ")
}

// quotation matches text in quotation marks or backticks.
const quotation = "[\"“「`]([^\"”」`]{8,200})[\"”」`]"

var (
	// labelledError matches such as "ValueError: ...", "error[E0308]: ..." and "panic: ...".
	labelledError = regexp.MustCompile(`(?:\b\w*(?:Error|Exception)|(?i:\b(?:error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?)|エラー)[:：] *(\S.*)|panicked at '(.+)'|(Assertion .+ failed)`)
	// quotedError matches a quotation that is introduced or followed by words for an error.
	quotedError = regexp.MustCompile(`(?i)\b(?:(?:error|exception)(?: message)?(?: is| says| saying| like)?|(?:fail|crash|panic|exit|abort|die)\w* with|raise[sd]|throws|says):? ` + quotation +
		`|` + quotation + ` ?(?:error|exception|というエラー|エラー)`)
	varyingPart = regexp.MustCompile(`\S*[/\\]\S*[/\\.]\S*|\b0x[0-9a-fA-F]+\b|\b[0-9a-f]*\d[0-9a-f]*\b`)
	address     = regexp.MustCompile(`https?://\S+|\S*[/\\]\S*[/\\.]\S*|@[\w-]+`)
	identifier  = regexp.MustCompile(`--[a-z]+(?:-[a-z]+)+|[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*`)
	compound    = regexp.MustCompile(`[a-z]{2}[A-Z]|[A-Za-z]_[A-Za-z]|^--`)
	errorType   = regexp.MustCompile(`(?:Error|Exception|Warning)$`)
	// pastedLine matches a stack frame, an assignment, or a row of an environment dump.
	pastedLine = regexp.MustCompile(`^(?:at \S|File "|#\d+ |\||(?:[-*] )?[\w.]+(?: ?= ?\S|: +\S+$))`)
)

// readClues leaves out headings, checkboxes and the lines of the templates, which many issues have.
func readClues(title, body, templates string) clues {
	c := clues{inTitle: identifiers(title), errors: errorsIn(line{text: title})}
	c.inProse = slices.Clone(c.inTitle)
	c.titleTerms = titleTerms(title, c.inTitle)
	text := wordsOf(title)
	for l := range bodyLines(body) {
		isForm := !l.isCode && (strings.HasPrefix(l.text, "#") || markdown.HasBox(l.text))
		if isForm || strings.Contains(templates, l.text) {
			continue
		}
		text = append(text, wordsOf(l.text)...)
		c.errors = append(c.errors, errorsIn(l)...)
		if !l.isCode && !pastedLine.MatchString(l.text) {
			c.inProse = append(c.inProse, identifiers(l.text)...)
		}
	}
	c.text = " " + strings.Join(text, " ") + " "
	c.errors, c.inProse = lists.First(lists.Unique(c.errors), maxClues), lists.First(lists.Unique(c.inProse), maxClues)
	return c
}

func titleTerms(title string, names []string) []string {
	for _, name := range names {
		title = strings.ReplaceAll(title, name, " ")
	}
	return lists.Unique(terms.Of(strings.Join(lists.Filter(wordsOf(title), isUncommon), " ")))
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(varyingPart.ReplaceAllString(text, " ")), func(c rune) bool {
		return c != '_' && !unicode.In(c, unicode.Letter, unicode.Digit)
	})
}

// errorsIn returns the line's error messages, but for common ones.
func errorsIn(l line) []errorMessage {
	matches := labelledError.FindAllStringSubmatch(l.text, 1)
	if !l.isCode {
		matches = append(matches, quotedError.FindAllStringSubmatch(l.text, -1)...)
	}
	var messages []errorMessage
	for _, match := range matches {
		text := strings.Join(match[1:], "")
		all := lists.First(wordsOf(text), maxErrorWords)
		isHeading := len(all) <= maxShortError && strings.HasSuffix(text, ":")
		isName := !strings.Contains(strings.TrimSpace(text), " ")
		if isCommonError(all) || isHeading || isName {
			continue
		}
		parts := lists.Map(varyingPart.Split(text, -1), func(part string) string { return strings.Join(wordsOf(part), " ") })
		longest := slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
		messages = append(messages, errorMessage{strings.Join(all, " "), longest})
	}
	return messages
}

func isCommonError(message []string) bool {
	return len(message) < 2 || !slices.ContainsFunc(message, isUncommon) || words().CommonErrors.MatchString(strings.Join(message, " "))
}

func isUncommon(word string) bool {
	return len(word) > 2 && !words().CommonErrorWords[word] && !strings.HasSuffix(word, "error") && !strings.HasSuffix(word, "exception")
}

// identifiers returns the names in the text that no ordinary word looks like, such as
// parse_flags, parseFlags and --dry-run. Of a qualified name it returns the last part.
func identifiers(text string) []string {
	var names []string
	for _, name := range identifier.FindAllString(address.ReplaceAllString(text, " "), -1) {
		name = name[strings.LastIndexAny(name, ".:")+1:]
		isCommon := errorType.MatchString(name) || words().CommonIdentifiers[strings.ToLower(name)]
		if len(name) >= minIdentifier && compound.MatchString(name) && !isCommon {
			names = append(names, name)
		}
	}
	return names
}
