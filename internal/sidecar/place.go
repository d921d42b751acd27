package sidecar

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	folderName  = "baton"
	programName = "baton"
	stateName   = "state"

	// actDir is a volume that act mounts at the same path in every container.
	actDir = "/var/run/act"
	// homeName is what the runner calls /github/home inside RUNNER_TEMP.
	homeName = "_github_home"
	// workspaceFolder is the last resort, inside the checkout.
	workspaceFolder = ".baton-sidecar"
)

// A runnerPath is a path as later steps name it. They see the runner's folders
// under other paths than this container does, and under others again in a job
// container, so it may start from one of their environment variables.
type runnerPath struct{ variable, path string }

func (p runnerPath) join(name string) runnerPath {
	return runnerPath{p.variable, p.path + "/" + name}
}

// String gives the form that Claude Code expands in an MCP server's entry.
func (p runnerPath) String() string { return p.start() + filepath.ToSlash(p.path) }

func (p runnerPath) start() string {
	if p.variable == "" {
		return ""
	}
	return "${" + p.variable + "}"
}

var doubleQuoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`")

// word gives the form for a hook's command, which a shell reads.
func (p runnerPath) word() string {
	return `"` + p.start() + doubleQuoted.Replace(filepath.ToSlash(p.path)) + `"`
}

var laterWorkspace = runnerPath{"GITHUB_WORKSPACE", ""}

// mounts are the runner's folders in an action's container.
var mounts = []struct {
	here  string
	later runnerPath
}{
	{"/github/home", runnerPath{"RUNNER_TEMP", "/" + homeName}},
	{"/github/runner_temp", runnerPath{"RUNNER_TEMP", ""}},
	{"/github/workflow", runnerPath{"RUNNER_TEMP", "/_github_workflow"}},
	{"/github/workspace", laterWorkspace},
}

// A Place is the folder in which the sidecar is left.
type Place struct {
	// Dir is the folder as this step sees it. It is Baton's alone.
	Dir string
	// Program is the binary to leave there. Empty means the running one.
	Program string

	later runnerPath
	// ownerHints are folders that the user of the later steps is likely to own.
	ownerHints []string
}

// StateDir returns the state folder as this step sees it.
func (p Place) StateDir() string { return filepath.Join(p.Dir, stateName) }

// Locate chooses the place from the sidecar_dir input and the step's
// environment. It writes nothing, and gives the post step the same answer.
func Locate(inputDir string, getenv func(string) string) (Place, error) {
	workspace, home, temp := getenv("GITHUB_WORKSPACE"), getenv("HOME"), getenv("RUNNER_TEMP")
	underAct := getenv("ACT") == "true"
	var dir string
	switch inputDir = strings.TrimSpace(inputDir); {
	case strings.Contains(inputDir, "$") || strings.HasPrefix(inputDir, "~"):
		return Place{}, fmt.Errorf("sidecar_dir %q is not expanded by a shell: give a plain path, or use ${{ runner.temp }}", inputDir)
	case filepath.IsAbs(inputDir):
		dir = filepath.Join(inputDir, folderName)
	case inputDir != "":
		dir = filepath.Join(workspace, inputDir, folderName)
	case underAct && isDir(actDir):
		dir = filepath.Join(actDir, folderName)
	case !underAct && (home == mounts[0].here || filepath.Base(home) == homeName):
		dir = filepath.Join(home, folderName)
	case !underAct && isDir(temp): // the binary is run by a plain step, in no container of its own
		dir = filepath.Join(temp, folderName)
	case workspace != "":
		dir = filepath.Join(workspace, workspaceFolder)
	default:
		return Place{}, errors.New("there is no folder that later steps share with this one: name one with sidecar_dir")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Place{}, err
	}
	return Place{Dir: dir, later: nameForLater(dir), ownerHints: []string{filepath.Dir(dir), home, workspace}}, nil
}

// nameForLater undoes the runner's translation of paths, which it applies to
// inputs and never to outputs.
func nameForLater(dir string) runnerPath {
	for _, mount := range mounts {
		if rest, ok := strings.CutPrefix(dir, mount.here+"/"); ok {
			return mount.later.join(rest)
		}
	}
	return runnerPath{path: dir}
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
