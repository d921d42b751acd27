package diffplan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/symbols"
)

// An edit is a change to the code of one definition, or to that between a file's definitions.
type edit struct {
	file *file
	symbols.Definition
	// before and after are the definition's lines of code. A new one has none before.
	before, after []line
	// added and removed are the changed ones among them, without those that came from or went to elsewhere.
	added, removed []line
	// movesCode is set if some of its lines went to or came from another definition, as when a helper is extracted.
	movesCode bool
	// score says how much the edit needs a reviewer.
	score float64
}

// A unit names a definition within its file. Overloads are one unit.
type unit struct{ parent, name string }

func unitOf(d symbols.Definition) unit { return unit{d.Parent, d.Name} }

// units returns the source's lines of product code by definition, in order.
func (s *source) units() [][]line {
	code := lists.Filter(s.lines, func(l line) bool { return l.essence() != "" && !l.isImport && !l.isInlineTest })
	return lists.GroupBy(code, func(l line) unit { return unitOf(l.owner) })
}

// findEdits sets the edits of each file of code, and returns them along with those of removed definitions.
// Comments, imports, formatting, renaming a definition and moving code are no edits.
func findEdits(files []*file) []*edit {
	files = lists.Filter(files, func(f *file) bool { return f.kind == filekind.Code || f.kind == filekind.Sample })
	var pairs []string
	var edits []*edit
	for _, f := range files {
		renames := f.renames()
		for _, d := range f.old.declarations {
			if name := renames[unitOf(d.Definition)]; name != "" {
				pairs = append(pairs, d.Name, name)
			}
		}
		edits = append(edits, f.pairUnits(renames)...)
	}
	rename := strings.NewReplacer(pairs...)
	edits = slices.DeleteFunc(edits, func(e *edit) bool {
		before, after := essenceOf(e.before), essenceOf(e.after)
		return before == after || rename.Replace(before) == after
	})
	dropMovedLines(edits)
	for _, e := range edits {
		if len(e.after) > 0 && len(e.added)+len(e.removed) > 0 {
			e.file.edits = append(e.file.edits, e)
		}
	}
	return edits
}

func essenceOf(lines []line) string { return strings.Join(lists.Map(lines, line.essence), "") }

// pairUnits returns an edit for each definition that has a changed line on either side.
func (f *file) pairUnits(renames map[unit]string) []*edit {
	var edits []*edit
	byUnit := map[unit]*edit{}
	for _, lines := range f.head.units() {
		e := &edit{file: f, Definition: lines[0].owner, after: lines}
		edits, byUnit[unitOf(e.Definition)] = append(edits, e), e
	}
	for _, lines := range f.old.units() {
		u := unitOf(lines[0].owner)
		if e := byUnit[unit{cmp.Or(renames[unit{name: u.parent}], u.parent), cmp.Or(renames[u], u.name)}]; e != nil {
			e.before = lines
		} else {
			edits = append(edits, &edit{file: f, Definition: lines[0].owner, before: lines})
		}
	}
	for _, e := range edits {
		e.added, e.removed = changedLines(e.before, e.after)
	}
	return slices.DeleteFunc(edits, func(e *edit) bool { return len(e.added)+len(e.removed) == 0 })
}

// changedLines returns the added and the removed lines of a definition, without the runs of them that are only reformatted.
func changedLines(before, after []line) (added, removed []line) {
	leadingChanges := func(lines []line) []line {
		if end := slices.IndexFunc(lines, func(l line) bool { return !l.isChanged }); end >= 0 {
			return lines[:end]
		}
		return lines
	}
	for len(before)+len(after) > 0 {
		old, fresh := leadingChanges(before), leadingChanges(after)
		if essenceOf(old) != essenceOf(fresh) {
			added, removed = append(added, fresh...), append(removed, old...)
		}
		// The line after a run is unchanged, and so on both sides.
		before, after = before[min(len(old)+1, len(before)):], after[min(len(fresh)+1, len(after)):]
	}
	return added, removed
}

