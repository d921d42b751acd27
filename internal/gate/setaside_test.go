package gate

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, r Repo, files map[string]string) {
	t.Helper()
	for path, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(r.Root, path)), 0o755))
		must(t, os.WriteFile(filepath.Join(r.Root, path), []byte(content), 0o644))
	}
}

func wantFiles(t *testing.T, r Repo, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(r.Root), ".", func(path string, entry fs.DirEntry, err error) error {
		if path == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			content, _ := os.ReadFile(filepath.Join(r.Root, path))
			got[path] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the checkout has %v, want %v", got, want)
	}
}

var (
	before  = map[string]string{"edited": "old", "gone/file": "old", "was a file": "old", "other": "mine"}
	after   = map[string]string{"edited": "new", "new/file": "new", "was a file/inside": "new", "other": "mine"}
	changed = []string{"edited", "gone/file", "new/file", "was a file", "was a file/inside"}
)

// changedRepo returns a checkout whose commit has the files of before, and whose working tree has those of after.
func changedRepo(t *testing.T) (r Repo, base string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	r = Repo{Root: t.TempDir()}
	_, err := r.git(t.Context(), "init")
	must(t, err)
	write(t, r, before)
	base, err = r.Commit(t.Context(), []string{"edited", "gone/file", "was a file"}, "Start")
	must(t, err)
	must(t, os.RemoveAll(filepath.Join(r.Root, "gone")))
	must(t, os.Remove(filepath.Join(r.Root, "was a file")))
	write(t, r, after)
	return r, base
}

func TestWithout(t *testing.T) {
	r, base := changedRepo(t)
	lock, err := r.Lock(t.Context())
	must(t, err)
	defer lock.Close()
	seconds := map[int64]bool{}
	noteSecond := func() {
		info, err := os.Stat(filepath.Join(r.Root, "edited"))
		must(t, err)
		seconds[info.ModTime().Unix()] = true
	}
	noteSecond()
	must(t, lock.Without(t.Context(), base, changed, func() {
		noteSecond()
		wantFiles(t, r, before)
	}))
	wantFiles(t, r, after)
	if noteSecond(); len(seconds) != 3 {
		t.Errorf("three versions of one size have the times %v", seconds)
	}
}

func TestChangesSurviveAServerThatIsKilled(t *testing.T) {
	r, base := changedRepo(t)
	lock, err := r.Lock(t.Context())
	must(t, err)
	paths, err := lock.moveAside(changed)
	must(t, err)
	must(t, lock.checkOut(t.Context(), base, paths))
	must(t, r.Recover(t.Context())) // While the first server lives, a second leaves its files alone.
	wantFiles(t, r, before)
	must(t, lock.Close())
	must(t, r.Recover(t.Context()))
	wantFiles(t, r, after)
}

func TestStash(t *testing.T) {
	r, _ := changedRepo(t)
	_, err := r.git(t.Context(), "rm", "--cached", "gone/file")
	must(t, err)
	must(t, r.Stash(t.Context(), changed[:3], "Blocked"))
	wantFiles(t, r, map[string]string{"edited": "old", "gone/file": "old", "was a file/inside": "new", "other": "mine"})
}
