package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// fileMode lets a later step that runs as another user read what this one
// wrote. The folder's own mode decides who gets that far.
const fileMode = 0o644

// A file is one of the folder's files, with its limit in bytes.
type file struct {
	path  string
	limit int64
}

// read refuses anything but a regular file within the limit: a link could lead
// a reader that is root out of the folder, and a pipe would hang it.
func (f file) read() ([]byte, error) {
	in, err := os.OpenFile(f.path, os.O_RDONLY|syscall.O_NONBLOCK|noFollow, 0)
	if err != nil {
		if irregular := checkRegular(f.path); irregular != nil {
			return nil, irregular
		}
		return nil, err
	}
	defer in.Close()
	info, err := in.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, notRegular(f.path)
	case info.Size() > f.limit:
		return nil, f.tooLarge()
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(in, data); err != nil {
		return nil, fmt.Errorf("reading %s: %w", f.path, err)
	}
	return data, nil
}

// write replaces the file in one step. The caller holds the lock, so one
// temporary name will do, and what a killed writer left there is removed.
func (f file) write(data []byte) error {
	if int64(len(data)) > f.limit {
		return f.tooLarge()
	}
	next := file{path: f.path + ".tmp"}
	if err := next.remove(); err != nil {
		return err
	}
	out, err := create(next.path)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	if err = errors.Join(err, out.Sync(), out.Close()); err == nil {
		err = os.Rename(next.path, f.path)
	}
	if err != nil {
		return errors.Join(err, next.remove())
	}
	return nil
}

// create makes a new file. It never follows a link.
func create(path string) (*os.File, error) {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err == nil {
		_ = out.Chmod(fileMode) // undoes the umask; some mounts have no modes to set
	}
	return out, err
}

func (f file) remove() error {
	if err := os.Remove(f.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f file) encode(value any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	if int64(data.Len()) > f.limit {
		return nil, f.tooLarge()
	}
	return data.Bytes(), nil
}

// decode fills value, whose version field is at version. The version is looked
// at before any error, since a newer file need not fit today's types.
func (f file) decode(data []byte, value any, version *int) error {
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), value) // an editor may add the mark
	switch {
	case *version > Version:
		return f.newer(*version)
	case err != nil:
		return f.damaged(err)
	case *version != Version:
		return f.damaged(errors.New("it has no version"))
	}
	return nil
}

func (f file) newer(version int) error {
	return fmt.Errorf("%s has version %d, from a newer Baton, and was left untouched: upgrade Baton, or use another state folder", f.path, version)
}

func (f file) damaged(cause error) error {
	return fmt.Errorf("%s is damaged (%w) and was left untouched: repair it, or move it away to start afresh", f.path, cause)
}

func (f file) tooLarge() error {
	return fmt.Errorf("%s is limited to %d MiB: shorten what goes into it, or use another state folder", f.path, f.limit>>20)
}

// checkRegular passes a regular file, and a path where there is nothing.
func checkRegular(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return notRegular(path)
	}
	return nil
}

func notRegular(path string) error {
	return fmt.Errorf("%s is not a regular file, so it was not opened: remove it", path)
}
