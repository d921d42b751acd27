package taskfile

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/textfile"
)

// WriteSpecKit writes the plan as a spec-kit tasks.md, from which [Parse] reads
// the same tasks, statuses, modes and dependencies.
func WriteSpecKit(w io.Writer, p *plan.Plan) error {
	if err := p.Validate(); err != nil {
		return err
	}
	l := listOf(p)
	s := specKitWriter{list: l}
	order := l.breakCycles().Order()
	s.arrange(order)
	l.linkStages(order)
	// The layout says enough if it orders nothing that the plan leaves free,
	// and no task's own words would be read as a dependency.
	s.exact = l.edges > MaxDependencies || slices.ContainsFunc(l.entries, func(e entry) bool {
		return slices.ContainsFunc(e.implied, func(dep int) bool { return !has(e.stated, dep) })
	})
	text := s.render(order)
	if !s.exact && !s.readsBack(text, order) {
		s.exact = true
		text = s.render(order)
	}
	_, err := io.WriteString(w, text)
	return err
}

func has(sorted []int, n int) bool {
	_, found := slices.BinarySearch(sorted, n)
	return found
}

// listOf turns a plan back into a list, with ids that spec-kit accepts.
func listOf(p *plan.Plan) *list {
	l := newList(SpecKit)
	l.title = p.Title
	for i := range p.Tasks {
		l.byID[p.Tasks[i].ID] = i
	}
	for _, t := range p.Tasks {
		mark := plan.Imported{ID: fmt.Sprintf("T%03d", plan.Number(t.ID))}
		if t.Imported != nil && t.Imported.Format == SpecKit {
			mark.Format, mark.Phase, mark.Labels = SpecKit, t.Imported.Phase, t.Imported.Labels
		}
		t.Imported = &mark
		l.entries = append(l.entries, entry{task: t, stated: lists.Map(t.Dependencies, func(id string) int { return l.byID[id] })})
	}
	return l
}

type specKitWriter struct {
	*list
	// exact is set if the file needs [statedOrder].
	exact bool
}

// arrange gives each task a phase. A plan that came from spec-kit keeps its
// own. In another, neighbours that are independent get a phase and [P].
func (s *specKitWriter) arrange(order []int) {
	section := 0
	if !slices.ContainsFunc(s.entries, func(e entry) bool { return e.task.Imported.Format != SpecKit }) {
		for n, i := range order {
			if n > 0 && s.entries[i].task.Imported.Phase != s.entries[order[n-1]].task.Imported.Phase {
				section++
			}
			s.entries[i].section = section
		}
		return
	}
	stages := s.stages(order)
	for n, stage := range stages {
		if n == 0 || len(stage) > 1 && len(stages[n-1]) > 1 {
			section++
		}
		for _, i := range stage {
			mark := s.entries[i].task.Imported
			mark.Labels = slices.DeleteFunc(slices.Clone(mark.Labels), func(label string) bool { return label == parallelLabel })
			if len(stage) > 1 {
				mark.Labels = slices.Insert(mark.Labels, 0, parallelLabel)
			}
			s.entries[i].section, mark.Phase = section, fmt.Sprintf("Phase %d: Tasks", section)
		}
	}
}

// stages cuts the order into runs that share no dependency path and no file.
func (s *specKitWriter) stages(order []int) [][]int {
	var stages [][]int
	stageOf, fileIn := map[int]int{}, map[string]int{}
	for _, i := range order {
		e, current := &s.entries[i], len(stages)
		if current == 0 || slices.ContainsFunc(e.stated, func(dep int) bool { return stageOf[dep] == current }) ||
			slices.ContainsFunc(e.task.Files, func(f string) bool { return fileIn[f] == current }) {
			stages, current = append(stages, nil), current+1
		}
		stages[current-1], stageOf[i] = append(stages[current-1], i), current
		for _, f := range e.task.Files {
			fileIn[f] = current
		}
	}
	return stages
}

func (s *specKitWriter) readsBack(text string, order []int) bool {
	back, _ := readSpecKit(text)
	if back == nil || len(back.entries) != len(order) || len(back.warnings) > 0 {
		return false
	}
	for n, e := range back.entries {
		deps := slices.Concat(e.stated, e.implied)
		for i, dep := range deps {
			deps[i] = order[dep]
		}
		if slices.Sort(deps); !slices.Equal(slices.Compact(deps), s.entries[order[n]].stated) {
			return false
		}
	}
	return true
}

