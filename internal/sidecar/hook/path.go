package hook

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/store"
)

// The limits on a path, which are Linux's.
const (
	MaxPathBytes = 4096
	maxLinks     = 40
)

// pathArguments are the names under which tools take a path.
type pathArguments struct {
	File        string `json:"file_path"`
	Notebook    string `json:"notebook_path"`
	Path        string `json:"path"`
	Source      string `json:"source"`
	Destination string `json:"destination"`
}

// targetPaths returns every real path that the tool's arguments could mean.
func (c *call) targetPaths() ([]string, error) {
	args, err := arguments[pathArguments](c.input)
	if err != nil {
		return nil, err
	}
	var targets []string
	for _, path := range []string{args.File, args.Notebook, args.Path, args.Source, args.Destination} {
		if path == "" {
			continue
		}
		resolved, err := c.resolvePath(path)
		if err != nil {
			return nil, deny("The path %.200q cannot be followed: %v. Use the file's real path.", path, err)
		}
		targets = append(targets, resolved...)
	}
	if slices.ContainsFunc(targets, c.stateFolderMatcher()) {
		return nil, errStateFolder
	}
	return targets, nil
}

var errStateFolder = denial("Baton's state folder is closed to the agent. Read and change the plan with get_task, create_task and update_task.")

func (c *call) guardRead(who caller) error {
	if _, err := c.targetPaths(); err != nil {
		return err
	}
	return who.require(mode.Read, "read files")
}

func (c *call) guardEdit(who caller, state *store.State, k toolKind) error {
	if err := who.require(mode.Edit, "edit files"); err != nil {
		return err
	}
	if k == otherMCPEditTool {
		if err := who.require(mode.MCP, "use the tools of other MCP servers"); err != nil {
			return err
		}
	}
	targets, err := c.targetPaths()
	if _, denied := errors.AsType[denial](err); denied {
		return err
	}
	if len(targets) == 0 {
		if k == otherMCPEditTool && who.mode.EditsAnything() {
			return nil // Another server may name its path argument differently.
		}
		return deny("This call of %.80s does not say which file it changes. Use Edit or Write with a file_path.", c.input.Tool)
	}
	if !who.checkoutOnly && who.mode.EditsAnything() {
		return nil
	}
	var paths []string
	for _, target := range targets {
		rel, inside := relativeTo(c.root, target)
		if !inside {
			return who.refuse(fmt.Sprintf("edit %.200s, which is outside the checkout", target))
		}
		if slices.Contains(strings.Split(strings.ToLower(rel), "/"), ".git") {
			return who.refuse("edit git's own files")
		}
		if err := who.mayEdit(rel); err != nil {
			return err
		}
		paths = append(paths, rel)
	}
	c.recordPendingEdits(who, state, paths)
	return nil
}

func (who caller) mayEdit(rel string) error {
	if err := who.require(mode.Edit, "edit files"); err != nil {
		return err
	}
	allowed, err := roomodes.MayEdit(who.mode, rel, who.files)
	switch {
	case err != nil:
		return who.refuse(fmt.Sprintf("edit %.200s, since its fileRegex failed: %v", rel, err))
	case !allowed:
		return who.refuse(fmt.Sprintf("edit %.200s. It may edit only %s", rel, who.mode.EditRights()))
	}
	return nil
}

// denyStateAccess denies a command that names the state folder. It cannot stop a
// command that computes the path while it runs.
func (c *call) denyStateAccess(command string, words []string) error {
	if dir := c.store.Dir(); filepath.IsAbs(dir) && (strings.Contains(command, dir+"/") || strings.HasSuffix(command, dir)) {
		return errStateFolder
	}
	inState := c.stateFolderMatcher()
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if _, value, ok := strings.Cut(word, "="); ok {
			word = value
		}
		// A word that cannot be resolved is not a path.
		if resolved, _ := c.resolvePath(word); word != "" && slices.ContainsFunc(resolved, inState) {
			return errStateFolder
		}
	}
	return nil
}

// stateFolderMatcher returns a function that reports whether a resolved path is in the state
// folder. In a workflow, the folder above it counts too if this binary is in it.
func (c *call) stateFolderMatcher() func(path string) bool {
	dir, err := filepath.Abs(c.store.Dir())
	if err == nil {
		dir, err = followLinks(dir)
	}
	if err != nil {
		return func(string) bool { return true }
	}
	if program, err := os.Executable(); err == nil && c.run.MustPush && filepath.Dir(program) == filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	// Some file systems ignore letter case.
	return func(path string) bool {
		_, inside := relativeTo(strings.ToLower(dir), strings.ToLower(path))
		return inside
	}
}

// resolvePath returns the real paths that a path could mean. There are two when
// ".." follows a link, since a tool may remove it before the system sees it.
func (c *call) resolvePath(path string) ([]string, error) {
	if len(path) > MaxPathBytes || strings.ContainsRune(path, 0) {
		return nil, fmt.Errorf("it has a NUL or is over %d bytes", MaxPathBytes)
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		path = home + "/" + rest
	}
	if !filepath.IsAbs(path) {
		dir, err := filepath.Abs(cmp.Or(c.input.Dir, c.root))
		if err != nil {
			return nil, err
		}
		path = dir + "/" + path
	}
	var resolved []string
	for _, spelling := range slices.Compact([]string{path, filepath.Clean(path)}) {
		target, err := followLinks(spelling)
		if err != nil {
			return nil, err
		}
		resolved = append(resolved, target)
	}
	return resolved, nil
}

// followLinks resolves an absolute path as the system would on creating it. Unlike
// [filepath.EvalSymlinks] it goes on past what does not exist, so it also sees
// where a dangling link leads.
func followLinks(path string) (string, error) {
	current, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(current, name)
		target, err := os.Readlink(next)
		if err != nil {
			current = next
			continue
		}
		if links++; links > maxLinks {
			return "", errors.New("it has too many links")
		}
		if filepath.IsAbs(target) {
			current, target = splitRoot(target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return current, nil
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), filepath.ToSlash(path[len(volume):])
}

// relativeTo returns the path from dir, with forward slashes, if it is dir or in it.
func relativeTo(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}
