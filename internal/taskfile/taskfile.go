// Package taskfile reads other tools' task files into a plan: the tasks.md of
// spec-kit, Kiro and OpenSpec, and Task Master's tasks.json. It writes any plan
// in the formats of spec-kit and Task Master.
//
// Each format's reader fills a list (list.go) with the file's tasks and the
// dependencies that it states or implies. order.go takes out what would make a
// cycle. What a plan has no field for travels in [plan.Imported], so that the
// writers can give it back. Kiro's and OpenSpec's lists share one reader
// (numbered.go). Only [CurrentTag] reads files.
package taskfile

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/textfile"
)

// The formats, as [plan.Imported] names them.
const (
	SpecKit    = "speckit"
	TaskMaster = "taskmaster"
	Kiro       = "kiro"
	OpenSpec   = "openspec"
)

// Limits on a task file, which also holds at most [plan.MaxTasks] tasks.
const (
	MaxBytes = 16 << 20
	// MaxLines bounds a list in Markdown.
	MaxLines = 200_000
	// MaxDependencies counts the implied ones too: two runs of [P] tasks in a
	// row make one for each pair.
	MaxDependencies = 200_000
)

// ErrTooLarge is returned for a text past [MaxBytes].
var ErrTooLarge = fmt.Errorf("the task file is larger than the limit of %d MiB: split it", MaxBytes>>20)

var (
	errTooManyLines        = fmt.Errorf("the task file has more than the limit of %d lines: split it", MaxLines)
	errTooManyDependencies = fmt.Errorf("the task file has more than the limit of %d dependencies: split it", MaxDependencies)
)

// Options adjust reading. The zero value is the default.
type Options struct {
	// Title is the plan's title. Empty means the file's own.
	Title string
	// Tag chooses among a Task Master file's tags. Empty means the current tag of
	// the Hints, then master, or the first tag with tasks if master has none.
	Tag string
	// Hints are what is known of the text besides its words.
	Hints Hints
	// PullRequest is set for a pull request's description, in which numbered boxes
	// are the author's own list and not Kiro's or OpenSpec's.
	PullRequest bool
	// Language is "en" or "ja". Empty or "auto" means that of the tasks.
	Language string
	// Modes are the modes to choose from. Nil means the built-in ones.
	Modes mode.Set
	Now   time.Time
}

// Parse returns the plan in a task file, or in a text into which one is pasted.
// If the text is no task file, ok is false and err is nil, whatever its size.
func Parse(text string, o Options) (p plan.Plan, ok bool, err error) {
	tooLarge := len(text) > MaxBytes
	text = textfile.UnixLineEnds(string(textfile.ToUTF8([]byte(shorten.Prefix(text, MaxBytes)))))
	var l *list
	if data, line := findTaskMaster(text); data != "" {
		l, err = readTaskMaster(data, line, o)
	} else {
		text = sanitize.Visible(text) // A list that was copied from a terminal has colour codes around its lines.
		if l, err = readSpecKit(text); l == nil && err == nil {
			l, err = readNumbered(text, o)
		}
	}
	switch {
	case l == nil && err == nil:
		return plan.Plan{}, false, nil
	case tooLarge:
		return plan.Plan{}, true, ErrTooLarge
	case err != nil:
		return plan.Plan{}, true, err
	}
	p = l.plan(o)
	return p, true, p.Validate()
}

// plan finishes the list's tasks, and puts a plan around them.
func (l *list) plan(o Options) plan.Plan {
	p := plan.Empty()
	p.Tasks = l.tasks()
	titles := lists.Map(p.Tasks, func(t plan.Task) string { return t.Title })
	p.Language = language.Choose(o.Language, language.Detect("", titles))
	say := message.Catalog(p.Language)
	p.Title = cmp.Or(sanitize.Line(o.Title), asTitle(sanitize.Line(l.title)), say.Text("taskfile.untitled"))
	p.Warnings = l.warningsIn(say)
	if o.Modes == nil {
		o.Modes = mode.Builtin()
	}
	for i, t := range p.All() {
		t.Title = cmp.Or(t.Title, say.Text("taskfile.untitled_task", t.ID))
		t.Description = markdown.Paragraphs(cmp.Or(t.Description, t.Title), l.entries[i].remarks(say))
		t.Mode = modeOf(t, o.Modes)
		t.Origin, t.CreatedAt, t.UpdatedAt = plan.FromRequest, plan.Timestamp(o.Now), plan.Timestamp(o.Now)
	}
	p.Analysis.Kind = plan.Feature
	// The file is a breakdown already, so its size is the measure: 10 from 63 tasks.
	p.Analysis.Complexity = min(10, math.Round(10+15*math.Log2(float64(len(p.Tasks)+1)))/10)
	p.Analysis.Reasons = []string{say.Text("taskfile.reason_"+l.format, strconv.Itoa(len(p.Tasks)))}
	planner.Summarize(&p)
	return p
}

// maxTitle is in characters. Real task lines run to a paragraph, which the
// description keeps.
const maxTitle = 200

func asTitle(text string) string { return shorten.ToChars(text, maxTitle) }
