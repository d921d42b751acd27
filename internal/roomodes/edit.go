package roomodes

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/baton-action/baton/internal/mode"
)

// MayEdit reports whether the mode may edit the path, which is relative to the
// repository's root, in a task that has the given files. A path that leaves the
// root matches no limited grant. The caller resolves symbolic links first, and
// treats an error, such as a match that ran out of time, as a denial.
func MayEdit(m mode.Mode, relPath string, taskFiles []string) (bool, error) {
	relPath = clean(relPath)
	for _, g := range m.Groups {
		switch {
		case g.Group != mode.Edit:
			continue
		case g.FileRegex == "":
			return true, nil
		case !fs.ValidPath(relPath):
			continue
		case g.TaskFiles && slices.ContainsFunc(taskFiles, func(f string) bool { return clean(f) == relPath }):
			return true, nil
		}
		matched, err := match(g.FileRegex, relPath)
		if err != nil {
			return false, fmt.Errorf("mode %s: %w", m.Slug, err)
		}
		if matched {
			return true, nil
		}
	}
	return false, nil
}

func clean(p string) string { return path.Clean(filepath.ToSlash(p)) }
