package taskfile

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/baton-action/baton/internal/textfile"
)

// Hints are what the place of a text says about how to read it. The zero value says nothing.
type Hints struct {
	// Path is that of the file which holds the text, with forward slashes.
	Path string
	// CurrentTag is the tag that Task Master works in. See [CurrentTag].
	CurrentTag string
}

// tasksFileName matches "tasks.md", as Kiro and OpenSpec name their lists, and a copy such as "login.tasks.md".
var tasksFileName = regexp.MustCompile(`(?i)(?:^|\PL)tasks\.md$`)

func (h Hints) isTasksFile() bool { return tasksFileName.MatchString(h.Path) }

func (h Hints) isUnder(folder string) bool { return strings.Contains("/"+h.Path, "/"+folder+"/") }

// TaskMasterFolder is the folder of a project in which Task Master keeps its files.
const TaskMasterFolder = ".taskmaster"

// CurrentTag returns the tag that Task Master works in, in the project: the one in its
// state.json, or else the default in its config.json. Like Task Master, it passes over a
// file that cannot be read. It returns "" if neither names a tag.
func CurrentTag(project fs.FS) string {
	state, config := readSettings(project, "state.json"), readSettings(project, "config.json")
	return cmp.Or(state.CurrentTag, config.Global.DefaultTag)
}

// settings has the keys that name a tag in Task Master's state.json and config.json.
type settings struct {
	CurrentTag string `json:"currentTag"`
	Global     struct {
		DefaultTag string `json:"defaultTag"`
	} `json:"global"`
}

func readSettings(project fs.FS, name string) (s settings) {
	if data, err := textfile.ReadFile(project, path.Join(TaskMasterFolder, name), MaxBytes); err == nil {
		_ = json.Unmarshal(textfile.ToUTF8(data), &s)
	}
	return s
}
