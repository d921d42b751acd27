package diffplan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/symbols"
)

// factsAbout says what is certain about an edit and easy to miss in the diff. It returns "" for most edits.
func (d *Diff) factsAbout(e *edit, say wording) string {
	if e.Kind != symbols.Function || e.file.kind != filekind.Code {
		return ""
	}
	fact := cmp.Or(e.newSignature(say), d.signalIn(e, say))
	if fact == "" {
		return "" // That a changed function has callers is no news by itself.
	}
	if callers := d.callersOutsideDiff(e); len(callers) > 0 {
		return fact + say.text("and") + say.counted("called_from", len(callers), say.sample(callers))
	}
	return fact
}

// newSignature names the parameters that a public function gains or loses.
func (e *edit) newSignature(say wording) string {
	before, after := parameters(e.file.old, e.before), parameters(e.file.head, e.after)
	if before == nil || after == nil || len(before) == len(after) || !e.file.head.isPublic(e.Definition) {
		return ""
	}
	quoted := func(parameters []line) string {
		return say.sample(lists.Map(parameters, func(p line) string { return quote(p.Code) }))
	}
	switch gained, lost := without(after, before), without(before, after); {
	case len(lost) == 0:
		return say.text("gains_parameters", quoted(gained))
	case len(gained) == 0:
		return say.text("loses_parameters", quoted(lost))
	default:
		return say.text("changes_parameters", quoted(gained), quoted(lost))
	}
}

// signalIn quotes the first line of the edit that is one of [ruleSet.Signals]. It stays silent
// if the diff has the opposite change anywhere, because the line may have moved and been reworded.
func (d *Diff) signalIn(e *edit, say wording) string {
	for _, s := range rules().Signals {
		found, _ := s.changesIn(e)
		isUndone := func(other *edit) bool { _, opposite := s.changesIn(other); return len(opposite) > 0 }
		l := lists.Find(found, func(l line) bool { return !s.Removed || e.onlyDeletes(l) })
		if l != nil && !slices.ContainsFunc(d.edits, isUndone) {
			text := strings.TrimRight(l.Code, " {:;")
			if strings.Count(text, "(") > strings.Count(text, ")") {
				text += "…"
			}
			return say.text(s.Name, quote(text))
		}
	}
	return ""
}

// onlyDeletes reports whether a removed line is a whole statement or condition, and no new code takes its place.
func (e *edit) onlyDeletes(l line) bool {
	const near = 2
	isNear := func(other line) bool { return max(other.number-l.number, l.number-other.number) <= near }
	return strings.Count(l.Code, "(") == strings.Count(l.Code, ")") && !slices.ContainsFunc(without(e.added, e.removed), isNear)
}

// changesIn returns the lines of the edit that are the signal, and those that are its opposite.
func (s signal) changesIn(e *edit) (found, opposite []line) {
	matching := func(lines []line) []line {
		return lists.Filter(lines, func(l line) bool { return s.find(l.WithoutStrings()) != "" })
	}
	found, opposite = without(matching(e.added), e.before), without(matching(e.removed), e.after)
	if s.Removed {
		found, opposite = opposite, found
	}
	if len(e.after) == 0 || s.InExistingCode && len(e.before) == 0 {
		found = nil
	}
	return found, opposite
}

// callersOutsideDiff cites the first call of the function in each file that the pull request leaves alone.
func (d *Diff) callersOutsideDiff(e *edit) (callers []string) {
	if !d.isOnlyDefinition(e) {
		return nil
	}
	for _, path := range d.head.mentions[e.Name] {
		if d.head.changed[path] != nil || filekind.Of(path) != filekind.Code || !filekind.SameLanguage(path, e.file.Path) {
			continue
		}
		if l := e.firstCallIn(d.head.source(path)); l != nil {
			callers = append(callers, cite(path, l.number))
		}
	}
	return callers
}

// firstCallIn returns a line that calls the edited function, and not a library's of the same name.
// A method counts only in a file that names its type, or a variable named after it.
func (e *edit) firstCallIn(s *source) *line {
	reader := removedName{Definition: e.Definition, file: e.file, modules: modulesOf(e.file.head)}.readerOf(s)
	namesType := e.Parent != "" && strings.Contains(strings.ToLower(s.text), strings.ToLower(e.Parent))
	return lists.Find(s.lines, func(l line) bool { return l.calls(e.Name) && (namesType || reader.isUsedBy(l)) })
}

// isOnlyDefinition reports whether the edited function's name is defined nowhere else at the head.
func (d *Diff) isOnlyDefinition(e *edit) bool {
	mentions := d.head.mentions[e.Name]
	return len(mentions) <= maxFilesWithName && !slices.ContainsFunc(mentions, func(path string) bool {
		return slices.ContainsFunc(d.head.source(path).declarations, func(other symbols.Declaration) bool {
			return other.Name == e.Name && (path != e.file.Path || other.Parent != e.Parent)
		})
	})
}

// calls reports whether the line has a call of the function, and not its declaration in an interface or a header.
func (l line) calls(name string) bool {
	if l.isInlineTest || l.owner.Kind != symbols.Function || l.owner.Name == name {
		return false
	}
	before, _, found := strings.Cut(l.WithoutStrings(), name+"(")
	return found && strings.TrimRightFunc(before, isWordCharacter) == before
}

func isWordCharacter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
