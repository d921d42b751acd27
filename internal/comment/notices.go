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

// comparisons says where the code is that runs have pushed. It links the pull request, or else
// the page that opens one. There is one link unless parallel jobs left several branches.
func (r *renderer) comparisons() string {
	if r.site.RepositoryURL == "" {
		return ""
	}
	say := func(key string, values ...string) string {
		return message.Catalog(r.plan.Language).Text("pull.plan."+key, values...)
	}
	branches := r.state.Branches
	var blocks, waiting []string
	for _, name := range branches.Tips() {
		if b := branches.Find(name); b.IsTarget {
			blocks = append(blocks, say("merged_into", Code(name)))
		} else if b.Pull == 0 {
			waiting = append(waiting, name)
		}
	}
	waiting = waiting[max(0, len(waiting)-maxListItems):]
	address := func(name string) string { return r.site.compareURL(branches.TargetOf(name), name) }
	switch pull := branches.PullBranch(); {
	case pull != nil:
		links := lists.Map(branches.WithPull(), func(name string) string { return r.site.pullLink(branches.Find(name).Pull) })
		blocks = append(blocks, say("open", strings.Join(lists.First(links, maxListItems), ", ")))
		for _, name := range waiting {
			blocks = append(blocks, say("not_in_it", Code(name), r.site.compareURL(pull.Name, name)))
		}
	case len(waiting) == 1:
		blocks = append(blocks, r.say("compare", address(waiting[0]), Code(waiting[0])))
	case len(waiting) > 1:
		lines := lists.Map(waiting, func(name string) string { return "- [" + Code(name) + "](" + address(name) + ")" })
		blocks = append(blocks, r.say("compare_several")+"\n"+strings.Join(lines, "\n"))
	}
	return markdown.Paragraphs(blocks...)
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
