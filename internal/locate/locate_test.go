package locate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

func write(tb testing.TB, root, path, text string) {
	tb.Helper()
	path = filepath.Join(root, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		tb.Fatal(err)
	}
}

func shop(tb testing.TB) string {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	root := tb.TempDir()
	for _, f := range archive.Files {
		write(tb, root, f.Name, string(f.Data))
	}
	return root
}

func search(t *testing.T, root string, q request.Text) []plan.File {
	t.Helper()
	found, err := Search(t.Context(), root, q, 10)
	if err != nil {
		t.Fatal(err)
	}
	return found.Files
}

func TestSearchPutsFirst(t *testing.T) {
	root := shop(t)
	for _, c := range []struct{ name, title, body, path, reason string }{
		{"a definition, not its callers", "take_token is off by one", "", "internal/limit/bucket.go", "defines take_token"},
		{"a definition with no keyword", "sendReceipt throws", "", "web/Mailer.java", "defines sendReceipt"},
		{"other forms of a word", "Applying coupons", "", "internal/cart/cart.go", "mentions applying, coupons"},
		{"a file's name", "The cart is empty", "", "internal/cart/cart.go", "its name matches cart"},
		{"a quoted message", "Cannot print", "It says: paper size is not supported", "internal/invoice/pdf.go", "mentions paper, size"},
		{"a path", "Tidy up", `See internal\server\routes.go.`, "internal/server/routes.go", "named in the request"},
		{"a link", "Tidy up", "https://github.com/o/r/blob/main/web/text.py#L2", "web/text.py", "named in the request"},
		{
			"the innermost frame", "Crash",
			"Traceback (most recent call last):\n  File \"/srv/web/search.py\", line 2\n  File \"/srv/web/text.py\", line 2\n",
			"web/text.py", "named in the stack trace",
		},
		{"a document, if the title is about one", "Typo in the README", "", "README.md", "named in the request"},
		{"a file with no ending", "reorder_supplies hangs", "", "bin/restock", "uses reorder_supplies"},
		{"configuration", "Cache modules in CI", "", ".github/workflows/ci.yml", "its name matches ci; mentions cache"},
		{"Japanese comments", "請求書の消費税がずれる", "", "internal/invoice/pdf.go", "請求書・消費税 を含む"},
		{"an identifier in Japanese", "ＡｐｐｌｙＣｏｕｐｏｎが二重に効く", "", "internal/cart/cart.go", "ApplyCoupon を定義"},
		{"a path in Japanese", "整理する", "web/text.pyを直す", "web/text.py", "依頼文に記載"},
		{"the first line as the title", "", "# The cart is empty\nSince today.", "internal/cart/cart.go", "its name matches cart"},
		{"not a document in a pasted command", "Coupons", "```\nshop README.md\n```", "internal/cart/cart.go", "mentions coupons"},
		{"nothing from a template", "Coupons", "<!-- Name the bucket, like TakeToken -->\n### Rate limit", "internal/cart/cart.go", "mentions coupons"},
	} {
		t.Run(c.name, func(t *testing.T) {
			files := search(t, root, request.ParseText(c.title, c.body))
			if len(files) == 0 || files[0].Path != c.path || files[0].Reason != c.reason {
				t.Errorf("got %+v, want %s (%s) first", files, c.path, c.reason)
			}
		})
	}
}

func TestSearchLeavesOutWhatPeopleDoNotWrite(t *testing.T) {
	got := pathsOf(search(t, shop(t), request.ParseText("TakeToken", "In scratch/bucket.go, vendor/x/bucket.go and internal/limit/table.go")))
	for _, path := range []string{"scratch/bucket.go", "vendor/x/bucket.go", "internal/limit/table.go"} {
		if len(got) == 0 || slices.Contains(got, path) {
			t.Errorf("got %v, want some files without %s", got, path)
		}
	}
}

