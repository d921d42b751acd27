// Package filekind tells from its path alone what a file is for: code, a test,
// a document and so on. The names that it goes by are in names.yaml.
package filekind

import (
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/embedded"
)

// A Kind is what a file is for.
type Kind uint8

// The kinds of file.
const (
	Other   Kind = iota // of no known ending, such as a script or a rare language
	Code                // the product's own source
	Asset               // styles, templates, schemas and translations
	Sample              // code that is not the product: examples, benchmarks, scripts
	Test                // a test
	Fixture             // what is in a test folder and is not code
	Doc                 // a document
	Config              // settings, builds and workflows
	Data                // media, archives, tables and keys
	Derived             // generated or vendored

	// Count is the number of kinds.
	Count
)

type nameLists struct {
	Families map[string]string

	Code, Asset, Doc, Config, Test, Data, Derived, Manifests, Records embedded.WordSet

	InlineTests        embedded.WordSet `yaml:"inlineTests"`
	DotNet             embedded.WordSet `yaml:"dotNet"`
	DocNames           embedded.WordSet `yaml:"docNames"`
	ConfigNames        embedded.WordSet `yaml:"configNames"`
	TestFolders        embedded.WordSet `yaml:"testFolders"`
	FixtureFolders     embedded.WordSet `yaml:"fixtureFolders"`
	DocFolders         embedded.WordSet `yaml:"docFolders"`
	SampleFolders      embedded.WordSet `yaml:"sampleFolders"`
	OuterSampleFolders embedded.WordSet `yaml:"outerSampleFolders"`
	CatalogueFolders   embedded.WordSet `yaml:"catalogueFolders"`
	OwnFolders         embedded.WordSet `yaml:"ownFolders"`
	TopSampleFolders   embedded.WordSet `yaml:"topSampleFolders"`
	SourceFolders      embedded.WordSet `yaml:"sourceFolders"`
	ForeignFolders     embedded.WordSet `yaml:"foreignFolders"`
	HiddenFolders      embedded.WordSet `yaml:"hiddenFolders"`
}

//go:embed names.yaml
var namesYAML []byte

var names = embedded.YAML[nameLists](namesYAML)

// IsManifest reports whether the file lists a project's dependencies.
func IsManifest(file string) bool { return names().Manifests[strings.ToLower(path.Base(file))] }

// HasInlineTests reports whether the file's language keeps tests in the source files that they test.
func HasInlineTests(file string) bool { return names().InlineTests[path.Ext(file)] }

// IsRecord reports whether a document records the past, as a changelog does. Such a
// document mentions every feature, and documents none.
func IsRecord(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(file), "/"), func(name string) bool { return names().Records[stem(name)] })
}

// IsCatalogue reports whether a file holds translations. It has the words of
// every feature, and the logic of none.
func IsCatalogue(file string) bool {
	file = strings.ToLower(file)
	return !names().Code[path.Ext(file)] && slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return names().CatalogueFolders[folder]
	})
}

// IsMigration reports whether a file is a numbered step of a database's history,
// which later changes add to and leave alone.
func IsMigration(file string) bool {
	dir, name := path.Split(strings.ToLower(file))
	name = strings.TrimPrefix(name, "v")
	return strings.Contains(dir, "migrat") && name != "" && unicode.IsDigit(rune(name[0]))
}

// Of returns the kind of the file at a slash-separated relative path.
func Of(file string) Kind {
	dir, name := path.Split(file)
	at := placeOf(dir, name)
	kind, place := ofName(name), at.kind
	isDeepInSource := at.inSource && strings.Count(dir, "/") > 1
	if kind == Config && isDeepInSource && names().Code[path.Ext(name)] && name[0] != '.' {
		kind = Code // src/app/app.config.ts is a part of the product
	}
	switch {
	case kind == Derived || place == Derived:
		return Derived
	case kind == Data:
		return Data
	case name == "conftest.py", name == "__init__.py" && place == Test:
		return Fixture
	case kind == Code && (place == Test || testStem(name) != ""):
		return Test
	case (place == Test || place == Fixture) && kind != Test:
		return Fixture
	case place == Doc && kind == Asset:
		return Doc
	case place != Other && (kind == Code || kind == Asset):
		return Sample
	}
	return kind
}

func ofName(name string) Kind {
	n := names()
	name = strings.ToLower(name)
	for i := range len(name) {
		if (i == 0 || strings.IndexByte("._-", name[i]) >= 0) && n.Derived[name[i:]] {
			return Derived
		}
	}
	ext := path.Ext(name)
	bare := strings.TrimSuffix(name, ext)
	switch {
	case strings.HasSuffix(bare, "amalgamated") || strings.HasSuffix(bare, "amalgamation"), ext == ".js" && versionSuffix.MatchString(bare):
		return Derived
	case n.ConfigNames[name], strings.HasPrefix(name, "."):
		return Config
	case n.Code[ext] && isToolConfig(bare, ext):
		return Config
	case n.Code[ext]:
		return Code
	case n.Asset[ext]:
		return Asset
	case n.Doc[ext], n.DocNames[name]:
		return Doc
	case n.Config[ext], n.ConfigNames[bare]:
		return Config
	case n.Test[ext]:
		return Test
	case n.Data[ext]:
		return Data
	}
	return Other
}

// versionSuffix marks a copy of a library, as in jquery-3.5.1.js.
var versionSuffix = regexp.MustCompile(`-\d+\.\d+\.\d+$`)

// isToolConfig recognises the likes of vite.config.ts and karma.conf.js.
func isToolConfig(bare, ext string) bool {
	return (strings.HasSuffix(bare, ".config") || strings.HasSuffix(bare, ".conf")) && strings.HasSuffix(ext, "s")
}
