package comment

import (
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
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
	// namesakes has the paths of the plan's files and places by their last part.
	namesakes map[string][]string
	isPull    bool
	site      Site
}

func newRenderer(s *State, site Site) *renderer {
	files, names := make(map[string]plan.File, len(s.Plan.Files)), map[string][]string{}
	addName := func(file string) { names[path.Base(file)] = append(names[path.Base(file)], file) }
	for _, file := range s.Plan.Files {
		files[file.Path] = file
		addName(file.Path)
	}
	places := slices.Clone(s.Plan.Places)
	for _, t := range lists.Filter(s.Plan.All(), isFromDiff) {
		places = append(places, t.Places...)
	}
	for _, place := range places {
		addName(place.Path)
	}
	return &renderer{state: s, plan: &s.Plan, graph: s.Plan.Graph(), files: files, namesakes: names, isPull: isOfPull(&s.Plan), site: site}
}

func (r *renderer) say(key string, values ...string) string {
	return message.Catalog(r.plan.Language).Text("comment."+key, values...)
}

// visible returns what a reader sees. What needs a person's answer comes first, then what
// the reader does not know yet, and then the list.
func (r *renderer) visible(c cut) string {
	var questions string
	if len(r.plan.Open()) > 0 || len(r.plan.Tasks) == 0 {
		questions = r.list("questions", r.plan.Analysis.Questions)
	}
	blocks := []string{r.blockers()}
	if r.plan.PlannedBy == plan.FromAgent {
		blocks, questions = append(blocks, questions, r.approach()), ""
	}
	if c < cutDetails {
		blocks = append(blocks, r.whereToLook(), r.relatedIssues())
	}
	lines := lists.Map(r.unfolded(), func(t *plan.Task) string {
		if c >= cutDetails {
			return r.line(t, c)
		}
		return markdown.Join("\n", r.line(t, c), r.evidence(t))
	})
	blocks = append(blocks, r.headline(), strings.Join(lines, "\n"), r.reportedDone(c), r.leftOut(), r.comparisons(), r.notices())
	if c < cutDerived {
		blocks = append(blocks, questions)
	}
	if c < cutGraph && !r.isPull {
		blocks = append(blocks, r.mermaid())
	}
	if c < cutDetails {
		blocks = append(blocks, r.logs(), r.list("constraints", r.plan.Constraints), r.taskDetails(), r.fileDetails(), r.lastChange())
	}
	return markdown.Paragraphs(append(blocks, r.footer(c))...)
}

// approach shows the model's account of the cause and the way to go, a paragraph for each line.
func (r *renderer) approach() string {
	const maxChars = 4000
	text := markdown.Paragraphs(lists.Map(strings.Split(shorten.ToChars(r.plan.Approach, maxChars), "\n"), item)...)
	if text == "" {
		return ""
	}
	heading := "approach"
	if isAnswered(r.plan) {
		heading = "answer"
	}
	return markdown.Paragraphs("**"+r.say(heading)+"**", text)
}

// isAnswered reports whether the model's approach is its answer to a question.
func isAnswered(p *plan.Plan) bool { return p.Analysis.Kind == plan.Question && p.Approach != "" }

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
	credit := r.say("planned_by_rules")
	if r.plan.PlannedBy == plan.FromAgent {
		credit = r.say("planned_by_model")
	}
	if r.site.Trigger != "" {
		credit += " " + r.say("footer", Code(r.site.Trigger+" help"))
	}
	parts = append(parts, credit)
	return markdown.Paragraphs(lists.Map(parts, func(part string) string { return "<sub>" + part + "</sub>" })...)
}