func TestSearchLeavesOutABundle(t *testing.T) {
	root, code := shop(t), "function spinWheel() {\n}\n"
	write(t, root, "src/wheel.js", code)
	write(t, root, "lib/all.js", "/* Shop */\n(function (global, factory) {\n"+strings.Repeat(code, 4000))
	if got := pathsOf(search(t, root, request.ParseText("spinWheel", ""))); !slices.Equal(got, []string{"src/wheel.js"}) {
		t.Errorf("got %v", got)
	}
}

func TestSearchFindsNothingForStrangeWords(t *testing.T) {
	if files := search(t, shop(t), request.ParseText("Fix the zeppelin", "")); files == nil || len(files) > 0 {
		t.Errorf("got %#v, want an empty list", files)
	}
}

func TestSearchIsTheSameOnAnyNumberOfCores(t *testing.T) {
	root := t.TempDir()
	for i := range 500 {
		write(t, root, fmt.Sprintf("p%d/f%d.go", i%7, i), strings.Repeat("retry backoff\n", i%5)+strings.Repeat("jitter other\n", i%3))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	q := request.ParseText("Retry with backoff and jitter", "")
	want := search(t, root, q)
	runtime.GOMAXPROCS(8)
	if diff := cmp.Diff(want, search(t, root, q)); diff != "" || len(want) != 10 {
		t.Errorf("%d files:\n%s", len(want), diff)
	}
}

func TestReasonsAreInTheLanguageOfTheRequest(t *testing.T) {
	for title, want := range map[string]string{
		"TakeToken breaks on the name ヤマダ in a csv file": "defines TakeToken",
		"TakeToken がヤマダという名前で落ちる":                        "TakeToken を定義",
	} {
		if files := search(t, shop(t), request.ParseText(title, "")); len(files) == 0 || !strings.HasPrefix(files[0].Reason, want) {
			t.Errorf("%s: got %v, want %q", title, files, want)
		}
	}
}

func TestSearchRefuses(t *testing.T) {
	for _, root := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		if _, err := Search(t.Context(), root, request.ParseText("a", ""), 1); !errors.Is(err, checkout.ErrNoCheckout) {
			t.Errorf("%s: %v", root, err)
		}
	}
	root := shop(t)
	if _, err := Search(t.Context(), root, request.ParseText("a", ""), 0); err == nil {
		t.Error("no error for 0 files")
	}
}

func TestTheTitleCountsPastMaxTerms(t *testing.T) {
	var body strings.Builder
	for i := range MaxTerms {
		fmt.Fprintln(&body, "entry", 1000+i)
	}
	if files := search(t, shop(t), request.ParseText("ApplyCoupon", body.String())); len(files) == 0 || files[0].Path != "internal/cart/cart.go" {
		t.Errorf("got %v", files)
	}
}

func TestTestCommand(t *testing.T) {
	for _, c := range []struct {
		want  string
		files map[string]string
	}{
		{"go test ./...", map[string]string{"go.mod": "", "Makefile": "test := 1\nbuild:\n"}},
		{"make test", map[string]string{"go.mod": "", "Makefile": "build:\r\ntest: build\r\n"}},
		{"cargo test --workspace", map[string]string{"Cargo.toml": "[workspace]\n"}},
		{"uv run pytest", map[string]string{"pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": ""}},
		{"pnpm test", map[string]string{"package.json": `{"scripts": {"test": "eslint . && vitest"}}`, "pnpm-lock.yaml": ""}},
		{"npm test", map[string]string{"package.json": `{"scripts": {"test": "jest; rm -r a"}}`}},
		{"", map[string]string{"package.json": `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`}},
		{"", map[string]string{"package.json": `{"directories": {"test": "test"}, "scripts": {"build": "tsc"}}`}},
		{"", map[string]string{"README.md": ""}},
	} {
		root := t.TempDir()
		for path, text := range c.files {
			write(t, root, path, text)
		}
		tree, err := checkout.Open(root)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { tree.Close() })
		if got := tree.TestCommand(); got != c.want {
			t.Errorf("%v: got %q, want %q", c.files, got, c.want)
		}
	}
}
