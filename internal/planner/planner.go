// Package planner turns a request into a plan, with no model and no I/O.
//
// [Plan] is a pipeline. Package request reads the text, and then each stage has
// a file: kind.go, complexity.go, jobs.go (a job for each ask, with wording.go,
// modes.go and custom.go), playbook.go, criteria.go, group.go (with regroup.go),
// order.go (with stated.go and implied.go), questions.go and summary.go.
package planner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/sentence"
)

// The default and the largest value of [Options.MaxSubtasks].
const (
	DefaultMaxSubtasks = 10
	MaxSubtasksLimit   = 500
)

// Options adjust planning. The zero value is the default.
type Options struct {
	// MaxSubtasks bounds the tasks. Asks past it are grouped as steps.
	MaxSubtasks int
	// Language is that of the plan's own sentences. "" and "auto" follow the request.
	Language string
	// Modes are those to choose from. Nil means the built-in ones.
	Modes mode.Set
	// Earlier are the tasks of the plan that this one will be merged into. Asks
	// that have to be grouped stay in the tasks that they were in.
	Earlier []plan.Task
	// Now stamps the tasks.
	Now time.Time
}

// A reading is what the stages know about a request.
type reading struct {
	*request.Document
	request.Content
	kind        plan.Kind
	pullRequest bool
	say         message.Catalog
}

// Plan plans a request. The same request and options give the same plan.
func Plan(parsed *request.Request, o Options) (plan.Plan, error) {
	if err := o.check(); err != nil {
		return plan.Plan{}, err
	}
	doc, req := parsed.Document, parsed.Input
	o.Language = language.Choose(o.Language, doc.Language)
	r := &reading{Document: doc, kind: classify(doc, req), pullRequest: req.PullRequest, say: message.Catalog(o.Language)}
	r.Content = doc.Content(r.kind, req.PullRequest)

	size := r.measure()
	modes := newChooser(r.Reader, o.Modes)
	jobs := r.jobs(modes)
	jobs = r.withPlaybook(jobs, size, o.MaxSubtasks)
	r.attach(jobs)
	groups, grouped := r.group(jobs, o.MaxSubtasks, o.Earlier)
	tasks, cycles := r.order(groups)
	for i := range tasks {
		tasks[i].Title, tasks[i].CreatedAt, tasks[i].UpdatedAt = sentence.Typeset(tasks[i].Title), plan.Timestamp(o.Now), plan.Timestamp(o.Now)
	}

	p := plan.Plan{
		Version:     plan.Version,
		Title:       sentence.Typeset(doc.Title),
		Language:    o.Language,
		Analysis:    plan.Analysis{Kind: r.kind, Complexity: size.score, Reasons: size.reasons, Questions: r.questions()},
		Constraints: r.constraints(),
		Tasks:       tasks,
		Warnings:    append(grouped, cycles...),
	}
	Summarize(&p)
	return p, p.Validate()
}

// check fills in the defaults, and refuses what is out of range.
func (o *Options) check() error {
	if o.MaxSubtasks == 0 {
		o.MaxSubtasks = DefaultMaxSubtasks
	}
	if o.MaxSubtasks < 1 || o.MaxSubtasks > MaxSubtasksLimit {
		return fmt.Errorf("the number of subtasks cannot be %d: give 1 to %d", o.MaxSubtasks, MaxSubtasksLimit)
	}
	if known := append(message.Languages(), "auto"); o.Language != "" && !slices.Contains(known, o.Language) {
		return fmt.Errorf("unknown language %q: use one of %s", o.Language, strings.Join(known, ", "))
	}
	return nil
}
