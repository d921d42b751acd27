package planner

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
)

// A job is a task in the making, with the ask that it came from.
type job struct {
	task plan.Task
	ask  request.Ask
	// sort is the built-in mode that fits, even where a custom one was chosen.
	sort string
	// stage places a playbook's step before (< 0) or after (> 0) the author's work.
	stage int
}

// Limits on a task's texts, in characters.
const (
	MaxQuote       = 1000
	MaxDescription = 2000
)

// maxAnswers bounds the tasks of a question, whose author often asks the same
// thing several ways.
const maxAnswers = 4

// jobs makes a job of each ask, and one of the title if the asks leave it out.
func (r *reading) jobs(modes *chooser) []job {
	asks := r.Asks
	if r.kind == plan.Question {
		asks = asks[:min(len(asks), maxAnswers)]
	}
	jobs := make([]job, 0, len(asks)+1)
	for _, ask := range asks {
		jobs = append(jobs, r.job(ask, modes))
	}
	whole := r.titleJob(modes)
	switch at := r.restatement(jobs, whole); {
	case at >= 0:
		// The title is the author's own short form of the same ask.
		if jobs[at].task.Title != whole.task.Title && (whole.ask.Imperative || !jobs[at].ask.Imperative) {
			jobs[at].task.Title, jobs[at].task.Mode, jobs[at].sort = whole.task.Title, whole.task.Mode, whole.sort
			jobs[at].task.Description = r.describe(jobs[at].ask, whole.task.Title)
		}
	case r.lacksMain(jobs, whole):
		at = slices.IndexFunc(jobs, func(j job) bool { return rank(j.sort) >= rank(whole.sort) })
		if at < 0 {
			at = len(jobs)
		}
		jobs = slices.Insert(jobs, at, whole)
	}
	return jobs
}

// restatement returns the ask in prose that says what the title says, or -1.
func (r *reading) restatement(jobs []job, whole job) int {
	if len(jobs) == 0 || r.listed() || r.isVague() {
		return -1
	}
	first := jobs[0]
	alone := len(jobs) == 1 || jobs[1].ask.List != first.ask.List || jobs[1].ask.Quote != jobs[1].ask.Text || !first.ask.Imperative
	switch {
	case first.task.Status != whole.task.Status:
	case r.kind == plan.Question:
		if len(jobs) == 1 && whole.ask.Stance == sentence.Question {
			return 0
		}
	case !first.ask.Imperative && (first.sort == whole.sort || r.kind == plan.Bug),
		alone && first.sort == whole.sort && r.kind != plan.Bug && request.Restates(r.Reader, first.ask.Text, r.Subject):
		return 0
	}
	return -1
}

// lacksMain reports whether the asks are only around the work that the title names.
func (r *reading) lacksMain(jobs []job, whole job) bool {
	switch {
	case len(jobs) == 0:
		return true
	case r.pullRequest:
		return !slices.ContainsFunc(jobs, func(j job) bool {
			return j.task.Status == plan.Complete || j.ask.Source == request.Tasked && j.sort == whole.sort
		})
	case r.listed() || r.kind == plan.Question || r.isVague():
		return false
	}
	return !slices.ContainsFunc(jobs, func(j job) bool {
		firm := j.ask.Source > request.Hint && j.ask.Link != sentence.Also || j.ask.Role == request.Proposal
		return j.sort == whole.sort && (firm || request.Restates(r.Reader, j.ask.Text, r.Subject))
	})
}

// listed reports whether the author broke the work down.
func (r *reading) listed() bool {
	return slices.ContainsFunc(r.Asks, func(a request.Ask) bool { return a.Source >= request.Listed })
}

func (r *reading) isVague() bool {
	_, vague := r.Reader.Is(lexicon.Vague, strings.Trim(r.Subject, " .!?:。"))
	return vague
}

func (r *reading) titleJob(modes *chooser) job {
	subject := r.Subject
	if r.isVague() && r.Summary != "" {
		subject = r.Summary
	}
	ask := request.Ask{Clause: r.Reader.Read(subject), Quote: r.Title, Status: plan.Pending, List: -1}
	draft := slices.ContainsFunc(r.Tags, func(tag string) bool { return strings.EqualFold(tag, "wip") || strings.EqualFold(tag, "draft") })
	if r.pullRequest && !draft {
		ask.Status = plan.Complete
	}
	if ask.Stance == sentence.Report && !r.pullRequest || r.kind == plan.Bug && ask.Stance != sentence.Request && !r.pullRequest {
		ask.Clause = sentence.Clause{Text: subject, Title: subject} // "Saving fails" and "Added rows vanish" ask nothing
	}
	if r.kind == plan.Bug && !r.pullRequest && !r.Reader.Cues(ask.Title).Has(lexicon.Repair) && r.Reader.Cues(ask.Title).Has(lexicon.Fault) {
		ask.Clause = sentence.Clause{Text: subject, Title: subject}
	}
	j := r.job(ask, modes)
	if r.Summary != "" {
		j.task.Description = sentence.Clip(r.Summary, MaxDescription)
	}
	if r.kind == plan.Bug && !ask.Imperative && !r.pullRequest {
		j.task.Origin, j.task.Key, j.task.Quote = plan.FromPlaybook, "playbook:fix", ""
		j.task.Description = strings.TrimSpace(r.say.Text("planner.fix_description") + "\n\n" + sentence.Clip(r.Summary, MaxQuote))
	}
	return j
}

