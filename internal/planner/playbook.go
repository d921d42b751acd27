package planner

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
)

// A step is one entry of playbooks.yaml, which explains the fields.
type step struct {
	Key, Mode, When string
	Stage           int
}

//go:embed playbooks.yaml
var playbooksYAML []byte

var playbooks = sync.OnceValue(func() map[string][]step {
	var books map[string][]step
	if err := yaml.Unmarshal(playbooksYAML, &books); err != nil {
		panic("playbooks.yaml: " + err.Error())
	}
	return books
})

// withPlaybook adds the steps of the kind's playbook, as far as there is room.
func (r *reading) withPlaybook(jobs []job, s size, limit int) []job {
	book, room := string(r.kind), limit-len(jobs)
	if r.pullRequest {
		book, room = "pull_request", max(room, min(limit-1, 2)) // finished work can be grouped to make room
	} else if s.trivial || !r.wantsPlaybook(jobs, s) {
		book = "listed"
	}
	documented := slices.ContainsFunc(r.Criteria, func(c string) bool { return builtinMode(r.Reader, c) == mode.Docs })
	holds := map[string]bool{
		"": true, "demanding": s.score > demanding, "risky": len(s.risks) > 0, "surface": s.surface || documented, "documented": documented,
		"adds":     !r.Reader.Cues(r.Subject).Has(lexicon.Removal),
		"security": slices.Contains(s.risks, "security"), "checks": len(r.Checks) > 0,
	}
	var before, after []job
	for _, st := range playbooks()[book] {
		covered := !r.pullRequest && slices.ContainsFunc(slices.Concat(before, jobs), func(j job) bool { return j.sort == st.Mode })
		if room <= 0 || covered || !holds[st.When] {
			continue
		}
		if room--; st.Stage < 0 {
			before = append(before, r.playbookJob(book, st))
		} else {
			after = append(after, r.playbookJob(book, st))
		}
	}
	return slices.Concat(before, jobs, after)
}

// minParts is how many parts make a feature one that needs designing as a whole.
const minParts = 4

// wantsPlaybook reports whether there is code to write and the author has not
// said how to go about it. A list of a large feature's parts does not say that.
func (r *reading) wantsPlaybook(jobs []job, s size) bool {
	parts, tasked := 0, false
	for _, j := range jobs {
		tasked = tasked || j.ask.Source == request.Tasked
		if !j.ask.Imperative && j.sort == mode.Code {
			parts++
		}
	}
	switch {
	case !slices.ContainsFunc(jobs, func(j job) bool { return j.sort == mode.Code && j.task.Status == plan.Pending }):
		return false
	case !r.listed():
		return true
	case r.kind == plan.Bug:
		return !tasked && len(r.Repro) > 0
	}
	return !tasked && r.kind == plan.Feature && s.score > demanding && parts >= minParts && parts*4 >= len(jobs)*3
}

func (r *reading) playbookJob(book string, st step) job {
	key := st.Key + "_title"
	topic, noun := r.topic()
	if noun && book == string(plan.Feature) && r.Language == string(r.say) {
		key += "_of"
	}
	return job{sort: st.Mode, stage: st.Stage, task: plan.Task{
		Title:       r.framed(key, topic),
		Description: r.say.Text("planner." + st.Key + "_description"),
		Mode:        st.Mode,
		Status:      plan.Pending,
		Origin:      plan.FromPlaybook,
		Key:         "playbook:" + st.Key,
	}}
}

// topic is what the request is about, to word a playbook's steps with: the
// title without a verb such as "Add" or "Fix". Noun is set if that leaves a noun.
func (r *reading) topic() (topic string, noun bool) {
	topic = r.subject()
	if parts := r.titleParts(); len(parts) > 1 && r.kind == plan.Feature && builtinMode(r.Reader, parts[0].Title) == "" && builtinMode(r.Reader, parts[1].Title) != "" {
		topic = parts[0].Title // the feature, without "and document it"
	}
	if _, rest, ok := strings.Cut(topic, ": "); ok && r.Reader.Read(rest).Imperative {
		topic = rest // without the area in "webhooks: add retries"
	}
	clause := r.Reader.Read(topic)
	if r.kind != plan.Bug && !r.pullRequest {
		topic = clause.Title
	}
	topic = sentence.Tidy(topic)
	rest := r.Reader.Subject(topic)
	switch {
	case r.pullRequest || rest == "" || r.kind == plan.Bug && !clause.Asks():
		return topic, false
	case rest != topic:
		return rest, true
	case !clause.Imperative && r.kind == plan.Feature && r.isThing(topic):
		return r.Reader.Lower(topic), true
	case clause.Imperative:
		return sentence.Capital(topic), false
	}
	return topic, false
}
