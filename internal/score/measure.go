package main

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A piece of a plan counts for only so much, so that one task that swallows the
// whole request earns little.
const (
	pieceChars = 400
	pieceAsks  = 2
)

// A piece is a task's title and quote, one of its steps, or one of its criteria.
type piece struct {
	text      string
	task      *plan.Task
	done      bool
	criterion bool
	// step counts from 1, and is 0 for what is no step.
	step int
	used int
}

// pieces returns the author's own tasks first and criteria last, which is the
// order in which asks are looked for.
func pieces(p *plan.Plan) []*piece {
	var ranks [4][]*piece
	for i := range p.Tasks {
		t, rank := &p.Tasks[i], 0
		if t.Origin != plan.FromRequest {
			rank = 1
		}
		closed := t.Status.Closed()
		ranks[rank] = append(ranks[rank], &piece{text: head(t.Title) + "\n" + head(t.Quote), task: t, done: closed})
		for n, s := range t.Steps {
			ranks[rank] = append(ranks[rank], &piece{text: head(s.Text), task: t, done: closed || s.Done, step: n + 1})
		}
		for _, criterion := range t.Acceptance {
			ranks[rank+2] = append(ranks[rank+2], &piece{text: head(criterion), task: t, done: closed, criterion: true})
		}
	}
	return slices.Concat(ranks[:]...)
}

// fold leaves out what differs between a label's phrase and a plan's copy of it.
func fold(text string) string {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune("`*_~\\\u200b\u2060", r) {
			return -1
		}
		return r
	}, strings.ToLower(norm.NFKC.String(text)))
	return strings.Join(strings.Fields(text), " ")
}

func head(text string) string {
	runes := []rune(fold(text))
	return string(runes[:min(len(runes), pieceChars)])
}

type ratio struct{ right, all int }

func (r ratio) share() float64 { return float64(r.right) / float64(max(r.all, 1)) }

// A tally sums the measures over a corpus. Mode and done are kept by their right
// answer, so that always giving the common one scores a half.
type tally struct {
	found, clean, order ratio
	modeCode, modeOther ratio
	doneYes, doneNo     ratio
	// noEcho counts the plans that do not repeat their title, and certain those whose kind is certain.
	noEcho, certain ratio
	// kinds holds the label and the plan's kind for each case.
	kinds [][2]plan.Kind
}

// add scores one plan and returns its misses.
func (t *tally) add(c Case, p *plan.Plan) (misses []string) {
	count := func(r *ratio, measure, what string, right bool) {
		if r.all++; right {
			r.right++
		} else {
			misses = append(misses, measure+"\t"+what)
		}
	}
	t.kinds = append(t.kinds, [2]plan.Kind{plan.Kind(c.Kind), p.Analysis.Kind})
	if len(c.Work)+len(c.NotWork) > 0 {
		count(&t.noEcho, "echo", c.Title, repeatsOfTitle(c.Title, p) < 2)
	} else if p.Analysis.KindIsCertain {
		count(&t.certain, "certain", c.Title, amongThreeKinds(p.Analysis.Kind) == plan.Kind(c.Kind))
	}
	all, placed := pieces(p), map[int]*piece{}
	for n, ask := range c.Work {
		at := slices.IndexFunc(all, func(x *piece) bool { return x.used < pieceAsks && strings.Contains(x.text, fold(ask.Key)) })
		if count(&t.found, "found", ask.Key, at >= 0); at < 0 {
			continue
		}
		all[at].used++
		placed[n] = all[at]
		modes, done := &t.modeOther, &t.doneNo
		if slices.Contains(ask.Modes, mode.Code) {
			modes = &t.modeCode
		}
		if ask.Done {
			done = &t.doneYes
		}
		count(modes, "mode", ask.Key, slices.Contains(ask.Modes, all[at].task.Mode))
		count(done, "done", ask.Key, all[at].done == ask.Done)
	}
	for _, phrase := range c.NotWork {
		count(&t.clean, "noise", phrase, !slices.ContainsFunc(all, func(x *piece) bool { return !x.criterion && strings.Contains(x.text, fold(phrase)) }))
	}
	for _, pair := range c.Before {
		count(&t.order, "order", fmt.Sprintf("%d before %d", pair[0], pair[1]), precedes(p, placed[pair[0]], placed[pair[1]]))
	}
	return misses
}

// repeatsOfTitle counts the tasks whose titles have a stretch from near the end of the
// request's title, which leaves out any tag at its start.
func repeatsOfTitle(title string, p *plan.Plan) int {
	runes := []rune(fold(title))
	stretch := string(lists.First(runes[max(len(runes)-40, 0):], 25))
	return len(lists.Filter(p.Tasks, func(t plan.Task) bool { return strings.Contains(fold(t.Title), stretch) }))
}

// amongThreeKinds is for corpora that know only bug, feature and question. Any other change is a feature.
func amongThreeKinds(kind plan.Kind) plan.Kind {
	if kind == plan.Docs || kind == plan.Refactor || kind == plan.Chore {
		return plan.Feature
	}
	return kind
}

func precedes(p *plan.Plan, first, second *piece) bool {
	switch {
	case first == nil || second == nil:
		return false
	case first.task == second.task:
		return 0 < first.step && first.step < second.step
	}
	return slices.Contains(p.Graph().Upstream(second.task.ID), first.task)
}

func (t *tally) figures() string {
	if t.found.all+t.clean.all == 0 {
		for i, pair := range t.kinds {
			t.kinds[i][1] = amongThreeKinds(pair[1])
		}
		return fmt.Sprintf("kind %.2f  certain %.2f  right when certain %.2f", macroF1(t.kinds), float64(t.certain.all)/float64(len(t.kinds)), t.certain.share())
	}
	return fmt.Sprintf("found %.2f  noise %.2f  mode %.2f  done %.2f  order %.2f  echo %.2f  kind %.2f",
		t.found.share(), 1-t.clean.share(), (t.modeCode.share()+t.modeOther.share())/2,
		(t.doneYes.share()+t.doneNo.share())/2, t.order.share(), 1-t.noEcho.share(), macroF1(t.kinds))
}

// macroF1 is the mean F1 of the kinds that the labels use.
func macroF1(pairs [][2]plan.Kind) float64 {
	labelled, given, right := map[plan.Kind]int{}, map[plan.Kind]int{}, map[plan.Kind]int{}
	for _, pair := range pairs {
		labelled[pair[0]]++
		given[pair[1]]++
		if pair[0] == pair[1] {
			right[pair[0]]++
		}
	}
	sum := 0.0
	for kind, n := range labelled {
		sum += 2 * float64(right[kind]) / float64(n+given[kind])
	}
	return sum / float64(len(labelled))
}
