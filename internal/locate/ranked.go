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

// shown returns the places that have strong evidence. A ranking has a best place even for a text
// about something else, so one that only shares words must also be in one of the strong files.
func (r rankedPlaces) shown(strongFiles []string) []ranking.Scored {
	return lists.Filter(ranking.Fitted().Shown(r.ranking, plan.MaxPlaces), func(s ranking.Scored) bool {
		return r.ranking.PlaceOf(s).Evidence > ranking.TitleWords || slices.Contains(strongFiles, r.matches[s.File].Path)
	})
}

// pointedTo returns the places that the query names or quotes, one for each definition.
func (r rankedPlaces) pointedTo() []ranking.Scored {
	places := lists.Filter(r.ranking.Places, func(s ranking.Scored) bool { return r.ranking.PlaceOf(s).Evidence >= ranking.NamedInBody })
	return lists.UniqueBy(places, func(s ranking.Scored) [2]int { return [2]int{s.File, r.candidate(s).Line} })
}

// isProbable reports whether a file is so far ahead that it can be named without a place.
func (r rankedPlaces) isProbable(f plan.File) bool {
	const minShare = 0.5
	return slices.ContainsFunc(r.ranking.Files, func(s ranking.Scored) bool { return r.matches[s.File].Path == f.Path && s.Share >= minShare })
}

// describeFile returns one of the ranked files with its reason.
func (r rankedPlaces) describeFile(path string, say message.Catalog) plan.File {
	m := lists.Find(r.matches, func(m match) bool { return m.Path == path })
	return plan.File{Path: path, Reason: r.index.evidence(*m, r.index.clues(r.query, r.code), r.code).reason(say)}
}

// describeAll returns up to n places. If the request changes the name or the signature of
// the first, its callers come straight after it. That is a rule, because too few of the
// examples are of this kind to fit a weight.
func (r rankedPlaces) describeAll(ranked []ranking.Scored, n int, say message.Catalog) []plan.Place {
	places := []plan.Place{}
	var callers []*candidate
	for _, s := range ranked {
		c := r.candidate(s)
		why := r.reasonFor(c)
		if len(places) >= n || len(why.values) == 0 || slices.Contains(callers, c) {
			continue
		}
		if places = append(places, r.describe(c, why, say)); len(places) > 1 {
			continue
		}
		callers = r.callersToChange(c)
		for _, caller := range callers {
			places = append(places, r.describe(caller, reason{key: "locate.place_calls", valueKey: "locate.identifier", values: []string{c.Name}}, say))
		}
	}
	return lists.First(places, n)
}

// callersToChange returns the callers of a function whose name or signature the title asks to change.
func (r rankedPlaces) callersToChange(function *candidate) []*candidate {
	if !r.query.changesSignature || function.Kind != symbols.Function || !r.useOfName(function).inTitle {
		return nil
	}
	return lists.Filter(lists.Map(r.ranking.Places, r.candidate), func(c *candidate) bool {
		return c.Name != function.Name && c.usesInCode(function.name) && c.calls(function.Name)
	})
}
