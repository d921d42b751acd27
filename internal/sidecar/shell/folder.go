package shell

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
)

// folders are all those in which a command may start. Which one it is can depend on
// whether an earlier command of the line succeeded.
type folders []string

// maxFolders bounds the work on a line with many cd commands.
const maxFolders = 16

func (f folders) with(more folders) folders { return lists.Unique(slices.Concat(f, more)) }

// enter returns where cd or git -C leads. After a link, ".." leads cd and git to different folders,
// so both count.
func (f folders) enter(target word) (folders, error) {
	if target.isComputed || target.isPattern || strings.IndexAny(target.text, "~-+") == 0 {
		return nil, errors.New("the shell works out its folder: write it out")
	}
	var entered folders
	for _, from := range f {
		path := pathFrom(from, target.text)
		entered = entered.with(folders{filepath.Clean(path)})
		if physical, err := filepath.EvalSymlinks(path); err == nil {
			entered = entered.with(folders{physical})
		}
	}
	if len(entered) > maxFolders {
		return nil, errors.New("it changes its folder too often")
	}
	return entered, nil
}

// pathFrom does not clean the result, so that the system can resolve its links.
func pathFrom(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return folder + string(filepath.Separator) + path
}

func (f folders) exist() bool {
	return !slices.ContainsFunc(f, func(folder string) bool {
		info, err := os.Stat(folder)
		return err != nil || !info.IsDir()
	})
}

// hasFileLikeOption reports whether a pattern such as * could become an option in one of the folders.
func (f folders) hasFileLikeOption() bool {
	return slices.ContainsFunc(f, func(folder string) bool {
		entries, _ := os.ReadDir(folder) // The shell cannot list it either.
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name()[0] == '-' })
	})
}

// checkFolder refuses a folder in which git would work on another repository than the checkout.
func (c Checkout) checkFolder(folder string) error {
	if resolved, err := checkout.RealPath(folder); err == nil {
		folder = resolved
	}
	for at := folder; at != c.Root; at = filepath.Dir(at) {
		if at == filepath.Dir(at) || isRepository(at) {
			return fmt.Errorf("it runs git in %.200s, which is no part of the repository at %s", folder, c.Root)
		}
	}
	return nil
}

// isRepository is true for a bare repository too, which a checkout can hold as plain files.
func isRepository(folder string) bool {
	has := func(name string) bool { return exists(filepath.Join(folder, name)) }
	return has(".git") || has("HEAD") && (has("objects") || has("commondir"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
