package diffplan

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/symbols"
)

// whyRisky says what the edit does, and then what it has to do with files that the diff does not
// show. It returns "" if there is no more to say than that the code changed.
func (d *Diff) whyRisky(e *edit, say wording) string {
	clauses := e.effects(say)
	if outside := d.reachOutsideDiff(e, say); outside != "" {
		clauses = append(lists.First(clauses, 1), outside)
	}
	return strings.Join(clauses, say.text("and"))
}

// effects returns at most two clauses.
func (e *edit) effects(say wording) []string {
	var clauses []string
	if e.isNew() {
		clauses = append(clauses, say.text("is_new"))
	} else if e.changesParameters() {
		clauses = append(clauses, say.text("changes_parameters"))
	}
	for _, name := range lists.First(e.signals, 1) {
		clauses = append(clauses, say.text(name))
	}
	const many = 3
	switch gained, lost := branches(e.added), branches(e.removed); {
	case e.isNew() && len(clauses) == 1 && branches(e.after) >= many:
		return []string{say.text("is_new_with_branches", strconv.Itoa(branches(e.after)))}
	case len(clauses) > 0:
	case gained > 0 && lost > 0:
		return []string{say.text("changes_branches")}
	case gained > 0:
		return []string{say.counted("adds_branches", gained)}
	case lost > 0:
		return []string{say.counted("drops_branches", lost)}
	}
	return clauses
}

// isNew is false for a definition that is mostly made of code from elsewhere.
func (e *edit) isNew() bool {
	isWhollyAdded := !slices.ContainsFunc(e.after, func(l line) bool { return !l.isChanged })
	return len(e.before) == 0 && e.Name != "" && isWhollyAdded && 2*len(e.added) > len(e.after)
}

// reachOutsideDiff names a copy of the code that the edit replaces, or else the function's callers.
func (d *Diff) reachOutsideDiff(e *edit, say wording) string {
	if e.Kind != symbols.Function || len(e.before) == 0 || len(d.head.mentions[e.Name]) > maxFilesWithName {
		return ""
	}
	others := lists.Filter(d.head.mentions[e.Name], func(path string) bool {
		return d.head.changed[path] == nil && filekind.Of(path) == filekind.Code && filekind.SameLanguage(path, e.file.Path)
	})
	var copies, callers []string
	for _, other := range others {
		lines := d.head.source(other).lines
		if i := slices.IndexFunc(lines, e.replacesCopyOf); i >= 0 {
			copies = append(copies, code(other+":"+strconv.Itoa(lines[i].number)))
		}
		if slices.ContainsFunc(lines, func(l line) bool { return l.calls(e.Name) }) {
			callers = append(callers, code(path.Base(other)))
		}
	}
	switch {
	case len(copies) > 0:
		return say.text("has_copies", say.sample(copies))
	case len(callers) > 0 && e.isCallableOutside() && d.isOnlyDefinition(e):
		return say.text("called_from", say.sample(lists.Unique(callers)))
	}
	return ""
}

// replacesCopyOf reports whether the line is in a function of the same name, and is one that the edit rewrites.
func (e *edit) replacesCopyOf(l line) bool {
	const minLength = 30 // Shorter lines are alike by chance.
	if l.owner.Name != e.Name || len(l.essence()) < minLength || strings.Contains(l.Code, e.Name) {
		return false
	}
	isSame := func(other line) bool { return other.essence() == l.essence() }
	return slices.ContainsFunc(e.removed, isSame) && !strings.Contains(essenceOf(e.after), l.essence())
}

func (e *edit) isCallableOutside() bool {
	return slices.ContainsFunc(e.file.head.declarations, func(d symbols.Declaration) bool {
		return d.Definition == e.Definition && (d.Public || path.Ext(e.file.Path) == ".go")
	})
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
