package hook

import (
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/sanitize"
)

// Role returns what a subagent is told about its mode.
func Role(m mode.Mode) string {
	var rights []string
	if m.May(mode.Read) {
		rights = append(rights, "read files")
	}
	if m.May(mode.Edit) {
		rights = append(rights, "edit "+editRights(m))
	}
	if m.May(mode.Command) {
		rights = append(rights, "run commands")
	} else if m.May(mode.GitRead) || m.May(mode.GitWrite) {
		rights = append(rights, "run "+gitRights(m))
	}
	role := strings.TrimSpace(m.RoleDefinition + "\n\n" + m.CustomInstructions)
	if len(rights) > 0 {
		role += "\n\nIn this mode you may only: " + strings.Join(rights, "; ") + "."
	}
	return sanitize.Clean(role)
}

func gitRights(m mode.Mode) string {
	if m.May(mode.GitWrite) {
		return "git's status, diff, log, show, add, rm, commit and push"
	}
	return "git's status, diff, log, show and blame"
}

func editRights(m mode.Mode) string {
	var limits []string
	for _, g := range m.Groups {
		switch {
		case g.Group != mode.Edit:
			continue
		case g.FileRegex == "":
			return "files"
		case g.Description == "":
			limits = append(limits, fmt.Sprintf("files that match /%.200s/", g.FileRegex))
		case m.Custom: // A custom description may be too vague without the pattern.
			limits = append(limits, fmt.Sprintf("%.200s (/%.200s/)", g.Description, g.FileRegex))
		default:
			limits = append(limits, g.Description)
		}
		if g.TaskFiles {
			limits = append(limits, "the files of its task")
		}
	}
	return strings.Join(limits, " and ")
}
