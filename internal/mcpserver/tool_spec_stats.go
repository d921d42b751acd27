package mcpserver

import (
	"cmp"
	"maps"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/spec"
)

var specStatsTool = tool{
	name:        "stats",
	description: "Count the specs by status, priority and tag.",
	details:     "It omits `archived/`. `byTag` has the 500 most used tags.",
	effect:      reads,
	handler:     handle(readSpecs(specStats)),
}

type specStatsOutput struct {
	Total           int            `json:"total"`
	ByStatus        map[string]int `json:"byStatus"`
	ByPriority      map[string]int `json:"byPriority"`
	ByTag           map[string]int `json:"byTag"`
	RecentlyUpdated []specView     `json:"recentlyUpdated"`
	brokenSpecs
}

func specStats(f *spec.Folder, _ struct{}) (specStatsOutput, error) {
	s := f.Stats()
	return specStatsOutput{s.Total, viewCounts(s.ByStatus), viewCounts(s.ByPriority), viewCounts(s.ByTag), lists.Map(s.Recent, viewSpec), viewBroken(f)}, nil
}

// viewCounts keeps the largest counts, since a reply's last cut spares maps.
func viewCounts(counts map[string]int) map[string]int {
	const most = 500
	view, room := map[string]int{}, pageChars/3
	for _, key := range largestFirst(counts) {
		if room -= len(key) + len(`"":1000,`); room < 0 || len(view) == most {
			break
		}
		view[specText(key)] += counts[key]
	}
	return view
}

func largestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}
