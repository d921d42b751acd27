package checkout

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/baton-action/baton/internal/lists"
)

// MaxPatterns bounds the lines that count in one .gitignore, .gitattributes or
// CODEOWNERS file.
const MaxPatterns = 10_000

// A pattern is a path pattern as git writes them.
type pattern struct {
	glob string
	// literal is a part of the glob that every match holds. Looking for it first
	// spares nearly every path the glob.
	literal  string
	anchored bool // it matches the whole path, not the last name
	dirOnly  bool
	negated  bool
}

// toGlob spells a pattern for doublestar, which has {a,b} and no named classes.
var toGlob = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
	"[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9")

func parsePattern(text string) pattern {
	var p pattern
	text, p.negated = strings.CutPrefix(text, "!")
	text, p.dirOnly = strings.CutSuffix(text, "/")
	p.anchored = strings.Contains(text, "/")
	text = strings.TrimPrefix(text, "/")
	if strings.HasSuffix(text, "/**") {
		text += "/*" // to git, a/** is what is in a, and not a itself
	}
	p.glob = toGlob.Replace(text)
	head, tail := text, ""
	if open := strings.IndexByte(text, '['); open >= 0 {
		head, tail = text[:open], text[max(open, strings.LastIndexByte(text, ']')+1):]
	}
	for part := range strings.FieldsFuncSeq(head+"*"+tail, func(r rune) bool { return strings.ContainsRune(`*?[\/`, r) }) {
		if len(part) > len(p.literal) {
			p.literal = part
		}
	}
	return p
}

func (p *pattern) matches(file string, isDir bool) bool {
	if p.dirOnly && !isDir {
		return false
	}
	if !p.anchored {
		file = file[strings.LastIndexByte(file, '/')+1:]
	}
	return strings.Contains(file, p.literal) && doublestar.MatchUnvalidated(p.glob, file)
}

// An ignoreFile is the patterns of one folder, with those of the folders above.
type ignoreFile struct {
	dir      string // with a final slash, or empty for the root
	patterns []pattern
	parent   *ignoreFile
}

// with returns f with the patterns of a folder at or below f's on top.
func (f *ignoreFile) with(dir string, patterns []pattern) *ignoreFile {
	if len(patterns) == 0 {
		return f
	}
	return &ignoreFile{dir, patterns, f}
}

// covers goes by the last pattern that matches, in the deepest file that has one.
func (f *ignoreFile) covers(file string, isDir bool) bool {
	for ; f != nil; f = f.parent {
		for i := len(f.patterns) - 1; i >= 0; i-- {
			if p := &f.patterns[i]; p.matches(file[len(f.dir):], isDir) {
				return !p.negated
			}
		}
	}
	return false
}

// ruleLines returns the lines of a file of patterns that are not comments.
func ruleLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		trimmed := strings.TrimRight(line, " ")
		if strings.HasSuffix(trimmed, `\`) && trimmed != line {
			trimmed += " "
		}
		if trimmed != "" && trimmed[0] != '#' && len(lines) < MaxPatterns {
			lines = append(lines, trimmed)
		}
	}
	return lines
}

func parseIgnore(text string) []pattern { return lists.Map(ruleLines(text), parsePattern) }

// parseAttributes returns the patterns that a .gitattributes file marks as
// generated or vendored.
func parseAttributes(text string) []pattern {
	var patterns []pattern
	for _, line := range ruleLines(text) {
		fields := strings.Fields(line)
		at := slices.IndexFunc(fields, func(field string) bool {
			return strings.Contains(field, "linguist-generated") || strings.Contains(field, "linguist-vendored")
		})
		if at > 0 {
			p := parsePattern(fields[0])
			p.negated = strings.ContainsAny(fields[at][:1], "-!") || strings.HasSuffix(fields[at], "=false")
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// matchesWithin reports whether p matches the file or a folder that holds it.
func (p *pattern) matchesWithin(file string) bool {
	if p.matches(file, false) {
		return true
	}
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if p.matches(dir, true) {
			return true
		}
	}
	return false
}
