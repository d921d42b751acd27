package diffplan

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/diffplan/patch"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/symbols"
	"github.com/baton-action/baton/internal/terms"
)

// A source is one version of a file: before the change, or at the pull request's head.
type source struct {
	path, text   string
	lines        []line
	declarations []symbols.Declaration
	parsed       symbols.File
}

// A line is a line of a source.
type line struct {
	symbols.Line
	// number is the line's at the head, also in a source from before the change.
	number int
	// isChanged is set if the pull request adds the line, or removes it.
	isChanged bool
	// owner is the innermost definition that the line is in.
	owner symbols.Definition
	// isImport and isInlineTest are set for each line of such a statement.
	isImport, isInlineTest bool
	// inBody is set below the line that has the owner's name.
	inBody bool
}

func (l line) isInBody() bool { return l.inBody }

// isTelling reports whether the line is in a body, and too long to be in two of them by chance.
func (l line) isTelling() bool { return l.inBody && len(l.essence()) >= 20 }

// newSource returns the side of a diff that lacks the lines of one operation.
func newSource(path string, diff []patch.Line, without patch.Op) *source {
	diff = lists.Filter(diff, func(l patch.Line) bool { return l.Op != without })
	s := &source{path: path, text: strings.Join(lists.Map(diff, func(l patch.Line) string { return l.Text + "\n" }), "")}
	s.parsed = symbols.Parse(path, s.text)
	for i, l := range diff {
		s.lines = append(s.lines, line{Line: s.parsed.Lines[i], number: l.Number, isChanged: l.Op != patch.Kept})
	}
	if !isProgram(filekind.Of(path)) {
		return s
	}
	s.declarations = s.parsed.Declarations()
	for _, stretch := range s.parsed.Stretches {
		for i := stretch.Start - 1; i < stretch.End; i++ {
			s.lines[i].owner, s.lines[i].inBody = stretch.Definition, stretch.Line > 0 && i >= stretch.Line
		}
	}
	for l := range s.statementLines(rules().Import.MatchString) {
		l.isImport = true
	}
	if filekind.HasInlineTests(path) {
		isTest := func(code string) bool {
			return rules().Tests.Inline.MatchString(code) || rules().Tests.Mark.MatchString(code)
		}
		for l := range s.statementLines(isTest) {
			l.isInlineTest = true
		}
	}
	return s
}

// unchangedSource returns the source of a file that the pull request leaves alone.
func unchangedSource(path, text string) *source {
	lines, _ := patch.Whole(nil, text) // No hunk can fail to fit.
	return newSource(path, lines, patch.Removed)
}

// statementLines yields all lines of the statements whose first line matches.
func (s *source) statementLines(matches func(code string) bool) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		for i := 0; i < len(s.lines); {
			if !matches(s.lines[i].Code) {
				i++
				continue
			}
			for end := i + len(s.statementAt(i)); i < end; i++ {
				if !yield(&s.lines[i]) {
					return
				}
			}
		}
	}
}

// statementAt returns the lines of the statement that starts at the index. That of a test's mark
// takes in the function below it.
func (s *source) statementAt(i int) []line {
	start := i
	if rules().Tests.Mark.MatchString(s.lines[i].Code) {
		start = max(i, s.lines[i].owner.Line-1)
	}
	return s.lines[i:s.parsed.EndOfStatement(start+1)]
}

// isPublic reports whether the definition and its type are marked as usable outside their package.
func (s *source) isPublic(d symbols.Definition) bool {
	isMarked := func(d symbols.Definition) bool { return rules().Public.MatchString(s.lines[d.Line-1].Code) }
	parent := lists.Find(s.declarations, func(other symbols.Declaration) bool { return other.Name == d.Parent })
	return isMarked(d) && !rules().PrivatePath.MatchString(s.path) && (parent == nil || isMarked(parent.Definition))
}

// lastNumber returns the number of the last line, or 1 if there is none.
func (s *source) lastNumber() int {
	if len(s.lines) == 0 {
		return 1
	}
	return s.lines[len(s.lines)-1].number
}

// changed returns the lines that the pull request adds to the source, or removes from it.
func (s *source) changed() []line {
	return lists.Filter(s.lines, func(l line) bool { return l.isChanged })
}

// changedWords returns the identifiers in the code of the changed lines.
func (s *source) changedWords() map[string]bool { return wordsOf(s.changed()) }

func wordsOf(lines []line) map[string]bool {
	words := map[string]bool{}
	for _, l := range lines {
		for word := range terms.Tokens(l.Code) {
			words[word] = true
		}
	}
	return words
}

// essence returns a line's code without the spaces and marks that formatters change. It is empty for a
// comment, and for a line that only closes a block.
func (l line) essence() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("(){},;|\"'\\", r) {
			return -1
		}
		return r
	}, l.Code)
}

// isDistinctive reports whether a name is unlikely to be an ordinary word or another library's name too.
func isDistinctive(name string) bool {
	const minLength = 7
	return len(name) >= minLength && len(slices.Collect(terms.Words(name))) > 1
}
