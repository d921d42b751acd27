package taskfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// A note is what Baton keeps under metadata.baton in a Task Master task: the
// fields that Task Master has no place for.
type note struct {
	Mode    string   `json:"mode,omitempty"`
	Files   []string `json:"files,omitempty"`
	Summary string   `json:"summary,omitempty"`
	Notes   string   `json:"notes,omitempty"`
	// Criteria says that each line of testStrategy is one criterion.
	Criteria bool `json:"criteria,omitempty"`
	// Step marks a subtask that is only a step of its task.
	Step bool `json:"step,omitempty"`
}

// A taskMasterReader adds one tag's tasks to a list.
type taskMasterReader struct {
	*list
	tag string
	// wants holds each entry's dependencies as the file writes them, and
	// parents the index of its parent or -1.
	wants   [][]string
	parents []int
	// shelved names the parents whose status a subtask has taken.
	shelved []string
}

// readTaskMaster returns nil if the JSON, which starts on the given line of its
// text, is not Task Master's.
func readTaskMaster(data string, line int, o Options) (*list, error) {
	tags, err := readTags(data, line)
	if tags == nil {
		return nil, err
	}
	r := taskMasterReader{list: newList(TaskMaster)}
	chosen, err := r.choose(tags, o.Tag, o.Hints.CurrentTag)
	if err != nil {
		return nil, err
	}
	r.tag, r.title = chosen.name, chosen.title
	for n, raw := range chosen.tasks {
		if err := r.addTask(raw, n+1, -1); err != nil {
			return nil, err
		}
	}
	if r.shelved != nil {
		r.warn("shelved_subtasks", strings.Join(lists.Unique(r.shelved), ", "))
	}
	r.linkStated()
	if r.linkFamilies(r.breakCycles()); r.edges > MaxDependencies {
		return nil, errTooManyDependencies
	}
	return r.list, nil
}

const defaultTag = "master"

// choose returns the tag that is asked for, or else the one that Task Master works in. That
// is master until someone switches, so an empty master gives way to a tag with tasks.
func (r *taskMasterReader) choose(tags []tag, want, current string) (tag, error) {
	nameOf := func(t tag) string { return t.name }
	names, filled := lists.Map(tags, nameOf), lists.Map(lists.Filter(tags, func(t tag) bool { return len(t.tasks) > 0 }), nameOf)
	if want == "" {
		switch {
		case current != defaultTag && slices.Contains(names, current):
			want = current
		case slices.Contains(filled, defaultTag):
			want = defaultTag
		default:
			want = slices.Concat(filled, names)[0]
		}
		if !slices.Contains([]string{"", defaultTag, want}, current) {
			r.warn("no_current_tag", current, want)
		}
		if others := slices.DeleteFunc(filled, func(name string) bool { return name == want }); len(others) > 0 {
			r.warn("other_tags", want, strings.Join(others, ", "))
		}
	}
	i := slices.Index(names, want)
	if i < 0 {
		return tag{}, fmt.Errorf("the Task Master file has no tag %q: use one of %s", want, asTitle(sanitize.Line(strings.Join(names, ", "))))
	}
	return tags[i], nil
}

// addTask adds the nth task of its list, and then its subtasks.
func (r *taskMasterReader) addTask(raw json.RawMessage, nth, parent int) error {
	o, ok := objectOf(raw)
	if !ok {
		return fmt.Errorf("item %d of a task list in the tag %q is not a task: write it as an object with an id and a title", nth, r.tag)
	}
	n := o.takeNote()
	id := cmp.Or(o.take("id"), fmt.Sprint(nth))
	mark := &plan.Imported{ID: id, Tag: r.tag}
	if parent >= 0 {
		mark.Parent = r.name(parent)
		mark.ID = mark.Parent + "." + strings.TrimPrefix(id, mark.Parent+".")
	}
	wants, subtasks := o.takeList("dependencies"), o.takeArray("subtasks")
	t := r.task(o, n, mark)
	if n.Step && parent >= 0 {
		steps := &r.entries[parent].task.Steps
		*steps = append(*steps, plan.Step{Text: t.Title, Done: t.Status.Closed()})
		return nil
	}
	if parent >= 0 {
		id = ""
		r.shelveWithParent(&t, parent)
	}
	i, err := r.add(entry{task: t, number: number(id)}, mark.ID)
	if err != nil {
		return err
	}
	r.wants, r.parents = append(r.wants, wants), append(r.parents, parent)
	if len(subtasks) > 0 && parent >= 0 && r.parents[parent] >= 0 {
		return fmt.Errorf("subtask %.40q is nested deeper than the limit of three levels: flatten it", mark.ID)
	}
	for n, sub := range subtasks {
		if err := r.addTask(sub, n+1, i); err != nil {
			return err
		}
	}
	return nil
}

