package plan

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/lists"
)

// writtenID matches a task's id of any tool, as in "T3", "T001", "3.1", "T012a" and "task #3".
// The group is the id alone.
var writtenID = regexp.MustCompile(`(?i)^(?:(?:sub)?task[ _-]?#?)?(T?\d+(?:\.\d+)*[a-z]?)[.:]?$`)

func bareID(text string) string {
	if groups := writtenID.FindStringSubmatch(strings.Trim(norm.NFKC.String(text), " \t\n`")); groups != nil {
		return groups[1]
	}
	return ""
}

// LooksLikeID reports whether the text is written as a task's id, whether or not a task has it.
// So is "#3", which [Plan.Lookup] does not take, because it may mean an issue.
func LooksLikeID(text string) bool {
	return bareID(strings.TrimPrefix(strings.TrimSpace(text), "#")) != ""
}

// Lookup returns the task that an id stands for, or nil. "T3" and "3" mean the plan's own T3
// first. An id that only a task file writes, such as "T003" or "3.1", means the file's task first.
// An id that several tasks have in their files means none of them.
func (p *Plan) Lookup(text string) *Task {
	written := bareID(text)
	if written == "" {
		return nil
	}
	id, isOwnForm := ParseID(written)
	var own *Task
	if isOwnForm {
		own = p.Task(id)
	}
	imported := lists.Filter(p.All(), func(t *Task) bool {
		return t.Imported != nil && (strings.EqualFold(t.Imported.ID, written) || strings.EqualFold("T"+t.Imported.ID, written) && !isOwnForm)
	})
	isPadded := strings.HasPrefix(strings.ToUpper(written), "T0")
	switch {
	case len(imported) == 0, own != nil && !isPadded:
		return own
	case len(imported) == 1:
		return imported[0]
	}
	return nil
}
