package comment

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// maxListItems bounds each kind of remark under the list, so that none can crowd it out.
const maxListItems = 20

// comparisons links the code that runs have pushed, ready to open as a pull
// request. There is one link unless parallel jobs left several branches.
func (r *renderer) comparisons() string {
	tips := r.state.Branches.Tips()
	if len(tips) == 0 || r.site.RepositoryURL == "" {
		return ""
	}
	address := func(branch string) string {
		span := escapePath(branch)
		if r.site.DefaultBranch != "" {
			span = escapePath(r.site.DefaultBranch) + "..." + span
		}
		return r.site.RepositoryURL + "/compare/" + span + "?expand=1"
	}
	if len(tips) == 1 {
		return r.say("compare", address(tips[0]), Code(tips[0]))
	}
	lines := []string{r.say("compare_several")}
	for _, tip := range tips[max(0, len(tips)-maxListItems):] {
		lines = append(lines, "- ["+Code(tip)+"]("+address(tip)+")")
	}
	return strings.Join(lines, "\n")
}

// blockers shows why tasks are blocked, which is often a question for a person. Tasks that
// are blocked for the same reason share a paragraph.
func (r *renderer) blockers() string {
	const reasonLength = 600
	blocked := lists.Filter(r.plan.All(), func(t *plan.Task) bool { return t.Status == plan.Blocked && t.Summary != "" })
	return markdown.Paragraphs(lists.Map(lists.First(bySummary(blocked), maxListItems), func(same []*plan.Task) string {
		key := "blocked_because"
		if len(same) > 1 {
			key = "blocked_together"
		}
		return r.say(key, idList(plan.IDs(same)), Text(shorten.ToChars(withoutCodeBlocks(same[0].Summary), reasonLength)))
	})...)
}

// withoutCodeBlocks leaves out a summary's code blocks, such as a check's output, unless it has
// nothing else. The run's report shows them.
func withoutCodeBlocks(summary string) string {
	var prose []string
	for line, kind := range markdown.Lines(summary) {
		if kind == markdown.Prose {
			prose = append(prose, strings.TrimSpace(line))
		}
	}
	return cmp.Or(markdown.Join("\n", prose...), summary)
}

// leftOut lists the author's open boxes that the model's plan lacks.
func (r *renderer) leftOut() string {
	boxes := r.plan.LeftOut()
	shown := lists.Map(lists.First(boxes, maxListItems), func(text string) string { return shorten.ToChars(text, 200) })
	if more := len(boxes) - len(shown); more > 0 {
		shown = append(shown, r.say("more", strconv.Itoa(more)))
	}
	return r.list("left_out", shown)
}

func (r *renderer) notices() string {
	var lines []string
	if r.state.Rebuilt {
		lines = append(lines, r.say("rebuilt"))
	}
	if r.plan.Outdated && len(r.plan.Open()) > 0 {
		lines = append(lines, r.say("outdated", Code(cmp.Or(r.site.Trigger, "/baton")+" refine")))
	}
	for _, result := range []plan.Verification{plan.Unchecked, plan.CheckAlreadyFailed} {
		unproven := lists.Filter(r.plan.All(), func(t *plan.Task) bool { return t.Status == plan.Complete && t.Verification == result })
		if len(unproven) > 0 {
			lines = append(lines, r.say("verification."+string(result), idList(plan.IDs(unproven))))
		}
	}
	if !r.state.Revision.IsZero() {
		lines = append(lines, r.say("revised", Revised(r.state.Revision, r.plan.Language)))
	}
	if !r.state.Cut {
		for _, warning := range lists.First(r.plan.Warnings, maxListItems) {
			lines = append(lines, item(shorten.ToChars(warning, 300)))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "> " + strings.Join(lines, "\n>\n> ")
}

// Revised says in a few words what planning again changed.
func Revised(revision plan.Revision, language string) string {
	catalog := message.Catalog(language)
	var parts []string
	for _, kind := range []struct {
		key string
		ids []string
	}{
		{"added", revision.Added}, {"reworded", revision.Reworded}, {"removed", revision.Removed},
		{"restated", revision.Restated}, {"grown", revision.Grown},
	} {
		if len(kind.ids) > 0 {
			parts = append(parts, catalog.Text("comment.revision."+kind.key, idList(kind.ids)))
		}
	}
	return strings.Join(parts, catalog.Text("comment.revision.separator"))
}
