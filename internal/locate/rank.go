package locate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
)

// A match is a file in a ranking.
type match struct {
	ranking.File
	file  int
	score float32
}

// adjust adds to the part of the score that is not fitted.
func (m *match) adjust(by float32) { m.Fixed, m.score = m.Fixed+by, m.score+by }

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
	factors, weights := x.factors(all, options.corpus), ranking.Fitted()
	var best []match
	for i := range all {
		s, file := &all[i], x.files[i]
		if *s == (signals{}) {
			continue
		}
		penalty, isWanted := options.penalty[file.Kind]
		if !isWanted && s[ranking.IsNamed] == 0 {
			continue
		}
		if file.Kind != filekind.Code && q.isAboutWording && filekind.IsCatalogue(file.Path) {
			penalty = 0
		}
		m := match{File: ranking.File{Path: file.Path, Fixed: options.boost[i] - penalty*(1-s[ranking.IsNamed]/2) - x.stats[i].depthPenalty}, file: i}
		if file.Kind == filekind.Config && q.isAboutDependency && filekind.IsManifest(file.Path) {
			m.Fixed += manifestBoost
		}
		for signal, value := range s {
			m.Features[signal] = min(value*factors[signal], 1)
		}
		m.Features[ranking.Branches] = x.stats[i].logBranches
		m.score = weights.FileScore(&m.File)
		// best stays sorted and short, because a common word matches every file of a large tree.
		if (len(best) < n || m.score > best[n-1].score) && !q.excludes(file, s) {
			at, _ := slices.BinarySearchFunc(best, m, compareMatches)
			best = lists.First(slices.Insert(best, at, m), n)
		}
	}
	return best
}

// excludes is true for changelogs, translations and migrations, which share words with many
// requests. They count only if the request names them or its title is about them.
func (q *query) excludes(file checkout.File, s *signals) bool {
	if file.Kind == filekind.Doc && s[ranking.NameMatches]+s[ranking.IsNamed] == 0 && filekind.IsRecord(file.Path) {
		return true
	}
	isOffTopic := !q.isAboutWording && filekind.IsCatalogue(file.Path) || !q.isAboutMigration && filekind.IsMigration(file.Path)
	return isOffTopic && s[ranking.IsNamed]+s[ranking.IsFrame] == 0
}

// factors returns what one unit of each signal adds to its feature.
func (x *Index) factors(all []signals, in *corpus) signals {
	best := signals{ranking.IsNamed: 1, ranking.IsFrame: 1, ranking.IsMentioned: 1, ranking.IsInTrace: 1}
	for i := range all {
		if in.kinds[x.kind(i)] && all[i] != (signals{}) {
			for signal, value := range &all[i] {
				best[signal] = max(best[signal], value)
			}
		}
	}
	var factors signals
	for signal, damping := range dampings {
		factors[signal] = 1 / max(best[signal]+damping, 0.1)
	}
	return factors
}

// measureSize sets what favours files with many branches, because most changes
// are made where most logic is. Among documents and configuration, those near the root are favoured.
func (stats *fileStats) measureSize(f checkout.File) {
	const wordsPerBranch, penaltyPerFolder = 50, 0.25
	branches := stats.branches
	if f.Kind != filekind.Code {
		branches = min(stats.words/wordsPerBranch, 20)
	}
	if f.Kind == filekind.Doc || f.Kind == filekind.Config {
		stats.depthPenalty = penaltyPerFolder * float32(strings.Count(f.Path, "/"))
	}
	stats.logBranches = logOf(1 + branches)
}

func logOf(n int) float32 { return float32(math.Log(float64(n))) }

// compareMatches orders matches best first, and by path among equals.
func compareMatches(a, b match) int { return cmp.Or(cmp.Compare(b.score, a.score), a.file-b.file) }

func sorted(matches []match) []match {
	return slices.SortedFunc(slices.Values(matches), compareMatches)
}
