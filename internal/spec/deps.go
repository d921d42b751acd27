package spec

import (
	"path"
	"slices"
	"strings"
)

// maxCycles is enough to act on, and bounds what a tangle costs.
const maxCycles = 20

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
	seen := map[*Spec]bool{}
	for _, reference := range references {
		name := strings.TrimSuffix(reference, "/"+f.config.Structure.DefaultFile)
		specs := f.lookup(name)
		if len(specs) != 1 {
			specs = f.lookup(path.Base(name))
		}
		if len(specs) != 1 {
			missing = append(missing, reference)
		} else if !seen[specs[0]] {
			found, seen[specs[0]] = append(found, specs[0]), true
		}
	}
	return found, missing
}

func (f *Folder) cycles(from []*Spec) [][]*Spec {
	const onPath, done = 1, 2
	state := map[*Spec]int{}
	var trail []*Spec
	var cycles [][]*Spec
	var visit func(s *Spec)
	visit = func(s *Spec) {
		if state[s] == onPath && len(cycles) < maxCycles {
			cycles = append(cycles, append(slices.Clone(trail[slices.Index(trail, s):]), s))
		}
		if state[s] != 0 {
			return
		}
		state[s], trail = onPath, append(trail, s)
		needs, _ := f.resolve(s.DependsOn)
		for _, next := range needs {
			visit(next)
		}
		state[s], trail = done, trail[:len(trail)-1]
	}
	for _, s := range from {
		visit(s)
	}
	return cycles
}
