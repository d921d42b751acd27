package github

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

const (
	// MaxFileBytes is the size of the largest file that Files reads.
	MaxFileBytes = 8 << 20
	// MaxFileRequests is the most folders and files that one Files reads: a
	// tenth of what a workflow's token may ask in an hour.
	MaxFileRequests = 100

	fullListing = 1000 // the contents API lists no more of a folder
)

// Files returns the repository at ref (a branch, a tag or a commit; the default
// branch if empty) as a read-only file system.
// It asks for each folder and file once, when it is first needed, and not at
// all for a path that its folder's listing lacks.
func (c *Client) Files(ctx context.Context, ref string) fs.FS {
	return &files{ctx: ctx, client: c, ref: ref, read: map[string]*content{}}
}

type files struct {
	ctx    context.Context // fs.FS has no place for one
	client *Client
	ref    string

	read map[string]*content
}

// content is what was read at one path. A failure is kept too, so that an
// outage is waited for only once.
type content struct {
	info     entry
	children []entry // by name
	data     []byte
	err      error
}

// contentJSON is a file, or one item of a folder.
type contentJSON struct {
	Name, Type, SHA   string
	Size              int64
	Encoding, Content string
}

func (in contentJSON) entry() entry {
	mode, ok := map[string]fs.FileMode{"file": 0o444, "dir": fs.ModeDir | 0o555, "symlink": fs.ModeSymlink | 0o444}[in.Type]
	if !ok {
		mode = fs.ModeIrregular // a submodule
	}
	return entry{name: in.Name, size: in.Size, mode: mode}
}

// Open implements fs.FS.
func (f *files) Open(name string) (fs.File, error) {
	info, err := f.stat(name)
	if err == nil && info.size > MaxFileBytes {
		err = errFileTooLarge
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	switch c := f.load(name); {
	case c.err != nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: c.err}
	case c.info.IsDir():
		return &openFolder{entry: c.info, rest: c.children}, nil
	default:
		return &openFile{entry: c.info, data: bytes.NewReader(c.data)}, nil
	}
}

// Stat implements fs.StatFS from the folder's listing, without reading the file.
func (f *files) Stat(name string) (fs.FileInfo, error) {
	info, err := f.stat(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return info, nil
}

func (f *files) stat(name string) (entry, error) {
	if !fs.ValidPath(name) {
		return entry{}, fs.ErrInvalid
	}
	if name == "." {
		return folderEntry("."), nil
	}
	parent, err := f.stat(path.Dir(name))
	if err != nil {
		return entry{}, err
	}
	if !parent.IsDir() {
		return entry{}, fs.ErrNotExist
	}
	folder := f.load(path.Dir(name))
	i, listed := slices.BinarySearchFunc(folder.children, entry{name: path.Base(name)}, byName)
	unlisted := path.Dir(name) == "." && errors.Is(folder.err, fs.ErrNotExist) // then the name itself is asked for
	switch {
	case folder.err != nil && !unlisted:
		return entry{}, folder.err
	case listed && folder.children[i].Type() != fs.ModeSymlink:
		return folder.children[i], nil
	case listed || unlisted || len(folder.children) >= fullListing:
		c := f.load(name)
		return c.info, c.err
	}
	return entry{}, fs.ErrNotExist
}

func byName(a, b entry) int { return strings.Compare(a.name, b.name) }

func (f *files) load(name string) *content {
	if c, ok := f.read[name]; ok {
		return c
	}
	if len(f.read) >= MaxFileRequests {
		return &content{err: fmt.Errorf("reading it would pass the limit of %d files and folders through GitHub's API", MaxFileRequests)}
	}
	c := &content{}
	if c.err = f.fetch(name, c); errors.Is(c.err, ErrNotFound) {
		c.err = fs.ErrNotExist
	}
	f.read[name] = c
	return c
}

func (f *files) fetch(name string, c *content) error {
	op, address := operation{"read " + name, readContents}, f.client.path("contents/%s", escapePath(name))
	if name == "." {
		op.what, address = "list the files", f.client.path("contents/")
	}
	if f.ref != "" {
		address += "?ref=" + url.QueryEscape(f.ref)
	}
	raw, err := get[json.RawMessage](f.ctx, f.client, op, address)
	if err != nil {
		return err
	}
	var items []contentJSON
	if json.Unmarshal(raw, &items) == nil {
		c.info, c.children = folderEntry(path.Base(name)), lists.Map(items, contentJSON.entry)
		slices.SortFunc(c.children, byName)
		return nil
	}
	var file contentJSON
	if err := json.Unmarshal(raw, &file); err != nil {
		return f.client.explain(op, err, "")
	}
	file.Name = path.Base(name) // GitHub follows a link to a file, and gives the target's
	c.info = file.entry()
	c.data, err = f.text(op, file)
	return err
}

func (f *files) text(op operation, file contentJSON) ([]byte, error) {
	switch {
	case file.Type != "file":
		return nil, fs.ErrNotExist // a submodule, or a link to no file of this repository
	case file.Size > MaxFileBytes:
		return nil, errFileTooLarge
	case file.Encoding == "base64":
		return base64.StdEncoding.DecodeString(file.Content)
	}
	// Over 1 MB, the contents API leaves the content out.
	return retry(f.ctx, f.client, op, func() ([]byte, error) {
		data, _, err := f.client.api.Git.GetBlobRaw(f.ctx, f.client.owner, f.client.name, url.PathEscape(file.SHA))
		return data, err
	})
}

var errFileTooLarge = fmt.Errorf("the file is over the limit of %d MiB for one read through GitHub's API", MaxFileBytes>>20)
