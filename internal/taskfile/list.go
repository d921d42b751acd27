package taskfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// maxWarnings keeps a file with one fault on every line from flooding a plan.
const maxWarnings = 100

// A list is the tasks of a file on their way to a plan. They refer to each
// other by index until [list.tasks] gives them ids.
type list struct {
	format, title string
	entries       []entry
	// byID finds the first task that has an id of the file.
	byID map[string]int
	uses map[string]int
	// edges counts the dependencies, for [MaxDependencies].
	edges    int
	warnings []warning
	// moreWarnings counts the warnings past [maxWarnings].
	moreWarnings int
}

type entry struct {
	task plan.Task
	// number is the one that the task has in the file, or 0.
	number int
	// section numbers the heading or phase that the task is under.
	section int
	// partOf is the parent or the heading that the task's own words may rely on.
	partOf string
	// isHeading is set on a parent that has no work of its own.
	isHeading bool
	// matchByWords leaves the task without a key, so that planning again knows it by its wording.
	matchByWords bool
	// ignoresLayout is set if the file states all the task's dependencies.
	ignoresLayout bool
	// stated dependencies are written in the file. Implied ones follow from
	// its layout, and give way to them.
	stated, implied []int
}

// remarks says what the file shows of a task only by its layout, so that a brief has it too.
func (e *entry) remarks(say message.Catalog) string {
	var remarks []string
	if e.partOf != "" {
		remarks = append(remarks, say.Text("taskfile.part_of", e.partOf))
	}
	if e.isHeading {
		remarks = append(remarks, say.Text("taskfile.heading"))
	}
	if e.task.IsOptional() {
		remarks = append(remarks, say.Text("taskfile.optional"))
	}
	return strings.Join(remarks, "\n")
}

// A warning waits for the plan's language, which the tasks decide.
type warning struct {
	key    string
	values []string
}

func newList(format string) *list {
	return &list{format: format, byID: map[string]int{}, uses: map[string]int{}}
}

// add appends a task and returns its index. The name identifies the task from
// one reading of the file to the next: its id, or its text if it has none.
func (l *list) add(e entry, name string) (int, error) {
	if len(l.entries) == plan.MaxTasks {
		return 0, plan.ErrTooManyTasks
	}
	t := &e.task
	t.Imported.Format = l.format
	t.Key = l.format + ":" + t.Imported.Tag + ":" + name
	l.uses[name]++
	if n := l.uses[name]; n == 1 {
		l.byID[name] = len(l.entries)
	} else {
		t.Key += "#" + strconv.Itoa(n)
		if n == 2 && t.Imported.ID != "" {
			l.warn("duplicate", t.Imported.ID)
		}
	}
	if e.matchByWords {
		t.Key = ""
	}
	l.entries = append(l.entries, e)
	return len(l.entries) - 1, nil
}

// link adds dependencies to an entry's stated or implied ones.
func (l *list) link(to *[]int, more ...int) {
	if l.edges += len(more); l.edges <= MaxDependencies {
		*to = append(*to, more...)
	}
}

// name is what the file's author calls the task.
func (l *list) name(i int) string {
	if t := &l.entries[i].task; t.Imported.ID == "" {
		return `"` + t.Title + `"`
	}
	return l.entries[i].task.Imported.ID
}

func (l *list) warn(key string, values ...string) {
	if len(l.warnings) == maxWarnings {
		l.moreWarnings++
		return
	}
	l.warnings = append(l.warnings, warning{key, values})
}

func (l *list) warningsIn(say message.Catalog) []string {
	var texts []string
	for _, w := range l.warnings {
		for i, value := range w.values {
			w.values[i] = asTitle(sanitize.Line(value))
		}
		texts = append(texts, say.Text("taskfile."+w.key, w.values...))
	}
	if l.moreWarnings > 0 {
		texts = append(texts, say.Text("taskfile.more", strconv.Itoa(l.moreWarnings)))
	}
	return texts
}

// tasks returns the tasks with their ids and dependencies. A task keeps the
// file's number where it can, and the rest follow the highest.
func (l *list) tasks() []plan.Task {
	numbers := numbered(lists.Map(l.entries, func(e entry) int { return e.number }))
	idOf := func(i int) string { return plan.ID(numbers[i]) }
	tasks := make([]plan.Task, len(l.entries))
	for i, e := range l.entries {
		e.task.ID, e.task.Dependencies = idOf(i), lists.Map(slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.stated, e.implied)))), idOf)
		tasks[i] = e.task
	}
	return tasks
}

// maxNumber leaves out ids that are really timestamps.
const maxNumber = 1_000_000

// numbered gives each its wanted number, or a new one if that is 0 or taken.
func numbered(wanted []int) []int {
	numbers := make([]int, len(wanted))
	taken, highest := map[int]bool{}, 0
	for i, n := range wanted {
		if n > 0 && n <= maxNumber && !taken[n] {
			numbers[i], taken[n], highest = n, true, max(highest, n)
		}
	}
	for i := range numbers {
		if numbers[i] == 0 {
			highest++
			numbers[i] = highest
		}
	}
	return numbers
}

// number returns the number that the text is, or 0.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
