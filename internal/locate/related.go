package locate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
)

// A fix in several files mostly stays among files that belong together, so the
// leaders of a ranking lift theirs.
const (
	leaders         = 3
	neighbourWeight = 0.6 // it is in a leader's folder
	usedWeight      = 0.6 // a leader imports it, or uses its name
	testedWeight    = 0.6 // its own test matches the request well
	headerWeight    = 1.5 // it is the header of the best file, or the reverse
)

// relate adds to each match what its ties to the others are worth.
func (x *index) relate(q *query, matches []match) []match {
	if len(matches) == 0 {
		return nil
	}
	tested := x.testedSubjects(q)
	subjects := make([]string, len(matches))
	for i, m := range matches {
		subjects[i] = filekind.Subject(x.files[m.file].Path)
	}
	near, used := make([]float32, len(matches)), make([]float32, len(matches))
	for place, leader := range matches[:min(leaders, len(matches))] {
		leaderPath, share := x.files[leader.file].Path, 1/float32(place+1)
		uses := namesIn([]byte(x.tree.Text(leaderPath)), subjects)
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
			matches[i].score += neighbourWeight*near[i] + usedWeight*used[i] + testedWeight*tested[subjects[i]]
		}
	}
	matches = sorted(matches)
	best := matches[0]
	for i, m := range matches {
		if filekind.Declares(x.files[m.file].Path, x.files[best.file].Path) || filekind.Declares(x.files[best.file].Path, x.files[m.file].Path) {
			matches[i].score = min(m.score+headerWeight, (m.score+best.score)/2)
		}
	}
	return sorted(matches)
}

// namesIn reports which of the names the text has as identifiers.
func namesIn(text []byte, names []string) map[string]bool {
	found := make(map[string]bool, len(names))
	for _, name := range names {
		found[name] = false
	}
	var spelling []byte
	edges := appendEdges(nil, text)
	for i := 1; i < len(edges); i += 2 {
		spelling = appendName(spelling[:0], string(text[edges[i-1]:edges[i]]))
		if seen, ok := found[string(spelling)]; ok && !seen {
			found[string(spelling)] = true
		}
	}
	return found
}

// testedSubjects rates from 0 to 1 the subjects of the tests that read most like
// the request. A report's example often resembles a test more than the code.
func (x *index) testedSubjects(q *query) map[string]float32 {
	all := x.measure(q, x.pool(filekind.Test))
	likeness := func(i int) float32 {
		if x.kind(i) != filekind.Test {
			return 0
		}
		return all[i][sharesWords] + 2*all[i][sharesTitle]
	}
	var best float32
	for i := range all {
		best = max(best, likeness(i))
	}
	rates := map[string]float32{}
	for i := range all {
		if share := likeness(i) / max(best, 0.1); share > 0.5 {
			subject := filekind.Subject(x.files[i].Path)
			rates[subject] = max(rates[subject], share*share*share*share)
		}
	}
	return rates
}

// testOf returns the test beside a file: the nearest that has the same subject, or
// else that of its folder.
func (x *index) testOf(file string) (int, bool) {
	if x.tests == nil {
		x.tests = map[string][]int{}
		for i, f := range x.files {
			if f.Kind == filekind.Test && x.searchable(i) {
				x.tests[filekind.Subject(f.Path)] = append(x.tests[filekind.Subject(f.Path)], i)
			}
		}
	}
	testsOf := func(subject string) []int {
		return slices.DeleteFunc(slices.Clone(x.tests[subject]), func(i int) bool { return !filekind.MayTest(x.files[i].Path, file) })
	}
	tests := testsOf(filekind.Subject(file))
	if len(tests) == 0 {
		tests = testsOf(filekind.Subject(path.Dir(file)))
	}
	if len(tests) == 0 {
		return 0, false
	}
	return slices.MinFunc(tests, func(a, b int) int {
		pathA, pathB := x.files[a].Path, x.files[b].Path
		return cmp.Or(filekind.Nearness(file, pathB)-filekind.Nearness(file, pathA), strings.Count(pathA, "/")-strings.Count(pathB, "/"))
	}), true
}
