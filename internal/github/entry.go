package github

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// An entry describes a file or a folder of Files, as both fs.FileInfo and fs.DirEntry.
type entry struct {
	name string
	size int64
	mode fs.FileMode
}

func folderEntry(name string) entry { return entry{name: name, mode: fs.ModeDir | 0o555} }

func (e entry) Name() string               { return e.name }
func (e entry) Size() int64                { return e.size }
func (e entry) Mode() fs.FileMode          { return e.mode }
func (e entry) Type() fs.FileMode          { return e.mode.Type() }
func (e entry) IsDir() bool                { return e.mode.IsDir() }
func (e entry) ModTime() time.Time         { return time.Time{} }
func (e entry) Sys() any                   { return nil }
func (e entry) Info() (fs.FileInfo, error) { return e, nil }

type openFile struct {
	entry entry
	data  *bytes.Reader
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFile) Read(p []byte) (int, error) { return f.data.Read(p) }
func (f *openFile) Close() error               { return nil }

type openFolder struct {
	entry entry
	rest  []entry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFolder) Close() error               { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.entry.name, Err: errors.New("is a directory")}
}

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.rest) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.rest) {
		n = len(f.rest)
	}
	entries := lists.Map(f.rest[:n], func(e entry) fs.DirEntry { return e })
	f.rest = f.rest[n:]
	return entries, nil
}
