package comment

import (
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// A Site is where a comment is posted. The zero Site gives one without links.
type Site struct {
	// RepositoryURL is such as https://github.com/owner/name.
	RepositoryURL string
	DefaultBranch string
	// Trigger is what commands start with. Empty leaves the commands unmentioned.
	Trigger string
}

// Summary returns the plan as Markdown with no hidden state and no cut, for a
// place other than a comment.
func Summary(s *State, site Site) string {
	return newRenderer(s, site).visible(cutNothing)
}

type renderer struct {
	state *State
	plan  *plan.Plan
	graph plan.Graph
	files map[string]plan.File
	site  Site
}

func newRenderer(s *State, site Site) *renderer {
	files := make(map[string]plan.File, len(s.Plan.Files))
	for _, file := range s.Plan.Files {
		files[file.Path] = file
	}
	return &renderer{state: s, plan: &s.Plan, graph: s.Plan.Graph(), files: files, site: site}
}

func (r *renderer) say(key string, values ...string) string {
	return message.Catalog(r.plan.Language).Text("comment."+key, values...)
}

func (r *renderer) visible(c cut) string {
	lines := lists.Map(r.plan.All(), func(t *plan.Task) string { return r.line(t, c) })
	blocks := []string{r.headline(), strings.Join(lines, "\n"), r.comparisons(), r.blockers(), r.notices()}
	if c < cutDerived {
		blocks = append(blocks, r.list("questions", r.plan.Analysis.Questions))
	}
	if c < cutGraph {
		blocks = append(blocks, r.mermaid())
	}
	if c < cutDetails {
		blocks = append(blocks, r.list("constraints", r.plan.Constraints), r.fileDetails(), r.taskDetails(), r.analysisDetails())
	}
	return markdown.Paragraphs(append(blocks, r.footer(c))...)
}

// headline is the one line that says what this is, how hard, and what is next.
func (r *renderer) headline() string {
	total, closed := len(r.plan.Tasks), len(r.plan.Tasks)-len(r.plan.Open())
	count := r.say("tasks", strconv.Itoa(total))
	if total == 1 {
		count = r.say("one_task")
	}
	parts := []string{
		"**" + r.say("verdict", Text(r.say("kind."+string(r.plan.Analysis.Kind))), count) + "**",
		r.say("complexity", strconv.FormatFloat(r.plan.Analysis.Complexity, 'f', -1, 64)),
	}
	switch {
	case closed == total && total > 0:
		parts = append(parts, r.say("all_done"))
	case closed > 0:
		parts = append(parts, r.say("done", strconv.Itoa(closed)))
	}
	const maxNamed = 5
	if next := plan.IDs(r.graph.WithoutFileConflicts(r.graph.Ready())); len(next) > 0 && total > 1 {
		parts = append(parts, r.say("next", idList(lists.First(next, maxNamed))))
	}
	return strings.Join(parts, separator)
}

func (r *renderer) list(heading string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "**" + r.say(heading) + "**\n" + bullets("", items)
}

func bullets(indent string, items []string) string {
	var lines []string
	for _, text := range items {
		// An empty item would underline the line above it into a heading.
		if escaped := item(text); escaped != "" {
			lines = append(lines, indent+"- "+escaped)
		}
	}
	return strings.Join(lines, "\n")
}

func (r *renderer) footer(c cut) string {
	var parts []string
	switch {
	case c >= cutDetails:
		parts = append(parts, r.say("cut_details"))
	case c == cutGraph:
		parts = append(parts, r.say("cut_graph"))
	}
	if r.state.Source.NoCheckout {
		parts = append(parts, r.say("no_checkout"))
	}
	if r.site.Trigger != "" {
		parts = append(parts, r.say("footer", Code(r.site.Trigger+" help")))
	}
	return markdown.Paragraphs(lists.Map(parts, func(part string) string { return "<sub>" + part + "</sub>" })...)
}
