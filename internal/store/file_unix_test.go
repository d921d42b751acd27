//go:build unix

package store

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestLinksAndPipesAreRefused(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside")
	must(t, os.WriteFile(outside, []byte(`{"version":1}`), 0o600))
	plant := map[string]func(string) error{
		"link":   func(path string) error { return os.Symlink(outside, path) },
		"pipe":   func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"folder": func(path string) error { return os.Mkdir(path, 0o700) },
	}
	use := map[string]func(*Store) error{
		"state.json": func(s *Store) error { _, err := s.Load(); return err },
		"request.md": func(s *Store) error { _, err := s.Request(); return err },
		"run.json":   func(s *Store) error { _, _, err := s.Run(); return err },
		"lock":       func(s *Store) error { return s.Update(addTask) },
	}
	for kind, plant := range plant {
		for name, use := range use {
			s := Open(t.TempDir())
			must(t, plant(filepath.Join(s.Dir(), name)))
			if err := use(s); err == nil || !strings.Contains(err.Error(), "not a regular file") {
				t.Errorf("a %s as %s gave %v", kind, name, err)
			}
		}
	}

	s := Open(t.TempDir())
	must(t, os.Symlink(outside, s.state.path+".tmp"))
	must(t, s.Update(addTask))
	if after, _ := os.ReadFile(outside); string(after) != `{"version":1}` {
		t.Errorf("a write went through a link: %s", after)
	}
}

func TestAnotherUserCanReadWhateverTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	s := Open(filepath.Join(t.TempDir(), "state"))
	must(t, s.Update(addTask))
	for name, want := range map[string]os.FileMode{".": 0o700, "state.json": fileMode, "lock": fileMode} {
		info, err := os.Stat(filepath.Join(s.Dir(), name))
		must(t, err)
		if info.Mode().Perm() != want {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

func TestDefaultDir(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{"a/repo/.git", "a/repo/src/deep", "b/repo"} {
		must(t, os.MkdirAll(filepath.Join(root, dir), 0o700))
	}
	must(t, os.WriteFile(filepath.Join(root, "b/repo/.git"), nil, 0o600)) // as in a work tree
	must(t, os.Symlink(filepath.Join(root, "a/repo/src"), filepath.Join(root, "link")))
	dirOf := func(repo string) string {
		dir, err := Dir("", filepath.Join(root, repo))
		must(t, err)
		return dir
	}
	t.Setenv("XDG_STATE_HOME", "/state")
	dir := dirOf("a/repo")
	if !strings.HasPrefix(dir, "/state/baton/repo-") || dirOf("a/repo/src/deep") != dir || dirOf("link") != dir || dirOf("b/repo") == dir {
		t.Errorf("%s, %s, %s, %s", dir, dirOf("a/repo/src/deep"), dirOf("link"), dirOf("b/repo"))
	}
	t.Setenv("XDG_STATE_HOME", "relative")
	t.Setenv("HOME", "/home/user")
	if dir := dirOf("a/repo"); !strings.HasPrefix(dir, "/home/user/.local/state/baton/") {
		t.Error(dir)
	}
	if _, err := Dir("", filepath.Join(root, "missing")); err == nil {
		t.Error("a missing repository has a folder")
	}
}
