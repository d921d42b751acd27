package comment

import (
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

func collapsed(summary string, blocks ...string) string {
	content := paragraphs(blocks...)
	if content == "" {
		return ""
	}
	return "<details><summary>" + summary + "</summary>\n\n" + content + "\n\n</details>"
}

// fileLink links a file at the commit where it was found.
func (r *renderer) fileLink(path, label string) string {
	switch file := r.files[path]; {
	case file.New:
		return r.say("new_file", label)
	case file.Removed:
		return r.say("removed_file", label)
	case r.site.RepositoryURL == "" || r.state.Source.Commit == "":
		return label
	}
	return "[" + label + "](" + r.site.RepositoryURL + "/blob/" + escapePath(r.state.Source.Commit) + "/" + escapePath(path) + ")"
}

func (r *renderer) fileLinks(paths []string) string {
	return strings.Join(lists.Map(paths, func(path string) string { return r.fileLink(path, Code(path)) }), ", ")
}

func (r *renderer) fileDetails() string {
	var lines []string
	for _, f := range r.plan.Files {
		line := "- " + r.fileLink(f.Path, Code(f.Path)) + ": " + Text(f.Reason)
		if len(f.Owners) > 0 {
			line += separator + r.say("owners", strings.Join(lists.Map(f.Owners, Code), ", "))
		}
		lines = append(lines, line)
	}
	for _, spec := range r.plan.Specs {
		lines = append(lines, "- "+r.fileLink(spec, Code(spec))+": "+r.say("related_spec"))
	}
	return collapsed(r.say("files", strconv.Itoa(len(lines))), strings.Join(lines, "\n"))
}

func (r *renderer) taskDetails() string {
	var blocks []string
	for i := range r.plan.Tasks {
		t := &r.plan.Tasks[i]
		if facts := r.facts(t); facts != "" {
			blocks = append(blocks, "**"+t.ID+"** "+Text(t.Title)+"\n"+facts)
		}
	}
	return collapsed(r.say("task_details"), blocks...)
}

// facts lists what there is to say about a task beyond its line, as Markdown bullets.
func (r *renderer) facts(t *plan.Task) string {
	var lines []string
	for _, fact := range t.Facts() {
		if markdown := r.fact(t, fact); markdown != "" {
			lines = append(lines, markdown)
		}
	}
	return strings.Join(lines, "\n")
}

// fact returns one fact as a bullet, or "" if the comment does not show it.
func (r *renderer) fact(t *plan.Task, fact plan.Fact) string {
	key := "fact." + string(fact.Kind)
	labelled := func(value string) string {
		if value == "" {
			return ""
		}
		return "- " + r.say(key, value)
	}
	nested := func(items []string) string {
		if list := bullets("  ", items); list != "" {
			return "- " + r.say(key) + "\n" + list
		}
		return ""
	}
	switch fact.Kind {
	case plan.DependenciesFact, plan.QuoteFact, plan.ReferencesFact:
		return "" // The task's line and the issue itself already show these.
	case plan.DescriptionFact:
		if strings.TrimRight(fact.Text, ".。") == t.Title {
			return ""
		}
		return bullets("", fact.Values())
	case plan.StepsFact:
		return nested(stepTexts(fact.Steps))
	case plan.AcceptanceFact:
		return nested(fact.Items)
	case plan.FilesFact:
		return labelled(r.fileLinks(fact.Items))
	case plan.CheckFact:
		return labelled(Code(fact.Text))
	case plan.CodeFact:
		return labelled(r.branchAndCommits(fact.Text, fact.Items))
	case plan.CostFact:
		return labelled(r.cost(fact.Tokens, fact.Elapsed.Round(time.Second)))
	default:
		return labelled(Text(strings.Join(fact.Values(), ", ")))
	}
}

// stepTexts marks finished steps with "✓". Steps get no checkboxes, because GitHub
// would count them as tasks and a tick there would be lost.
func stepTexts(steps []plan.Step) []string {
	texts := make([]string, len(steps))
	for i, step := range steps {
		if texts[i] = step.Text; step.Done {
			texts[i] = "✓ " + step.Text
		}
	}
	return texts
}

func (r *renderer) branchAndCommits(branch string, commits []string) string {
	const shortHash = 7
	var parts []string
	if branch != "" {
		parts = append(parts, Code(branch))
	}
	for _, commit := range commits {
		label := Code(commit[:min(len(commit), shortHash)])
		if r.site.RepositoryURL != "" {
			label = "[" + label + "](" + r.site.RepositoryURL + "/commit/" + escapePath(commit) + ")"
		}
		parts = append(parts, label)
	}
	return strings.Join(parts, ", ")
}

func (r *renderer) cost(tokens int, elapsed time.Duration) string {
	if elapsed == 0 {
		return r.say("tokens", strconv.Itoa(tokens))
	}
	return r.say("cost", strconv.Itoa(tokens), elapsed.String())
}

// analysisDetails leaves out the suggested approach, which is the list again.
func (r *renderer) analysisDetails() string {
	return collapsed(r.say("why"), bullets("", r.plan.Analysis.Reasons))
}
