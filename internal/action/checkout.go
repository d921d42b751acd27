package action

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/roomodes"
)

// findCheckout sets the root of the workflow's own checkout, which actions/checkout
// puts in a folder of the workspace if it is given a path.
func (j *job) findCheckout() {
	j.checkout = checkout.Job{Workspace: j.context.Workspace, Repository: j.context.Repository, Commit: j.context.SHA}.Root()
	switch folder := j.checkoutFolder(); {
	case folder != "":
		j.runner.Info("The checkout is in the folder " + folder + ".")
	case j.checkout == "" && j.context.Workspace != "":
		j.runner.Info("The workspace holds only other repositories than " + j.context.Repository + ", so Baton reads none of its files.")
	}
}

// checkoutFolder returns the checkout's path from the workspace, or "" if it is the workspace itself.
func (j *job) checkoutFolder() string {
	folder, err := filepath.Rel(j.context.Workspace, j.checkout)
	if err != nil || folder == "." {
		return ""
	}
	return filepath.ToSlash(folder)
}

// leavesOutModes reports whether a sparse checkout lacks .roomodes or a mode's rules.
func (j *job) leavesOutModes() bool {
	tree, err := checkout.Open(j.checkout)
	if err != nil {
		return false
	}
	defer tree.Close()
	return tree.MayHave(roomodes.File) && slices.ContainsFunc(tree.LeftOut(), func(path string) bool {
		return path == roomodes.File || strings.HasPrefix(path, ".roo/") || strings.HasPrefix(path, ".roorules-")
	})
}
