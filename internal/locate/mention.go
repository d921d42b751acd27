package locate

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxPath is the length in bytes past which a word is not taken for a path.
const MaxPath = 512

// A mention is a path as a request writes it.
type mention struct {
	path string
	// isFrame is set in a line of a stack trace.
	isFrame bool
	// isExternal is set for a path on another machine or site, or in pasted output. Only
	// its end can match a file, and it is never a file to create.
	isExternal bool
	// isPassing is set in pasted output, a quotation, an aside or an opinion. Such a path helps
	// the ranking, but is no reason to give the file to a task.
	isPassing bool
	// isCreated is set if its sentence asks for it to be made, and isExpected if the sentence
	// takes it to exist.
	isCreated, isExpected bool
	// line is the number that follows the path, or 0. function is that of a frame, if the trace gives it.
	line     int
	function string
	// files are those that it may mean. [Index.resolveMentions] fills them in.
	files []int
}

const (
	pathSegment = `(?:[\pL\w.@+-]|\[+[\w.]+\]+|\([\w.-]+\))+`
	// unusualPath has Japanese, or the brackets of a web route, after a slash: app/[id]/page.tsx.
	// Without the slash, Japanese prose that touches a path would become part of it.
	unusualPath = `[\w.-]+/(?:[\w.@+-]+/)*(?:[\p{Han}\p{Katakana}][\pL\w-]*|[\w.@+-]*\[+[\w.]+\]+|\([\w.-]+\))(?:/` + pathSegment + `)*?(?:\.[a-z]\w*)+`
)

var (
	possiblePath = regexp.MustCompile("`[^`\\s:#]+\\.\\w+`|" + unusualPath + `|(?:https?:|[A-Z]:)?[\w./\\@~$+-]+`)
	frameLine    = regexp.MustCompile(`^(at |File "|from \S+:\d|#\d+ |\S+:\d+(:| \+0x|$)|File \S+:\d|\S+\.py in \S)|panicked at`)
	// lineNumber matches what follows a path in a.go:12, a.go#L12, "a.py", line 12 and a.cs:line 12.
	lineNumber = regexp.MustCompile("^`?(?::|#L|\"?,? line |:line )(\\d{1,7})\\b")
	// A frame has its function after the path, as in Python and Ruby, or before it, as in Java and
	// JavaScript. In Go and Rust it is at the end of the line above.
	functionAfter  = regexp.MustCompile("\\bin [`']?(?:\\w+[.#])*(\\w+)")
	functionBefore = regexp.MustCompile(`(\w+)(?: \[as \w+\]|\[[\w,]+\]|\$\d+)? ?\((?:.*\) (?:at|in) )?$`)
	functionAbove  = regexp.MustCompile(`(?:\.|::)(\w+)(?:\([^()]*\))?$`)
	// dotNetFrame has a type and its method, and seldom a path. The compiler wraps the name of an
	// async method or of a lambda's method: at Shop.Cart.<Pay>d__3.MoveNext().
	dotNetFrame = regexp.MustCompile(`^at (?:\w+\.)+([A-Z]\w+)(?:\x60\d)?\.(?:<>c\w*\.)?<*([A-Z]\w*)(?:>[\w>.]+|\[.*\])?\(`)
)

