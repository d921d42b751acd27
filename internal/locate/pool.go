package locate

import (
	"math"

	"github.com/baton-action/baton/internal/filekind"
)

// A pool is the files that a ranking is chiefly about. How rare a term is, and
// how long a file, is judged among them.
type pool struct {
	kinds         [filekind.Count]bool
	size, average float32
	spreads       map[termID]spread
}

// pool returns the files of the kind, or all files if there are none of it.
func (x *index) pool(kind filekind.Kind) *pool {
	if x.pools[kind] == nil {
		x.pools[kind] = x.newPool(func(k filekind.Kind) bool { return k == kind })
		if x.pools[kind].size == 0 {
			x.pools[kind] = x.newPool(func(filekind.Kind) bool { return true })
		}
	}
	return x.pools[kind]
}

func (x *index) newPool(takes func(filekind.Kind) bool) *pool {
	p := &pool{spreads: map[termID]spread{}}
	var length float64
	for i := range x.files {
		if x.searchable(i) && takes(x.kind(i)) {
			p.kinds[x.kind(i)] = true
			p.size++
			length += float64(x.profiles[i].length)
		}
	}
	p.average = float32(max(1, length/float64(max(1, p.size))))
	return p
}

// A spread counts the files of a pool that use a term, that define it, and that
// are within a folder named by it.
type spread struct{ using, defining, within float32 }

func (x *index) spread(id termID, in *pool) spread {
	s, known := in.spreads[id]
	if known {
		return s
	}
	for p := range x.postings(id) {
		if in.kinds[x.kind(p.file())] {
			s.using += min(1, p.count())
			s.defining += min(1, p.defined())
			s.within += float32(p & inFolder)
		}
	}
	in.spreads[id] = s
	return s
}

// rarity is BM25's inverse document frequency.
func (p *pool) rarity(files float32) float32 {
	files = max(1, files)
	return float32(math.Log(float64(1 + (max(p.size, files)-files+0.5)/(files+0.5))))
}
