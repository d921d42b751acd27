package symbols

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/baton-action/baton/internal/plan"
)

func outline(path, text string) string {
	var lines strings.Builder
	for _, s := range Parse(path, text).Stretches {
		name := strings.TrimPrefix(s.Parent+"."+s.Name, ".")
		lines.WriteString(strings.TrimSpace(fmt.Sprintf("%d-%d %s %s", s.Start, s.End, s.Kind, name)) + "\n")
	}
	return lines.String()
}

func TestLanguages(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/languages.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(archive.Files, 2) {
		for _, newline := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(string(pair[0].Data), "\n", newline)
			if diff := cmp.Diff(string(pair[1].Data), outline(pair[0].Name, text)); diff != "" {
				t.Errorf("%s with %q:\n%s", pair[0].Name, newline, diff)
			}
		}
	}
}

func TestEveryPatternHasAName(t *testing.T) {
	for _, l := range table().Languages {
		for _, rule := range l.Definitions {
			if re := rule.Pattern.compiled(); re.SubexpIndex("name") < 0 {
				t.Errorf("%s has no group for the name", re)
			}
		}
	}
}

func TestALongFunctionIsSplit(t *testing.T) {
	lines := func(n int) string { return strings.Repeat("    step()\n", n) }
	for _, c := range []struct{ name, body, want string }{
		{"not at the limit", lines(79), "1-80 function run\n"},
		{"evenly", lines(99), "1-50 function run\n51-100 function run\n"},
		{"at a blank line", lines(45) + "\n" + lines(53), "1-46 function run\n48-100 function run\n"},
		{"after its doc string", "    '''\n" + lines(27) + "    '''\n" + lines(70), "1-30 function run\n31-100 function run\n"},
		{"around an inner function", lines(40) + "    def inner():\n" + strings.Repeat("        step()\n", 9) + lines(40), "1-41 function run\n42-51 function run.inner\n52-91 function run\n"},
	} {
		if got := outline("a.py", "def run():\n"+c.body); got != c.want {
			t.Errorf("%s: got\n%s", c.name, got)
		}
	}
}

func TestALineHasItsCodeAndItsStrings(t *testing.T) {
	line := Parse("a.js", `  fail("a \"b\" // c", 'd') // "e"`).Lines[0]
	if line.Code != `fail("a \"b\" // c", 'd')` || !slices.Equal(line.Strings, []string{`a \"b\" // c`, "d"}) {
		t.Errorf("got %q and %q", line.Code, line.Strings)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("def a():\n  '''\n\n/* \\\n}\nfn b() {\n" + strings.Repeat(" x\n", 200))
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.py", "a.js", "a.rs", "a.c", "a.rb", "a"} {
			file, end := Parse(path, text), 0
			for _, s := range file.Stretches {
				if s.Start <= end || s.End < s.Start || len(file.LinesOf(s)) > plan.MaxPlaceLines {
					t.Fatalf("%s has %+v after line %d", path, s, end)
				}
				end = s.End
			}
		}
	})
}

func TestAMethodThatReturnsATupleHasItsName(t *testing.T) {
	if got := outline("a.cs", "public static (string a, int b) Split(string s)\n{\n    return (s, 1);\n}\n"); got != "1-4 function Split\n" {
		t.Errorf("got %q", got)
	}
}

func TestDeclarationsLeaveOutWhatIsInAFunction(t *testing.T) {
	got := Parse("a.py", "LIMIT = 1\ndef _hidden():\n    SIZE = 2\nclass Cart:\n    def add(self):\n        pass\n").Declarations()
	want := []Declaration{
		{Definition{Value, "LIMIT", "", 1}, true}, {Definition{Function, "_hidden", "", 2}, false},
		{Definition{Type, "Cart", "", 4}, true}, {Definition{Function, "add", "Cart", 5}, true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
