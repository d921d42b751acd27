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

// assignAreas gives each file its area. A test gets its subjects, and the area of the nearest.
func assignAreas(files []*file) {
	code := map[string][]*file{}
	for _, f := range files {
		if f.area = areaOf(f.Path, f.kind); f.kind == filekind.Code {
			code[filekind.Subject(f.Path)] = append(code[filekind.Subject(f.Path)], f)
		}
	}
	for _, test := range lists.Filter(files, func(f *file) bool { return f.kind == filekind.Test }) {
		test.subjects = lists.Filter(code[filekind.Subject(test.Path)], func(f *file) bool { return filekind.MayTest(test.Path, f.Path) })
		if len(test.subjects) > 0 {
			test.area = slices.MaxFunc(test.subjects, func(a, b *file) int {
				return filekind.Nearness(a.Path, test.Path) - filekind.Nearness(b.Path, test.Path)
			}).area
		}
	}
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
func isLock(file string) bool { return riskOf(file, filekind.Derived) != nil }

// An area is changed files that are reviewed as one task.
type area struct {
	name string
	// files are in the order in which to read them: code, then risky files, then large ones.
	files []*file
}

// oneArea puts the files together, wherever they are.
func oneArea(files []*file) area {
	return area{name: otherArea, files: slices.SortedFunc(slices.Values(files), readingOrder)}
}

func (a area) lines() (sum int) {
	for _, f := range a.files {
		sum += f.lines()
	}
	return sum
}

// productLines leaves out tests and documents, which are quicker to read.
func (a area) productLines() int {
	return area{files: lists.Filter(a.files, func(f *file) bool { return f.importance() > 1 })}.lines()
}

// risks returns the area's risks, the gravest first.
func (a area) risks() []*risk {
	return lists.Filter(rules().Risks, func(r *risk) bool {
		return slices.ContainsFunc(a.files, func(f *file) bool { return f.risk == r })
	})
}

// group returns the files' areas, in the order of their first files.
func group(files []*file) []area {
	byArea := lists.GroupBy(slices.SortedFunc(slices.Values(files), readingOrder), func(f *file) string { return f.area })
	return lists.Map(byArea, func(files []*file) area { return area{name: files[0].area, files: files} })
}

func readingOrder(a, b *file) int {
	return cmp.Or(
		cmp.Compare(b.topScore(), a.topScore()), b.importance()-a.importance(), cmp.Compare(b.risk.weight(), a.risk.weight()),
		b.lines()-a.lines(), strings.Compare(a.Path, b.Path),
	)
}

func (f *file) importance() int {
	if f.Status == removed {
		return -1
	}
	switch f.kind {
	case filekind.Code:
		return 3
	case filekind.Asset, filekind.Config:
		return 2
	case filekind.Derived, filekind.Data:
		return 0
	}
	return 1
}
