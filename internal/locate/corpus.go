package locate

import (
	"math"

	"github.com/baton-action/baton/internal/filekind"
)

// A corpus is the set of files among which BM25 measures how rare a term is, and how long a file.
type corpus struct {
	kinds              [filekind.Count]bool
	size, averageWords float32
	frequencies        map[termID]frequency
}

// corpus returns the files of the kind, or all files if there are none of it.
func (x *Index) corpus(kind filekind.Kind) *corpus {
	if x.corpora[kind] == nil {
		x.corpora[kind] = x.newCorpus(func(k filekind.Kind) bool { return k == kind })
		if x.corpora[kind].size == 0 {
			x.corpora[kind] = x.newCorpus(func(filekind.Kind) bool { return true })
		}
	}
	return x.corpora[kind]
}

func (x *Index) newCorpus(includes func(filekind.Kind) bool) *corpus {
	c, words := &corpus{frequencies: map[termID]frequency{}}, 0
	for i, stats := range x.stats {
		if stats.isSearchable && includes(x.kind(i)) {
			c.kinds[x.kind(i)] = true
			c.size++
			words += stats.words
		}
	}
	c.averageWords = max(1, float32(words)/max(1, c.size))
	return c
}

// A frequency counts the files of a corpus that use a term, that define it, and that
// are in a folder named after it.
type frequency struct{ using, defining, inFolder float32 }

func (x *Index) frequency(id termID, in *corpus) frequency {
	f, cached := in.frequencies[id]
	if cached {
		return f
	}
	for _, p := range x.postings[id] {
		if in.kinds[x.kind(int(p.file))] {
			f.using += float32(min(1, p.usage.count))
			f.defining += float32(min(1, p.usage.defined))
			if p.usage.inFolder {
				f.inFolder++
			}
		}
	}
	in.frequencies[id] = f
	return f
}

// idf is BM25's inverse document frequency, for a term that the given number of files have.
func (c *corpus) idf(files float32) float32 {
	files = max(1, files)
	return float32(math.Log(float64(1 + (max(c.size, files)-files+0.5)/(files+0.5))))
}

// saturate is BM25's term frequency. length is the file's length divided by the average.
// A higher k1 lets more repeats count, and a higher b penalises long files more.
func saturate(count uint8, length, k1, b float32) float32 {
	return float32(count) / (float32(count) + k1*(1-b+b*length))
}
