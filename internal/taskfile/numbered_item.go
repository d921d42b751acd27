package taskfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
)

// addTasks gives each item its entry in the list, and its place among its parent's children.
func (r *numberedReader) addTasks() error {
	var kept []*item
	for _, it := range r.items {
		for it.parent != nil && it.parent.head == nil { // The parent was a twin.
			it.parent = kept[it.parent.index]
		}
		e := entry{task: r.task(it), number: number(it.head.number), section: it.section, matchByWords: true}
		if last := len(kept) - 1; last >= 0 && r.isTwinOf(kept[last], it, &e.task) {
			it.head, it.index = nil, last
			continue
		}
		if e.partOf = it.heading; it.parent != nil {
			e.partOf = r.entries[it.parent.index].task.Title
			e.task.Imported.Parent = it.parent.head.number
			it.parent.children = append(it.parent.children, it)
		}
		var err error
		if it.index, err = r.add(e, cmp.Or(it.head.number, e.task.Quote)); err != nil {
			return err
		}
		kept = append(kept, it)
	}
	r.items = kept
	return nil
}

// isTwinOf merges only neighbours of which one is ticked, because these lists
// may start their numbers again in each section.
func (r *numberedReader) isTwinOf(before, it *item, t *plan.Task) bool {
	hasSameNumber := it.head.number != "" && it.head.number == before.head.number && it.section == before.section
	return hasSameNumber && t.Status.Closed() != r.isClosed(before.index) && r.mergeTwin(before.index, t)
}

// parallelMark is how lists in Kiro's format say that a task may run beside its neighbours.
var parallelMark = regexp.MustCompile(`^\(P\) +| +\(P\)$`)

func (r *numberedReader) task(it *item) plan.Task {
	head := *it.head
	head.id = cmp.Or(head.number, head.id)
	head.text = withoutBold(parallelMark.ReplaceAllString(head.text, ""))
	body, notes := cutNotes(it.body)
	t, _ := readItem(&head, body)
	t.Title, t.Status = strings.TrimRight(t.Title, ":："), r.status(it.head)
	t.Quote = markdown.Join(" ", it.head.numberAsWritten, t.Quote)
	t.Description = markdown.Paragraphs(t.Description, strings.Join(notes, "\n"))
	t.Files = lists.First(lists.Unique(slices.Concat(t.Files, namedFiles(strings.Join(notes, "\n")))), maxFiles)
	for i := range t.Steps {
		t.Steps[i] = plan.Step{Text: withoutBold(t.Steps[i].Text), Done: t.Status == plan.Complete}
	}
	t.HasBox, t.Imported.Phase = true, it.heading
	if parallelMark.MatchString(it.head.text) {
		t.Imported.Labels = append(t.Imported.Labels, parallelLabel)
	}
	if it.head.optional || it.parent != nil && r.entries[it.parent.index].task.IsOptional() {
		t.Imported.Labels = append(t.Imported.Labels, plan.OptionalLabel)
	}
	return t
}

// status follows each tool. Kiro writes "-" for a task in progress and "~" for one
// that is queued. Neither tool has a mark that closes a task without a tick.
func (r *numberedReader) status(head *line) plan.Status {
	switch {
	case head.box == "x":
		return plan.Complete
	case head.struck:
		return plan.Skipped
	case head.box == "-" && r.format == Kiro:
		return plan.InProgress
	case head.box == "-", head.box == "~" && r.format == Kiro:
		return plan.Pending
	}
	return boxStatus(head)
}

// withoutBold takes the marks off bold words that start a text.
func withoutBold(text string) string {
	if bold, rest, isClosed := strings.Cut(strings.TrimPrefix(text, "**"), "**"); isClosed && strings.HasPrefix(text, "**") {
		return bold + rest
	}
	return text
}

// cutNotes separates the lines about a task, such as "_Requirements: 1.2_", from its steps.
func cutNotes(body []line) (rest []line, notes []string) {
	for i := range body {
		ln := &body[i]
		isItalicField := strings.HasPrefix(ln.text, "_") && strings.HasSuffix(ln.text, "_") && strings.ContainsAny(ln.text, ":：")
		if !ln.code && (isItalicField || citesRequirements(ln)) {
			notes = append(notes, strings.Trim(withoutBold(ln.text), "_* "))
		} else {
			rest = append(rest, *ln)
		}
	}
	return rest, notes
}

// citesRequirements is true for "_Requirements: 1.2_" and "**Validates: Requirements 1.2**".
func citesRequirements(ln *line) bool {
	label, rest := splitTitle(ln.text)
	return words().Requirements[label] && strings.ContainsAny(rest, "0123456789")
}
