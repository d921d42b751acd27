package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"mvdan.cc/sh/v3/syntax"

	"github.com/baton-action/baton/internal/checkout"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCheckout lays out what testdata/lines.txtar describes.
func newCheckout(t testing.TB) Checkout {
	t.Helper()
	top, err := checkout.RealPath(t.TempDir())
	must(t, err)
	for _, file := range []string{
		"repo/.git/HEAD", "repo/.git/objects/a", "repo/src/main.go", "repo/nested/.git/HEAD", "repo/bare/HEAD", "repo/bare/objects/a", "other/.git/HEAD",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(top, file)), 0o755))
		must(t, os.WriteFile(filepath.Join(top, file), nil, 0o644))
	}
	root := filepath.Join(top, "repo")
	must(t, os.Symlink("../other", filepath.Join(root, "out")))
	return Checkout{Root: root, Dir: root, Branch: func() string { return "work" }, SharedBranches: []string{"main"}}
}

// commandLines returns the lines of testdata/lines.txtar under each heading.
func commandLines(t testing.TB, root string) map[string][]string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/lines.txtar")
	must(t, err)
	sections := map[string][]string{}
	for _, file := range archive.Files {
		text := strings.NewReplacer("ROOT", root, "\n\t", "\r").Replace(strings.TrimSpace(string(file.Data)))
		for line := range strings.SplitSeq(text, "\n") {
			sections[file.Name] = append(sections[file.Name], strings.ReplaceAll(line, "\r", "\n"))
		}
	}
	return sections
}

func TestOnlyGit(t *testing.T) {
	c := newCheckout(t)
	for heading, lines := range commandLines(t, c.Root) {
		cause, isRefused := strings.CutPrefix(heading, "refused: ")
		for _, line := range lines {
			use, err := OnlyGit(line, c)
			isRight := err == nil && use.Writes == (heading == "writes") && use.Removes == nil
			if isRefused {
				isRight = err != nil && strings.Contains(err.Error(), cause)
			}
			if !isRight {
				t.Errorf("%q: got %+v, %v, want %s", line, use, err, heading)
			}
		}
	}
}

func wantRefusal(t *testing.T, c Checkout, line, cause string) {
	t.Helper()
	if _, err := OnlyGit(line, c); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.60q: got %v, want %q", line, err, cause)
	}
}

func TestWhatDependsOnTheCheckout(t *testing.T) {
	c := newCheckout(t)
	use, err := OnlyGit("cd src && git rm --cached main.go gone.go && git push origin $(git branch --show-current)", c)
	if want := []string{filepath.Join(c.Root, "src/main.go")}; err != nil || !slices.Equal(use.Removes, want) {
		t.Errorf("got %+v, %v", use, err)
	}

	must(t, os.WriteFile(filepath.Join(c.Root, "--amend"), nil, 0o644))
	wantRefusal(t, c, "git commit -m x *", "starts with a dash")

	c.Branch = func() string { return "main" }
	wantRefusal(t, c, "git push origin HEAD", "not this run's own branch")
	c.SharedBranches = nil
	wantRefusal(t, c, "git push origin HEAD:main", "not a plain push")

	c.Dir = filepath.Dir(c.Root)
	wantRefusal(t, c, "git status", "no part of the repository at "+c.Root)
	if _, err := OnlyGit("git -C repo status && cd repo && git push", c); err != nil {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	c := newCheckout(t)
	wantRefusal(t, c, "git status "+strings.Repeat("a", MaxBytes), "over the limit")
	wantRefusal(t, c, strings.Repeat("cd a; ", 100)+"git status", "too often")
}

func TestWords(t *testing.T) {
	got := Words(`cat "${DIR}/a b" c\ d > $DIR/'e'`, func(string) string { return "/x" })
	if want := []string{"cat", "/x/a b", "c d", "/x/e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzOnlyGit(f *testing.F) {
	c := newCheckout(f)
	for _, lines := range commandLines(f, c.Root) {
		for _, line := range lines {
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		noVariables := func(string) string { return "" }
		Words(line, noVariables)
		if _, err := OnlyGit(line, c); err != nil {
			return
		}
		file, _ := parse(line)
		for node := range syntax.Preorder(file) {
			call, ok := node.(*syntax.CallExpr)
			if !ok {
				continue
			}
			program := text(call.Args[0].Parts, false, noVariables)
			_, hasForm := tables().FilterForms[program]
			isKnown := program == "git" || program == "cd" || strings.HasSuffix(program, "/scripts/git-push.sh")
			if !isKnown && !hasForm && !tables().Filters[program] {
				t.Errorf("%q was accepted, and runs %q", line, program)
			}
		}
	})
}
