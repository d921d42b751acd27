package checkout

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// maxIndexBytes bounds git's index, which takes about 100 bytes for each file.
const maxIndexBytes = 256 << 20

// LeftOut returns the files that the repository has and a sparse checkout leaves out, sorted.
// A submodule, or a folder in a sparse index, has a final slash and stands for all that is in it.
func (t Tree) LeftOut() []string { return t.leftOut() }

// MayHave reports whether the repository has the path, as far as the checkout can tell: it is in
// the tree, a sparse checkout leaves it out, or it is in a submodule that is not checked out.
func (t Tree) MayHave(file string) bool {
	file = strings.TrimSuffix(file, "/")
	if t.Has(file) || t.leavesOut(file) {
		return true
	}
	return slices.ContainsFunc(t.submodules(), func(folder string) bool {
		return strings.HasPrefix(file+"/", folder+"/") && !t.Has(folder+"/.git")
	})
}

// leavesOut reports whether the path is a file that is left out, a folder that holds one, or in a
// folder that is left out whole.
func (t Tree) leavesOut(file string) bool {
	leftOut := t.leftOut()
	if _, found := slices.BinarySearch(leftOut, file); found {
		return true
	}
	i, _ := slices.BinarySearch(leftOut, file+"/")
	holdsNext := i < len(leftOut) && strings.HasPrefix(leftOut[i], file+"/")
	isInPrevious := i > 0 && strings.HasSuffix(leftOut[i-1], "/") && strings.HasPrefix(file, leftOut[i-1])
	return holdsNext || isInPrevious
}

// readSubmodules returns the folders that .gitmodules names.
func (t Tree) readSubmodules() []string {
	text := t.Text(".gitmodules")
	if text == "" {
		return nil
	}
	return lists.Map(configValues(text, "path"), path.Clean)
}

func (t Tree) readLeftOut() []string {
	folder, err := RealPath(t.root.Name())
	if err != nil {
		return nil
	}
	root, _ := Root(folder)
	git := gitFolderOf(root)
	if readGitFile(git.own, "info/sparse-checkout", MaxFileBytes) == "" {
		return nil
	}
	hashBytes := sha1Bytes
	if slices.Contains(configValues(git.sharedText("config"), "objectformat"), "sha256") {
		hashBytes = sha256Bytes
	}
	// The tree may be a subfolder of the repository, and the index has paths from the root.
	prefix := strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(folder, root))+"/", "/")
	var files []string
	for _, file := range skippedInIndex(readGitFile(git.own, "index", maxIndexBytes), hashBytes) {
		if inTree, ok := strings.CutPrefix(file, prefix); ok {
			files = append(files, inTree)
		}
	}
	slices.Sort(files) // A submodule's slash may have changed its place.
	return files
}
