package sidecar

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// marker is the folder's .gitignore. It keeps the folder out of commits if it
// is inside the checkout, and shows that the folder is Baton's to replace.
const marker = "# Baton's sidecar\n*\n"

// install makes the folder anew, with the binary in it.
func (p Place) install() error {
	source := p.Program
	if source == "" {
		var err error
		if source, err = os.Executable(); err != nil {
			return err
		}
	}
	program, err := os.Open(source)
	if err != nil {
		return err
	}
	defer program.Close()
	if err := p.clear(); err != nil {
		return err
	}
	if err := os.MkdirAll(p.Dir, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(p.Dir, ".gitignore"), []byte(marker), 0o644); err != nil {
		return err
	}
	out, err := os.OpenFile(filepath.Join(p.Dir, programName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, program)
	return errors.Join(err, out.Chmod(0o755), out.Close())
}

// clear removes what an earlier job left, and nothing that is anyone else's.
func (p Place) clear() error {
	info, err := os.Lstat(p.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.IsDir() && isMarker(filepath.Join(p.Dir, ".gitignore")) {
		return os.RemoveAll(p.Dir)
	}
	if !info.IsDir() || os.Remove(p.Dir) != nil {
		return errors.New("something that Baton did not make is already there")
	}
	return nil
}

func isMarker(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > int64(len(marker)) {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && string(text) == marker
}

// chownToRunnerUser lets the later steps use the folder. An action's container runs as
// root, and they seldom do.
func (p Place) chownToRunnerUser() error {
	if os.Geteuid() != 0 {
		return nil
	}
	if err := os.Chmod(p.Dir, 0o755); err != nil {
		return err
	}
	for _, hint := range p.ownerHints {
		if uid, gid, ok := owner(hint); ok && uid != 0 && p.chown(uid, gid) == nil {
			return nil
		}
	}
	// Nothing shows who comes next. The state is untrusted in any case, and the
	// binary stays root's.
	return os.Chmod(p.StateDir(), 0o777)
}

// chown gives the folder itself away last, so that nobody else can put a link
// in it while root walks it.
func (p Place) chown(uid, gid int) error {
	var paths []string
	err := filepath.WalkDir(p.Dir, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	for i := len(paths) - 1; i >= 0 && err == nil; i-- {
		err = os.Lchown(paths[i], uid, gid)
	}
	return err
}
