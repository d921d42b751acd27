package comment

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// A Line is what the visible list says about one task.
type Line struct {
	ID, Title, Mode string
	Ticked, Struck  bool
	WaitsFor        []string
}

// separator divides the parts of a line.
const separator = " · "

// filesOnLine is how many of a task's files its line links to.
const filesOnLine = 2

// line writes a task's line: box, id, title, mode, then remarks.
func (r *renderer) line(t *plan.Task, c cut) string {
	box, title := "[ ]", Text(t.Title)
	if c == cutVisibleTitles && t.CanRegenerate("title") {
		title = Text(shorten.ToChars(t.Title, labelLength))
	}
	if t.Status.Closed() {
		box = "[x]"
	}
	if t.Status == plan.Skipped {
		title = "~~" + title + "~~"
	}
	parts := []string{"- " + box + " **" + t.ID + "** " + title, modeTag(t.Mode)}
	if t.Status != plan.Pending && t.Status != plan.Complete {
		parts = append(parts, "**"+r.say("status."+string(t.Status))+"**")
	}
	if waits := r.graph.WaitsFor(t); len(waits) > 0 && !t.Status.Closed() {
		parts = append(parts, r.say("after", idList(waits)))
	}
	if t.Issue != 0 {
		parts = append(parts, "#"+strconv.Itoa(t.Issue))
	}
	if c < cutDetails && len(t.Files) > 0 && !t.Status.Closed() {
		links := lists.Map(lists.First(t.Files, filesOnLine), func(file string) string {
			return r.fileLink(file, Text(strings.ReplaceAll(path.Base(file), "`", "'")))
		})
		parts = append(parts, strings.Join(links, ", "))
	}
	return strings.Join(parts, separator)
}

func modeTag(slug string) string { return Code(cmp.Or(slug, "-")) }

// TaskIDs lists the ids of the plan's tasks briefly.
func TaskIDs(p *plan.Plan) string {
	ids := plan.IDs(p.All())
	slices.SortFunc(ids, func(a, b string) int { return plan.Number(a) - plan.Number(b) })
	return idList(ids)
}

// idList joins task ids, with a range for four or more in a row.
func idList(ids []string) string {
	var parts []string
	for start := 0; start < len(ids); {
		end := start
		for end+1 < len(ids) && plan.Number(ids[end+1]) == plan.Number(ids[end])+1 {
			end++
		}
		if end-start < 3 {
			end = start
			parts = append(parts, Text(ids[start]))
		} else {
			parts = append(parts, ids[start]+"–"+ids[end])
		}
		start = end + 1
	}
	return strings.Join(parts, ", ")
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
	// The mode's tag is the last code span, since no remark has one.
	title, remarks := rest, ""
	if end := strings.LastIndexByte(rest, '`'); end > 0 {
		if start := strings.LastIndex(rest[:end], separator+"`"); start >= 0 {
			title, line.Mode, remarks = rest[:start], rest[start+len(separator)+1:end], rest[end+1:]
		}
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
