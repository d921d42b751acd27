package diffplan

import (
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
	"github.com/baton-action/baton/internal/terms"
)

const (
	// MaxRemovedNames is how many removed names get a task.
	MaxRemovedNames = 3
	// maxFilesWithName is the number of files above which a name is taken for a common word.
	maxFilesWithName = 100
)

// A removedName is a public name that a file of the product no longer defines.
type removedName struct {
	symbols.Definition
	file *file
	// newName is set if the definition was renamed.
	newName string
	// modules are the words by which other files name the file's module or package.
	modules map[string]bool
}

// removedNames returns the names that the diff takes out and that no added line of code has. One that
// an added line has was moved, re-exported or replaced by an import.
func removedNames(files []*file) []removedName {
	isAdded := map[string]bool{}
	for _, f := range lists.Filter(files, func(f *file) bool { return isProgram(f.kind) }) {
		for word := range f.head.changedWords() {
			isAdded[word] = true
		}
	}
	var names []removedName
	for _, f := range lists.Filter(files, func(f *file) bool { return f.kind == filekind.Code && f.isWhole }) {
		renames, modules := f.renames(), modulesOf(f.old)
		gone := f.old.onlyHere(f.head)
		isGone := lists.Set(lists.Map(gone, func(d symbols.Declaration) string { return d.Name }))
		for _, d := range lists.Filter(gone, func(d symbols.Declaration) bool { return !isGone[d.Parent] }) { // A type stands for its members.
			name := removedName{d.Definition, f, renames[unitOf(d.Definition)], modules}
			if isOwn := d.Public && !f.old.lines[d.Line-1].isInlineTest; isOwn && !isAdded[d.Name] && !name.mayBeInherited() {
				names = append(names, name)
			}
		}
	}
	return lists.UniqueBy(names, func(n removedName) string { return n.Name })
}

// modulesOf returns the words of a file's path and of its package statement.
func modulesOf(s *source) map[string]bool {
	words := slices.Collect(terms.Tokens(strings.ReplaceAll(strings.TrimSuffix(s.path, path.Ext(s.path)), "-", "_")))
	words = slices.AppendSeq(words, terms.Tokens(path.Dir(s.path)))
	if statement := lists.Find(s.lines, func(l line) bool { return strings.HasPrefix(l.Code, "package ") }); statement != nil {
		words = slices.AppendSeq(words, terms.Tokens(strings.TrimPrefix(statement.Code, "package ")))
	}
	return lists.Set(lists.Filter(words, func(word string) bool { return !rules().Names.CommonFolders[word] }))
}

// mayBeInherited reports whether a removed member may live on in a base type or in generated code.
// It does not if the pull request renames it.
func (n removedName) mayBeInherited() bool {
	if n.Parent == "" || n.newName != "" {
		return false
	}
	old := n.file.old
	return rules().Names.GeneratesMembers.MatchString(n.file.head.text) || slices.ContainsFunc(old.declarations, func(d symbols.Declaration) bool {
		return d.Name == n.Parent && rules().Names.Inherits.MatchString(old.lines[d.Line-1].Code)
	})
}

// stillUsed returns a task for each removed name that the head still uses, those with uses in code first.
func (d *Diff) stillUsed(say wording) []plan.Task {
	var inCode, inText []plan.Task
	isReported := map[string]bool{}
	for _, name := range d.removedNames {
		if !d.isComplete || !d.head.knowsAllOf(name.file.Path) || len(d.head.mentions[name.Name]) > maxFilesWithName {
			continue
		}
		uses := name.usesAt(d.head)
		// A line that has two removed names gets one task.
		if uses = lists.Filter(uses, func(u use) bool { return !isReported[cite(u.path, u.line.number)] }); len(uses) == 0 {
			continue
		}
		for _, u := range uses {
			isReported[cite(u.path, u.line.number)] = true
		}
		if t := say.stillUsed(name, uses); uses[0].kind == codeUse {
			inCode = append(inCode, t)
		} else {
			inText = append(inText, t)
		}
	}
	return lists.First(append(inCode, inText...), MaxRemovedNames)
}

func (w wording) stillUsed(name removedName, uses []use) plan.Task {
	t := newFinding("removed:"+name.Name, mode.Code)
	if !slices.ContainsFunc(uses, func(u use) bool { return u.kind != docUse }) {
		t.Mode = mode.Docs
	}
	count := "uses"
	if uses[0].kind != codeUse {
		count = "mentions"
	}
	t.Title = w.text("removed_name", w.counted(count, len(uses)), code(name.Name), code(path.Base(name.file.Path)))
	if name.newName != "" {
		t.Title = w.text("renamed_name", w.counted(count, len(uses)), code(name.Name), code(name.newName))
	}
	places := lists.Map(uses, func(u use) plan.Place {
		return plan.Place{Path: u.path, Start: u.line.number, End: u.line.number, Reason: w.text("still_has", quoteAround(u.line.Text, name.Name))}
	})
	t.Description = w.text("removed_description", code(name.Name), name.file.Path, w.sample(lists.Map(places, location)))
	t.Acceptance = []string{w.text("removed_acceptance", code(name.Name))}
	setPlaces(&t, places)
	return t
}
