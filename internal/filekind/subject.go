package filekind

import (
	"cmp"
	"path"
	"strings"
)

// Subject returns what a file is about by its name, in one spelling, so that
// code and its tests have the same: "ratelimit" for rate_limit.go,
// RateLimitTest.java, rate-limit.spec.ts and rate_limit/index.js.
func Subject(file string) string { return strings.ToLower(withoutSeparators.Replace(Name(file))) }

var withoutSeparators = strings.NewReplacer("_", "", "-", "", ".", "")

// Name returns a file's name without its ending and its mark of a test. A file
// such as index.js or mod.rs goes by its folder's name.
func Name(file string) string {
	dir, name := path.Split(file)
	name = cmp.Or(testStem(name), stem(name))
	switch name {
	case "index", "mod", "__init__", "lib", "main", "test", "tests", "conftest":
		for dir != "" {
			var folder string
			dir, folder = path.Split(strings.TrimSuffix(dir, "/"))
			if folder != "src" && !names().TestFolders[folder] {
				return folder
			}
		}
	}
	return name
}

// Nearness counts the folder names that two paths have in common, wherever
// they stand, so that src/a/b is near test/a/b.
func Nearness(a, b string) int {
	shared := 0
	folders := "/" + path.Dir(b) + "/"
	for folder := range strings.SplitSeq(path.Dir(a), "/") {
		if strings.Contains(folders, "/"+folder+"/") {
			shared++
		}
	}
	return shared
}

func stem(name string) string {
	if bare := strings.TrimSuffix(name, path.Ext(name)); bare != "" {
		return strings.TrimSuffix(bare, ".d")
	}
	return name
}

// testStem returns the stem of a test's name without the mark of a test, or "" if
// it has none. A mark counts only in the languages whose tools go by it.
func testStem(name string) string {
	stem, language := stem(name), family(path.Ext(name))
	marks := []string{"_test", ".test", "-test", "_tests", ".tests", "_unittest", "Test", "Tests", "TestCase", "_spec", ".spec", "-spec", ".cy"}
	switch language {
	case ".go":
		marks = marks[:1]
	case ".py", ".rs":
		marks = marks[:6]
	case ".c", ".java":
		marks = marks[:9]
	}
	for _, mark := range marks {
		if rest, ok := strings.CutSuffix(stem, mark); ok {
			return rest
		}
	}
	switch {
	case language == ".go":
	case stem == "tests", stem == "test" && language != ".py":
		return stem
	case strings.HasPrefix(stem, "test_"):
		return stem[len("test_"):]
	}
	return ""
}

// MayTest reports whether a test is placed so that it can be the code's: in the
// same folder, or in a folder of tests and in the same language. One beside other
// code is that code's.
func MayTest(test, code string) bool {
	dir, ext := path.Dir(test), path.Ext(test)
	if ext == ".py" && testStem(path.Base(test)) == "" {
		return false // Python's tools run only marked files, so this is a helper or a sample.
	}
	if path.Base(test) == "main_test.go" && path.Base(code) != "main.go" {
		return false // By convention it holds TestMain, which only sets up the other tests.
	}
	apart := placeOf(dir, path.Base(test)).kind == Test || path.Base(dir) == "test" || dir == "." || strings.HasPrefix(test, "testing/")
	return dir == path.Dir(code) || apart && ext != ".go" && family(ext) == family(path.Ext(code))
}

// Declares reports whether header is the C or C++ header of source, by their names.
func Declares(header, source string) bool {
	isHeader := func(file string) bool { return strings.HasPrefix(path.Ext(file), ".h") }
	bothInC := family(path.Ext(header)) == ".c" && family(path.Ext(source)) == ".c"
	return bothInC && isHeader(header) && !isHeader(source) && stem(path.Base(header)) == stem(path.Base(source))
}

// SameLanguage reports whether two files are in languages that use each other's definitions.
func SameLanguage(a, b string) bool { return family(path.Ext(a)) == family(path.Ext(b)) }

// family returns one ending for all the languages that test each other.
func family(ext string) string { return cmp.Or(names().Families[ext], ext) }
