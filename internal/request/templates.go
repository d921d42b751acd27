package request

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/textfile"
)

// Templates past these limits are left unread: they only make a plan tidier.
const (
	MaxTemplates     = 50
	MaxTemplateBytes = 64 << 10
)

// Where GitHub looks for templates, in any letter case.
var (
	templateDirs  = []string{".github", ".", "docs"}
	templateNames = []string{"pull_request_template", "issue_template"}
)

// Templates returns the texts of a repository's issue and pull request
// templates and issue forms. It skips what it cannot read, and symbolic links.
func Templates(fsys fs.FS) []string {
	var texts []string
	for _, name := range templateFiles(fsys) {
		if len(texts) == MaxTemplates {
			break
		}
		data, readErr := textfile.ReadFile(fsys, name, MaxTemplateBytes)
		if text, err := textfile.Decode(data); cmp.Or(readErr, err) == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

func templateFiles(fsys fs.FS) []string {
	var files []string
	for _, dir := range templateDirs {
		entries, _ := fs.ReadDir(fsys, dir) // most repositories lack most of these
		for _, entry := range entries {
			stem := strings.TrimSuffix(entry.Name(), path.Ext(entry.Name()))
			if !strings.EqualFold(stem, templateNames[0]) && !strings.EqualFold(stem, templateNames[1]) {
				continue
			}
			name := path.Join(dir, entry.Name())
			if entry.Type().IsRegular() {
				files = append(files, name)
			} else if entry.IsDir() {
				files = append(files, regularFiles(fsys, name)...)
			}
		}
	}
	return files
}

func regularFiles(fsys fs.FS, dir string) []string {
	entries, _ := fs.ReadDir(fsys, dir)
	entries = lists.Filter(entries, func(e fs.DirEntry) bool { return e.Type().IsRegular() && !strings.HasPrefix(e.Name(), "config.") })
	return lists.Map(entries, func(e fs.DirEntry) string { return path.Join(dir, e.Name()) })
}
