package planner

import (
	"math"
	"strconv"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// highComplexity is the complexity above which work needs coordination.
const highComplexity = 5

var baseScore = map[plan.Kind]float64{
	plan.Question: 1.5, plan.Docs: 1.5, plan.Chore: 2, plan.Bug: 3, plan.Refactor: 3, plan.Feature: 3,
}

var riskScores = []struct {
	name  string
	score float64
}{{"security", 2.5}, {"migration", 1.5}, {"concurrency", 1.5}, {"money", 1.5}, {"api", 1}}

// The most that the number of asks, and the risks together, can add.
const (
	maxScopeScore = 3.5
	maxRiskScore  = 4
)

// measureComplexity scores the scope and the risks from 1 to 10, and gives the reasons.
func measureComplexity(req *request.Request, say message.Catalog) (score float64, reasons []string) {
	if req.Traits.IsTrivial {
		return 1, nil
	}
	asks, pieces := 0, float64(len(req.Criteria))/3
	for _, ask := range req.Asks {
		if ask.Source > request.Title {
			asks, pieces = asks+1, pieces+1+float64(len(ask.Steps))/2
		}
	}
	score = baseScore[req.Kind] + min(math.Log2(max(pieces, 1))*0.8, maxScopeScore)
	if asks > 1 {
		reasons = append(reasons, say.Text("planner.reason_asks", strconv.Itoa(asks)))
	}
	risk := 0.0
	for _, r := range riskScores {
		if word := req.Traits.Risks[r.name]; word != "" {
			risk, reasons = risk+r.score, append(reasons, say.Text("planner.risk_"+r.name, word))
		}
	}
	score += min(risk, maxRiskScore)
	return min(math.Round(score*2)/2, 10), reasons
}
