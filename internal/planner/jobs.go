package planner

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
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

// jobs makes a job of each ask, and one of the title if the asks leave it out.
func (r *reading) jobs(modes *chooser) []job {
	jobs := make([]job, 0, len(r.Asks)+1)
	for _, ask := range r.Asks {
		jobs = append(jobs, r.job(ask, modes))
	}
	// A title such as "Add a flag and document it" is no one task's title.
	if parts := r.titleParts(); len(parts) > 1 && r.kind != plan.Question && !r.pullRequest {
		if len(jobs) > 0 && (r.listed() || len(jobs) >= len(parts)) {
			return jobs
		}
		if len(jobs) == 0 && r.kind != plan.Bug {
			for _, part := range parts {
				jobs = append(jobs, r.job(request.Ask{Clause: part, Quote: part.Text, Sentence: r.Subject, Status: plan.Pending}, modes))
			}
			return jobs
		}
	}
	whole := r.titleJob(modes)
	if r.TitleComesLast && r.listed() && !slices.ContainsFunc(r.Asks, func(a request.Ask) bool { return request.Restates(r.Reader, a.Text, r.Subject) }) {
		whole.ask.Link = sentence.Finally
		return append(jobs, whole)
	}
	if r.restatesTitle(jobs, whole) {
		// The title is the author's own short form of the same ask.
		if first := &jobs[0]; whole.ask.Imperative || !first.ask.Imperative || first.ask.Source == request.Hint || r.kind == plan.Question || readsBadly(first.task.Title) {
			first.task.Title, first.task.Mode, first.sort = whole.task.Title, whole.task.Mode, whole.sort
			first.task.Description = r.describe(first.ask, whole.task.Title)
		}
	} else if r.lacksMain(jobs, whole) {
		at := slices.IndexFunc(jobs, func(j job) bool { return rank(j.sort) >= rank(whole.sort) || r.pullRequest })
		if at < 0 {
			at = len(jobs)
		}
		jobs = slices.Insert(jobs, at, whole)
	}
	return jobs
}

// readsBadly reports whether a title is too short to say much, or had to be cut.
func readsBadly(title string) bool {
	return strings.Count(title, " ") < 3 && !sentence.IsJapanese(title) || strings.HasSuffix(title, "…")
}

// titleParts returns the asks that the title joins.
func (r *reading) titleParts() []sentence.Clause {
	return slices.DeleteFunc(r.Reader.Clauses(r.Subject), func(c sentence.Clause) bool { return !c.Asks() })
}

// restatesTitle reports whether the first ask, in prose, says what the title says.
func (r *reading) restatesTitle(jobs []job, whole job) bool {
	oneWord := !strings.Contains(r.Subject, " ") && !sentence.IsJapanese(r.Subject)
	if len(jobs) == 0 || r.isVague() || oneWord && jobs[0].ask.Imperative {
		return false
	}
	first := jobs[0]
	if r.kind == plan.Question {
		return len(jobs) == 1 && (whole.ask.Stance == sentence.Question || !request.Restates(r.Reader, first.ask.Text, r.Subject))
	}
	if r.listed() || first.task.Status != whole.task.Status {
		return false
	}
	if hint := first.ask.Source == request.Hint; !first.ask.Imperative || hint && len(jobs) == 1 && first.sort == mode.Code && first.ask.Role != request.Proposal && r.kind != plan.Bug {
		return first.sort == whole.sort || r.kind == plan.Bug || hint
	}
	// "Add A and B" is not the title of the first of two tasks.
	shared := slices.ContainsFunc(jobs[1:], func(j job) bool { return j.sort == first.sort && r.addsTo(first.ask, j.ask) })
	_, object, _ := strings.Cut(first.ask.Title, " ")
	same := strings.HasPrefix(object, "it ") || strings.HasPrefix(object, "this ") || request.Restates(r.Reader, first.ask.Text, r.Subject) || len(jobs) == 1 && r.addsTo(request.Ask{}, first.ask)
	return same && !shared && first.sort == whole.sort && (r.kind != plan.Bug || r.pullRequest)
}

// addsTo reports whether the second ask has words of the title that the first lacks.
func (r *reading) addsTo(first, second request.Ask) bool {
	title, had := r.Reader.Terms(r.Subject), r.Reader.Terms(first.Text)
	return slices.ContainsFunc(r.Reader.Terms(second.Text), func(term string) bool {
		return slices.Contains(title, term) && !slices.Contains(had, term)
	})
}

