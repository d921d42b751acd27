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
	title []string
	// titleText is the title as it is written.
	titleText string
	// literals are the options and ids in the prose that code has as strings, such as --fixed-strings or `no-shadow`.
	literals []string
	mentions []mention
	spaced   spacedNames
	quoted   quotations
	// qualified holds the pairs of names that stand together, as in Bucket.take or Bucket::take.
	qualified map[[2]termID]bool
	// changesSignature is set if the title asks to change a name or its parameters.
	changesSignature bool
	// These say what the title is about: a dependency, the product's texts, a database migration.
	isAboutDependency, isAboutWording, isAboutMigration bool
}

// A queryTerm is a term, and how the request uses it.
type queryTerm struct {
	id                  termID
	count               float32
	inTitle, inCodeSpan bool
	// inProse is set if it is used outside code blocks and stack traces, and inSample if it is used in a code block.
	inProse, inSample bool
	// isTitleWord is set if the title has it as a word of its own, and not as a part of an identifier.
	isTitleWord bool
	// isCodeInTitle and isCodeInProse say where it looks like code.
	isCodeInTitle, isCodeInProse bool
	// looksLikeCode is set on a name that is no ordinary word, such as parseHeader or run().
	looksLikeCode bool
}

// weight is BM25's saturation of the term's count in the request: 1 for one use, and never over 3.
func (t queryTerm) weight() float32 { return 3 * t.count / (t.count + 2) }

var (
	markup       = regexp.MustCompile(`https?://[!-~]+|<img [^>]*>|!\[[^\]]*\]|</?(?:details|summary)>`) // addresses, images and folds
	pledge       = regexp.MustCompile(`^I(?: have|'ve) (?:searched|read|confirmed that) `)               // A template makes every author say so.
	optionOrID   = regexp.MustCompile(`(?:^|[^\w-])(--[a-z][a-z\d]+(?:-[a-z\d]+)*)|["'\x60]([a-z]{2,}(?:-[a-z]{2,})+)["'\x60]`)
	upgradeTitle = regexp.MustCompile(`(?i)\b(migrate|update|move|switch|port)\b.*\bto ([a-z][\w.-]* v?\d|v\d|\d+\.\d+\.)`) // "Move to React 19"
)

// maxLiterals is how many mentions of options and ids are looked for in the code.
const maxLiterals = 20

// newQuery starts a query with its title.
func newQuery(v *vocabulary, title string, spaced spacedNames) *query {
	q := &query{position: map[termID]int{}, title: terms.Of(title), titleText: title, qualified: map[[2]termID]bool{}, spaced: spaced}
	q.mentions = mentionsIn(request.Line{Text: title}, "", spaced)
	q.isAboutDependency = words().Dependencies.in(q.title) || upgradeTitle.MatchString(title)
	q.isAboutWording, q.isAboutMigration = hasSpelling(title, words().Wording), hasSpelling(title, words().Migrations)
	for i, m := range q.mentions {
		q.mentions[i].isPassing = m.isPassing && !m.isBareName() // "Typo in the README" is about the README.
	}
	q.changesSignature = words().Signatures.in(q.title) || words().Parameters.in(q.title) && hasSpelling(title, words().Altering)
	q.addLine(v, title, queryTerm{inTitle: true, inProse: true})
	q.quoted.add(request.Line{Text: title})
	return q
}

// isAboutConfig does not split the title's identifiers, since GetUrlConfig and url_config are code.
func (q *query) isAboutConfig() bool {
	return q.isAboutDependency || words().Config.in(terms.Of(strings.ToLower(strings.ReplaceAll(q.titleText, "_", ""))))
}

