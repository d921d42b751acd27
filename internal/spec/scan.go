package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/textfile"
)

// maxDepth allows archived/2025/11/042-name.
const maxDepth = 4

// specKitFile stands in for the README in a folder that spec-kit made.
const specKitFile = "spec.md"

// scan goes down level by level, since a folder that is no spec may group some.
func (f *Folder) scan() error {
	level, err := f.children(".")
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", f.dir, textfile.Cause(err))
	}
	seen := len(level)
	for depth := 1; depth <= maxDepth; depth++ {
		if seen > MaxFolders {
			return fmt.Errorf("%s has more than the limit of %d folders: move old specs elsewhere", f.dir, MaxFolders)
		}
		var next []*Spec
		for _, s := range level {
			if f.load(s) {
				f.Specs = append(f.Specs, s)
			} else if inside, err := f.children(s.dir); err == nil && seen <= MaxFolders {
				next, seen = append(next, inside...), seen+len(inside)
			}
		}
		level = next
	}
	slices.SortFunc(f.Specs, func(a, b *Spec) int { return cmp.Or(a.Number-b.Number, strings.Compare(a.dir, b.dir)) })
	f.index()
	return nil
}

// children returns a would-be spec for each folder in dir. A link is not
// followed, so that no spec is there twice, and no write goes through one.
func (f *Folder) children(dir string) ([]*Spec, error) {
	entries, err := fs.ReadDir(f.root.FS(), dir)
	var specs []*Spec
	for _, entry := range entries {
		s := &Spec{Name: entry.Name(), Main: f.config.Structure.DefaultFile, dir: path.Join(dir, entry.Name())}
		s.Path, s.Shelved = path.Join(f.dir, s.dir), strings.HasPrefix(s.dir, archiveDir+"/")
		s.Number, s.slug = f.splitName(s.Name)
		if entry.IsDir() && !strings.HasPrefix(s.Name, ".") {
			specs = append(specs, s)
		}
	}
	return specs, err
}

// splitName reads "042-name", with any prefix or date before the number.
func (f *Folder) splitName(name string) (number int, slug string) {
	const dateDigits = len("20060102")
	rest := strings.TrimPrefix(name, f.config.Structure.Prefix)
	if date, after, ok := strings.Cut(rest, "-"); ok && len(date) == dateDigits && isDigits(date) {
		rest = after
	}
	digits, slug, _ := strings.Cut(rest, "-")
	if !isDigits(digits) || len(digits) >= dateDigits || !strings.ContainsFunc(slug, unicode.IsLetter) {
		return -1, rest
	}
	number, _ = strconv.Atoi(digits)
	return number, slug
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// load fills the spec in, and reports whether the folder is one: it has a
// number, or else a README with a status.
func (f *Folder) load(s *Spec) bool {
	text, err := readAll(f.root, path.Join(s.dir, s.Main))
	if errors.Is(err, fs.ErrNotExist) {
		if other, otherErr := readAll(f.root, path.Join(s.dir, specKitFile)); !errors.Is(otherErr, fs.ErrNotExist) {
			s.Main, text, err = specKitFile, other, otherErr
		}
	}
	if err != nil {
		s.Problem = fmt.Sprintf("cannot read %s: %v", s.Main, textfile.Cause(err))
	} else if err := s.read(text); err != nil {
		s.Problem = err.Error()
	}
	return s.Number >= 0 || s.Problem == "" && s.dir != archiveDir
}