// shelveWithParent gives an open subtask the status of a parent that is cancelled
// or deferred. Task Master leaves its status alone, but never offers it.
func (r *taskMasterReader) shelveWithParent(t *plan.Task, parent int) {
	if status := r.entries[parent].task.Status; isShelved(status) && !t.Status.Closed() && t.Status != status {
		t.Imported.Status, t.Status = cmp.Or(t.Imported.Status, wordFor(t.Status)), status
		r.shelved = append(r.shelved, r.name(parent))
	}
}

func isShelved(s plan.Status) bool { return s == plan.Skipped || s == plan.Blocked }

func (r *taskMasterReader) task(o object, n note, mark *plan.Imported) plan.Task {
	t := plan.Task{Mode: n.Mode, Files: n.Files, Summary: n.Summary, Notes: n.Notes, Imported: mark}
	t.Description = o.take("description")
	t.Title = cmp.Or(sanitize.Line(o.take("title")), asTitle(sanitize.Line(t.Description)))
	t.Quote = t.Title
	if details := o.take("details"); details != "" {
		t.Description = cmp.Or(t.Description, t.Title) + detailsGap
		mark.DetailsAt = len(t.Description)
		t.Description += details
	}
	if strategy := o.take("testStrategy"); n.Criteria && strategy != "" {
		t.Acceptance = strings.Split(strategy, "\n")
	} else if strategy != "" {
		t.Acceptance = []string{strategy}
	}
	t.Acceptance = append(t.Acceptance, texts(o[criteriaKey])...)
	word := o.take("status")
	status, known := statusOf(word)
	if !known {
		r.warn("status", mark.ID, word)
	}
	if t.Status = status; word != wordFor(status) {
		mark.Status = word
	}
	if t.Files == nil && n.Mode == "" {
		t.Files = namedFiles(t.Title + "\n" + withoutLogs(t.Description))
	}
	if len(o) > 0 {
		mark.Other = o
	}
	return t
}

const (
	detailsGap = "\n\n"
	// criteriaKey is in the files of early versions.
	criteriaKey = "acceptanceCriteria"
)

// withoutLogs drops code samples and the progress notes that Task Master
// appends, where most file names are imports or history.
func withoutLogs(text string) string {
	text, _, _ = strings.Cut(text, "<info added on")
	var prose strings.Builder
	for line, kind := range markdown.Lines(text) {
		if kind == markdown.Prose {
			prose.WriteString(line)
		}
	}
	return prose.String()
}

// statusWords lists Task Master's words for each status, and first the one that Baton writes.
// Deferred means blocked, since it satisfies no dependency there.
var statusWords = map[plan.Status][]string{
	plan.Pending:    {"pending", "", "todo", "not-started"},
	plan.InProgress: {"in-progress", "review", "in-review"},
	plan.Complete:   {"done", "completed", "complete"},
	plan.Blocked:    {"deferred", "blocked"},
	plan.Skipped:    {"cancelled", "canceled", "skipped"},
}

func statusOf(word string) (status plan.Status, known bool) {
	for status, words := range statusWords {
		if slices.Contains(words, strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(word))) {
			return status, true
		}
	}
	return plan.Pending, false
}

func wordFor(status plan.Status) string { return statusWords[status][0] }
