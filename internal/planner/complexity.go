package planner

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
)

// A size is how much work a request is, and why.
type size struct {
	score   float64
	reasons []string
	// risks are names from the lexicon, such as "security".
	risks   []string
	trivial bool
	// surface is set if users will see the change, and need to be told of it.
	surface bool
}

// demanding is the complexity above which work wants a design and coordination.
const demanding = 5

var baseScore = map[plan.Kind]float64{
	plan.Question: 1.5, plan.Docs: 1.5, plan.Chore: 2, plan.Bug: 3, plan.Refactor: 3, plan.Feature: 3,
}

var riskScore = []struct {
	name  string
	score float64
}{{"security", 2.5}, {"migration", 1.5}, {"concurrency", 1.5}, {"money", 1.5}, {"api", 1}, {"performance", 0.5}}

// The most that the number of asks, and the risks together, can add.
const (
	maxScopeScore = 3.5
	maxRiskScore  = 4
)

// measure scores scope and risk. It reads what is asked for and not the text
// around it, so a long report or a pasted log weighs no more than a short one.
func (r *reading) measure() size {
	title := r.Reader.Cues(r.Subject)
	if len(r.Asks) <= 1 && title.Has(lexicon.Trivial) && (r.kind == plan.Docs || r.kind == plan.Chore || title.Has(lexicon.Typo)) {
		return size{score: 1, trivial: true, reasons: []string{r.say.Text("planner.reason_trivial")}}
	}
	s := size{score: baseScore[r.kind]}
	pieces := float64(len(r.Criteria)) / 3
	for _, ask := range r.Asks {
		pieces += 1 + float64(len(ask.Steps))/2
	}
	s.score += min(math.Log2(max(pieces, 1))*0.8, maxScopeScore)
	if len(r.Asks) > 1 {
		s.reasons = append(s.reasons, r.say.Text("planner.reason_asks", strconv.Itoa(len(r.Asks))))
	} else {
		s.reasons = append(s.reasons, r.say.Text("planner.reason_"+string(r.kind)))
	}
	if r.kind != plan.Question && r.kind != plan.Docs {
		r.addRisks(&s)
	}
	if title.Has(lexicon.Broad) && (r.kind == plan.Feature || r.kind == plan.Refactor) {
		s.score++
		s.reasons = append(s.reasons, r.say.Text("planner.reason_broad"))
	}
	if r.kind == plan.Bug && !r.pullRequest && title.Has(lexicon.Intermittent) {
		s.score++
		s.reasons = append(s.reasons, r.say.Text("planner.reason_intermittent"))
	}
	s.score = min(math.Round(s.score*2)/2, 10)
	return s
}

func (r *reading) addRisks(s *size) {
	texts := []string{r.Subject}
	for _, ask := range r.Asks {
		texts = append(append(texts, ask.Text), ask.Details...)
		for _, step := range ask.Steps {
			texts = append(texts, step.Text)
		}
	}
	if r.kind == plan.Feature {
		texts = slices.Concat(texts, r.Criteria, []string{r.Summary})
	}
	words := map[string]string{}
	for _, text := range texts {
		hits := r.Reader.Cues(text)
		s.surface = s.surface || hits.Has(lexicon.Surface) || strings.Contains(text, "`--") || strings.Contains(text, " --")
		for _, hit := range hits.Of(lexicon.Risk) {
			if words[hit.Name()] == "" {
				words[hit.Name()] = text[hit.Start:hit.End]
			}
		}
	}
	total := 0.0
	for _, risk := range riskScore {
		if word := words[risk.name]; word != "" {
			total += risk.score
			s.risks = append(s.risks, risk.name)
			s.reasons = append(s.reasons, r.say.Text("planner.risk_"+risk.name, word))
		}
	}
	s.score += min(total, maxRiskScore)
}
