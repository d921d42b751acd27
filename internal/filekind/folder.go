package filekind

import (
	"path"
	"regexp"
	"strings"
)

// Foreign reports whether the folder at a relative path holds nothing that the
// repository's authors write: dependencies, build output or a tool's state.
func Foreign(folder string) bool {
	name := strings.ToLower(path.Base(folder))
	if strings.HasPrefix(name, ".") {
		return !names().HiddenFolders[name]
	}
	return names().ForeignFolders[name] && placeOf(folder, "").kind == Derived
}

// InTestFolder reports whether a file of any kind, such as a snapshot, is among tests or their data.
func InTestFolder(file string) bool {
	kind := placeOf(path.Split(file)).kind
	return kind == Test || kind == Fixture
}

// A place is what its folders say of a file.
type place struct {
	// kind is the kind that they suggest, or Other.
	kind Kind
	// inSource says that one of them is the likes of src.
	inSource bool
}

func placeOf(dir, name string) place {
	n := names()
	var p place
	// Below these come the parts of a package's name, such as com/example/demo.
	inPackage := strings.Contains(dir, "src/main/java/") || strings.Contains(dir, "src/main/kotlin/")
	// A .NET solution keeps all its projects in src, its samples too.
	isDotNet := n.DotNet[path.Ext(name)]
	parent := ""
	for spelling := range strings.SplitSeq(dir, "/") {
		folder, top := strings.ToLower(spelling), parent == ""
		switch {
		case inPackage && p.inSource:
		case n.ForeignFolders[folder] && !n.OwnFolders[parent+"/"+folder]:
			return place{kind: Derived}
		case p.kind == Fixture:
		case n.FixtureFolders[folder], p.kind == Test && folder == "samples":
			p.kind = Fixture
		case p.kind == Test:
		case holdsTests(folder, top, name), isDotNet && testProject.MatchString(spelling):
			p.kind = Test
		case n.DocFolders[folder] && !p.inSource:
			p.kind = Doc
		case p.kind != Other:
		case n.SampleFolders[folder], (!p.inSource || isDotNet) && n.OuterSampleFolders[folder], top && n.TopSampleFolders[folder]:
			p.kind = Sample
		}
		parent, p.inSource = folder, p.inSource || n.SourceFolders[folder]
	}
	return p
}

// testProject matches the folder of a .NET project such as CartTests, Shop.Test or Shop.Tests.Unit.
var testProject = regexp.MustCompile(`(?:Tests|\.Test|\.Specs)(?:\.|$)`)

func holdsTests(folder string, top bool, name string) bool {
	switch {
	case top:
	case folder == "spec": // outside Ruby, more often a specification
		return strings.HasSuffix(name, ".rb")
	case folder == "test" && strings.HasSuffix(name, ".py"): // a library's tools for its users' tests
		return false
	}
	// The last part covers the likes of Shop.Tests and integration-tests.
	last := folder[strings.LastIndexAny(folder, "._-")+1:]
	return names().TestFolders[folder] || last == "tests" || last == "unittests"
}
