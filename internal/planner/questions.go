package planner

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// maxQuestions is as many as an author will answer.
const maxQuestions = 3

// questions asks for what the work cannot do without, and passes on what the
// author left open.
func (r *reading) questions() []string {
	if r.pullRequest || r.kind == plan.Question {
		return nil
	}
	var questions []string
	prose := r.Prose()
	says := func(cue lexicon.Cue) bool {
		return slices.ContainsFunc(append(prose[:min(len(prose), 50):min(len(prose), 50)], r.Subject), func(line string) bool { return r.Reader.Cues(line).Has(cue) })
	}
	title := r.Reader.Cues(r.Subject)
	shown := len(r.Code()) > 0
	bare := len(prose)+len(r.Asks) == 0 && !shown
	switch {
	case title.Has(lexicon.Trivial):
	case r.kind == plan.Bug && len(r.Asks) == 0 && !r.Has(request.Repro) && len(r.Repro) == 0 && !shown && (!says(lexicon.Trigger) || says(lexicon.Intermittent) || bare):
		questions = append(questions, r.say.Text("planner.question_repro"))
		if !says(lexicon.Version) && !r.Has(request.Environment) {
			questions = append(questions, r.say.Text("planner.question_version"))
		}
	case title.Has(lexicon.Speed) && !r.listed() && len(r.Criteria) == 0 && !strings.ContainsAny(r.Subject+strings.Join(prose, ""), "0123456789"):
		questions = append(questions, r.say.Text("planner.question_target"))
	case bare && (r.isVague() || len(r.Reader.Terms(r.Subject)) < 2) && r.kind != plan.Docs:
		questions = append(questions, r.say.Text("planner.question_goal"))
	}
	for _, open := range r.Questions {
		if len(questions) < maxQuestions && r.Reader.Read(open).Stance != sentence.Courtesy {
			questions = append(questions, shorten.ToChars(open, 3*sentence.MaxTitle))
		}
	}
	return questions
}
