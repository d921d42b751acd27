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

// targets returns every real path that the tool's arguments could mean.
func (c *call) targets() ([]string, error) {
	args, err := arguments[pathArguments](c.input)
	if err != nil {
		return nil, err
	}
	var targets []string
	for _, path := range []string{args.File, args.Notebook, args.Path, args.Source, args.Destination} {
		if path == "" {
			continue
		}
		meanings, err := c.meanings(path)
		if err != nil {
			return nil, deny("The path %.200q cannot be followed: %v. Use the file's real path.", path, err)
		}
		targets = append(targets, meanings...)
	}
	if slices.ContainsFunc(targets, c.stateTest()) {
		return nil, errState
	}
	return targets, nil
}

var errState = denial("Baton's state folder is closed to the agent. Read and change the plan with get_task, create_task and update_task.")

func (c *call) guardRead(t thread) error {
	if _, err := c.targets(); err != nil {
		return err
	}
	return t.need(mode.Read, "read files")
}

func (c *call) guardEdit(t thread, state *store.State, k kind) error {
	if err := t.need(mode.Edit, "edit files"); err != nil {
		return err
	}
	if k == foreignEditTool {
		if err := t.need(mode.MCP, "use the tools of other MCP servers"); err != nil {
			return err
		}
	}
	targets, err := c.targets()
	if _, denied := errors.AsType[denial](err); denied {
		return err
	}
	if len(targets) == 0 {
		if k == foreignEditTool && t.editsAnything() {
			return nil // another server's arguments may have any shape
		}
		return deny("This call of %.80s does not say which file it changes. Use Edit or Write with a file_path.", c.Tool)
	}
	if !t.confined && t.editsAnything() {
		return nil
	}
	var paths []string
	for _, target := range targets {
		rel, inside := within(c.root, target)
		if !inside {
			return t.refuse(fmt.Sprintf("edit %.200s, which is outside the checkout", target))
		}
		if slices.Contains(strings.Split(strings.ToLower(rel), "/"), ".git") {
			return t.refuse("edit git's own files")
		}
		if err := t.mayEdit(rel); err != nil {
			return err
		}
		paths = append(paths, rel)
	}
	c.noteEdit(t, state, paths)
	return nil
}

func (t thread) mayEdit(rel string) error {
	if err := t.need(mode.Edit, "edit files"); err != nil {
		return err
	}
	allowed, err := roomodes.MayEdit(t.mode, rel, t.files())
	switch {
	case err != nil:
		return t.refuse(fmt.Sprintf("edit %.200s, since its fileRegex failed: %v", rel, err))
	case !allowed:
		return t.refuse(fmt.Sprintf("edit %.200s. It may edit only %s", rel, editRights(t.mode)))
	}
	return nil
}

// keepOutOfState denies a command that names the state folder. One that works
// the path out as it runs gets past this.
func (c *call) keepOutOfState(command string, words []string) error {
	if dir := c.folder.Dir(); filepath.IsAbs(dir) && (strings.Contains(command, dir+"/") || strings.HasSuffix(command, dir)) {
		return errState
	}
	inState := c.stateTest()
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if _, value, ok := strings.Cut(word, "="); ok {
			word = value
		}
		// A word that cannot be followed is no path.
		if meanings, _ := c.meanings(word); word != "" && slices.ContainsFunc(meanings, inState) {
			return errState
		}
	}
	return nil
}

// stateTest returns a test for real paths in the state folder, and in the folder
// above if that is where this binary was handed over.
func (c *call) stateTest() func(path string) bool {
	dir, err := filepath.Abs(c.folder.Dir())
	if err == nil {
		dir, err = follow(dir)
	}
	if err != nil {
		return func(string) bool { return true }
	}
	if program, err := os.Executable(); err == nil && c.run.MustPush && filepath.Dir(program) == filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	// Some file systems ignore letter case.
	return func(path string) bool {
		_, inside := within(strings.ToLower(dir), strings.ToLower(path))
		return inside
	}
}

// meanings returns the real paths that a path could mean. There are two when
// ".." follows a link, since a tool may remove it before the system sees it.
func (c *call) meanings(path string) ([]string, error) {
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
		dir, err := filepath.Abs(cmp.Or(c.Dir, c.root))
		if err != nil {
			return nil, err
		}
		path = dir + "/" + path
	}
	var meanings []string
	for _, spelling := range slices.Compact([]string{path, filepath.Clean(path)}) {
		target, err := follow(spelling)
		if err != nil {
			return nil, err
		}
		meanings = append(meanings, target)
	}
	return meanings, nil
}

// follow resolves an absolute path as the system would on creating it. Unlike
// [filepath.EvalSymlinks] it goes on past what does not exist, so it also sees
// where a dangling link leads.
func follow(path string) (string, error) {
	at, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(at, name)
		target, err := os.Readlink(next)
		if err != nil {
			at = next
			continue
		}
		if links++; links > maxLinks {
			return "", errors.New("it has too many links")
		}
		if filepath.IsAbs(target) {
			at, target = splitRoot(target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return at, nil
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), filepath.ToSlash(path[len(volume):])
}

// within returns the path from dir, with forward slashes, if it is dir or in it.
func within(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}
