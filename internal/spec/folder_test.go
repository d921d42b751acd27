package spec

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRepo makes a repository of paths and their texts, in turn.
func newRepo(t testing.TB, pairs ...string) string {
	repo := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		put(t, repo, pairs[i], pairs[i+1])
	}
	return repo
}

func put(t testing.TB, repo, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(repo, name)), 0o755))
	must(t, os.WriteFile(filepath.Join(repo, name), []byte(text), 0o644))
}

func get(t testing.TB, repo, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(repo, name))
	must(t, err)
	return string(data)
}

func opened(t testing.TB, repo string) *Folder {
	t.Helper()
	f, err := Open(repo)
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func readme(keys, body string) string {
	return "---\nstatus: planned\ncreated: 2025-01-01\n" + keys + "---\n" + body
}

func same(t testing.TB, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got\n%s\nwant\n%s", text, want)
	}
}

func has(t testing.TB, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("got %s, want it to have %s", text, want)
	}
}

func sampleRepo(t testing.TB) string {
	return newRepo(t,
		"specs/README.md", "An index",
		"specs/assets/logo.svg", "",
		"specs/009-user-login/README.md", readme("tags: web, api\ndepends_on: [010]\n", "# User login\nTokens are cached.\n"),
		"specs/010-token-cache/README.md", readme("tags: [auth]\ndepends_on: [079, gone]\nrelated: 9\n", "# Token cache\n"),
		"specs/010-token-cache/DESIGN.md", "Design",
		"specs/011-broken/README.md", "---\nstatus: planned\ntags: [a\n---\n",
		"specs/012-kit/spec.md", "# Kit\n**Status**: ⏳ In progress · **Created**: 2025-03-01\n",
		"specs/20250101/013-authentication/README.md", "\ufeff---\r\nstatus: Complete\r\n---\r\n# 認証の設計\r\n",
		"specs/archived/079-old-cache/README.md", readme("depends_on:\n- ../010-token-cache\ntags: [token]\n", "# Old cache\n"))
}

func TestScan(t *testing.T) {
	f := opened(t, sampleRepo(t))
	var got []string
	for _, s := range f.Select(Filter{}) {
		got = append(got, fmt.Sprint(s.Number, " ", s.Status, " ", s.Title, " ", s.Tags))
	}
	same(t, strings.Join(got, "; "), "9 planned User login [web api]; 10 planned Token cache [auth]; 12 in-progress Kit []; 13 complete 認証の設計 []")
	same(t, Paths(f.Select(Filter{Status: Archived})), "[specs/archived/079-old-cache]")
	same(t, Paths(f.Broken()), "[specs/011-broken]")
	has(t, f.Broken()[0].Problem, "not valid YAML: line ")
}

func TestResolve(t *testing.T) {
	repo := sampleRepo(t)
	for _, specPath := range []string{"10", "010", "Token-Cache", "010-token-cache/", "./specs/010-token-cache/README.md", `specs\010-token-cache`} {
		file, err := Resolve(repo, specPath)
		must(t, err)
		same(t, file, filepath.Join(repo, "specs/010-token-cache/README.md"))
	}
	for specPath, want := range map[string]string{"10/../../x": "leaves", "/specs/10": "leaves", "": "not found", "cache": "not found", "10/NONE.md": "cannot read"} {
		_, err := Resolve(repo, specPath)
		has(t, err, want)
	}
}

func TestLinksDoNotLeaveTheFolder(t *testing.T) {
	repo := newRepo(t, "other/README.md", readme("", "outside"), "specs/001-a/DESIGN.md", "")
	for name, target := range map[string]string{"001-a/README.md": "../../other/README.md", "002-b": "../other", "archived": "../other"} {
		if os.Symlink(target, filepath.Join(repo, "specs", name)) != nil {
			t.Skip("no symbolic links here")
		}
	}
	same(t, Paths(opened(t, repo).Select(Filter{Archived: true})), "[]")
	put(t, repo, "specs/003-c/README.md", readme("", ""))
	for _, name := range []string{"1", "2", "3"} {
		if edit(repo, name, func(e *Editor, s *Spec) error { _, err := e.Archive(s); return err }) == nil {
			t.Errorf("spec %s was archived", name)
		}
	}
	same(t, get(t, repo, "other/README.md")+get(t, repo, "specs/003-c/README.md"), readme("", "outside")+readme("", ""))

	put(t, repo, configFile, `{"specsDir": "../elsewhere"}`)
	_, err := Open(repo)
	has(t, err, "not a folder inside the repository")
}

func TestDeps(t *testing.T) {
	f := opened(t, sampleRepo(t))
	d := f.Deps(f.Specs[1])
	same(t, fmt.Sprint(Paths(d.Dependencies), Paths(d.Dependents), Paths(d.Related), d.Missing),
		"[specs/archived/079-old-cache] [specs/009-user-login specs/archived/079-old-cache] [specs/009-user-login] [gone]")
	same(t, Paths(f.Deps(f.Specs[0]).Cycles[0]), "[specs/010-token-cache specs/archived/079-old-cache specs/010-token-cache]")
}