func (s *specKitWriter) render(order []int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Tasks: %s\n\n%s\n", sanitize.Line(s.title), writtenByBaton)
	if s.exact {
		b.WriteString(statedOrder + "\n")
	}
	for n, i := range order {
		if n == 0 || s.entries[i].section != s.entries[order[n-1]].section {
			fmt.Fprintf(&b, "\n## %s\n\n", cmp.Or(sanitize.Line(s.entries[i].task.Imported.Phase), "Phase 1: Tasks"))
		}
		s.renderTask(&b, &s.entries[i])
	}
	return b.String()
}

func (s *specKitWriter) renderTask(b *strings.Builder, e *entry) {
	t := &e.task
	fmt.Fprintf(b, "- %s %s ", box(t.Status.Closed()), t.Imported.ID)
	for _, label := range t.Imported.Labels {
		b.WriteString("[" + sanitize.Line(label) + "] ")
	}
	text := sanitize.Line(t.Title)
	if t.Imported.Format == SpecKit && isShortenedFrom(t.Title, t.Quote) {
		text = sanitize.Line(t.Quote)
	}
	b.WriteString(escape(text))
	implied := slices.Sorted(slices.Values(e.implied))
	if ids := lists.Map(lists.Filter(e.stated, func(dep int) bool { return s.exact || !has(implied, dep) }), s.name); len(ids) > 0 {
		b.WriteString(" (depends on " + strings.Join(ids, ", ") + ")")
	}
	b.WriteString(" <!-- baton: mode=" + t.Mode)
	if t.Status != plan.Pending && t.Status != plan.Complete {
		b.WriteString(" status=" + string(t.Status))
	}
	if title := sanitize.Line(t.Title); text == title && asTitle(text) != title {
		b.WriteString(" whole") // the title is all of a line that would be shortened
	}
	b.WriteString(" -->\n")
	renderBody(b, t, text)
}

// isShortenedFrom reports whether the title is the start of the text followed by
// an ellipsis. A stored title may be cut elsewhere than [asTitle] would cut it.
func isShortenedFrom(title, text string) bool {
	start, isCut := strings.CutSuffix(strings.TrimSuffix(title, "`"), shorten.Ellipsis)
	return isCut && strings.HasPrefix(text, strings.TrimSuffix(start, "`"))
}

func renderBody(b *strings.Builder, t *plan.Task, text string) {
	if t.Description != text {
		for ln := range strings.Lines(textfile.UnixLineEnds(t.Description)) {
			b.WriteString(strings.TrimRight("  > "+ln, " \n") + "\n")
		}
	}
	item := func(start, text string) {
		if text = sanitize.Line(text); text != "" {
			b.WriteString("  - " + start + escape(text) + "\n")
		}
	}
	for _, step := range t.Steps {
		// A step that starts with an id would be read as a task.
		if idStart.MatchString(sanitize.Line(step.Text)) {
			item(box(step.Done)+" – ", step.Text)
		} else {
			item(box(step.Done)+" ", step.Text)
		}
	}
	for _, criterion := range t.Acceptance {
		item(acceptanceItem, criterion)
	}
	if len(t.Files) > 0 && !slices.Equal(t.Files, namedFiles(text)) {
		item(filesItem, "`"+strings.Join(t.Files, "`, `")+"`")
	}
	item(summaryItem, t.Summary)
	item(notesItem, t.Notes)
}

func box(ticked bool) string {
	if ticked {
		return "[x]"
	}
	return "[ ]"
}

// escape keeps a task's words from being read as the marks around them. Code
// spans show a backslash, so brackets are escaped only where labels stand.
func escape(text string) string {
	text = strings.ReplaceAll(text, "<!--", `<\!--`)
	if at := dependsEnd.FindStringIndex(text); at != nil {
		text = text[:at[0]+1] + `\` + text[at[0]+1:]
	}
	if rest, ok := strings.CutSuffix(text, " [P]"); ok {
		text = rest + ` \[P]`
	}
	if rest, ok := strings.CutPrefix(text, "~~"); ok {
		return `\~~` + rest
	}
	if labelStart.MatchString(text) {
		return strings.Replace(text, "[", `\[`, 1)
	}
	return text
}
