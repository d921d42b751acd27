package diffplan

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/symbols"
	"github.com/baton-action/baton/internal/terms"
)

// A use is a line at the head that has a removed name.
type use struct {
	path string
	line line
	kind useKind
}

type useKind int

// The first three kinds are reported, in this order.
const (
	codeUse useKind = iota
	docUse
	commentUse
	// A definition shows that the name still exists.
	definition
	// A namesake is in code and may mean something else, such as a field or another library's function.
	namesake
	// A pastUse tells of the name's history.
	pastUse
)

// usesAt returns the lines that still use the name. It returns none if the name is still defined,
// and only those in code if documents and comments may mean a namesake.
func (n removedName) usesAt(h *head) []use {
	var uses []use
	for _, path := range h.mentions[n.Name] {
		s := h.source(path)
		reader := n.readerOf(s)
		for i, l := range s.lines {
			if strings.Contains(l.Text, n.Name) && reader.word.MatchString(l.Text) {
				uses = append(uses, use{path, l, reader.kindAt(i)})
			}
		}
	}
	has := func(kind useKind) bool { return slices.ContainsFunc(uses, func(u use) bool { return u.kind == kind }) }
	last := commentUse
	if has(definition) {
		return nil
	} else if has(namesake) || !isDistinctive(n.Name) {
		last = codeUse
	}
	uses = lists.Filter(uses, func(u use) bool { return u.kind <= last })
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(a.kind, b.kind) })
	return uses
}

// isVisibleIn reports whether the name, written without its module, means the removed definition in a file.
func (n removedName) isVisibleIn(s *source, word *regexp.Regexp) bool {
	for i := 0; i < len(s.lines); i++ {
		if !s.lines[i].isImport {
			continue
		}
		statement := s.statementAt(i)
		text := strings.Join(lists.Map(statement, func(l line) string { return l.Code }), " ")
		if i += len(statement) - 1; word.MatchString(text) {
			return n.isImportedBy(text)
		}
	}
	switch symbols.ScopeOf(n.file.Path) {
	case symbols.InFolder:
		return packageFolder(s.path) == packageFolder(n.file.Path)
	case symbols.Anywhere:
		return s.path == n.file.Path || isDistinctive(n.Name)
	}
	return s.path == n.file.Path
}

// packageFolder is the same for a Java class and its test.
func packageFolder(file string) string {
	return strings.Replace(path.Dir(file), "src/test/", "src/main/", 1)
}

var relativeImport = regexp.MustCompile(`^from \.|["']\.\.?[/"']|\b(?:crate|super)::`)

// isImportedBy reports whether an import of the name is from this repository.
func (n removedName) isImportedBy(statement string) bool {
	return relativeImport.MatchString(statement) || slices.ContainsFunc(slices.Collect(terms.Tokens(statement)), func(word string) bool {
		return word != n.Name && n.modules[word]
	})
}

// A useReader tells what the lines of one file mean by a removed name.
type useReader struct {
	removedName
	source    *source
	word      *regexp.Regexp
	isVisible bool
}

func (n removedName) readerOf(s *source) useReader {
	word := regexp.MustCompile(`(?:^|[^\w$])(` + regexp.QuoteMeta(n.Name) + `)(?:$|[^\w$])`)
	return useReader{removedName: n, source: s, word: word, isVisible: n.isVisibleIn(s, word)}
}

func (r useReader) kindAt(i int) useKind {
	l, kind := r.source.lines[i], filekind.Of(r.source.path)
	switch {
	case kind == filekind.Doc && filekind.IsRecord(r.source.path):
		return pastUse
	case kind == filekind.Doc:
		return r.kindOfProse(i, docUse)
	case !isProgram(kind) || !filekind.SameLanguage(r.source.path, r.file.Path):
		return namesake
	case r.isDefinedBy(l):
		return definition
	case !r.word.MatchString(l.Code):
		return r.kindOfProse(i, commentUse)
	case r.isInSentence(l):
		return r.kindOfProse(i, commentUse)
	case r.isUsedBy(l):
		return codeUse
	}
	return namesake
}

// kindOfProse takes a line for the past if the author has just written it, or if it or the one before it says so.
func (r useReader) kindOfProse(i int, kind useKind) useKind {
	names := rules().Names
	isAboutPast := slices.ContainsFunc(r.source.lines[max(0, i-1):i+1], func(l line) bool {
		return names.PastLine.MatchString(strings.ReplaceAll(l.Text, r.Name, ""))
	})
	if isAboutPast || r.source.lines[i].isChanged || names.PastPath.MatchString(r.source.path) {
		return pastUse
	}
	return kind
}

func (r useReader) isDefinedBy(l line) bool {
	text := l.WithoutStrings()
	if strings.HasPrefix(l.Text, "#define") { // The lexer takes it for a comment.
		text = l.Text
	}
	before, after, found := r.cut(text)
	if l.isImport {
		return strings.HasSuffix(before, " as ")
	}
	isDeclared := slices.ContainsFunc(r.source.declarations, func(d symbols.Declaration) bool { return d.Name == r.Name })
	isAssigned := before == "" && rules().Names.DefinesAfter.MatchString(after)
	return isDeclared || found && (isAssigned || rules().Names.DefinesBefore.MatchString(before))
}

// isInSentence reports whether the line has the name only in a string with spaces, such as a message.
func (r useReader) isInSentence(l line) bool {
	return !r.word.MatchString(l.WithoutStrings()) && slices.ContainsFunc(l.Strings, func(text string) bool {
		return strings.Contains(text, " ") && r.word.MatchString(text)
	})
}

// cut returns the text before and after the name.
func (r useReader) cut(text string) (before, after string, found bool) {
	at := r.word.FindStringSubmatchIndex(text)
	if at == nil {
		return "", "", false
	}
	return text[:at[2]], text[at[3]:], true
}

// qualifier matches the end of the text before a name that is reached through something else.
var qualifier = regexp.MustCompile(`(\w*)(?:\.|::|->)$`)

func (r useReader) isUsedBy(l line) bool {
	before, _, isInCode := r.cut(l.WithoutStrings())
	if !isInCode { // A string counts if it has the module too, as the target of a mock does.
		before, _, _ = r.cut(l.Code)
	}
	through := qualifier.FindStringSubmatch(strings.TrimSuffix(before, "..."))
	switch {
	case l.isImport:
		return r.isVisible && r.Parent == ""
	case through == nil && r.Parent != "":
		return isInCode && r.source.path == r.file.Path && isDistinctive(r.Name) && !strings.HasSuffix(r.file.Path, ".go")
	case through == nil:
		return isInCode && r.isVisible
	case r.Parent != "":
		return through[1] == r.Parent || isDistinctive(r.Name) && strings.Contains(r.source.text, r.Parent)
	}
	return r.modules[through[1]] || r.isAliasOfModule(through[1])
}

// isAliasOfModule reports whether the file imports the name's module under this word.
func (r useReader) isAliasOfModule(word string) bool {
	return slices.ContainsFunc(r.source.lines, func(l line) bool {
		words := slices.Collect(terms.Tokens(l.Code))
		hasModule := slices.Contains(words, path.Base(path.Dir(r.file.Path))) || slices.Contains(words, filekind.Name(r.file.Path))
		isAlias := len(words) > 0 && words[0] == word || strings.Contains(l.Code+" ", " as "+word+" ")
		return l.isImport && hasModule && isAlias
	})
}
