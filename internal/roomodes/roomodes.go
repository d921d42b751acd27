// Package roomodes reads a repository's own modes from Roo Code's files, and
// says which paths a mode may edit.
//
// [Load] finds the files. text.go and json.go turn .roomodes into a tree that
// knows its lines, modes.go takes the modes from the tree, and rules.go adds
// their rules files. [MayEdit] applies a mode's fileRegex.
package roomodes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/textfile"
)

// File is the name of the modes file, in the repository's root.
const File = ".roomodes"

// MaxBytes bounds the modes file, and apart from it all rules files together.
const MaxBytes = 4 << 20

// A Warning says what was left out of the modes, and why.
type Warning struct {
	File string `json:"file"`
	// Line counts from 1. It is 0 when the cause is the file as a whole.
	Line  int    `json:"line,omitempty"`
	Cause string `json:"cause"`
}

// String returns "file:line: cause". It can quote the repository's text.
func (w Warning) String() string {
	if w.Line == 0 {
		return w.File + ": " + w.Cause
	}
	return fmt.Sprintf("%s:%d: %s", w.File, w.Line, w.Cause)
}

const builtinOnly = "; only the built-in modes are loaded"

// Load returns the built-in modes with the repository's modes and rules
// applied. What cannot be used is left out with a warning, so the set is always
// usable.
//
// Each call on fsys may be a request, so Load lists folders instead of probing
// for names. Without a modes file, listing the root is all that it does.
func Load(fsys fs.FS) (mode.Set, []Warning) {
	root, err := fs.ReadDir(fsys, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return mode.Builtin(), []Warning{{File: File, Cause: "cannot list the repository: " + reason(err) + builtinOnly}}
	}
	entry := find(root, File)
	if err != nil { // a server may give a file and still not list its folder
		if info, err := fs.Stat(fsys, File); err == nil {
			entry = fs.FileInfoToDirEntry(info)
		}
	}
	if entry == nil {
		return mode.Builtin(), nil
	}
	text, err := readText(fsys, File, entry, MaxBytes)
	if err != nil {
		return mode.Builtin(), []Warning{{File: File, Cause: reason(err) + builtinOnly}}
	}
	parsed := parse(text)
	if parsed.failed {
		return mode.Builtin(), parsed.warnings
	}
	modes := mode.Builtin().With(parsed.modes)
	return modes, append(parsed.warnings, addRules(fsys, root, modes)...)
}

// LoadDir is [Load] for a checkout, opened so that no link in it leads out.
func LoadDir(dir string) (mode.Set, []Warning, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()
	modes, warnings := Load(root.FS())
	return modes, warnings, nil
}

func find(entries []fs.DirEntry, name string) fs.DirEntry {
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name }); i >= 0 {
		return entries[i]
	}
	return nil
}

var errTooLarge = fmt.Errorf("it is over the limit of %d MiB", MaxBytes>>20)

// readText reads a regular file as UTF-8, or as UTF-16 if its BOM says so. It
// looks before it opens, because opening a pipe blocks.
func readText(fsys fs.FS, name string, entry fs.DirEntry, limit int) (string, error) {
	kind, err := typeOf(fsys, name, entry)
	if err != nil {
		return "", err
	}
	if !kind.IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	f, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := textfile.ReadAll(f, limit, errTooLarge)
	return string(textfile.ToUTF8(data)), err
}

// typeOf returns the type of the entry, or of what it links to.
func typeOf(fsys fs.FS, name string, entry fs.DirEntry) (fs.FileMode, error) {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type(), nil
	}
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return 0, err
	}
	return info.Mode().Type(), nil
}

// reason is the error without the path, which the warning already has.
func reason(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}
