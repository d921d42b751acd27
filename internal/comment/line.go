package comment

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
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
	status := shownStatus(t)
	if status == plan.Skipped {
		title = "~~" + title + "~~"
	}
	parts := []string{"- " + box + " **" + t.ID + "** " + title, modeTag(t.Mode)}
	if status != plan.Pending && status != plan.Complete {
		parts = append(parts, "**"+r.say("status."+string(t.Status))+"**")
	}
	if waits := r.graph.WaitsFor(t); len(waits) > 0 && !t.Status.Closed() {
		parts = append(parts, r.say("after", idList(waits)))
	}
	if t.Issue != 0 {
		parts = append(parts, "#"+strconv.Itoa(t.Issue))
	}
	// On the line of a failed CI check, "check passed" would read as that check's result.
	if t.Status == plan.Complete && t.FailedCheck == nil && slices.Contains(provenResults, t.Verification) {
		parts = append(parts, r.say("verification."+string(t.Verification)))
	}
	if address := commentLink(t.CommentURL, r.site); address != "" {
		parts = append(parts, "["+r.say("from_comment")+"]("+address+")")
	}
	parts = append(parts, r.feedbackRemarks(t))
	if c < cutDetails && !t.Status.Closed() {
		parts = append(parts, r.whereToStart(t))
	}
	return markdown.Join(separator, parts...)
}

// provenResults are shown on a task's line. The other results of the check get one notice for all tasks.
var provenResults = []plan.Verification{plan.CheckPassed, plan.BugReproduced, plan.BugFixed}

// whereToStart links the task's best place, or else its first files. It leaves that to the evidence, if there is any.
func (r *renderer) whereToStart(t *plan.Task) string {
	switch changed := r.changedSinceReview(t); {
	case changed == "" && isFromDiff(t) && len(t.Places) > 0 && t.Places[0].Reason == "":
		starts := lists.Filter(t.Places, func(place plan.Place) bool { return place.Reason == "" && !r.isEvidenceOfAFinding(place) })
		if len(starts) == 0 {
			return ""
		}
		return r.say("starting_at", strings.Join(lists.Map(starts, r.placeLink), ", "))
	case changed != "" || r.evidence(t) != "":
		return changed
	}
	if len(t.Places) > 0 && (t.Regenerable() && !t.IsEdited("files") || slices.Contains(lists.First(t.Files, 1), t.Places[0].Path)) {
		place := t.Places[0]
		if place.Name != "" && slices.Contains(r.shownPlaces(), place) {
			return r.say("starting_at", Code(place.Name))
		}
		return r.placeLink(place)
	}
	links := lists.Map(lists.First(t.Files, filesOnLine), func(file string) string { return r.fileLink(file, Text(r.shortPath(file))) })
	return strings.Join(links, ", ")
}

// commentLink returns a comment's address, escaped for a link. It returns "" for one outside the site's repository.
func commentLink(address string, site Site) string {
	u, err := url.Parse(address)
	if err != nil || site.RepositoryURL == "" || !strings.HasPrefix(address, site.RepositoryURL+"/") {
		return ""
	}
	page, _, _ := strings.Cut(strings.TrimPrefix(address, site.RepositoryURL), "#")
	return site.RepositoryURL + escapePath(page) + "#" + url.QueryEscape(u.Fragment)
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
