package checkout

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
)

// The limits on the search of a workspace. A path such as go/src/github.com/owner/name is five deep.
const (
	MaxCheckoutDepth   = 6
	maxSearchedFolders = 10_000
)

// A Job says whose checkout to look for in a workflow's workspace.
type Job struct {
	Workspace string
	// Repository is "owner/name", and Commit the one that the workflow runs on.
	Repository, Commit string
}

// A likeness says how surely a folder is the job's own checkout. A higher one wins.
type likeness int

const (
	notCheckout likeness = iota
	otherRepository
	// download is what actions/checkout leaves where the job has no git: the files, without a .git.
	download
	unknownOrigin
	// sameName is a fork, or a clone of unknown origin in a folder with the repository's name.
	sameName
	sameCommit
	sameOrigin
	sameOriginAndCommit
)

// Root returns the root of the job's own checkout. That is the workspace, unless
// actions/checkout was given a path. Of several checkouts it chooses the one whose origin is
// the job's repository, and then the one at the job's commit. It returns "" if the workspace
// holds nothing but other repositories.
func (j Job) Root() string {
	top := j.likenessOf(j.Workspace)
	if j.Workspace == "" || top > otherRepository {
		return j.Workspace
	}
	folder, found := j.bestBelowWorkspace()
	switch {
	case found >= sameCommit:
		return folder
	case top == otherRepository: // A workflow may check out another repository on purpose, to plan against it.
		return j.Workspace
	case found > download:
		return folder
	case found == notCheckout, hasFile(j.Workspace):
		return j.Workspace
	case found == download:
		return folder
	}
	return ""
}

// bestBelowWorkspace searches level by level, so that of two equal folders the higher one wins.
func (j Job) bestBelowWorkspace() (best string, found likeness) {
	level, left := []string{j.Workspace}, maxSearchedFolders
	for range MaxCheckoutDepth {
		var next []string
		for _, parent := range level {
			entries, _ := os.ReadDir(parent) // A folder that cannot be read holds no checkout.
			for _, entry := range entries {
				if !entry.IsDir() || entry.Name() == ".git" {
					continue
				}
				folder := filepath.Join(parent, entry.Name())
				if like := j.likenessOf(folder); like > found {
					best, found = folder, like
				}
				if left--; left == 0 || found == sameOriginAndCommit {
					return best, found
				}
				if !filekind.Foreign(entry.Name()) {
					next = append(next, folder)
				}
			}
		}
		level = next
	}
	return best, found
}

func (j Job) likenessOf(folder string) likeness {
	if !isRoot(folder) {
		// The repository that runs a workflow has one.
		if _, err := os.Lstat(filepath.Join(folder, ".github", "workflows")); err == nil {
			return download
		}
		return notCheckout
	}
	git, wanted := gitFolderOf(folder), strings.ToLower(j.Repository)
	origin, isAtCommit := repositoryAt(git.origin()), git.isAt(j.Commit)
	switch {
	case origin == wanted && isAtCommit:
		return sameOriginAndCommit
	case origin == wanted:
		return sameOrigin
	case isAtCommit:
		return sameCommit
	case path.Base(origin) == path.Base(wanted), origin == "" && strings.EqualFold(filepath.Base(folder), path.Base(wanted)):
		return sameName
	case origin == "":
		return unknownOrigin
	}
	return otherRepository
}

// repositoryAt returns "owner/name" in lower case for the address of a remote on a server,
// such as https://github.com/owner/name or git@github.com:owner/name.git. Otherwise it returns "".
func repositoryAt(address string) string {
	address = strings.TrimSuffix(strings.TrimRight(strings.ToLower(address), "/"), ".git")
	parts := strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == ':' })
	if len(parts) < 3 || !strings.Contains(address, ":") || parts[0] == "file" {
		return ""
	}
	return strings.Join(parts[len(parts)-2:], "/")
}

func hasFile(folder string) bool {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read has none.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Type().IsRegular() })
}
