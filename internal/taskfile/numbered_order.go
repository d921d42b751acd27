package taskfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/lists"
)

// A scheduler works out what each item of a numbered list waits for.
type scheduler struct {
	*list
	// afterWave has, for each item that Kiro's waves list, the tasks of earlier waves that it waits for.
	afterWave map[int][]int
	// hasWave is set for those items and for their parents.
	hasWave map[int]bool
}

// order makes each task wait for the one before it, and a parent for its children.
// Stated dependencies and Kiro's waves outrank that.
func (r *numberedReader) order() {
	for _, it := range r.items {
		r.linkStated(it)
	}
	graph := r.breakCycles()
	s := scheduler{list: r.list, afterWave: map[int][]int{}, hasWave: map[int]bool{}}
	var before []int
	for _, wave := range r.waves() {
		for _, i := range wave {
			s.afterWave[i] = before
			for it := r.items[i]; it != nil; it = it.parent {
				s.hasWave[it.index] = true
			}
		}
		before = r.afterStage(before, lists.Filter(wave, r.isRequired))
	}
	s.linkSiblings(lists.Filter(r.items, func(it *item) bool { return it.parent == nil }), nil)
	// If the waves contradict the order of the file, their dependencies are added first and so are kept.
	for _, isInWave := range []bool{true, false} {
		for i := range r.entries {
			if _, listed := s.afterWave[i]; listed == isInWave {
				r.entries[i].implied, _ = graph.AddAll(i, r.entries[i].implied)
			}
		}
	}
}

func (l *list) isRequired(i int) bool { return !l.entries[i].task.IsOptional() }

// linkSiblings orders items that have one parent, and returns what a task after them waits for.
func (s *scheduler) linkSiblings(siblings []*item, before []int) []int {
	var stage []int
	for n, it := range siblings {
		if n == 0 || !s.shareStage(siblings[n-1].index, it.index) {
			before, stage = s.afterStage(before, stage), nil
		}
		ends := s.linkItem(it, before)
		// A required task does not wait for an optional one, but the children of an optional one keep their order.
		if s.isRequired(it.index) || it.parent != nil && !s.isRequired(it.parent.index) {
			stage = append(stage, ends...)
		}
	}
	return s.afterStage(before, stage)
}

// linkItem orders an item and its children, and returns the tasks that all have to be closed for it to be over.
func (s *scheduler) linkItem(it *item, before []int) []int {
	if s.edges > MaxDependencies {
		return nil
	}
	e := &s.entries[it.index]
	if earlier, listed := s.afterWave[it.index]; listed {
		before = slices.Concat(earlier, lists.Filter(before, func(i int) bool { return !s.hasWave[i] }))
	}
	s.link(&e.implied, before...)
	children := lists.Map(it.children, func(child *item) int { return child.index })
	required := lists.Filter(children, s.isRequired)
	if !s.isRequired(it.index) {
		required = children
	}
	if len(required) == 0 { // The work is the item's own, and optional children such as its tests follow it.
		s.linkSiblings(it.children, s.afterStage(before, []int{it.index}))
		return []int{it.index}
	}
	e.isHeading = len(e.task.Steps) == 0
	last := s.linkSiblings(it.children, slices.Concat(before, e.stated))
	s.link(&e.implied, lists.Unique(slices.Concat(required, last))...)
	return s.afterStage(last, []int{it.index})
}

const wavesKey = `"waves"`

// waves returns the tasks of each wave in Kiro's "Task Dependency Graph". A wave is written
// as {"tasks": ["1.1", "2.1"]}, or as the list alone.
func (r *numberedReader) waves() (waves [][]int) {
	_, value, found := strings.Cut(r.code.String(), wavesKey)
	if !found {
		return nil
	}
	var written []json.RawMessage
	if json.NewDecoder(strings.NewReader(strings.TrimLeft(value, ": \n"))).Decode(&written) != nil {
		r.warn("waves")
	}
	seen := map[int]bool{}
	for _, raw := range written {
		if o, ok := objectOf(raw); ok {
			raw = o["tasks"]
		}
		var wave []int
		for _, id := range texts(raw) {
			if i, ok := r.byID[strings.TrimSuffix(id, ".")]; ok && !seen[i] {
				wave, seen[i] = append(wave, i), true
			}
		}
		waves = append(waves, wave)
	}
	return waves
}

const plainNumber = `\d+(?:\.\d+)*`

var (
	// dependsOnNumbers matches "_Depends: 1.2, 2_" and "(depends on task 3)". The numbers
	// have to end their clause, because "depends on 3 services" names no task.
	dependsOnNumbers = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(?:depends on|depends|dependencies|blocked by|依存|依赖)[*:： ]+(?:tasks? )?` +
			`(` + plainNumber + `(?:(?:,? and | ?[,、&] ?| ?[-–] ?)(?:task )?` + plainNumber + `)*)(?:[)）_*;]|\.? *$|\. )`)
	})
	numberOrRange = regexp.MustCompile(`([-–] ?)?(` + plainNumber + `)`)
)

// linkStated adds the dependencies that an item's own lines state.
func (r *numberedReader) linkStated(it *item) {
	source := lists.Map(lists.Filter(it.body, func(ln line) bool { return !ln.code }), func(ln line) string { return ln.text })
	for _, stated := range dependsOnNumbers().FindAllStringSubmatch(it.head.text+"\n"+strings.Join(source, "\n"), -1) {
		last := -1
		for _, m := range numberOrRange.FindAllStringSubmatch(stated[1], -1) {
			i, found := r.byID[m[2]]
			if !found {
				r.warn("missing", r.name(it.index), m[2])
				continue
			}
			first := i
			if m[1] != "" && last >= 0 {
				first = min(i, last+1)
			}
			for other := first; other <= i && r.edges <= MaxDependencies; other++ {
				if !it.isInside(r.items[other]) {
					r.link(&r.entries[it.index].stated, other)
				}
			}
			last = i
		}
	}
}

// isInside reports whether the other item is this one or one of its parents.
func (it *item) isInside(other *item) bool {
	for it != nil && it != other {
		it = it.parent
	}
	return it != nil
}
