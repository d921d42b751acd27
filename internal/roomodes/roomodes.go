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
		return mode.Builtin(), []Warning{{File: File, Cause: "cannot list the repository: " + textfile.Cause(err).Error() + builtinOnly}}
	}
	if err == nil && !has(root, File) {
		return mode.Builtin(), nil
	}
	isListed := err == nil // A server may give a file and still not list its folder.
	data, err := textfile.ReadFile(fsys, File, MaxBytes)
	if errors.Is(err, fs.ErrNotExist) && !isListed {
		return mode.Builtin(), nil
	} else if err != nil {
		return mode.Builtin(), []Warning{{File: File, Cause: textfile.Cause(err).Error() + builtinOnly}}
	}
	parsed := parse(string(textfile.ToUTF8(data)))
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

func has(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
}
