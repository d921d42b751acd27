package diffplan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
)

// The areas that are not folders. No folder's name starts with a slash.
const (
	rootArea    = "/"
	docsArea    = "/docs"
	derivedArea = "/generated"
	otherArea   = "/other"
)

// A file is a change, with what its path says of it.
type file struct {
	Change
	kind filekind.Kind
	risk *risk
	area string
}

// lines counts the changed lines that someone has to read.
func (f file) lines() int {
	if f.kind == filekind.Derived || f.Status == removed {
		return 0
	}
	return f.Additions + f.Deletions
}

func (f file) isChangedTest() bool {
	return (f.kind == filekind.Test || f.kind == filekind.Fixture) && f.lines() > 0
}

// classify puts a test in the area of the changed code that it tests.
func classify(changes []Change) []file {
	files := make([]file, len(changes))
	code := map[string][]int{}
	for i, c := range changes {
		kind := filekind.Of(c.Path)
		files[i] = file{Change: c, kind: kind, risk: riskOf(c, kind), area: areaOf(c.Path, kind)}
		if kind == filekind.Code {
			code[filekind.Subject(c.Path)] = append(code[filekind.Subject(c.Path)], i)
		}
	}
	for i := range files {
		test := &files[i]
		if test.kind != filekind.Test {
			continue
		}
		nearest := -1
		for _, j := range code[filekind.Subject(test.Path)] {
			if near := filekind.Nearness(files[j].Path, test.Path); near > nearest && filekind.MayTest(test.Path, files[j].Path) {
				nearest, test.area = near, files[j].area
			}
		}
	}
	return files
}

// areaOf goes by the path alone, so that a push leaves the other files' areas,
// and with them the tasks' keys, as they were.
func areaOf(file string, kind filekind.Kind) string {
	dir := path.Dir(file)
	folders := strings.SplitN(dir, "/", 3)
	isThreeDeepInSrc := len(folders) == 3 && folders[0] == "src"
	switch {
	case kind == filekind.Doc:
		return docsArea
	case dir == ".":
		return rootArea
	case kind == filekind.Derived && !isLock(file):
		return derivedArea
	case strings.HasPrefix(dir, "src/main/"), strings.HasPrefix(dir, "src/test/"):
		return dir // the first folders of a Java package are the same for every file
	case len(folders) == 1, kind == filekind.Derived, slices.Contains([]string{"src", "lib", "test", "tests", "__tests__"}, folders[1]):
		return folders[0]
	case isThreeDeepInSrc && (path.Ext(file) == ".py" || folders[1] == "features" || folders[1] == "modules"):
		third, _, _ := strings.Cut(folders[2], "/") // the second is the same for every file
		return path.Join(folders[0], folders[1], third)
	}
	return folders[0] + "/" + folders[1]
}

// isLock reports whether a generated file pins dependencies, and so is read with its manifest.
func isLock(file string) bool { return riskOf(Change{Path: file}, filekind.Derived) != nil }

// An area is changed files that are reviewed, or tested, as one task.
type area struct {
	name string
	// files are in the order in which to read them: risky, then large.
	files []file
}

// oneArea puts the files together, wherever they are.
func oneArea(files []file) area {
	return area{name: otherArea, files: slices.SortedFunc(slices.Values(files), readingOrder)}
}

func (a area) lines() (sum int) {
	for _, f := range a.files {
		sum += f.lines()
	}
	return sum
}

func (a area) first(n int) []file { return a.files[:min(n, len(a.files))] }

// risks returns the area's risks, the gravest first.
func (a area) risks() []*risk {
	return lists.Filter(lists.Unique(lists.Map(a.files, func(f file) *risk { return f.risk })), func(r *risk) bool { return r != nil })
}

// group returns the files' areas: risky ones first, then code, then large ones.
func group(files []file) []area {
	byArea := lists.GroupBy(slices.SortedFunc(slices.Values(files), readingOrder), func(f file) string { return f.area })
	return lists.Map(byArea, func(files []file) area { return area{name: files[0].area, files: files} })
}

func readingOrder(a, b file) int {
	return cmp.Or(cmp.Compare(b.risk.weight(), a.risk.weight()), b.importance()-a.importance(), b.lines()-a.lines(), strings.Compare(a.Path, b.Path))
}

func (f file) importance() int {
	switch f.kind {
	case filekind.Code:
		return 3
	case filekind.Asset, filekind.Config:
		return 2
	case filekind.Doc, filekind.Derived, filekind.Data:
		return 0
	}
	return 1
}

// fold leaves at most n areas, by making one of the last.
func fold(areas []area, n int) []area {
	if len(areas) <= n {
		return areas
	}
	var rest []file
	for _, a := range areas[n-1:] {
		rest = append(rest, a.files...)
	}
	return append(slices.Clip(areas[:n-1]), oneArea(rest))
}

// untested returns the code that gained lines, if no test changed. A changed test may cover any of it.
// Rust and Zig keep tests in their source files, so there the paths cannot tell.
func untested(files []file) []file {
	mayHaveTests := func(f file) bool {
		return f.isChangedTest() || slices.Contains([]string{".rs", ".zig"}, path.Ext(f.Path))
	}
	if slices.ContainsFunc(files, mayHaveTests) {
		return nil
	}
	return lists.Filter(files, func(f file) bool {
		return f.kind == filekind.Code && f.Additions > 0 && !strings.HasSuffix(f.Path, ".d.ts")
	})
}