// mentionsIn returns the paths in a line. above is the line before it.
func mentionsIn(in request.Line, above string, spaced spacedNames) []mention {
	line, inCode := plainSpaces.Replace(in.Text), in.InCode
	if groups := dotNetFrame.FindStringSubmatch(line); groups != nil && !strings.Contains(line, ":") {
		return []mention{{path: groups[1] + ".cs", function: groups[2], isFrame: true, isExternal: true, isPassing: true}}
	}
	var found []mention
	masked := spaced.mask(line)
	isFrame := sync.OnceValue(func() bool { return frameLine.MatchString(masked) })
	for _, at := range possiblePath.FindAllStringIndex(masked, -1) {
		text := strings.TrimRight(strings.ReplaceAll(strings.Trim(line[at[0]:at[1]], "`"), `\`, "/"), ".-")
		text = strings.TrimPrefix(text, "./")
		isExternal := inCode || !fs.ValidPath(text) || strings.ContainsAny(text, ":~$*<{") || strings.HasPrefix(text, "@")
		if !isPath(text, isExternal) || strings.HasPrefix(line[at[1]:], "()") { // res.json() is a call.
			continue
		}
		end := at[0] + len(strings.TrimRight(line[at[0]:at[1]], "."))
		before, after := line[max(0, at[0]-maxLookAround):at[0]], shorten.Prefix(line[end:], maxLookAround)
		m := mention{path: text, isFrame: isFrame(), isExternal: isExternal || isFrame(), isPassing: inCode || in.IsQuoted}
		m.line, _ = strconv.Atoi(firstGroup(lineNumber, after)) // 0 if there is none
		if m.isFrame = m.isFrame || inCode && m.line > 0; m.isFrame {
			m.function = functionOfFrame(before, after, above)
		} else if !m.isPassing {
			m.readSentence(before, after)
		}
		found = append(found, m)
	}
	return found
}

// functionOfFrame returns a frame's function, given the text around its path and the line above.
func functionOfFrame(before, after, above string) string {
	function := cmp.Or(firstGroup(functionAfter, after), firstGroup(functionBefore, before))
	if isAlone := before == "" || before == "at "; function == "" && isAlone && !frameLine.MatchString(above) {
		return firstGroup(functionAbove, above)
	}
	return function
}

// firstGroup returns what the pattern's first group matches in the text, or "".
func firstGroup(pattern *regexp.Regexp, text string) string {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return groups[1]
	}
	return ""
}

func isPath(text string, isExternal bool) bool {
	name := text[strings.LastIndexByte(text, '/')+1:]
	// "changes" is a word, but CHANGES and Makefile are files.
	isNamedLikeFile := strings.Contains(name, ".") || strings.HasSuffix(name, "file") || name == strings.ToUpper(name)
	isWord := name == text && !isNamedLikeFile
	if name == "" || isWord || len(text) > MaxPath || words().Products[strings.ToLower(text)] {
		return false
	}
	return filekind.Of(name) != filekind.Other || name != text && !isExternal
}

// resolveMentions finds the files that each mention may mean, in one pass over the paths.
func (x *Index) resolveMentions(queries []*query) {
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
		if _, ok := endingIn[path.Base(f.Path)]; !ok || !x.stats[i].isSearchable {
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
			q.mentions[i].files = x.filesMeant(q.mentions[i], endingIn)
		}
	}
}

// filesMeant returns the files that share the longest end with the mention, unless they are too many.
func (x *Index) filesMeant(m mention, endingIn map[string][]int) []int {
	const maxCandidates = 8
	if m.isExternal && !strings.Contains(m.path, "/") && filekind.Of(m.path) == filekind.Doc {
		return nil // In a pasted command, README.md is just some input.
	}
	for _, extension := range []string{".md", ".rst"} {
		if i, ok := x.findSearchable(m.path + extension); ok {
			return []int{i} // README means the one at the root.
		}
	}
	for end := strings.TrimLeft(m.path, "/"); end != ""; _, end, _ = strings.Cut(end, "/") {
		files, isWholePath, hasFolder := endingIn[end], end == m.path, strings.Contains(end, "/")
		if len(files) == 0 {
			continue
		}
		if i, ok := x.findSearchable(end); ok && (isWholePath || hasFolder || m.isExternal) {
			return []int{i}
		}
		if (isWholePath || hasFolder && m.isExternal) && len(files) <= maxCandidates {
			return files
		}
		return nil
	}
	return nil
}

// isNewFile reports whether the mention is of a file that the author asks to be made. Its sentence
// must say so, unless it is an item in a list of work, such as "A store in limit/redis.go".
func (x *Index) isNewFile(m mention, isListedWork bool) bool {
	top, _, hasFolder := strings.Cut(m.path, "/")
	kind, hasKnownName := filekind.Of(m.path), filekind.Of(path.Base(m.path)) != filekind.Other
	switch {
	case m.isExternal, m.isPassing, len(m.files) > 0, kind == filekind.Derived, !hasKnownName, top == ".git":
		return false
	case x.tree.MayHave(m.path), len(x.leftOutFilesMeant(m)) > 0:
		return false
	case hasFolder:
		isHost := strings.Contains(top[1:], ".") && !x.tree.MayHave(top) // example.com/a.js
		return !isHost && (m.isCreated || isListedWork && !m.isExpected)
	}
	// ".then" is more likely a method than a new file, and "README" means README.md.
	looksLikeFile := strings.Contains(top[1:], ".") && kind != filekind.Data || kind == filekind.Config && top[0] != '.'
	return m.isCreated && looksLikeFile && !x.hasName(top)
}

// leftOutFilesMeant returns the files that the mention may mean, of those that a sparse checkout leaves out.
func (x *Index) leftOutFilesMeant(m mention) []string {
	if m.isExternal || m.isPassing || len(m.files) > 0 {
		return nil
	}
	if _, found := slices.BinarySearch(x.tree.LeftOut(), m.path); found {
		return []string{m.path}
	}
	end := "/" + m.path
	return lists.Filter(x.tree.LeftOut(), func(file string) bool { return strings.HasSuffix(file, end) })
}

// hasName reports whether any file has the name, in any folder.
func (x *Index) hasName(name string) bool {
	if x.fileNames == nil {
		x.fileNames = make(map[string]bool, len(x.files))
		for _, f := range x.files {
			x.fileNames[path.Base(f.Path)] = true
		}
	}
	return x.fileNames[name]
}
