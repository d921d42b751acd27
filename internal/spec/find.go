package spec

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// index files each spec under its folder, its name, its slug and its number.
func (f *Folder) index() {
	f.byName = map[string][]*Spec{}
	for _, s := range f.Specs {
		names := []string{s.dir, s.Name, s.slug}
		if s.Number >= 0 {
			names = append(names, strconv.Itoa(s.Number))
		}
		for _, name := range distinct(names) {
			name = strings.ToLower(name)
			f.byName[name] = append(f.byName[name], s)
		}
	}
}

// lookup returns the specs that a reference could mean.
func (f *Folder) lookup(name string) []*Spec {
	if n, err := strconv.Atoi(strings.TrimPrefix(name, "#")); err == nil {
		name = strconv.Itoa(n)
	}
	found := f.byName[strings.ToLower(name)]
	if i := slices.IndexFunc(found, func(s *Spec) bool { return s.dir == name }); i >= 0 {
		return found[i : i+1]
	}
	return found
}

// FindFile returns the spec that a number, a name or a folder means, and the
// file in it that the rest of specPath names, or else its README.
func (f *Folder) FindFile(specPath string) (s *Spec, file string, err error) {
	parts := strings.Split(strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(specPath), `\`, "/"), "/"), "/")
	if len(parts) > 1 && parts[0] == "" || slices.Contains(parts, "..") {
		return nil, "", fmt.Errorf("%.200q leaves the specs folder: give a spec's number or name", specPath)
	}
	parts = strings.Split(strings.TrimPrefix(path.Join(parts...), f.dir+"/"), "/")
	for n := min(len(parts), maxDepth); n > 0; n-- {
		switch found := f.lookup(path.Join(parts[:n]...)); {
		case len(found) > 1:
			return nil, "", fmt.Errorf("%.200q could be any of %s: give the folder", specPath, strings.Join(Paths(found), ", "))
		case len(found) == 1 && n == len(parts):
			return found[0], found[0].Main, nil
		case len(found) == 1:
			return found[0], path.Join(parts[n:]...), nil
		}
	}
	if len(f.Specs) == 0 {
		return nil, "", fmt.Errorf("Spec not found: %.200s. There are no specs in %s/", specPath, f.dir)
	}
	return nil, "", fmt.Errorf("Spec not found: %.200s. Give the number, name or folder of one of the %d specs in %s/", specPath, len(f.Specs), f.dir)
}

// Find is [Folder.FindFile] for a spec as a whole.
func (f *Folder) Find(specPath string) (*Spec, error) {
	s, file, err := f.FindFile(specPath)
	if err == nil && file != s.Main {
		return nil, fmt.Errorf("%.200q is a file of a spec: give the spec, %s", specPath, s.Name)
	}
	return s, err
}

// FindAll finds each spec once. With no paths, it returns those outside the
// archive folder.
func (f *Folder) FindAll(specPaths []string) ([]*Spec, error) {
	wanted := map[*Spec]bool{}
	for _, specPath := range specPaths {
		s, err := f.Find(specPath)
		if err != nil {
			return nil, err
		}
		wanted[s] = true
	}
	return slices.DeleteFunc(slices.Clone(f.Specs), func(s *Spec) bool { return !wanted[s] && (len(wanted) > 0 || s.Shelved) }), nil
}

// Paths returns the specs' paths.
func Paths(specs []*Spec) []string { return lists.Map(specs, func(s *Spec) string { return s.Path }) }

// Resolve returns the README of the spec that a number, a name or a folder
// means, or the file in it that specPath goes on to name, as in "42/tasks.md".
// The path starts with root, and leads to a regular file in the specs folder.
func Resolve(root, specPath string) (file string, err error) {
	f, err := Open(root)
	if err != nil {
		return "", err
	}
	defer f.Close()
	s, file, err := f.FindFile(specPath)
	if err == nil {
		_, err = f.Read(s, file)
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(root, s.Path, file), nil
}
