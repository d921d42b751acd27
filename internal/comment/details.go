package comment

import (
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/plan"
)

func fold(summary string, blocks ...string) string {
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
	links := make([]string, len(paths))
	for i, path := range paths {
		links[i] = r.fileLink(path, Code(path))
	}
	return strings.Join(links, ", ")
}

func (r *renderer) fileDetails() string {
	var lines []string
	for _, f := range r.plan.Files {
		line := "- " + r.fileLink(f.Path, Code(f.Path)) + ": " + Text(f.Reason)
		if len(f.Owners) > 0 {
			line += separator + r.say("owners", codeList(f.Owners))
		}
		lines = append(lines, line)
	}
	for _, spec := range r.plan.Specs {
		lines = append(lines, "- "+r.fileLink(spec, Code(spec))+": "+r.say("related_spec"))
	}
	return fold(r.say("files", strconv.Itoa(len(lines))), strings.Join(lines, "\n"))
}

func codeList(names []string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = Code(name)
	}
	return strings.Join(spans, ", ")
}

func (r *renderer) taskDetails() string {
	var blocks []string
	for i := range r.plan.Tasks {
		t := &r.plan.Tasks[i]
		if facts := r.facts(t); facts != "" {
			blocks = append(blocks, "**"+t.ID+"** "+Text(t.Title)+"\n"+facts)
		}
	}
	return fold(r.say("task_details"), blocks...)
}

// facts lists what there is to say about a task beyond its line. Steps get no
// boxes: GitHub would count them as tasks, and a tick there would be lost.
func (r *renderer) facts(t *plan.Task) string {
	var lines []string
	add := func(key, value string) {
		if value != "" {
			lines = append(lines, "- "+r.say("fact."+key, value))
		}
	}
	nest := func(key string, items []string) {
		if list := bullets("  ", items); list != "" {
			lines = append(lines, "- "+r.say("fact."+key), list)
		}
	}
	if list := bullets("", []string{t.Description}); list != "" && strings.TrimRight(t.Description, ".。") != t.Title {
		lines = append(lines, list)
	}
	nest("steps", stepTexts(t))
	nest("acceptance", t.Acceptance)
	add("files", r.fileLinks(t.Files))
	add("check", Code(t.Check))
	add("summary", Text(t.Summary))
	add("notes", Text(t.Notes))
	add("code", r.codeLocation(t))
	add("cost", r.cost(t))
	return strings.Join(lines, "\n")
}

func stepTexts(t *plan.Task) []string {
	texts := make([]string, len(t.Steps))
	for i, step := range t.Steps {
		if texts[i] = step.Text; step.Done {
			texts[i] = "✓ " + step.Text
		}
	}
	return texts
}

func (r *renderer) codeLocation(t *plan.Task) string {
	const shortHash = 7
	var parts []string
	if branch := t.Branch(); branch != "" {
		parts = append(parts, Code(branch))
	}
	for _, commit := range t.Commits {
		label := Code(commit[:min(len(commit), shortHash)])
		if r.site.RepositoryURL != "" {
			label = "[" + label + "](" + r.site.RepositoryURL + "/commit/" + escapePath(commit) + ")"
		}
		parts = append(parts, label)
	}
	return strings.Join(parts, ", ")
}

func (r *renderer) cost(t *plan.Task) string {
	if t.TokensUsed == 0 {
		return ""
	}
	elapsed := (time.Duration(t.Duration) * time.Millisecond).Round(time.Second)
	if elapsed == 0 {
		return r.say("tokens", strconv.Itoa(t.TokensUsed))
	}
	return r.say("cost", strconv.Itoa(t.TokensUsed), elapsed.String())
}

// analysisDetails leaves out the suggested approach, which is the list again.
func (r *renderer) analysisDetails() string {
	return fold(r.say("why"), bullets("", r.plan.Analysis.Reasons))
}
