package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/lists"
)

func runGit(t *testing.T, dir string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, strings.Fields(line)...)...)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
}

func open(t *testing.T, folder string) Tree {
	t.Helper()
	tree, err := Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	return tree
}

func wantMayHave(t *testing.T, tree Tree, want bool, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if tree.MayHave(path) != want {
			t.Errorf("MayHave(%q) = %t", path, !want)
		}
	}
}

func TestSparseCheckout(t *testing.T) {
	long := "api/" + strings.Repeat("long", 50) + ".go"
	for name, c := range map[string]struct {
		init, folder string
		commands     []string
	}{
		"cone":       {"", "main", []string{"sparse-checkout set web"}},
		"patterns":   {"", "main", []string{"sparse-checkout set --no-cone /web/"}},
		"index 4":    {"", "main", []string{"sparse-checkout set web", "update-index --index-version 4"}},
		"sha256":     {"--object-format=sha256", "main", []string{"sparse-checkout set web"}},
		"a worktree": {"", "linked", []string{"worktree add ../linked", "-C ../linked sparse-checkout set web"}},
	} {
		t.Run(name, func(t *testing.T) {
			top := layOut(t, map[string]string{"main/web/page.js": "1", "main/api/server.go": "2", "main/" + long: "3", "main/api-docs/a b.md": "4"})
			runGit(t, filepath.Join(top, "main"), slices.Concat([]string{"init " + c.init, "add .", "commit -m Start"}, c.commands)...)
			tree := open(t, filepath.Join(top, c.folder))
			if got, want := tree.LeftOut(), []string{"api-docs/a b.md", long, "api/server.go"}; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
			wantMayHave(t, tree, true, "web/page.js", "api/server.go", "api", "api/")
			wantMayHave(t, tree, false, "web/new.js", "api/new.go", "ap")
		})
	}
}

func TestSparseIndexAndSubfolder(t *testing.T) {
	root := layOut(t, map[string]string{"web/src/page.js": "1", "web/old/page.js": "2", "api/server.go": "3"})
	runGit(t, root, "init", "add .", "commit -m Start", "sparse-checkout set --sparse-index web/src")
	wantMayHave(t, open(t, root), true, "api/server.go", "api/unknown.go", "web/old/page.js")
	wantMayHave(t, open(t, root), false, "apis/a.go", "web/src/new.js")
	wantMayHave(t, open(t, filepath.Join(root, "web")), true, "old/page.js")
	runGit(t, root, "sparse-checkout disable")
	wantMayHave(t, open(t, root), false, "api/unknown.go")
}

func TestASparseCheckoutWithoutGitmodules(t *testing.T) {
	root := layOut(t, map[string]string{"web/page.js": "1", "libs/core-docs.md": "2", ".gitmodules": "[submodule \"a\"]\n\tpath = libs/core\n"})
	runGit(t, root, "init", "add .", "update-index --add --cacheinfo 160000,"+strings.Repeat("1", 40)+",libs/core",
		"commit -m Start", "sparse-checkout set --no-cone /web/")
	wantMayHave(t, open(t, root), true, "libs/core", "libs/core/a.c", "libs/core-docs.md")
	wantMayHave(t, open(t, root), false, "libs/core2/a.c", "libs/new.c")
}

func TestSubmodulesAndOtherRepositories(t *testing.T) {
	tree, _ := newTree(t, map[string]string{
		".git/HEAD":   "",
		".gitmodules": "[submodule \"a\"]\r\n\tpath = libs/core \r\n[submodule \"b\"]\n\tpath = \"libs/my ui\"\n[submodule \"c\"]\n\tpath=libs/here\n",
		"main.go":     "", "libs/here/.git": "gitdir: ../../.git/modules/c", "libs/here/a.go": "",
		"tools/.git/HEAD": "", "tools/b.go": "", "trees/fix/.git": "gitdir: ../../.git/worktrees/fix", "trees/fix/main.go": "",
	})
	wantMayHave(t, tree, true, "libs/core/a.c", "libs/my ui/b.c")
	wantMayHave(t, tree, false, "libs/core2/a.c", "libs/here/new.go")
	files, err := tree.List(t.Context())
	got := lists.Map(files, func(f File) string { return f.Path })
	if want := []string{".gitmodules", "libs/here/a.go", "main.go"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestWorktree(t *testing.T) {
	top := layOut(t, map[string]string{"main/src/a.go": "package a"})
	runGit(t, filepath.Join(top, "main"), "init", "add .", "commit -m Start", "remote add origin https://github.com/acme/shop", "worktree add -b fix/it ../work/tree")
	linked := filepath.Join(top, "work/tree")
	if root, _ := Root(filepath.Join(linked, "src")); root != linked {
		t.Errorf("the root is %q", root)
	}
	if got := gitFolderOf(linked).origin(); got != "https://github.com/acme/shop" {
		t.Errorf("the origin is %q", got)
	}
}

func FuzzSkippedInIndex(f *testing.F) {
	entry := strings.Repeat("\x00", statBytes+sha1Bytes) + "\x40\x01\x40\x00"
	f.Add("DIRC\x00\x00\x00\x03\x00\x00\x00\x01" + entry + "a\x00")
	f.Add("DIRC\x00\x00\x00\x04\xff\xff\xff\xff" + entry + "\xff\xff\xffa\x00")
	f.Fuzz(func(t *testing.T, index string) {
		for _, path := range skippedInIndex(index, sha1Bytes) {
			if len(path) > maxIndexPath {
				t.Errorf("a path has %d bytes", len(path))
			}
		}
	})
}
