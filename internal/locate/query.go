package locate

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/terms"
)

// A query is a request as the terms and paths to look for.
type query struct {
	wants []want
	at    map[termID]int // where a term is in wants
	// title is the title's terms, for the cues among them.
	title    []string
	mentions []mention
	// What the title is about: a dependency, the product's wording, a database's history.
	dependency, wording, migration bool
}

// A want is a term of a query, and how the request uses it.
type want struct {
	id    termID
	count float32
	// inTitle and inSpan say that it stands in the title, or in `backticks`.
	inTitle, inSpan bool
	// written says that a name is plainly code, and no ordinary word.
	written bool
}

var noise = sync.OnceValue(func() (p struct{ comment, url, template, version, upgrade *regexp.Regexp }) {
	p.comment = regexp.MustCompile(`(?s)<!--.*?-->`)
	p.url = regexp.MustCompile(`https?://[!-~]+`)
	p.template = regexp.MustCompile("^(#+ [^`]*$|\\*\\*[^`]*\\*\\*:?$|[-*] \\[[ xX]\\] I[ '’]|_No response_)")
	p.version = regexp.MustCompile(`\d\.\d+\.\d|(?i)version\W*(:|$|\d)`)
	p.upgrade = regexp.MustCompile(`(?i)\b(migrate|update|move|switch|port)\b.*\bto ([a-z][\w.-]* v?\d|v\d|\d+\.\d+\.)`)
	return p
})

// newQuery starts a query with its title. All of a search's titles go into the
// vocabulary before any body, so that a long body cannot crowd them out.
func newQuery(v *vocabulary, title string) *query {
	q := &query{at: map[termID]int{}, title: terms.Of(title)}
	q.mentions = mentionsIn(title, false)
	q.dependency = words().Dependencies.in(q.title) || noise().upgrade.MatchString(title)
	q.wording, q.migration = words().Wording.spelledIn(title), words().Migrations.spelledIn(title)
	q.addLine(v, title, true)
	return q
}

// addBody adds a body without what templates and version lists put there.
func (q *query) addBody(v *vocabulary, text request.Text) {
	const shortLine = 80
	body := text.Body()
	var frames []mention
	for _, l := range text.Lines {
		line, fenced := l.Text, l.InCode
		for _, m := range mentionsIn(line, fenced) {
			if m.frame {
				frames = append(frames, m)
			} else {
				q.mentions = append(q.mentions, m)
			}
		}
		if (!l.IsHeading || strings.Contains(line, "`")) && (len(line) > shortLine || !noise().version.MatchString(line)) {
			q.addLine(v, line, false)
		}
	}
	if strings.Contains(body, "most recent call last") || strings.Contains(body, "\nE   ") { // Python, pytest
		slices.Reverse(frames) // the innermost comes first
	}
	q.mentions = append(q.mentions, frames...)
}

func (q *query) addLine(v *vocabulary, line string, inTitle bool) {
	line = norm.NFKC.String(noise().url.ReplaceAllString(line, " "))
	inSpan := false
	var previous termID
	for part := range strings.SplitSeq(line, "`") {
		rest := part
		for token := range terms.Tokens(part) {
			use, parts := want{inTitle: inTitle, inSpan: inSpan}, 0
			for spelling := range terms.Words(token) {
				parts++
				if id, tells := v.addWord(spelling, token); tells {
					q.add(id, use)
					q.add(v.addPair(previous, id), use)
					previous = id
				}
			}
			before, after, _ := strings.Cut(rest, token)
			rest = after
			use.written = parts > 1 || inSpan || strings.HasPrefix(after, "(") || strings.HasSuffix(before, "::")
			if isASCII(token) && len(token) > 2 && (use.written || inTitle) && !terms.Empty(strings.ToLower(token)) {
				q.add(v.addName(token), use)
			}
		}
		inSpan = !inSpan
	}
}

func (q *query) add(id termID, use want) {
	if id == 0 {
		return
	}
	i, ok := q.at[id]
	if !ok {
		i, q.at[id] = len(q.wants), len(q.wants)
		q.wants = append(q.wants, want{id: id})
	}
	w := &q.wants[i]
	w.count++
	w.inTitle, w.inSpan, w.written = w.inTitle || use.inTitle, w.inSpan || use.inSpan, w.written || use.written
}

// weight grows with the term's repeats, to at most 3.
func (w want) weight() float32 { return 3 * w.count / (w.count + 2) }
