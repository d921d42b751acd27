package locate

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
)

// rankedPlaces are the files and the places for one query, in their final order.
type rankedPlaces struct {
	*placeSearch
	ranking ranking.Ranking
}

func (x *Index) rankPlaces(q *query, matches []match) rankedPlaces {
	s := x.searchPlaces(q, matches, ranking.FilesWithPlaces)
	return rankedPlaces{s, ranking.Fitted().Rank(s.files())}
}

func (r rankedPlaces) rankedFiles() []match {
	return lists.Map(r.ranking.Files, func(f ranking.Scored) match {
		m := r.matches[f.File]
		m.score = f.Score
		return m
	})
}

func (r rankedPlaces) candidate(s ranking.Scored) *candidate { return r.candidates[s.File][s.Place] }

// listPlaces returns the best n of the places that share anything with the request.
func (r rankedPlaces) listPlaces(n int, say message.Catalog) []plan.Place {
	return r.describeAll(r.ranking.Places, n, say)
}

// shown returns the places that have strong evidence.
func (r rankedPlaces) shown() []ranking.Scored {
	return ranking.Fitted().Shown(r.ranking, plan.MaxPlaces)
}

// isProbable reports whether a file is so far ahead that it can be named without a place.
func (r rankedPlaces) isProbable(f plan.File) bool {
	const minShare = 0.65
	return slices.ContainsFunc(r.ranking.Files, func(s ranking.Scored) bool { return r.matches[s.File].Path == f.Path && s.Share >= minShare })
}

// describeFile returns one of the ranked files with its reason.
func (r rankedPlaces) describeFile(path string, say message.Catalog) plan.File {
	m := lists.Find(r.matches, func(m match) bool { return m.Path == path })
	return plan.File{Path: path, Reason: r.index.evidence(*m, r.index.clues(r.query, r.code), r.code).reason(say)}
}

// describeAll returns up to n places. If the request changes the name or the signature of a
// function, that comes first and its callers come next. This is a rule, because too few of the
// examples are of this kind to fit a weight.
func (r rankedPlaces) describeAll(ranked []ranking.Scored, n int, say message.Catalog) []plan.Place {
	places, candidates := []plan.Place{}, lists.Map(ranked, r.candidate)
	var listed []*candidate
	if i := slices.IndexFunc(candidates, r.isSignatureToChange); i >= 0 {
		function := candidates[i]
		callers := r.callersOf(function)
		places, listed = append(places, r.describe(function, r.reasonFor(function), say)), slices.Concat(callers, candidates[i:i+1])
		for _, caller := range callers {
			places = append(places, r.describe(caller, reason{key: "locate.place_calls", valueKey: "locate.identifier", values: []string{function.Name}}, say))
		}
	}
	for _, c := range candidates {
		if len(places) >= n {
			break
		}
		if why := r.reasonFor(c); len(why.values) > 0 && !slices.Contains(listed, c) {
			places = append(places, r.describe(c, why, say))
		}
	}
	return lists.First(places, n)
}

// isSignatureToChange reports whether the title asks to change the candidate's name or parameters.
func (r rankedPlaces) isSignatureToChange(c *candidate) bool {
	return r.query.changesSignature && c.Kind == symbols.Function && c.hasHeader() && r.namingOf(c) == namedInTitle
}

// callersOf returns the places outside tests that call the function, the likeliest first.
func (r rankedPlaces) callersOf(function *candidate) []*candidate {
	return lists.Filter(lists.Map(r.ranking.Places, r.candidate), func(c *candidate) bool {
		return c.Name != function.Name && r.mayBeShown(c) && c.usesInCode(function.name) && c.calls(function.Name)
	})
}
