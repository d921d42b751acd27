package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/plan"
)

// A share counts the cases in which something holds.
type share struct{ holding, all int }

func (s *share) add(holds bool) { s.holding, s.all = s.holding+int(ranking.Flag(holds)), s.all+1 }

func (s *share) value() float64 { return float64(s.holding) / float64(max(1, s.all)) }

// figures are the measures of a set of weights:
//
//   - hit1 and hit5: the cases with a changed file first, and among the first five.
//   - all5: the cases with all changed files among the first five.
//   - place1 and place5: the cases with a changed line in the first place, and in the first five.
//   - shown: the cases whose plan has places.
//   - right and hasChange: of those, the ones with a place in a changed file, and with a changed line.
//   - eachRight: of all places that are shown, the ones in a changed file.
type figures struct{ hit1, hit5, all5, place1, place5, shown, right, eachRight, hasChange share }

func (f *figures) String() string {
	var text strings.Builder
	for _, figure := range []struct {
		name  string
		share share
	}{
		{"hit@1", f.hit1}, {"hit@5", f.hit5}, {"all@5", f.all5}, {"place@1", f.place1}, {"place@5", f.place5},
		{"shown", f.shown}, {"right", f.right}, {"each-right", f.eachRight}, {"has-change", f.hasChange},
	} {
		fmt.Fprintf(&text, "%s %.3f  ", figure.name, figure.share.value())
	}
	return strings.TrimSpace(text.String())
}

func (f *figures) add(e example, w *ranking.Weights) {
	r := w.Rank(e.candidates)
	f.hit1.add(slices.ContainsFunc(lists.First(r.Files, 1), e.changesFile))
	changed := lists.Filter(lists.First(r.Files, 5), e.changesFile)
	f.hit5.add(len(changed) > 0)
	f.all5.add(len(changed) == len(e.Files))
	shown := w.Shown(r, plan.MaxPlaces)
	if f.shown.add(len(shown) > 0); len(shown) > 0 {
		f.right.add(slices.ContainsFunc(shown, e.changesFile))
	}
	for _, s := range shown {
		f.eachRight.add(e.changesFile(s))
	}
	if e.Lines == nil {
		return
	}
	f.place1.add(slices.ContainsFunc(lists.First(r.Places, 1), e.changesPlace))
	f.place5.add(slices.ContainsFunc(lists.First(r.Places, 5), e.changesPlace))
	if len(shown) > 0 {
		f.hasChange.add(slices.ContainsFunc(shown, e.changesPlace))
	}
}

// crossValidate judges each group of repositories with weights that were fitted on the others.
func crossValidate(examples []example, folds int) (*figures, error) {
	groups := groupRepositories(examples, folds)
	if len(groups) < 2 {
		return nil, errors.New("nothing can be left out: give cases from two repositories or more, and -folds 2 or more")
	}
	f := &figures{}
	for i, leftOut := range groups {
		w := train(slices.Concat(slices.Concat(groups[:i]...), slices.Concat(groups[i+1:]...)))
		for _, e := range leftOut {
			f.add(e, w)
		}
	}
	return f, nil
}

// groupRepositories puts whole repositories into groups of about equal size.
func groupRepositories(examples []example, folds int) [][]example {
	repositories := lists.GroupBy(examples, func(e example) string { return e.Repo })
	slices.SortStableFunc(repositories, func(a, b []example) int { return cmp.Compare(len(b), len(a)) })
	groups := make([][]example, max(1, min(folds, len(repositories))))
	for _, repository := range repositories {
		groups[0] = append(groups[0], repository...)
		slices.SortStableFunc(groups, func(a, b []example) int { return cmp.Compare(len(a), len(b)) })
	}
	return groups
}