// addBody adds a body, without what a template wrote and the author's environment.
func (q *query) addBody(v *vocabulary, text request.Text, template templateLines) {
	var frames []mention
	var previous string
	isPythonTrace := false
	for _, line := range withoutEnvironment(text.Lines) {
		if template.has(line.Text) {
			continue
		}
		mentions := mentionsIn(line, previous, q.spaced)
		for _, m := range mentions {
			if m.isFrame {
				frames = append(frames, m)
			} else {
				q.mentions = append(q.mentions, m)
			}
		}
		isPythonTrace = isPythonTrace || strings.Contains(line.Text, "most recent call last") || strings.HasPrefix(line.Text, "E   ") // pytest
		isFrame := len(mentions) > 0 && mentions[0].isFrame
		if isPlainHeading := line.IsHeading && !strings.Contains(line.Text, "`"); !isPlainHeading && !pledge.MatchString(line.Text) {
			q.addLine(v, line.Text, queryTerm{inProse: !line.InCode && !isFrame, inSample: line.InCode && !isFrame})
			q.quoted.add(line)
		}
		previous = line.Text
	}
	if isPythonTrace {
		slices.Reverse(frames) // The innermost frame must come first.
	}
	q.mentions = append(q.mentions, frames...)
}

// addLine adds the terms of a line. where says which part of the request it is in.
func (q *query) addLine(v *vocabulary, line string, where queryTerm) {
	line = norm.NFKC.String(markup.ReplaceAllString(line, " "))
	if where.inProse {
		for _, groups := range optionOrID.FindAllStringSubmatch(line, maxLiterals-len(q.literals)) {
			q.literals = append(q.literals, groups[1]+groups[2])
		}
	}
	var previous termID
	for i, rest := range strings.Split(line, "`") {
		var previousToken, before string
		for token := range terms.Tokens(rest) {
			use, wordCount := where, 0
			use.inCodeSpan = i%2 == 1
			for word := range terms.Words(token) {
				wordCount++
				use.isTitleWord = use.inTitle && (word == token || !isASCII(token))
				if id, ok := v.addWord(word, token); ok {
					q.add(id, use)
					q.add(v.addPair(previous, id), use)
					previous = id
				}
			}
			before, rest, _ = strings.Cut(rest, token)
			use.looksLikeCode = wordCount > 1 || isWrittenAsCode(before, rest, use.inCodeSpan)
			if !slices.Contains(memberMarks, before) {
				previousToken = ""
			}
			q.addName(v, previousToken, token, use)
			previousToken = token
		}
	}
}

// memberMarks stand between a type or an object and its member.
var memberMarks = []string{".", "::", "#", "->", "()."}

// isWrittenAsCode reports whether the text before and after a plain word shows it to be a name.
func isWrittenAsCode(before, after string, inCodeSpan bool) bool {
	isPiece := strings.HasSuffix(before, "-") || strings.HasPrefix(after, "-") && !strings.HasPrefix(after, "->") // of --fixed-strings
	return inCodeSpan && !isPiece || strings.HasPrefix(after, "(") || strings.HasSuffix(before, "::")
}

// addName adds a token as a whole, if it may be an identifier. parent is what it is a member of, or "".
func (q *query) addName(v *vocabulary, parent, token string, use queryTerm) {
	isCode := use.looksLikeCode || parent != ""
	if !mayBeName(token) || !isCode && !use.inTitle {
		return
	}
	use.isCodeInTitle, use.isCodeInProse = use.inTitle && isCode, use.inProse && isCode
	q.add(v.addName(token), use)
	if parent != "" && mayBeName(parent) {
		q.qualified[[2]termID{v.addName(parent), v.addName(token)}] = true
	}
}

func mayBeName(token string) bool {
	return isASCII(token) && len(token) > 2 && !terms.IsIgnored(strings.ToLower(token))
}

// use returns how the query uses a term. It is zero if the query lacks it.
func (q *query) use(id termID) queryTerm {
	if i, ok := q.position[id]; ok {
		return q.terms[i]
	}
	return queryTerm{}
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
	t.inProse, t.inSample = t.inProse || use.inProse, t.inSample || use.inSample
	t.isTitleWord = t.isTitleWord || use.isTitleWord
	t.isCodeInTitle, t.isCodeInProse = t.isCodeInTitle || use.isCodeInTitle, t.isCodeInProse || use.isCodeInProse
}
