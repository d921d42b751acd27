package locate

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/terms"
)

// MaxPath is the length in bytes past which a word is not taken for a path.
const MaxPath = 512

// A mention is a path as a request writes it.
type mention struct {
	path string
	// frame marks a line of a stack trace.
	frame bool
	// foreign marks a path on another machine or site, or in pasted output. Only
	// its end can match, and it is never a file to create.
	foreign bool
	// creating says that its line speaks of making something.
	creating bool
	// files are those that it may mean. [index.resolve] fills them in.
	files []int
}

var pathSyntax = sync.OnceValue(func() (p struct{ path, frame *regexp.Regexp }) {
	// In backticks a path may have any letters. Outside, Japanese may touch it, so
	// other letters, and the brackets of a web route, count only after a slash.
	const part = `(?:[\pL\w.@+-]|\[+[\w.]+\]+|\([\w.-]+\))+`
	const odd = `[\w.-]+/(?:[\w.@+-]+/)*(?:[\p{Han}\p{Katakana}][\pL\w-]*|[\w.@+-]*\[+[\w.]+\]+|\([\w.-]+\))(?:/` + part + `)*?(?:\.[a-z]\w*)+`
	p.path = regexp.MustCompile("`[^`\\s:#]+\\.\\w+`|" + odd + "|(?:https?:|[A-Z]:)?[\\w./\\\\@~$+-]+")
	p.frame = regexp.MustCompile(`^(at |File "|from \S+:\d|#\d+ |\S+:\d+(:| \+0x|$))|panicked at`)
	return p
})

func mentionsIn(line string, fenced bool) []mention {
	var found []mention
	for _, at := range pathSyntax().path.FindAllStringIndex(line, -1) {
		text := strings.TrimRight(strings.ReplaceAll(strings.Trim(line[at[0]:at[1]], "`"), `\`, "/"), ".-")
		text = strings.TrimPrefix(text, "./")
		foreign := fenced || !fs.ValidPath(text) || strings.ContainsAny(text, ":~$*<{") || strings.HasPrefix(text, "@")
		if isPath(text, foreign) && !strings.HasPrefix(line[at[1]:], "()") { // not res.json()
			found = append(found, mention{path: text, foreign: foreign})
		}
	}
	if len(found) > 0 {
		frame, creating := pathSyntax().frame.MatchString(line), words().Creating.in(terms.Of(line))
		for i := range found {
			m := &found[i]
			m.frame, m.foreign, m.creating = frame, m.foreign || frame, creating
		}
	}
	return found
}

func isPath(text string, foreign bool) bool {
	name := text[strings.LastIndexByte(text, '/')+1:]
	switch {
	case name == "" || len(text) > MaxPath || words().Products[strings.ToLower(text)]:
		return false
	case name == text && !strings.Contains(name, ".") && !strings.HasSuffix(name, "file") && name != strings.ToUpper(name):
		return false // "changes" is a word, and CHANGES and Makefile are files
	}
	return filekind.Of(name) != filekind.Other || name != text && !foreign
}

// resolve finds the files that each mention may mean, in one pass over the paths.
func (x *index) resolve(queries []*query) {
	endingIn := map[string][]int{}
	for _, q := range queries {
		for _, m := range q.mentions {
			for end := m.path; end != ""; _, end, _ = strings.Cut(end, "/") {
				endingIn[end] = nil
			}
			endingIn[path.Base(m.path)] = nil
		}
	}
	for i, f := range x.files {
		if _, ok := endingIn[path.Base(f.Path)]; !ok || !x.searchable(i) {
			continue
		}
		for end := f.Path; end != ""; _, end, _ = strings.Cut(end, "/") {
			if files, ok := endingIn[end]; ok {
				endingIn[end] = append(files, i)
			}
		}
	}
	for _, q := range queries {
		for i := range q.mentions {
			q.mentions[i].files = x.meant(q.mentions[i], endingIn)
		}
	}
}

// meant returns the files that share the longest end with the mention, unless
// they are too many to tell anything.
func (x *index) meant(m mention, endingIn map[string][]int) []int {
	const ambiguous = 8
	if m.foreign && !strings.Contains(m.path, "/") && filekind.Of(m.path) == filekind.Doc {
		return nil // in a pasted command, README.md is just some input
	}
	for _, ending := range []string{".md", ".rst"} {
		if i, ok := x.find(m.path + ending); ok && x.searchable(i) {
			return []int{i} // README is the one at the root
		}
	}
	for end := strings.TrimLeft(m.path, "/"); end != ""; _, end, _ = strings.Cut(end, "/") {
		files, whole := endingIn[end], end == m.path
		if len(files) == 0 {
			continue
		}
		nested := strings.Contains(end, "/")
		if i, ok := x.find(end); ok && x.searchable(i) && (whole || nested || m.foreign) {
			return []int{i}
		}
		if (whole || nested && m.foreign) && len(files) <= ambiguous {
			return files
		}
		return nil
	}
	return nil
}

// isNew reports whether the mention is of a file that the work is to create.
// Outside a task, its line must say so or it must start in a folder that exists.
func (x *index) isNew(m mention, inTask bool) bool {
	top, _, nested := strings.Cut(m.path, "/")
	kind, hasKnownName := filekind.Of(m.path), filekind.Of(path.Base(m.path)) != filekind.Other
	switch {
	case m.foreign || len(m.files) > 0 || kind == filekind.Derived || !hasKnownName || x.tree.Has(m.path):
		return false
	case nested && x.tree.Has(top):
		return top != ".git"
	case nested:
		return (m.creating || inTask) && top != ".git" && !strings.Contains(top[1:], ".") // not example.com/a.js
	}
	// A bare .then or README is more likely a method, or README.md, than a new file.
	plain := strings.Contains(top[1:], ".") && kind != filekind.Data || kind == filekind.Config && top[0] != '.'
	return m.creating && plain && !x.hasName(top)
}

// hasName reports whether any file has the name, in any folder.
func (x *index) hasName(name string) bool {
	if x.names == nil {
		x.names = make(map[string]bool, len(x.files))
		for _, f := range x.files {
			x.names[path.Base(f.Path)] = true
		}
	}
	return x.names[name]
}
