package checkout

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/baton-action/baton/internal/textfile"
)

// A gitFolder is where git keeps a checkout's own files. The action's image has no git
// program, so they are read here.
type gitFolder struct {
	// own has HEAD and the index, and shared the configuration and the branches. They
	// differ only for a linked worktree.
	own, shared string
}

// gitFolderOf returns the git folder of the checkout at root. In a worktree or a
// submodule, .git is a file that names it.
func gitFolderOf(root string) gitFolder {
	own := filepath.Join(root, ".git")
	if named, ok := strings.CutPrefix(readGitFile(root, ".git", MaxFileBytes), "gitdir:"); ok {
		own = pathFrom(root, named)
	}
	return gitFolder{own, pathFrom(own, readGitFile(own, "commondir", MaxFileBytes))}
}

// pathFrom resolves a path in one of git's files, which may be relative to a folder.
func pathFrom(folder, path string) string {
	if path = strings.TrimSpace(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// readGitFile returns the content of a regular file of at most limit bytes, or "".
func readGitFile(folder, name string, limit int64) string {
	path := filepath.Join(folder, name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return ""
	}
	data, _ := os.ReadFile(path) // A file that cannot be read counts as missing.
	return string(data)
}

func (g gitFolder) sharedText(name string) string {
	return string(textfile.ToUTF8([]byte(readGitFile(g.shared, name, MaxFileBytes))))
}

func (g gitFolder) head() string { return strings.TrimSpace(readGitFile(g.own, "HEAD", MaxFileBytes)) }

// isAt reports whether the commit is the one that is checked out.
func (g gitFolder) isAt(commit string) bool {
	ref, isBranch := strings.CutPrefix(g.head(), "ref: ")
	if commit == "" || !isBranch {
		return commit != "" && ref == commit
	}
	if loose := g.sharedText(ref); loose != "" {
		return strings.TrimSpace(loose) == commit
	}
	return strings.Contains(g.sharedText("packed-refs"), commit+" "+ref+"\n")
}

// origin returns the address of the remote named origin, or "".
func (g gitFolder) origin() string {
	_, section, _ := strings.Cut(g.sharedText("config"), `[remote "origin"]`)
	section, _, _ = strings.Cut(section, "\n[")
	if urls := configValues(section, "url"); len(urls) > 0 {
		return urls[0]
	}
	return ""
}

// configValues returns the values of a key in the text of a git configuration file.
func configValues(text, key string) []string {
	var values []string
	for _, groups := range regexp.MustCompile(`(?mi)^\s*`+key+`\s*=[ \t]*(?:"(.*)"|([^#;\n]*))`).FindAllStringSubmatch(text, MaxPatterns) {
		values = append(values, strings.TrimSpace(groups[1]+groups[2]))
	}
	return values
}
