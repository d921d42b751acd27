package locate

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
)

// spacedNames knows the repository's files and folders whose names have a space. Only they can
// tell "Assets/Game Scripts/Player.cs" from two paths. The zero value knows none.
type spacedNames struct {
	// byFirstWord holds the names, the longest first.
	byFirstWord map[string][]string
	tree        *checkout.Tree
}

func newSpacedNames(tree *checkout.Tree, files []checkout.File) spacedNames {
	s, seen := spacedNames{byFirstWord: map[string][]string{}, tree: tree}, map[string]bool{}
	add := func(file string) {
		if !strings.Contains(file, " ") {
			return
		}
		for name := range strings.SplitSeq(file, "/") {
			if first, _, hasSpace := strings.Cut(name, " "); hasSpace && !seen[name] {
				seen[name], s.byFirstWord[first] = true, append(s.byFirstWord[first], name)
			}
		}
	}
	for _, f := range files {
		add(f.Path)
	}
	for _, file := range tree.LeftOut() {
		add(file)
	}
	for _, names := range s.byFirstWord {
		slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) })
	}
	return s
}

var (
	// plainSpaces undoes the escapes of an address and of a shell.
	plainSpaces     = strings.NewReplacer("%20", " ", `\ `, " ")
	wordBeforeSpace = regexp.MustCompile("[^\\s/\\\\`\"'(\\[<*]+ ")
	// spacedCodeSpan is a code span that starts with a folder and ends with a file's ending, as in
	// `docs/User Guide.md`. The group is its first word.
	spacedCodeSpan = regexp.MustCompile("`((?:[\\w.-]+/)+[\\w-]+)(?: \\w[\\w/-]*)+\\.\\w+`")
)

// mask returns the line with underscores in place of the spaces and signs inside paths, so that a
// pattern for paths without spaces finds them whole. Every byte keeps its position.
func (s spacedNames) mask(line string) string {
	if s.tree == nil {
		return line
	}
	masked := []byte(line)
	fill := func(start, end int) {
		for i := start; i < end; i++ {
			if masked[i] != '.' && masked[i] != '/' {
				masked[i] = '_'
			}
		}
	}
	if len(s.byFirstWord) > 0 {
		for _, at := range wordBeforeSpace.FindAllStringIndex(line, -1) {
			fill(at[0], at[0]+len(s.nameAtStart(line[at[0]:], line[at[0]:at[1]-1])))
		}
	}
	// A file that does not exist yet. A command such as `bin/check a.yml` starts with a file that does.
	for _, at := range spacedCodeSpan.FindAllStringSubmatchIndex(line, MaxNamedFiles) {
		if first := line[at[2]:at[3]]; first[0] != '.' && s.tree.MayHave(path.Dir(first)) && !s.tree.MayHave(first) {
			fill(at[0]+1, at[1]-1)
		}
	}
	return string(masked)
}

// nameAtStart returns the known name with which the text starts, or "". A folder's name counts only
// before a slash, because "Game Scripts" alone is as likely to be prose.
func (s spacedNames) nameAtStart(text, firstWord string) string {
	for _, name := range s.byFirstWord[firstWord] {
		rest, found := strings.CutPrefix(text, name)
		if found && (strings.IndexAny(rest, `/\`) == 0 || path.Ext(name) != "") {
			return name
		}
	}
	return ""
}
