package taskfile

import (
	_ "embed"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/embedded"
)

// maxFiles bounds the files taken from one task's text.
const maxFiles = 20

//go:embed extensions.txt
var extensionList string

var extensions = embedded.Words(extensionList)

// spacedPath matches one path with spaces, such as Assets/Game Scripts/Player.cs. In a code span it starts
// with a folder or a capital, which a command such as `go vet cmd/main.go` does not. In quotes it starts
// with a folder. In prose it starts with a folder, and the words on both sides of each space have a capital.
var spacedPath = regexp.MustCompile("`(?:[\\w.-]+/[\\w./-]*|[A-Z][a-z]\\w*)(?: \\w[\\w./-]*)+\\.\\w+`" +
	`|"[\w.-]+/[\w./-]*(?: \w[\w./-]*)+\.\w+"` +
	`|\b[A-Z]?[a-z][\w.-]*/(?:[\w.-]+/)*[A-Z][\w-]*(?: [A-Z][\w/-]*)+\.\w+`)

// keptSpace stands for a space in such a path while the text is split into words.
const keptSpace = "\x00"

// namedFiles returns the files that a text names, but not those that it only
// cites, as in "per plan.md": tasks that share a file do not run side by side.
func namedFiles(text string) []string {
	var files []string
	previous := ""
	text = spacedPath.ReplaceAllStringFunc(text, func(span string) string {
		if first, _, _ := strings.Cut(strings.TrimLeft(span, "`\""), " "); isFile(first) { // a script and its argument
			return span
		}
		return strings.ReplaceAll(span, " ", keptSpace)
	})
	for word := range strings.FieldsFuncSeq(text, endsPath) {
		name := strings.ReplaceAll(trimPath(word), keptSpace, " ")
		cited := slices.Contains([]string{"per", "see", "following"}, strings.ToLower(previous))
		if isFile(name) && !cited && !slices.Contains(files, name) {
			if files = append(files, name); len(files) == maxFiles {
				break
			}
		}
		previous = word
	}
	return files
}

func endsPath(r rune) bool {
	return r >= utf8.RuneSelf && !unicode.Is(unicode.Latin, r) || unicode.IsSpace(r) || strings.ContainsRune("`'\",;<>|=", r)
}

// trimPath takes off punctuation and a line number. Brackets inside a path
// stay, since web frameworks name routes with them.
func trimPath(word string) string {
	if _, target, isLink := strings.Cut(word, "]("); isLink {
		word = target
	}
	word = strings.TrimRight(strings.TrimLeft(word, "(["), ".:!?)]*")
	if name, rest, ok := strings.Cut(word, ":"); ok && !strings.HasPrefix(rest, "/") {
		word = name
	}
	return strings.TrimPrefix(strings.TrimPrefix(word, "**"), "./")
}

func isFile(name string) bool {
	if len(name) > 255 || !fs.ValidPath(name) || strings.ContainsAny(name, `*{}:\~`) || strings.Count(name, "(") != strings.Count(name, ")") {
		return false
	}
	base := path.Base(name)
	ext := strings.TrimPrefix(path.Ext(base), ".")
	switch {
	case slices.Contains([]string{"Dockerfile", "Makefile", ".gitignore", ".env.example"}, base):
		return true
	case len(base) <= len(ext)+1 || !extensions[ext]:
		return false
	}
	// Node.js and its like are products.
	return ext != "js" || !unicode.IsUpper(rune(name[0])) || !unicode.IsUpper(rune(base[0]))
}
