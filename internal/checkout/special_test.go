//go:build unix

package checkout

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLinksAndPipesAreNotRead(t *testing.T) {
	_, outside := newTree(t, map[string]string{"far.go": "far", "rules": "* @far\n*\n"})
	tree, root := newTree(t, map[string]string{"a/near.go": "near"})
	in := func(path string) string { return filepath.Join(root, path) }
	if err := errors.Join(
		os.Symlink(filepath.Join(outside, "far.go"), in("far.go")),
		os.Symlink(outside, in("folder")),
		os.Symlink(root, in("a/loop")),
		os.Symlink(filepath.Join(outside, "rules"), in("CODEOWNERS")),
		os.Symlink(filepath.Join(outside, "rules"), in(".gitignore")),
		syscall.Mkfifo(in("pipe.go"), 0o644),
		syscall.Mkfifo(in("a/.gitignore"), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[string]string{"a/near.go": "near"}, texts(t, tree)); diff != "" {
		t.Error(diff)
	}
	if text := tree.Text("pipe.go") + tree.Text("folder/far.go"); text != "" || tree.Owners() != nil {
		t.Errorf("read %q and %v", text, tree.Owners())
	}
	if !tree.Has("folder/missing.go") {
		t.Error("Has tells what is missing outside the tree")
	}
	if _, err := Open(in("pipe.go")); !errors.Is(err, ErrNoCheckout) {
		t.Errorf("a pipe as the folder: %v", err)
	}
}
