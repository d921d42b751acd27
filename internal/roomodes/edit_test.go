package roomodes

import (
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/mode"
)

func limitedTo(pattern string) mode.Mode {
	return mode.Mode{Slug: "m", Groups: []mode.Grant{{Group: mode.Edit, FileRegex: pattern}}}
}

// The answers are those of new RegExp(pattern).test(path) in Node 20.
func TestFileRegexMeansWhatItDoesInJavaScript(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{`\.md$`, "docs/a.md", true},
		{`\.md$`, "a.MD", false},
		{`\.md$`, "a.md\n", false},
		{`docs`, "my/docs/a", true},
		{`^(?!src/).*\.ts$`, "src/a.ts", false},
		{`^(?!src/).*\.ts$`, "lib/a.ts", true},
		{`(?<!\.test)\.ts$`, "a.test.ts", false},
		{`^\w+\.md$`, "é.md", false},
		{`\p{L}`, "a", false},
		{`^..$`, "😀", true},
		{`^😀\.md$`, "😀.md", true},
		{`[(?i)]\(?a`, "?a", true},
	} {
		if got, err := MayEdit(limitedTo(c.pattern), c.path, nil); got != c.want || err != nil {
			t.Errorf("/%s/ on %q: got %v, %v", c.pattern, c.path, got, err)
		}
	}
	for _, pattern := range []string{`*.md`, `(?i)md`, `(?>a)`, `(?P<n>a)`, `a++`} {
		if got, err := MayEdit(limitedTo(pattern), "a.md", nil); got || err == nil {
			t.Errorf("/%s/ was accepted", pattern)
		}
	}
}

func TestMayEdit(t *testing.T) {
	taskFiles := []string{"./src/lib.rs", "../out.rs"}
	for _, c := range []struct {
		slug, path string
		want       bool
	}{
		{mode.Code, "src/a.go", true},
		{mode.Ask, "a.md", false},
		{mode.Architect, "a.md", true},
		{mode.Architect, "../a.md", false},
		{mode.Architect, "/a.md", false},
		{mode.Architect, "src/lib.rs", false},
		{mode.Docs, "docs/../main.go", false},
		{mode.Docs, "src/lib.rs", true},
		{mode.Test, "src/lib.rs", true},
		{mode.Test, "../out.rs", false},
		{mode.Test, "src/main.rs", false},
		{mode.Test, "a_test.go", true},
	} {
		m, _ := mode.Builtin().Find(c.slug)
		if got, err := MayEdit(m, c.path, taskFiles); got != c.want || err != nil {
			t.Errorf("%s on %s: got %v, %v", c.slug, c.path, got, err)
		}
	}
}

func TestRunawayMatchIsAnError(t *testing.T) {
	got, err := MayEdit(limitedTo(`^(\w|\w\w)+(?!.*!)\1$`), strings.Repeat("a", 200)+"!", nil)
	if got || err == nil || !strings.Contains(err.Error(), "took over") {
		t.Errorf("got %v, %v", got, err)
	}
}
