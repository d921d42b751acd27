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

// shownPlaces returns the places that have strong evidence.
func (r rankedPlaces) shownPlaces(say message.Catalog) []plan.Place {
	return r.describeAll(ranking.Fitted().Shown(r.ranking, plan.MaxPlaces), plan.MaxPlaces, say)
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
