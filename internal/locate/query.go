package locate

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/terms"
)

// A query holds the terms and the paths to look for.
type query struct {
	terms []queryTerm
	// position is each term's index in terms.
	position map[termID]int
	// title holds the stems of the title.
	title    []string
	mentions []mention
	// These say what the title is about: a dependency, the product's texts, a database migration.
	isAboutDependency, isAboutWording, isAboutMigration bool
}

// A queryTerm is a term, and how the request uses it.
type queryTerm struct {
	id                  termID
	count               float32
	inTitle, inCodeSpan bool
	// looksLikeCode is set on a name that is no ordinary word, such as parseHeader or run().
	looksLikeCode bool
}

// weight is BM25's saturation of the term's count in the request: 1 for one use, and never over 3.
func (t queryTerm) weight() float32 { return 3 * t.count / (t.count + 2) }

var (
	anyURL       = regexp.MustCompile(`https?://[!-~]+`)
	versionLine  = regexp.MustCompile(`\d\.\d+\.\d|(?i)version\W*(:|$|\d)`)                                                 // "Node: 20.1.0"
	upgradeTitle = regexp.MustCompile(`(?i)\b(migrate|update|move|switch|port)\b.*\bto ([a-z][\w.-]* v?\d|v\d|\d+\.\d+\.)`) // "Move to React 19"
)

// newQuery starts a query with its title.
func newQuery(v *vocabulary, title string) *query {
	q := &query{position: map[termID]int{}, title: terms.Of(title), mentions: mentionsIn(title, false)}
	q.isAboutDependency = words().Dependencies.in(q.title) || upgradeTitle.MatchString(title)
	q.isAboutWording, q.isAboutMigration = hasSpelling(title, words().Wording), hasSpelling(title, words().Migrations)
	q.addLine(v, title, true)
	return q
}

func (q *query) isAboutConfig() bool { return q.isAboutDependency || words().Config.in(q.title) }

// addBody adds a body, without a template's headings and its list of versions.
func (q *query) addBody(v *vocabulary, text request.Text) {
	const maxVersionLine = 80
	var frames []mention
	isPythonTrace := false
	for _, line := range text.Lines {
		for _, m := range mentionsIn(line.Text, line.InCode) {
			if m.isFrame {
				frames = append(frames, m)
			} else {
				q.mentions = append(q.mentions, m)
			}
		}
		isPythonTrace = isPythonTrace || strings.Contains(line.Text, "most recent call last") || strings.HasPrefix(line.Text, "E   ") // pytest
		isPlainHeading := line.IsHeading && !strings.Contains(line.Text, "`")
		if !isPlainHeading && (len(line.Text) > maxVersionLine || !versionLine.MatchString(line.Text)) {
			q.addLine(v, line.Text, false)
		}
	}
	if isPythonTrace {
		slices.Reverse(frames) // The innermost frame must come first.
	}
	q.mentions = append(q.mentions, frames...)
}

func (q *query) addLine(v *vocabulary, line string, inTitle bool) {
	line = norm.NFKC.String(anyURL.ReplaceAllString(line, " "))
	var previous termID
	for i, rest := range strings.Split(line, "`") {
		for token := range terms.Tokens(rest) {
			use, wordCount := queryTerm{inTitle: inTitle, inCodeSpan: i%2 == 1}, 0
			for word := range terms.Words(token) {
				wordCount++
				if id, ok := v.addWord(word, token); ok {
					q.add(id, use)
					q.add(v.addPair(previous, id), use)
					previous = id
				}
			}
			var before string
			before, rest, _ = strings.Cut(rest, token)
			use.looksLikeCode = wordCount > 1 || use.inCodeSpan || strings.HasPrefix(rest, "(") || strings.HasSuffix(before, "::")
			mayBeName := isASCII(token) && len(token) > 2 && !terms.IsIgnored(strings.ToLower(token))
			if mayBeName && (use.looksLikeCode || inTitle) {
				q.add(v.addName(token), use)
			}
		}
	}
}

func (q *query) add(id termID, use queryTerm) {
	if id == 0 {
		return
	}
	if _, ok := q.position[id]; !ok {
		q.position[id], q.terms = len(q.terms), append(q.terms, queryTerm{id: id})
	}
	t := &q.terms[q.position[id]]
	t.count++
	t.inTitle, t.inCodeSpan, t.looksLikeCode = t.inTitle || use.inTitle, t.inCodeSpan || use.inCodeSpan, t.looksLikeCode || use.looksLikeCode
}