// lacksMain reports whether the asks are only around the work that the title names.
func (r *reading) lacksMain(jobs []job, whole job) bool {
	switch {
	case len(jobs) == 0:
		return true
	case r.pullRequest:
		return !slices.ContainsFunc(jobs, func(j job) bool {
			return j.task.Status == plan.Complete && (j.ask.Source > request.Sentence || j.sort == whole.sort) || j.ask.Source == request.Tasked && j.ask.Role != request.Remaining && j.sort == whole.sort && whole.task.Status == plan.Pending
		})
	case r.kind == plan.Question || r.isVague():
		return false
	case r.listed(): // a list of nothing but the tests for it
		return whole.sort == mode.Code && whole.ask.Imperative && !slices.ContainsFunc(jobs, func(j job) bool { return j.ask.Role != request.Verification })
	}
	own := r.Reader.Terms(r.Subject)
	firm := 0
	for _, j := range jobs {
		onTopic := slices.ContainsFunc(r.Reader.Terms(j.ask.Text), func(term string) bool { return slices.Contains(own, term) })
		if j.sort != whole.sort && whole.ask.Imperative || j.sort != mode.Code && r.kind == plan.Bug {
			continue
		}
		if j.ask.Source > request.Hint && j.ask.Link != sentence.Also {
			firm++
		}
		if j.ask.Role == request.Proposal || onTopic && (j.ask.Source > request.Hint && j.ask.Link != sentence.Also || request.Restates(r.Reader, j.ask.Text, r.Subject)) {
			return false
		}
	}
	return firm == 0 || firm == 1 && (whole.ask.Imperative || r.kind == plan.Bug)
}

// listed reports whether the author broke the work down.
func (r *reading) listed() bool {
	return slices.ContainsFunc(r.Asks, func(a request.Ask) bool { return a.Source >= request.Listed })
}

func (r *reading) isVague() bool {
	_, vague := r.Reader.Is(lexicon.Vague, strings.Trim(r.Subject, " .!?:。"))
	return vague
}

// subject is the title, or the first sentence if the title says nothing.
func (r *reading) subject() string {
	if r.isVague() && r.Summary != "" {
		return r.Reader.Shorten(r.Reader.Read(r.Summary).Title)
	}
	return r.Subject
}

func (r *reading) titleJob(modes *chooser) job {
	subject := r.subject()
	ask := request.Ask{Clause: r.Reader.Read(subject), Quote: r.Title, Status: plan.Pending, List: -1}
	draft := slices.ContainsFunc(r.Tags, func(tag string) bool { return strings.EqualFold(tag, "wip") || strings.EqualFold(tag, "draft") })
	if r.pullRequest && !draft {
		ask.Status = plan.Complete
	}
	// "Added rows vanish" and "Export hangs" only look like asks.
	hits := r.Reader.Cues(ask.Title)
	symptom := r.kind == plan.Bug && !hits.Has(lexicon.Repair) && builtinMode(r.Reader, ask.Title) != mode.Debug && (ask.Stance != sentence.Request || hits.Has(lexicon.Fault))
	if !r.pullRequest && (symptom || ask.Stance == sentence.Report) || !ask.Imperative && ask.Stance != sentence.Question {
		ask.Clause = sentence.Clause{Text: subject, Title: subject}
	}
	j := r.job(ask, modes)
	if r.Summary != "" {
		j.task.Description = shorten.ToChars(r.Summary, MaxDescription)
	}
	if r.Gloss != "" && (r.kind != plan.Bug || r.pullRequest) {
		j.task.Quote = shorten.ToChars(r.Gloss, MaxQuote)
	}
	if r.kind == plan.Bug && !ask.Imperative && !r.pullRequest {
		j.task.Origin, j.task.Key, j.task.Quote = plan.FromPlaybook, "playbook:fix", ""
		j.task.Description = strings.TrimSpace(r.say.Text("planner.fix_description") + "\n\n" + shorten.ToChars(r.Summary, MaxQuote))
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
		Quote:      shorten.ToChars(ask.Quote, MaxQuote),
		Acceptance: clipAll(ask.Criteria),
	}
	for _, step := range ask.Steps {
		j.task.Steps = append(j.task.Steps, plan.Step{Text: shorten.ToChars(step.Text, MaxQuote), Done: step.Done})
	}
	j.task.Description = r.describe(ask, j.task.Title)
	return j
}

func clipAll(texts []string) []string {
	var clipped []string
	for _, text := range texts {
		clipped = append(clipped, shorten.ToChars(text, MaxQuote))
	}
	return clipped
}
