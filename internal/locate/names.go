package locate

import (
	"cmp"
	"math"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/symbols"
)

// measureNames measures whether the request names a place, its type, or a place that calls it.
func (s *placeSearch) measureNames() {
	const maxNamed = 20
	for _, c := range s.all {
		if c.hasHeader() && c.Name != c.Parent {
			s.namesakes[c.Name]++
		}
	}
	var named []*candidate
	for _, c := range s.all {
		f, parent := c.features, s.query.use(c.parent)
		f[ranking.ParentIsNamed] = max(ranking.Flag(parent.inTitle), min(1, parent.count)/2)
		if !c.name.isTerm() || c.Name == c.Parent {
			continue
		}
		t, share := s.query.use(c.name), 1/float32(math.Sqrt(float64(max(1, s.namesakes[c.Name]))))
		if !t.looksLikeCode {
			share /= 2 // It may be an ordinary word.
		}
		f[ranking.NamedInProse] = share * ranking.Flag(t.inProse)
		f[ranking.NamedWithParent] = ranking.Flag(c.parent != 0 && s.query.qualified[[2]termID{c.parent, c.name}])
		if c.Kind != symbols.Function {
			continue
		}
		naming := s.namingOf(c)
		f[ranking.NamedInProse] += (ranking.Flag(naming == namedInTitle) + ranking.Flag(naming >= namedInProse)) / 2
		if t.inProse && share > 0.5 {
			named = append(named, c)
		}
	}
	s.measureCallees(lists.First(named, maxNamed), ranking.IsCalledByNamed)
}

// measureCalleesOfBest lets a function gain if one with many of the request's words calls it,
// because a fault is often in a helper.
func (s *placeSearch) measureCalleesOfBest() {
	const bestPlaces = 5
	words := func(c *candidate) float32 {
		f := c.features
		return (f[ranking.PlaceWords] + f[ranking.PlaceTitle] + f[ranking.PlaceSpans] + f[ranking.PlacePairs]) / 4
	}
	best := lists.Filter(s.all, func(c *candidate) bool { return c.Kind == symbols.Function && words(c) > 0 })
	slices.SortStableFunc(best, func(a, b *candidate) int { return cmp.Compare(words(b), words(a)) })
	s.measureCallees(lists.First(best, bestPlaces), ranking.IsCalledByBest)
}

// measureCallees sets a feature of the functions that the callers call: to 1 in the caller's
// own file, and to a half in another, where the name may mean something else.
func (s *placeSearch) measureCallees(callers []*candidate, feature ranking.PlaceFeature) {
	called := map[string][]int{}
	for _, caller := range callers {
		for _, line := range caller.lines {
			for start, end := range identifiers([]byte(line.Code)) {
				if name := line.Code[start:end]; end < len(line.Code) && line.Code[end] == '(' && name != caller.Name {
					called[name] = append(called[name], caller.file)
				}
			}
		}
	}
	for _, c := range s.all {
		if files := called[c.Name]; files != nil && c.Kind == symbols.Function {
			c.features[feature] = (1 + ranking.Flag(slices.Contains(files, c.file))) / 2
		}
	}
}
