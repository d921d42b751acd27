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

// modeTag is in italics, so that a mode does not look like a name from the code.
func modeTag(slug string) string { return "*" + Text(cmp.Or(slug, "-")) + "*" }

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
