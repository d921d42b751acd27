package history

import (
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/textfile"
)

const (
	// changelogHeadBytes is how much of a changelog or of a tool's settings is read.
	changelogHeadBytes = 64 << 10
	// dateLines is how far below a release's title its date can be.
	dateLines = 3
)

// A Changelog is where the author of a change describes it.
type Changelog struct {
	// Path is a file, or a folder if Fragments is set. It is relative to the repository's root.
	Path string
	// Fragments says that each change adds a file of its own to the folder.
	Fragments bool
}

// FindChangelog returns where a change to the file takes its entry: in the nearest folder
// above it that has fragments, or a changelog with a section for unreleased changes. With
// an empty file it looks only at the root. It follows no symbolic link.
func FindChangelog(fsys fs.FS, file string) (Changelog, bool) {
	if !fs.ValidPath(file) {
		file = "."
	}
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if actual, entry := findEntry(fsys, ".", dir); dir == "." || (entry != nil && entry.IsDir()) {
			if found, ok := changelogOfPackage(fsys, actual); ok {
				return found, true
			}
		}
		if dir == "." {
			return Changelog{}, false
		}
	}
}

func changelogOfPackage(fsys fs.FS, root string) (Changelog, bool) {
	if folder := towncrierFolder(fsys, root); folder != "" {
		return Changelog{folder, true}, true
	}
	dirs := []string{root}
	for _, name := range words().Changelog.Folders {
		if dir := findFolder(fsys, root, name); dir != "" {
			dirs = append(dirs, dir)
		}
	}
	for _, dir := range dirs {
		if folder := fragmentFolder(fsys, dir); folder != "" {
			return Changelog{folder, true}, true
		}
	}
	if slices.ContainsFunc(readDir(fsys, root), func(e fs.DirEntry) bool { return words().Changelog.Generators[e.Name()] }) {
		return Changelog{}, false
	}
	for _, dir := range dirs {
		for _, entry := range lists.Filter(readDir(fsys, dir), isChangelogFile) {
			if name := path.Join(dir, entry.Name()); takesUnreleasedChanges(readHead(fsys, name)) {
				return Changelog{Path: name}, true
			}
		}
	}
	return Changelog{}, false
}

var towncrierDirectory = regexp.MustCompile(`(?m)^\[tool\.towncrier\]\s*\n(?:[^\[\n].*\n|\n)*?\s*directory\s*=\s*["']([\w./-]+)["']`)

// towncrierFolder returns the folder that towncrier's settings name. It need not exist,
// because git keeps no empty folder.
func towncrierFolder(fsys fs.FS, dir string) string {
	for _, name := range []string{"towncrier.toml", "pyproject.toml"} {
		if file, entry := findEntry(fsys, dir, name); entry != nil && entry.Type().IsRegular() {
			if setting := towncrierDirectory.FindStringSubmatch(readHead(fsys, file)); setting != nil && fs.ValidPath(path.Clean(setting[1])) {
				return path.Join(dir, setting[1])
			}
		}
	}
	return ""
}

// fragmentName matches such as "123.bugfix.rst", "+name.feature", "123.txt" and "fix_name.md", and no version or date.
var fragmentName = regexp.MustCompile(`^(?:\d+|\+[\w-]+)\.(?:[a-z]+\.(?:\d+\.)?(?:md|rst|txt)|txt|bugfix|feature|doc|removal|misc)$|^(?:new|fix|change)_\w+\.md$`)

func fragmentFolder(fsys fs.FS, dir string) string {
	for _, name := range words().Changelog.Fragments {
		if folder := findFolder(fsys, dir, name); folder != "" {
			return folder
		}
	}
	for _, name := range words().Changelog.PossibleFragments {
		folder := findFolder(fsys, dir, name)
		if folder != "" && slices.ContainsFunc(readDir(fsys, folder), func(e fs.DirEntry) bool { return fragmentName.MatchString(e.Name()) }) {
			return folder
		}
	}
	return ""
}

func isChangelogFile(entry fs.DirEntry) bool {
	name, known := strings.ToLower(entry.Name()), words().Changelog
	extension := path.Ext(name)
	return entry.Type().IsRegular() && known.Names[strings.TrimSuffix(name, extension)] && (extension == "" || known.Extensions[extension])
}

var (
	underline     = regexp.MustCompile(`^(?:={3,}|-{3,}|~{3,}|\^{3,}|\*{3,})\s*$`)
	versionNumber = regexp.MustCompile(`\d\.\d`)
)

// takesUnreleasedChanges reports whether a section for them comes before the first
// release, and nothing before it says that a tool writes the file.
func takesUnreleasedChanges(text string) bool {
	lines := strings.Split(strings.ToLower(text), "\n")
	for i, line := range lines {
		isTitle := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "=") || (i+1 < len(lines) && underline.MatchString(lines[i+1]))
		switch {
		case words().Changelog.Generated.MatchString(line):
			return false
		case isTitle && words().Changelog.Unreleased.MatchString(line), isUnreleasedLine(line):
			return true
		case isTitle && versionNumber.MatchString(line): // Some projects write "Unreleased" where a release has its date.
			return slices.ContainsFunc(lists.First(lines[i+1:], dateLines), isUnreleasedLine)
		}
	}
	return false
}

func isUnreleasedLine(line string) bool { return strings.Trim(line, "*_[]:. ") == "unreleased" }

// findEntry follows a path below dir in any letter case, and through no symbolic link.
// It returns the path as the repository writes it. The entry is nil if there is none.
func findEntry(fsys fs.FS, dir, name string) (actual string, entry fs.DirEntry) {
	for part := range strings.SplitSeq(name, "/") {
		if entry != nil && !entry.IsDir() {
			return dir, nil
		}
		found := lists.Find(readDir(fsys, dir), func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		if found == nil {
			return dir, nil
		}
		entry = *found
		dir = path.Join(dir, entry.Name())
	}
	return dir, entry
}

// findFolder returns "" if there is no such folder.
func findFolder(fsys fs.FS, dir, name string) string {
	if folder, entry := findEntry(fsys, dir, name); entry != nil && entry.IsDir() {
		return folder
	}
	return ""
}

func readDir(fsys fs.FS, dir string) []fs.DirEntry {
	entries, _ := fs.ReadDir(fsys, dir) // a folder that cannot be read has no changelog
	return entries
}

// readHead returns the start of a regular file with Unix line ends, or "" if it cannot be read.
func readHead(fsys fs.FS, name string) string {
	f, err := fsys.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, changelogHeadBytes)) // what was read still serves
	return strings.ReplaceAll(string(textfile.ToUTF8(data)), "\r\n", "\n")
}
