// Package planner turns a request into a plan.
package planner

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// The default and the largest value of [Options.MaxSubtasks].
const (
	DefaultMaxSubtasks = 10
	MaxSubtasksLimit   = 1000
)

// A Request is an issue, a pull request or a task given as text.
type Request struct {
	Title, Body string
	Labels      []string
	IssueType   string
	PullRequest bool
	Templates   []string
}

// Options adjust planning. The zero value is the default.
type Options struct {
	MaxSubtasks int
	Language    string
	Modes       mode.Set
	Now         time.Time
}

// Plan makes one task of each list item, or one of the title.
func Plan(r Request, o Options) (plan.Plan, error) {
	title, _, _ := strings.Cut(strings.TrimSpace(r.Title+"\n"+r.Body), "\n")
	if title = strings.Trim(title, "# \r"); title == "" {
		return plan.Plan{}, errors.New("the request is empty: give a title or a body")
	}
	if o.MaxSubtasks == 0 {
		o.MaxSubtasks = DefaultMaxSubtasks
	}
	p := plan.Empty()
	p.Title = title
	var asks []string
	for line := range strings.Lines(r.Body) {
		if text, ok := strings.CutPrefix(strings.TrimSpace(line), "- "); ok {
			asks = append(asks, strings.TrimPrefix(text, "[ ] "))
		}
	}
	if asks == nil {
		asks = []string{title}
	}
	for i, ask := range asks {
		if i > 0 && i >= o.MaxSubtasks {
			last := &p.Tasks[len(p.Tasks)-1]
			last.Steps = append(last.Steps, plan.Step{Text: ask})
			continue
		}
		p.Tasks = append(p.Tasks, plan.Task{ID: plan.ID(i + 1), Title: ask, Description: ask, Quote: ask, Mode: ModeFor(ask, o.Modes),
			Status: plan.Pending, Dependencies: []string{}, Origin: plan.FromRequest, CreatedAt: plan.Stamp(o.Now), UpdatedAt: plan.Stamp(o.Now)})
	}
	Summarize(&p)
	return p, p.Validate()
}

// ModeFor returns the slug of the mode that suits a one-line task.
func ModeFor(text string, modes mode.Set) string {
	for _, m := range modes {
		if strings.Contains(text, "["+m.Slug+"]") {
			return m.Slug
		}
	}
	return mode.Default
}

// Summarize recomputes the parts of the analysis that follow from the tasks.
func Summarize(p *plan.Plan) {
	a := &p.Analysis
	a.RequiredModes = p.Modes()
	a.RequiresOrchestration = len(p.Tasks) > 2
	a.SuggestedApproach = message.Catalog(p.Language).Text("planner.approach_many")
	for i := range p.Tasks {
		a.SuggestedApproach += fmt.Sprintf("\n%d. %s", i+1, p.Tasks[i].Title)
	}
}
