package locate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
)

// A match is a file's place in a ranking. Scores are roughly log odds: a file
// that is 1 behind is a third as likely to be the one.
type match struct {
	file    int
	score   float32
	signals signals
}

// rankOptions say which files a ranking is for.
type rankOptions struct {
	corpus *corpus
	// penalty is subtracted from the score of each kind of file. A kind that is left out
	// is ranked only if the request names the file.
	penalty map[filekind.Kind]float32
	// boost is added to the scores of single files.
	boost map[int]float32
}

// shortlist is how many of the best files are looked at more closely.
const shortlist = 50

// manifestBoost raises files such as package.json when a title is about dependencies.
const manifestBoost = 2

// rank returns the best n of the files that match the query at all, best first.
func (x *Index) rank(q *query, options rankOptions, n int) []match {
	all := x.measure(q, options.corpus)
	factors := x.factors(all, options.corpus)
	var best []match
	for i := range all {
		s, file := &all[i], x.files[i]
		if *s == (signals{}) {
			continue
		}
		penalty, isWanted := options.penalty[file.Kind]
		if !isWanted && s[isNamed] == 0 {
			continue
		}
		if file.Kind != filekind.Code && q.isAboutWording && filekind.IsCatalogue(file.Path) {
			penalty = 0
		}
		score := x.stats[i].prior + options.boost[i] - penalty*(1-s[isNamed]/2)
		if file.Kind == filekind.Config && q.isAboutDependency && filekind.IsManifest(file.Path) {
			score += manifestBoost
		}
		for signal, value := range s {
			score += min(value*factors[signal], scales[signal].weight)
		}
		// best stays sorted and short, because a common word matches every file of a large tree.
		if (len(best) < n || score > best[n-1].score) && !q.excludes(file, s) {
			m := match{i, score, *s}
			at, _ := slices.BinarySearchFunc(best, m, compareMatches)
			best = lists.First(slices.Insert(best, at, m), n)
		}
	}
	return best
}

// excludes is true for changelogs, translations and migrations, which share words with many
// requests. They count only if the request names them or its title is about them.
func (q *query) excludes(file checkout.File, s *signals) bool {
	if file.Kind == filekind.Doc && s[nameMatches]+s[isNamed] == 0 && filekind.IsRecord(file.Path) {
		return true
	}
	isOffTopic := !q.isAboutWording && filekind.IsCatalogue(file.Path) || !q.isAboutMigration && filekind.IsMigration(file.Path)
	return isOffTopic && s[isNamed]+s[isFrame] == 0
}

// factors returns what one unit of each signal adds to a score.
func (x *Index) factors(all []signals, in *corpus) signals {
	best := signals{isNamed: 1, isFrame: 1}
	for i := range all {
		if in.kinds[x.kind(i)] && all[i] != (signals{}) {
			for signal, value := range &all[i] {
				best[signal] = max(best[signal], value)
			}
		}
	}
	var factors signals
	for signal, scale := range scales {
		factors[signal] = scale.weight / max(best[signal]+scale.damping, 0.1)
	}
	return factors
}

// priorScore favours files with many branches, because most changes are made where most
// logic is. Among documents and configuration, it favours those near the root.
func priorScore(f checkout.File, stats fileStats) float32 {
	const wordsPerBranch = 50
	branches, depth := stats.branches, 0
	if f.Kind != filekind.Code {
		branches = min(stats.words/wordsPerBranch, 20)
	}
	if f.Kind == filekind.Doc || f.Kind == filekind.Config {
		depth = strings.Count(f.Path, "/")
	}
	return float32(0.3*math.Log(float64(1+branches)) + 0.15*math.Log(float64(20+stats.words)) - 0.25*float64(depth))
}

// compareMatches orders matches best first, and by path among equals.
func compareMatches(a, b match) int { return cmp.Or(cmp.Compare(b.score, a.score), a.file-b.file) }

func sorted(matches []match) []match {
	return slices.SortedFunc(slices.Values(matches), compareMatches)
}
