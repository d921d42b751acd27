// Package planner turns a request's asks into tasks, with no model and no I/O. It works
// on the typed values from package request, and never reads the text itself.
//
// [Plan] calls the stages in turn, and each has a file: complexity.go, candidate.go,
// playbook.go, criteria.go, group.go (with regroup.go), order.go (with implied.go)
// and summary.go.
package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

// The default and the largest value of [Options.MaxSubtasks].
const (
	DefaultMaxSubtasks = 10
	MaxSubtasksLimit   = 500
)

// Options adjust planning. The zero value is the default.
type Options struct {
	// MaxSubtasks limits the tasks. If there are more asks, some are grouped as steps.
	MaxSubtasks int
	// Language is that of the plan's own sentences. "" and "auto" follow the request.
	Language string
	// Modes are those that [request.Parse] chooses from. Nil means the built-in ones.
	Modes mode.Set
	// Earlier are the tasks of the plan that this one will be merged into. Asks
	// that have to be grouped stay in the tasks that they were in.
	Earlier []plan.Task
	// Now is the tasks' time of creation.
	Now time.Time
}

// Plan plans a request. The same request and options give the same plan.
func Plan(req *request.Request, o Options) (plan.Plan, error) {
	o.MaxSubtasks = cmp.Or(o.MaxSubtasks, DefaultMaxSubtasks)
	if err := o.validate(); err != nil {
		return plan.Plan{}, err
	}
	say := message.Catalog(language.Choose(o.Language, req.Text.Language))

	complexity, reasons := measureComplexity(req, say)
	candidates := candidatesFromAsks(req, say)
	candidates = withPlaybook(candidates, req, o.MaxSubtasks, say)
	attachCriteria(candidates, req)
	attachReproSteps(candidates, req, say)
	groups, groupWarnings := groupCandidates(candidates, o, say)
	tasks, cycleWarnings := orderTasks(groups, req, say)
	continueEarlierAsks(tasks, o.Earlier)
	for i := range tasks {
		tasks[i].Title, tasks[i].CreatedAt, tasks[i].UpdatedAt = language.Typeset(tasks[i].Title), plan.Timestamp(o.Now), plan.Timestamp(o.Now)
	}

	p := plan.Plan{
		Version:  plan.Version,
		Title:    language.Typeset(req.Title),
		Language: string(say),
		Analysis: plan.Analysis{
			Kind: req.Kind, KindIsCertain: req.KindIsCertain, NoContent: req.NoContent,
			Complexity: complexity, Reasons: reasons, Questions: questions(req, say),
		},
		Constraints: constraints(req, say),
		Tasks:       tasks,
		Warnings:    append(groupWarnings, cycleWarnings...),
	}
	Summarize(&p)
	return p, p.Validate()
}

func (o Options) validate() error {
	if o.MaxSubtasks < 1 || o.MaxSubtasks > MaxSubtasksLimit {
		return fmt.Errorf("the number of subtasks cannot be %d: give 1 to %d", o.MaxSubtasks, MaxSubtasksLimit)
	}
	if known := append(message.Languages(), "auto"); o.Language != "" && !slices.Contains(known, o.Language) {
		return fmt.Errorf("unknown language %q: use one of %s", o.Language, strings.Join(known, ", "))
	}
	return nil
}

// maxQuestions is as many as an author is likely to answer.
const maxQuestions = 3

// questions asks for the missing details, and repeats what the author left open.
func questions(req *request.Request, say message.Catalog) []string {
	if req.PullRequest || req.Kind == plan.Question {
		return nil
	}
	missing := lists.Map(req.Traits.Missing, func(detail request.MissingDetail) string { return say.Text("planner.question_" + string(detail)) })
	open := lists.Map(req.Questions, func(question string) string { return shorten.ToChars(question, 3*request.MaxTitle) })
	return lists.First(slices.Concat(missing, open), maxQuestions)
}

// constraints lists what limits the work and what is out of scope, each once.
func constraints(req *request.Request, say message.Catalog) []string {
	excluded := lists.Map(shortenAll(req.Excluded), func(text string) string { return say.Text("planner.excluded", text) })
	return slices.DeleteFunc(lists.Unique(slices.Concat(shortenAll(req.Constraints), excluded)), func(text string) bool { return text == "" })
}
