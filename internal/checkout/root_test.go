package checkout

import (
	"os"
	"path/filepath"
	"testing"
)

// layOut writes files under a new folder, whose path has no links in it.
func layOut(t *testing.T, files map[string]string) string {
	t.Helper()
	top, err := RealPath(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func TestRoot(t *testing.T) {
	top := layOut(t, map[string]string{
		"app/.git/HEAD":     "ref: refs/heads/main\n",
		"app/src/deep/a.go": "",
		"app/lib/.git":      "gitdir: ../.git/modules/lib\n",
		"app/lib/src/b.go":  "",
		"plain/c.go":        "",
	})
	if err := os.Symlink(filepath.Join(top, "app/src"), filepath.Join(top, "link")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(top)
	for folder, want := range map[string]string{"app": "app", "app/src/deep": "app", "app/lib/src": "app/lib", "link/deep": "app"} {
		if root, found := Root(folder); !found || root != filepath.Join(top, want) {
			t.Errorf("Root(%q) = %q, %t, want %q", folder, root, found, want)
		}
	}
	for _, folder := range []string{"plain", "app/missing"} {
		if root, found := Root(folder); found || root != folder {
			t.Errorf("Root(%q) = %q, %t, want the folder itself", folder, root, found)
		}
	}
}
