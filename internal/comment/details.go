package comment

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

func collapsed(summary string, blocks ...string) string {
	content := markdown.Paragraphs(blocks...)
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
	}
	return r.blobLink(path, "", label)
}

// blobLink links a file at the plan's commit. The suffix can name lines.
func (r *renderer) blobLink(path, suffix, label string) string {
	if r.site.RepositoryURL == "" || r.state.Source.Commit == "" {
		return label
	}
	return "[" + label + "](" + r.site.RepositoryURL + "/blob/" + escapePath(r.state.Source.Commit) + "/" + escapePath(path) + suffix + ")"
}

func (r *renderer) fileLinks(paths []string) string {
	return strings.Join(lists.Map(paths, func(path string) string { return r.fileLink(path, Code(path)) }), ", ")
}

func (r *renderer) fileDetails() string {
	owners, note := usualOwners(r.plan.Files), ""
	if owners != nil {
		note = r.say("usual_owners", strings.Join(lists.Map(owners, Code), ", "))
	}
	lines := lists.Map(r.fileLines(Code, Text, owners), func(line string) string { return "- " + line })
	return collapsed(r.say("files", strconv.Itoa(len(lines))), strings.Join(lines, "\n"), note)
}

// usualOwners returns the owners that most files share, so that they are named once. It returns nil if a file has none.
func usualOwners(files []plan.File) []string {
	if len(files) == 0 || slices.ContainsFunc(files, func(f plan.File) bool { return len(f.Owners) == 0 }) {
		return nil
	}
	groups := lists.GroupBy(files, func(f plan.File) string { return strings.Join(f.Owners, " ") })
	if largest := slices.MaxFunc(groups, func(a, b []plan.File) int { return len(a) - len(b) }); len(largest) > 1 {
		return largest[0].Owners
	}
	return nil
}

// fileLines describes the plan's specs, and those of its files that no place stands for.
// code and text escape a name and a sentence. The usual owners are left out.
func (r *renderer) fileLines(code, text func(string) string, usualOwners []string) []string {
	isShownAsPlace := func(f plan.File) bool {
		return len(f.Owners) == 0 && slices.ContainsFunc(r.shownPlaces(), func(place plan.Place) bool { return place.Path == f.Path })
	}
	files := lists.Map(slices.DeleteFunc(slices.Clone(r.plan.Files), isShownAsPlace), func(f plan.File) string {
		name := code(f.Path)
		if !f.Removed { // The reason says that it is.
			name = r.fileLink(f.Path, name)
		}
		line := name + ": " + text(f.Reason)
		if len(f.Owners) > 0 && !slices.Equal(f.Owners, usualOwners) {
			line += separator + r.say("owners", strings.Join(lists.Map(f.Owners, code), ", "))
		}
		return line
	})
	return append(files, lists.Map(r.plan.Specs, func(spec string) string { return r.fileLink(spec, code(spec)) + ": " + r.say("related_spec") })...)
}

func (r *renderer) taskDetails() string {
	var blocks []string
	for _, t := range r.unfolded() {
		if facts := r.factsBeyondLine(t); facts != "" {
			blocks = append(blocks, "**"+t.ID+"** "+Text(t.Title)+"\n"+facts)
		}
	}
	return collapsed(r.say("task_details"), blocks...)
}

// factsBeyondLine leaves out what the task's line shows, and what is there for the agent
// alone: the guessed check, what Baton asks of every review, and the rules' description, which
// repeats the request. One with a list, such as the steps that reproduce a bug, stays.
func (r *renderer) factsBeyondLine(t *plan.Task) string {
	hasStandardCriteria := isFromDiff(t) || r.isOpenChecks(t) || t.Origin == plan.FromPlaybook && t.Mode == mode.Review
	isLeftOut := map[plan.FactKind]bool{
		plan.CheckFact:       true,
		plan.PlacesFact:      true,
		plan.AcceptanceFact:  hasStandardCriteria && t.CanRegenerate("acceptance"),
		plan.FilesFact:       len(t.Files) <= filesOnLine && !t.Status.Closed() || t.Regenerable() && !t.IsEdited("files"),
		plan.DescriptionFact: t.CanRegenerate("description") && t.Imported == nil && !hasList(t.Description),
	}
	facts := slices.DeleteFunc(t.Facts(), func(fact plan.Fact) bool { return isLeftOut[fact.Kind] })
	return markdown.Join("\n", lists.Map(facts, func(fact plan.Fact) string { return r.fact(t, fact) })...)
}

// facts lists all that there is to say about a task, as Markdown bullets.
func (r *renderer) facts(t *plan.Task) string {
	return markdown.Join("\n", lists.Map(t.Facts(), func(fact plan.Fact) string { return r.fact(t, fact) })...)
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
	case plan.DependenciesFact, plan.QuoteFact, plan.ReferencesFact, plan.LogFact:
		return "" // The task's line, the issue itself and the folded logs already show these.
	case plan.DescriptionFact:
		if strings.TrimRight(fact.Text, ".。") == t.Title {
			return ""
		}
		return description(fact.Text)
	case plan.StepsFact: // Steps get no checkboxes, because GitHub would count them as tasks.
		return nested(plan.StepTexts(fact.Steps, "", "✓ "))
	case plan.AcceptanceFact:
		return nested(fact.Items)
	case plan.SummaryFact:
		first, rest, _ := strings.Cut(withoutCodeBlocks(fact.Text), "\n")
		return markdown.Join("\n", labelled(Text(first)), indented(description(rest)))
	case plan.FilesFact:
		return labelled(r.fileLinks(fact.Items))
	case plan.PlacesFact:
		return labelled(strings.Join(lists.Map(t.Places, r.placeLink), ", "))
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

func indented(list string) string {
	if list == "" {
		return ""
	}
	return "  " + strings.ReplaceAll(list, "\n", "\n  ")
}

func hasList(text string) bool {
	return strings.Contains("\n"+text, "\n1. ") || strings.Contains("\n"+text, "\n- ")
}

// description returns a bullet for each line. The items of a list, such as the steps
// that reproduce a bug, stay a list under the line before them.
func description(text string) string {
	var lines []string
	indent := ""
	for line := range strings.Lines(text) {
		number, rest, _ := strings.Cut(strings.TrimSpace(line), ". ")
		if n, err := strconv.ParseUint(number, 10, 16); err == nil && item(rest) != "" {
			lines = append(lines, indent+strconv.FormatUint(n, 10)+". "+item(rest))
		} else if rest, isItem := strings.CutPrefix(line, "- "); isItem && item(rest) != "" {
			lines = append(lines, indent+"- "+item(rest))
		} else if bullet := bullets("", []string{line}); bullet != "" {
			lines, indent = append(lines, bullet), "  "
		}
	}
	return strings.Join(lines, "\n")
}

func (r *renderer) branchAndCommits(branch string, commits []string) string {
	var parts []string
	if branch != "" {
		parts = append(parts, Code(branch))
	}
	for _, commit := range commits {
		label := Code(shortHash(commit))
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