func (r *reading) job(ask request.Ask, modes *chooser) job {
	tagged, untagged := modes.tag(ask.Text)
	if tagged != "" {
		_, ask.Title = modes.tag(ask.Title)
	} else if ask.List < 0 {
		tagged, _ = modes.tag(r.Title)
	}
	j := job{ask: ask, sort: r.sortOf(ask)}
	if rank(tagged) != rank(mode.Code) || tagged == mode.Code {
		j.sort = tagged
	}
	if tagged == "" {
		tagged = modes.closest(untagged, j.sort)
	}
	j.task = plan.Task{
		Title:      r.title(ask, j.sort),
		Mode:       tagged,
		Status:     ask.Status,
		Origin:     plan.FromRequest,
		Quote:      sentence.Clip(ask.Quote, MaxQuote),
		Acceptance: clipAll(ask.Criteria),
	}
	for _, step := range ask.Steps {
		j.task.Steps = append(j.task.Steps, plan.Step{Text: sentence.Clip(step.Text, MaxQuote), Done: step.Done})
	}
	j.task.Description = r.describe(ask, j.task.Title)
	return j
}

func clipAll(texts []string) []string {
	var clipped []string
	for _, text := range texts {
		clipped = append(clipped, sentence.Clip(text, MaxQuote))
	}
	return clipped
}

// title words an ask as something to do.
func (r *reading) title(ask request.Ask, sort string) string {
	short := r.Reader.Shorten(ask.Title)
	if short == "" {
		short = sentence.Clip(ask.Quote, sentence.MaxTitle)
	}
	frame := ""
	switch {
	case r.kind == plan.Question || ask.Stance == sentence.Question:
		frame = "answer"
		if short = r.Reader.Shorten(ask.Text); strings.HasSuffix(ask.Text, "?") && !strings.HasSuffix(short, "…") {
			short += "?"
		}
	case ask.Imperative || ask.Status.Closed() && ask.List < 0:
	case request.IsReference(short):
		frame = "resolve"
	case sort == mode.Debug:
		frame = "diagnose"
	case r.kind == plan.Bug && ask.Stance != sentence.Expectation && (ask.List < 0 || r.Reader.Cues(short).Has(lexicon.Fault)):
		frame = "fix"
	case r.isThing(short) && r.say == "en" && (sort != mode.Code || r.kind == plan.Feature):
		frame, short = "thing_"+sort, r.Reader.Lower(short)
	}
	if frame == "" {
		return short
	}
	return r.framed("title_"+frame, short)
}

// framed puts a subject into one of the catalogue's titles, within a title's length.
func (r *reading) framed(key, subject string) string {
	room := sentence.MaxTitle - len([]rune(r.say.Text("planner."+key, "")))
	return r.say.Text("planner."+key, sentence.Clip(subject, room))
}

// maxThingWords is the length past which a title is unlikely to be only a noun.
const maxThingWords = 8

// isThing reports whether an English title only names a thing, such as
// "Retry limits", and so needs a verb.
func (r *reading) isThing(title string) bool {
	words := strings.Fields(title)
	hits := r.Reader.Cues(title)
	if len(words) > maxThingWords || sentence.IsJapanese(title) || !unicode.IsLetter(rune(title[0])) || strings.ContainsAny(title, ":?") {
		return false
	}
	// An unknown first word before "the" is a verb that the lexicon lacks.
	if len(words) > 1 {
		if _, ok := r.Reader.Is(lexicon.Determiner, words[1]); ok {
			return false
		}
	}
	return !hits.Has(lexicon.Finite) && !hits.Has(lexicon.Deed) && !hits.Has(lexicon.Fault) && !r.Reader.HasInflectedVerb(title)
}

// describe gives the author's whole line if the title is only part of it, what
// the author went on to say, and otherwise where the ask belongs.
func (r *reading) describe(ask request.Ask, title string) string {
	parts := ask.Details
	if len(ask.Text) > len(title)+len("Please .") || !strings.Contains(strings.ToLower(title), strings.ToLower(strings.TrimRight(ask.Text, ".。"))) || ask.List < 0 {
		parts = append([]string{ask.Text}, parts...)
	}
	switch {
	case len(parts) > 0:
		return sentence.Clip(strings.Join(parts, "\n"), MaxDescription)
	case ask.Group != "":
		return r.say.Text("planner.part_of_group", sentence.Clip(ask.Group, sentence.MaxTitle), r.Subject)
	}
	return r.say.Text("planner.part_of", r.Subject)
}
