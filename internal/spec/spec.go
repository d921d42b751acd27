package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// The statuses that Baton itself sets or looks for.
const (
	Planned  = "planned"
	Complete = "complete"
	Archived = "archived"
)

// Statuses lists the statuses in the order in which a spec passes them.
func Statuses() []string { return []string{"draft", Planned, "in-progress", Complete, Archived} }

// Priorities lists the priorities, lowest first.
func Priorities() []string { return []string{"low", "medium", "high", "critical"} }

// A Spec is what its folder's name and its front matter say.
type Spec struct {
	// Name is the folder's, such as "042-rate-limits".
	Name string
	// Number is the one in the name, or -1.
	Number int
	// Path is the folder's in the repository, and Main names its README.
	Path, Main string
	// Shelved is set on a spec that lies in the archive folder.
	Shelved bool
	// Problem says why the spec is broken. Its other fields may then be empty.
	Problem string

	Title, Description         string
	Status, Priority, Assignee string
	Created, Updated           string
	Tags, DependsOn, Related   []string

	// dir is relative to the specs folder, and slug is the name without its number.
	dir, slug string
}

// File returns the path of the spec's README in the repository.
func (s *Spec) File() string { return path.Join(s.Path, s.Main) }

// IsArchived reports whether the spec is archived, by its place or its status.
func (s *Spec) IsArchived() bool { return s.Shelved || s.Status == Archived }

// A Filter selects specs that are not broken. An empty field selects any.
type Filter struct {
	Status, Priority, Assignee string
	// Tags must all be there.
	Tags []string
	// Archived includes the archived specs, as asking for that status does.
	Archived bool
}

// Select returns the specs that pass the filter. Letter case does not count.
func (f *Folder) Select(filter Filter) []*Spec {
	allows := func(want, have string) bool { return want == "" || strings.EqualFold(want, have) }
	return lists.Filter(f.Specs, func(s *Spec) bool {
		lacks := func(tag string) bool {
			return !slices.ContainsFunc(s.Tags, func(have string) bool { return strings.EqualFold(tag, have) })
		}
		isListed := s.Problem == "" && (!s.IsArchived() || filter.Archived || filter.Status == Archived)
		hasStatus := allows(filter.Status, s.Status) || filter.Status == Archived && s.Shelved
		hasFields := allows(filter.Priority, s.Priority) && allows(filter.Assignee, s.Assignee) && !slices.ContainsFunc(filter.Tags, lacks)
		return isListed && hasStatus && hasFields
	})
}

// Broken returns the specs that cannot be read.
func (f *Folder) Broken() []*Spec {
	return slices.DeleteFunc(slices.Clone(f.Specs), func(s *Spec) bool { return s.Problem == "" })
}

// Board returns the specs outside the archive folder, in order of status.
func (f *Folder) Board() []*Spec {
	specs := slices.DeleteFunc(f.Select(Filter{Archived: true}), func(s *Spec) bool { return s.Shelved })
	order := Statuses()
	slices.SortStableFunc(specs, func(a, b *Spec) int {
		return cmp.Or(slices.Index(order, a.Status)-slices.Index(order, b.Status), strings.Compare(a.Status, b.Status))
	})
	return specs
}

// Stats counts the specs of the [Folder.Board].
type Stats struct {
	Total                       int
	ByStatus, ByPriority, ByTag map[string]int
	// Recent are the five that were updated last, the latest first.
	Recent []*Spec
}

// Stats counts the specs. Every known status and priority has a count.
func (f *Folder) Stats() Stats {
	specs := f.Board()
	stats := Stats{Total: len(specs), ByStatus: zeros(Statuses()), ByPriority: zeros(Priorities()), ByTag: map[string]int{}}
	touched := map[*Spec]time.Time{}
	for _, s := range specs {
		stats.ByStatus[s.Status]++
		if s.Priority != "" {
			stats.ByPriority[s.Priority]++
		}
		for _, tag := range s.Tags {
			stats.ByTag[tag]++
		}
		if touched[s] = parseTime(s.Updated); touched[s].IsZero() {
			touched[s] = parseTime(s.Created)
		}
	}
	slices.SortStableFunc(specs, func(a, b *Spec) int { return cmp.Or(touched[b].Compare(touched[a]), b.Number-a.Number) })
	stats.Recent = specs[:min(len(specs), 5)]
	return stats
}

func zeros(keys []string) map[string]int {
	counts := map[string]int{}
	for _, key := range keys {
		counts[key] = 0
	}
	return counts
}

// parseTime returns the zero time for what is neither a date nor a timestamp.
func parseTime(text string) time.Time {
	for _, layout := range []string{time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	return time.Time{}
}
