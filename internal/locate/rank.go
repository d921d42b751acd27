package locate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
)

// A match is a file's place in a ranking. Scores are roughly log odds: a file
// that is 1 behind is a third as likely to be the one.
type match struct {
	file    int
	score   float32
	signals signals
}

// A focus says which files a ranking is for.
type focus struct {
	pool *pool
	// handicap is what each kind of file starts behind. A kind that is left out
	// is ranked only if the request names the file.
	handicap map[filekind.Kind]float32
	// context holds what each file gains from the request around a task.
	context map[int]float32
}

// shortlist is how many of the best files are looked at more closely.
const shortlist = 50

// manifestWeight lifts the likes of package.json when a title is about dependencies.
const manifestWeight = 2

// rank returns the best n of the files that match the query at all, best first.
func (x *index) rank(q *query, f focus, n int) []match {
	all := x.measure(q, f.pool)
	factors := x.factors(all, f.pool)
	var handicaps [filekind.Count]float32
	var ranked [filekind.Count]bool
	for kind, handicap := range f.handicap {
		handicaps[kind], ranked[kind] = handicap, true
	}
	var best []match
	floor := float32(math.Inf(-1))
	for i := range all {
		s, kind := &all[i], x.kind(i)
		if *s == (signals{}) || !ranked[kind] && s[isNamed] == 0 {
			continue
		}
		score := x.profiles[i].prior + f.context[i] - handicaps[kind]*(1-s[isNamed]/2)
		switch {
		case kind == filekind.Doc && s[nameMatches]+s[isNamed] == 0 && filekind.IsRecord(x.files[i].Path):
			continue
		case kind == filekind.Config && q.dependency && filekind.IsManifest(x.files[i].Path):
			score += manifestWeight
		case kind != filekind.Code && q.wording && filekind.IsCatalogue(x.files[i].Path):
			score += handicaps[kind] * (1 - s[isNamed]/2)
		}
		for signal, value := range s {
			score += min(value*factors[signal], scales[signal].weight)
		}
		if score > floor && (s[isNamed]+s[isFrame] > 0 || !q.passesOver(x.files[i].Path)) {
			best = append(best, match{i, score, *s})
		}
		if len(best) >= 4*n {
			best = sorted(best)[:n]
			floor = best[n-1].score
		}
	}
	return sorted(best)[:min(n, len(best))]
}

// passesOver reports whether a file is of a sort that shares words with many
// requests, and that this one is not about.
func (q *query) passesOver(file string) bool {
	return !q.wording && filekind.IsCatalogue(file) || !q.migration && filekind.IsMigration(file)
}

// factors returns what one unit of each signal adds to a score.
func (x *index) factors(all []signals, in *pool) signals {
	best := signals{isNamed: 1, isFrame: 1}
	for i := range all {
		if in.kinds[x.kind(i)] {
			for signal, value := range &all[i] {
				if value > best[signal] {
					best[signal] = value
				}
			}
		}
	}
	var factors signals
	for signal, scale := range scales {
		factors[signal] = scale.weight / max(best[signal]+scale.doubt, 0.1)
	}
	return factors
}

// priorOf is a file's score before any query: most changes land where most logic is.
// Of documents and configuration, those near the root are the likelier.
func (p *profile) priorOf(f checkout.File) float32 {
	const wordsToABranch = 50
	branches, depth := p.branches, 0
	if f.Kind != filekind.Code {
		branches = min(p.length/wordsToABranch, 20)
	}
	if f.Kind == filekind.Doc || f.Kind == filekind.Config {
		depth = strings.Count(f.Path, "/")
	}
	return float32(0.3*math.Log(float64(1+branches)) + 0.15*math.Log(float64(20+p.length)) - 0.25*float64(depth))
}

// sorted orders matches best first, and by path among equals.
func sorted(matches []match) []match {
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(cmp.Compare(b.score, a.score), a.file-b.file) })
	return matches
}