// renames returns the new name of each definition whose first line changes in nothing but the name.
func (f *file) renames() map[unit]string {
	type header struct {
		parent, rest string
	}
	headerOf := func(s *source, d symbols.Declaration) header {
		return header{d.Parent, strings.Replace(s.lines[d.Line-1].essence(), d.Name, "", 1)}
	}
	fresh := map[header][]symbols.Declaration{}
	for _, d := range f.head.onlyHere(f.old) {
		fresh[headerOf(f.head, d)] = append(fresh[headerOf(f.head, d)], d)
	}
	renames := map[unit]string{}
	for _, d := range f.old.onlyHere(f.head) {
		const near = 3
		isInItsPlace := func(other symbols.Declaration) bool {
			distance := f.head.lines[other.Line-1].number - f.old.lines[d.Line-1].number
			return -near <= distance && distance <= near
		}
		if candidates := lists.Filter(fresh[headerOf(f.old, d)], isInItsPlace); len(candidates) == 1 {
			renames[unitOf(d.Definition)] = candidates[0].Name
		}
	}
	return renames
}

// onlyHere returns the declarations on changed lines whose names the other side does not declare.
func (s *source) onlyHere(other *source) []symbols.Declaration {
	isDeclared := lists.Set(lists.Map(other.declarations, func(d symbols.Declaration) string { return d.Name }))
	return lists.Filter(s.declarations, func(d symbols.Declaration) bool { return s.lines[d.Line-1].isChanged && !isDeclared[d.Name] })
}

// dropMovedLines takes out the lines that leave one definition and enter another. Lines that
// change places within a definition stay, because their order is what it does.
func dropMovedLines(edits []*edit) {
	left, entered := map[string][]*edit{}, map[string][]*edit{}
	for _, e := range edits {
		for _, l := range e.removed {
			left[l.essence()] = append(left[l.essence()], e)
		}
		for _, l := range e.added {
			entered[l.essence()] = append(entered[l.essence()], e)
		}
	}
	for _, e := range edits {
		isIn := func(others map[string][]*edit) func(line) bool {
			return func(l line) bool {
				return slices.ContainsFunc(others[l.essence()], func(other *edit) bool { return other != e })
			}
		}
		e.movesCode = slices.ContainsFunc(lists.Filter(e.removed, line.isTelling), isIn(entered)) ||
			slices.ContainsFunc(lists.Filter(e.added, line.isTelling), isIn(left))
		e.added, e.removed = slices.DeleteFunc(e.added, isIn(left)), slices.DeleteFunc(e.removed, isIn(entered))
	}
}

// changesLogic is false for an edit that only removes code, moves some or is cosmetic, and for one outside functions.
func (e *edit) changesLogic() bool {
	isOneLine := len(e.after) == 1
	hasNewCode := slices.ContainsFunc(e.added, line.isInBody) || isOneLine && len(e.added) > 0
	return e.Kind == symbols.Function && hasNewCode && !e.movesCode && !e.isCosmetic()
}

// isCosmetic reports whether the edit changes only strings and logging.
func (e *edit) isCosmetic() bool {
	logic := func(lines []line) string {
		lines = lists.Filter(lines, func(l line) bool { return !rules().Log.MatchString(l.Code) })
		return essenceOf(lists.Map(lines, func(l line) line { l.Code = l.WithoutStrings(); return l }))
	}
	return logic(e.before) == logic(e.after)
}

// without returns the lines that the others do not have, in any place or indentation.
func without(lines, others []line) []line {
	if len(lines) == 0 {
		return nil
	}
	has := lists.Set(lists.Map(others, line.essence))
	return lists.Filter(lines, func(l line) bool { return !has[l.essence()] })
}

// parameters returns each parameter of a function as a line, without its default.
// It returns nil if the lines are those of several overloads.
func parameters(s *source, lines []line) []line {
	if len(lines) == 0 || lines[0].owner != lines[len(lines)-1].owner {
		return nil
	}
	d := lines[0].owner
	header := strings.Join(lists.Map(s.statementAt(d.Line-1), line.WithoutStrings), " ")
	_, text, _ := strings.Cut(header, d.Name+"(")
	found, start, depth := []line{}, 0, 0
	for i, r := range strings.NewReplacer("->", "  ", "=>", "  ", "<-", "  ").Replace(text) {
		if depth == 0 && (r == ',' || r == ')') {
			parameter, _, _ := strings.Cut(text[start:i], "=")
			found, start = append(found, line{Line: symbols.Line{Code: strings.TrimSpace(parameter)}}), i+1
		}
		switch {
		case depth == 0 && r == ')':
			return slices.DeleteFunc(found, func(p line) bool { return !strings.ContainsFunc(p.Code, isWordCharacter) })
		case strings.ContainsRune("([{<", r):
			depth++
		case strings.ContainsRune(")]}>", r):
			depth--
		}
	}
	return nil
}
