package locate

import (
	"path"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
)

// A fix in several files usually changes files that belong together. So a file gains
// if it is related to one of the leaders, which are the best files of a ranking.
const leaders = 3

// headerBoost is what the header of the best file gains, or the reverse. It is not fitted,
// because the examples have too little C.
const headerBoost = 1.5

// boostRelated adds those gains, and sorts the matches again.
func (x *Index) boostRelated(q *query, matches []match) []match {
	if len(matches) == 0 {
		return nil
	}
	tested := x.testedSubjects(q)
	subjects := lists.Map(matches, func(m match) string { return filekind.Subject(x.files[m.file].Path) })
	near, used := make([]float32, len(matches)), make([]float32, len(matches))
	for place, leader := range matches[:min(leaders, len(matches))] {
		leaderPath, share := x.files[leader.file].Path, 1/float32(place+1)
		uses := namesIn(x.tree.Text(leaderPath), subjects)
		for i, m := range matches {
			if i != place && path.Dir(x.files[m.file].Path) == path.Dir(leaderPath) {
				near[i] = max(near[i], share)
			}
			if i != place && uses[subjects[i]] {
				used[i] = max(used[i], share)
			}
		}
	}
	for i := range matches {
		if x.kind(matches[i].file) == filekind.Code {
			m := &matches[i]
			m.Features[ranking.IsBesideBest], m.Features[ranking.IsUsedByBest], m.Features[ranking.HasLikeTest] = near[i], used[i], tested[subjects[i]]
			m.score = ranking.Fitted().FileScore(&m.File)
		}
	}
	matches = sorted(matches)
	best := matches[0]
	for i, m := range matches {
		if filekind.Declares(x.files[m.file].Path, x.files[best.file].Path) || filekind.Declares(x.files[best.file].Path, x.files[m.file].Path) {
			matches[i].adjust(min(headerBoost, (best.score-m.score)/2))
		}
	}
	return sorted(matches)
}

// namesIn returns those of the names that the text has as identifiers, folded by [foldName].
func namesIn(text string, names []string) map[string]bool {
	found := map[string]bool{}
	text = foldName(text)
	for start, end := range identifiers([]byte(text)) {
		if slices.Contains(names, text[start:end]) {
			found[text[start:end]] = true
		}
	}
	return found
}

// testedSubjects rates from 0 to 1 the subjects of the tests that read most like
// the request. A report's example often resembles a test more than the code.
func (x *Index) testedSubjects(q *query) map[string]float32 {
	all := x.measure(q, x.corpus(filekind.Test))
	similarity := func(i int) float32 {
		if x.kind(i) != filekind.Test {
			return 0
		}
		return all[i][ranking.SharesWords] + 2*all[i][ranking.SharesTitle]
	}
	var best float32
	for i := range all {
		best = max(best, similarity(i))
	}
	rates := map[string]float32{}
	for i := range all {
		if share := similarity(i) / max(best, 0.1); share > 0.5 {
			subject := filekind.Subject(x.files[i].Path)
			rates[subject] = max(rates[subject], share*share*share*share)
		}
	}
	return rates
}
