package mode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// Role returns what an agent is told about the mode: its role, its instructions and its rights.
// A custom mode's text is the repository's, so the caller cleans the result.
func (m Mode) Role() string {
	var rights []string
	if m.May(Read) {
		rights = append(rights, "read files")
	}
	if m.May(Edit) {
		rights = append(rights, "edit "+m.EditRights())
	}
	if m.May(Command) {
		rights = append(rights, "run commands")
	} else if m.May(GitRead) || m.May(GitWrite) {
		rights = append(rights, "run "+m.GitRights())
	}
	role := strings.TrimSpace(m.RoleDefinition + "\n\n" + m.CustomInstructions)
	if isUnlimited := m.May(Read) && m.May(Command) && m.EditsAnything(); isUnlimited || len(rights) == 0 {
		return role
	}
	return role + "\nIn this mode you may only: " + strings.Join(rights, "; ") + "."
}

// EditsAnything reports whether the mode may edit every path.
func (m Mode) EditsAnything() bool {
	return slices.ContainsFunc(m.Groups, func(g Grant) bool { return g.Group == Edit && g.FileRegex == "" })
}

// GitRights names the git commands of a mode that may run no others.
func (m Mode) GitRights() string {
	if m.May(GitWrite) {
		return "git's reading commands, add, commit and a push of the current branch"
	}
	return "git's status, diff, log, show and blame"
}

// EditRights names the files that the mode may edit.
func (m Mode) EditRights() string {
	var limits []string
	for _, g := range m.Groups {
		switch {
		case g.Group != Edit:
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
	return strings.Join(lists.Unique(limits), " and ")
}