func TestValidate(t *testing.T) {
	f := opened(t, newRepo(t,
		"specs/001-a/README.md", readme("depends_on: [a, z]\npriority: urgent\n", "# A\n"),
		"specs/002-b/README.md", "---\nstatus: planned\nrelated: [z]\n---\n# B\n```\n\n\n",
		"specs/002-c/README.md", readme("", "# C\n")))
	var got strings.Builder
	for _, issue := range f.Validate(f.Specs, 7) {
		fmt.Fprintf(&got, "\n%s %v %.28s", issue.Spec.Name, issue.Warning, issue.Message)
	}
	same(t, &got, `
001-a false unknown priority "urgent": u
001-a false depends_on has "z", which na
001-a false depends_on forms a cycle: sp
002-b false created must be a date such 
002-b false README.md has 8 lines, over 
002-b false its number is also that of s
002-c false its number is also that of s
002-b true a code block is never closed
002-b true related has "z", which names`)
}

func TestSearch(t *testing.T) {
	f := opened(t, sampleRepo(t))
	for query, want := range map[string]string{
		"token":         "[10 79 9]",
		"caching login": "[9]",
		"auth":          "[10 13]",
		"認証":            "[13]",
		"79":            "[79]",
		"token banana":  "[]",
	} {
		results, err := f.Search(query, Filter{Archived: true})
		must(t, err)
		var numbers []int
		for _, r := range results {
			numbers = append(numbers, r.Spec.Number)
		}
		same(t, numbers, want)
	}
}

func TestSearchAsksForEveryWord(t *testing.T) {
	repo := t.TempDir()
	put(t, repo, "specs/001-a/README.md", readme("", "# Keys\n\nPhase 37: 暗号鍵のふりがな"))
	put(t, repo, "specs/002-b/README.md", readme("", "# Keys\n\nPhase 12: 暗号の設定. ＣＯＰＩＥＳ"))
	f := opened(t, repo)
	for query, want := range map[string]string{
		"phase 37":         "[1]",
		"鍵":                "[1]",
		"暗号 ふりがな":          "[1]",
		"暗号 の 設定":          "[2]",
		"copying the keys": "[2]",
	} {
		results, err := f.Search(query, Filter{})
		must(t, err)
		var numbers []int
		for _, r := range results {
			numbers = append(numbers, r.Spec.Number)
		}
		same(t, numbers, want)
	}
}

func TestRelated(t *testing.T) {
	repo := sampleRepo(t)
	for request, want := range map[[2]string]string{
		{"The token cache grows for ever", ""}:                          "[specs/010-token-cache/README.md]",
		{"Token cache", "As in spec 79, and specs/009-user-login/x.md"}: "[specs/009-user-login/README.md specs/archived/079-old-cache/README.md]",
		{"Login fails", "The user login form hangs"}:                    "[specs/009-user-login/README.md]",
		{"Print the cache size, the locale and each color token", ""}:   "[]",
		{"Old cache of images is slow", "A user has 10 tokens"}:         "[]",
		{"Follow the OpenAPI spec 10.1", "and spec #9"}:                 "[]",
	} {
		files, err := Related(repo, request[0], request[1], 2)
		must(t, err)
		same(t, files, want)
	}
	if files, err := Related(t.TempDir(), "Token cache", "", 3); files != nil || err != nil {
		t.Error(files, err)
	}
}

func TestScanSeesEveryChange(t *testing.T) {
	const file = "specs/001-a/README.md"
	repo := t.TempDir()
	for i, title := range []string{"A", "B", "C", "D"} {
		put(t, repo, file, readme("", "# "+title))
		if long := time.Now().Add(-time.Duration(i+1) * time.Hour); i < 2 {
			must(t, os.Chtimes(filepath.Join(repo, file), long, long))
		}
		same(t, opened(t, repo).Specs[0].Title+opened(t, repo).Specs[0].Title, title+title)
	}
}

func TestChecklist(t *testing.T) {
	text := readme("", "# Cache\n\n## Design\n\n- Use a map\n\n```\n- [ ] An example\n```\n\n## Plan\n\nFirst this.\n\n**Phase 1**:\n- [x] Add it\n  - with a lock\n- A remark\n\n## Notes\n")
	same(t, Checklist(text), "# Cache\n\n\n## Plan\n\n\n**Phase 1**:\n\n- [x] Add it\n  - with a lock\n")
	for _, whole := range []string{"# A\n- Add it\n", "# A\nWhy.\n## Phase 1\n- [ ] T001 Add it\n"} {
		same(t, Checklist(readme("", whole)), whole)
	}
}

func TestChecklistKeepsUnusualBoxes(t *testing.T) {
	const boxes = "- [✅] A\n- [?] B\n-\u00a0[\u00a0] C\n1. [] D\n"
	same(t, Checklist(readme("", "- [P] A tag\n- [x](url)\n"+boxes)), boxes)
}

func TestChecklistKeepsItemsWithAStatusForABox(t *testing.T) {
	const items = "- [WIP] A\n- [ ] B\n- [done] C\n- [S] D\n- **[ ]** E\n"
	same(t, Checklist(readme("", "- [A] An option\n- [API] A tag\n- [done](url)\n- ✅ An advantage\n"+items)), items)
	const noBox = "Add a cache.\n- [WIP] A\n"
	same(t, Checklist(readme("", noBox)), noBox)
}

func TestIsSpec(t *testing.T) {
	for text, want := range map[string]bool{
		"---\nstatus: Planned\ncreated: 2025-01-31\n---\n# A\n": true,
		"---\nname: Bug report\nstatus: open\n---\n# A\n":       false,
		"---\nstatus: [\n---\n":                                 false,
		"status: planned\ncreated: 2025-01-31\n":                false,
	} {
		if IsSpec(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
