package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/lists"
)

// Deps is a spec's place among the others.
type Deps struct {
	// Dependencies are in its depends_on, and Dependents have it in theirs.
	Dependencies, Dependents []*Spec
	// Related are in its related list, or have it in theirs.
	Related []*Spec
	// Missing are the references in depends_on that name no one spec.
	Missing []string
	// Cycles are those that it is in or depends on. Each spec of one depends on
	// the next, and the first is repeated at the end.
	Cycles [][]*Spec
}

// Deps reads depends_on both ways.
func (f *Folder) Deps(s *Spec) Deps {
	d := Deps{Cycles: f.cycles([]*Spec{s})}
	d.Dependencies, d.Missing = f.resolve(s.DependsOn)
	d.Related, _ = f.resolve(s.Related)
	for _, other := range f.Specs {
		if needs, _ := f.resolve(other.DependsOn); slices.Contains(needs, s) {
			d.Dependents = append(d.Dependents, other)
		}
		if related, _ := f.resolve(other.Related); slices.Contains(related, s) && !slices.Contains(d.Related, other) {
			d.Related = append(d.Related, other)
		}
	}
	return d
}

// resolve goes by a reference's last part if need be, since archiving moves a
// spec and leaves the references to it alone.
func (f *Folder) resolve(references []string) (found []*Spec, missing []string) {
	for _, reference := range references {
		name := strings.TrimSuffix(reference, "/"+f.config.Structure.DefaultFile)
		specs := f.lookup(name)
		if len(specs) != 1 {
			specs = f.lookup(path.Base(name))
		}
		if len(specs) != 1 {
			missing = append(missing, reference)
		} else {
			found = append(found, specs[0])
		}
	}
	return lists.Unique(found), missing
}

func (f *Folder) cycles(from []*Spec) [][]*Spec {
	_, cycles := dag.Sort(from, func(s *Spec) []*Spec {
		needs, _ := f.resolve(s.DependsOn)
		return needs
	})
	return cycles
}
