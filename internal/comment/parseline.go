package comment

import (
	"regexp"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/plan"
)

// A Line is what the visible list says about one task.
type Line struct {
	ID, Title, Mode string
	Ticked, Struck  bool
	WaitsFor        []string
}

// Lines reads the task list of a plan comment, as people may have left it.
func Lines(body string) []Line {
	var lines []Line
	seen := map[string]bool{}
	for text := range strings.Lines(body) {
		if line, ok := parseLine(strings.TrimSpace(text)); ok && !seen[line.ID] {
			seen[line.ID] = true
			lines = append(lines, line)
		}
	}
	return lines
}

// titleModeRemarks splits a line after its id. The mode is the last part in italics. A
// comment from the first release has it as a code span, and no code span after it.
var titleModeRemarks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.*)` + separator + "(?:\\*([^*\\s]+)\\*|`([^`]+)`)((?:" + separator + ".*)?)$")
})

func parseLine(text string) (Line, bool) {
	const boxLength = len("- [ ] **")
	if len(text) < boxLength {
		return Line{}, false
	}
	box := strings.ToLower(text[1:boxLength])
	id, rest, _ := strings.Cut(text[boxLength:], "**")
	if box != " [ ] **" && box != " [x] **" || !strings.ContainsRune("-*+", rune(text[0])) || plan.Number(id) == 0 {
		return Line{}, false
	}
	line := Line{ID: id, Ticked: box == " [x] **"}
	title, remarks := rest, ""
	if match := titleModeRemarks().FindStringSubmatch(rest); match != nil {
		title, line.Mode, remarks = match[1], match[2]+match[3], match[4]
	}
	title = strings.TrimSpace(title)
	if inner, ok := strings.CutPrefix(title, "~~"); ok {
		title, line.Struck = strings.TrimSuffix(inner, "~~"), true
	}
	line.Title, line.WaitsFor = unescape(title), parseIDs(remarks)
	return line, true
}

// parseIDs undoes idList on the remarks of a line.
func parseIDs(remarks string) []string {
	var ids []string
	for _, word := range strings.FieldsFunc(remarks, func(r rune) bool { return r == ' ' || r == ',' }) {
		first, last, isRange := strings.Cut(word, "–")
		if !isRange {
			last = first
		}
		for n := plan.Number(first); n > 0 && n <= plan.Number(last) && len(ids) < plan.MaxTasks; n++ {
			ids = append(ids, plan.ID(n))
		}
	}
	return ids
}
