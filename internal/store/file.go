package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/baton-action/baton/internal/textfile"
	"github.com/baton-action/baton/internal/window"
)

// fileMode lets a later step that runs as another user read the files. Access is
// restricted by the mode of the folder instead.
const fileMode = 0o644

// readFlags open a file without following a symbolic link, which could lead a reader
// that is root out of the folder, and without waiting forever on a named pipe.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK | noFollow

// A file is one of the folder's files.
type file struct {
	path     string
	maxBytes int
}

// read returns the content of a regular file that is within its size limit.
func (f file) read() ([]byte, error) {
	if err := checkRegular(f.path); err != nil {
		return nil, err
	}
	in, err := os.OpenFile(f.path, readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return textfile.ReadAll(in, f.maxBytes, f.errTooLarge())
}

// readJSON decodes the file into value, if the file exists. version must point to
// the version field of value.
func (f file) readJSON(value any, version *int) (found bool, err error) {
	data, err := f.read()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	err = json.Unmarshal(textfile.ToUTF8(data), value)
	switch {
	case *version > Version: // This comes before err, because a newer file may not fit the types.
		return false, f.errNewer(*version)
	case err != nil:
		return false, f.errDamaged(err)
	case *version != Version:
		return false, f.errDamaged(errors.New("it has no version"))
	}
	return true, nil
}

// write replaces the file atomically. The caller holds the folder's lock, so a fixed
// temporary name is safe, and an existing temporary file is left from a killed writer.
func (f file) write(data []byte) error {
	if len(data) > f.maxBytes {
		return f.errTooLarge()
	}
	temp := file{path: f.path + ".tmp"}
	if err := temp.remove(); err != nil {
		return err
	}
	out, err := createNew(temp.path)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	if err = errors.Join(err, out.Sync(), out.Close()); err == nil {
		err = os.Rename(temp.path, f.path)
	}
	return errors.Join(err, temp.remove())
}

func (f file) writeJSON(value any) error { return f.write([]byte(window.JSON(value) + "\n")) }

// remove deletes the file if it exists.
func (f file) remove() error {
	if err := os.Remove(f.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f file) errNewer(version int) error {
	return fmt.Errorf("%s has version %d, from a newer Baton, and was left untouched: upgrade Baton, or use another state folder", f.path, version)
}

func (f file) errDamaged(cause error) error {
	return fmt.Errorf("%s is damaged (%w) and was left untouched: repair it, or move it away to start afresh", f.path, cause)
}

func (f file) errTooLarge() error {
	return fmt.Errorf("%s is limited to %d MiB: shorten what goes into it, or use another state folder", f.path, f.maxBytes>>20)
}

// createNew creates a file, and fails if anything is at the path, even a symbolic link.
func createNew(path string) (*os.File, error) {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err == nil {
		_ = out.Chmod(fileMode) // This overrides the umask. It fails on file systems without modes.
	}
	return out, err
}

// checkRegular returns an error if the path exists and is not a regular file.
func checkRegular(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file, so it was not opened: remove it", path)
	}
	return nil
}
