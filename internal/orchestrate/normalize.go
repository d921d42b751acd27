package orchestrate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// normalize refuses an edit that is past a limit or names an unknown mode, and puts
// its title, mode, ids and paths into the form in which plans keep them.
func (op operation) normalize(e *plan.Edit) error {
	if err := e.CheckLimits(); err != nil {
		return err
	}
	if e.Title != nil {
		if e.Title = new(sanitize.Line(*e.Title)); *e.Title == "" {
			return errNoTitle
		}
	}
	if e.Mode != nil {
		m, err := op.run.Modes.Find(*e.Mode)
		if err != nil {
			return err
		}
		e.Mode = &m.Slug
	}
	if e.Dependencies != nil {
		e.Dependencies = new(slices.Clone(*e.Dependencies))
		for i, text := range *e.Dependencies {
			if id, ok := plan.ParseID(text); ok {
				(*e.Dependencies)[i] = id
			}
		}
	}
	if e.Files != nil {
		e.Files = new(slices.Clone(*e.Files))
		return op.session.makeRelative(*e.Files)
	}
	return nil
}

// makeRelative rewrites the paths relative to the repository, so that equal files compare equal.
func (s *Session) makeRelative(files []string) error {
	for i, file := range files {
		path := file
		if inside, err := filepath.Rel(s.repo, file); err == nil {
			path = inside
		}
		// The client may know the repository by a path with a link in it.
		if folder, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil && filepath.IsAbs(file) && !filepath.IsLocal(path) {
			path, _ = filepath.Rel(s.repo, filepath.Join(folder, filepath.Base(file))) // An empty path is refused below.
		}
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q is not a path inside the repository: give files relative to its root", file)
		}
		files[i] = filepath.ToSlash(filepath.Clean(path))
		if strings.HasSuffix(file, "/") {
			files[i] += "/"
		}
	}
	return nil
}
