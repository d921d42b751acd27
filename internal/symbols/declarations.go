package symbols

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// A Scope is where a language lets a name be used without an import. The zero Scope is the name's own file.
type Scope string

// The scopes that are wider than a file.
const (
	InFolder Scope = "folder"
	Anywhere Scope = "anywhere"
)

// ScopeOf returns the scope of the names that a file defines.
func ScopeOf(path string) Scope { return languageOf(path).Scope }

// A Declaration is a definition that is outside all functions.
type Declaration struct {
	Definition
	// Public is set if other files can use it.
	Public bool
}

// Declarations returns the file's functions, types and values in order, with the constants of one line.
func (f File) Declarations() []Declaration {
	definitions := lists.Unique(lists.Map(f.Stretches, func(s Stretch) Definition { return s.Definition }))
	kinds := map[string]Kind{}
	for _, d := range definitions {
		if kinds[d.Name] != Type { // A constructor has the name of its type.
			kinds[d.Name] = d.Kind
		}
	}
	definitions = lists.Filter(definitions, func(d Definition) bool { return d.Name != "" && kinds[d.Parent] != Function })
	definitions = append(definitions, f.constants()...)
	slices.SortFunc(definitions, func(a, b Definition) int { return a.Line - b.Line })
	return lists.Map(definitions, func(d Definition) Declaration {
		private := f.language.Private.compiled
		isMarked := private != nil && private().MatchString(f.Lines[d.Line-1].Code)
		return Declaration{d, !isMarked && !strings.HasPrefix(d.Name, "_")}
	})
}

func (f File) constants() []Definition {
	if f.language.Constant.compiled == nil {
		return nil
	}
	var constants []Definition
	re := f.language.Constant.compiled()
	for _, s := range lists.Filter(f.Stretches, func(s Stretch) bool { return s.Kind == "" || s.Kind == Type }) {
		for i, line := range f.LinesOf(s) {
			if groups := re.FindStringSubmatch(line.Code); groups != nil && s.Start+i != s.Line {
				constants = append(constants, Definition{Kind: Value, Name: groups[re.SubexpIndex("name")], Parent: s.Name, Line: s.Start + i})
			}
		}
	}
	return constants
}

// EndOfStatement returns the number of the last line of the statement that starts at the numbered line.
func (f File) EndOfStatement(line int) int {
	o := outliner{language: f.language, lines: f.Lines}
	return o.endOfStatement(line-1, len(f.Lines))
}
