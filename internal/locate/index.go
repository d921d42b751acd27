package locate

import (
	"context"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
)

// A posting says how one file uses one term, in four bytes: a large tree has
// tens of millions of them.
type posting uint32

const (
	inFolder posting = 1 << iota
	inName

	definedShift, maxDefined = 2, 1<<3 - 1
	countShift, maxCount     = 5, 1<<8 - 1
	fileShift                = 13

	_ = posting(checkout.MaxEntries << fileShift) // every file's number must fit
)

func newPosting(file int, t tally) posting {
	p := posting(file)<<fileShift | posting(min(t.count, maxCount))<<countShift | posting(min(t.defined, maxDefined))<<definedShift
	if t.inName {
		p |= inName
	}
	if t.inFolder {
		p |= inFolder
	}
	return p
}

func (p posting) file() int        { return int(p >> fileShift) }
func (p posting) count() float32   { return float32(p >> countShift & maxCount) }
func (p posting) defined() float32 { return float32(p >> definedShift & maxDefined) }

// An index is what one read of a tree found of a vocabulary.
type index struct {
	tree       checkout.Tree
	vocabulary *vocabulary
	files      []checkout.File
	profiles   []profile
	// shards hold each term's postings, in the order of the files.
	shards [][][]posting
	// main is the query that the profiles' passages are about, and titleWords
	// the terms that their bits stand for.
	main       *query
	titleWords []termID

	// What follows is made on first use, and kept from one query to the next.
	names   map[string]bool
	tests   map[string][]int
	pools   [filekind.Count]*pool
	signals []signals
}

// readIndex reads the tree once for all the queries. The first is the main one.
func readIndex(ctx context.Context, tree checkout.Tree, v *vocabulary, queries []*query) (*index, error) {
	files, err := tree.List(ctx)
	if err != nil {
		return nil, err
	}
	x := &index{tree: tree, vocabulary: v, files: files, profiles: make([]profile, len(files)), main: queries[0]}
	titleBit := make([]uint32, len(v.terms))
	for _, w := range x.main.wants {
		if w.inTitle && v.terms[w.id].form == word && len(x.titleWords) < 32 {
			titleBit[w.id] = 1 << len(x.titleWords)
			x.titleWords = append(x.titleWords, w.id)
		}
	}
	var mu sync.Mutex
	err = tree.Read(ctx, files, func() checkout.Visitor {
		s := newScanner(v, titleBit)
		mu.Lock()
		defer mu.Unlock()
		x.shards = append(x.shards, s.postings)
		return func(i int, text []byte) { x.profiles[i] = s.scan(i, files[i], text) }
	})
	if err != nil {
		return nil, err
	}
	x.resolve(queries)
	return x, nil
}

// searchable reports whether the file was read: it is text, and written by hand.
func (x *index) searchable(file int) bool { return x.profiles[file].read }

func (x *index) kind(file int) filekind.Kind { return x.files[file].Kind }

func (x *index) find(path string) (int, bool) {
	return slices.BinarySearchFunc(x.files, path, func(f checkout.File, path string) int { return strings.Compare(f.Path, path) })
}

// postings yields the term's postings, in no set order.
func (x *index) postings(id termID) iter.Seq[posting] {
	return func(yield func(posting) bool) {
		for _, shard := range x.shards {
			for _, p := range shard[id] {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// posting returns how the file uses the term, and whether it does.
func (x *index) posting(id termID, file int) (posting, bool) {
	for _, shard := range x.shards {
		if i, ok := slices.BinarySearchFunc(shard[id], file, func(p posting, file int) int { return p.file() - file }); ok {
			return shard[id][i], true
		}
	}
	return 0, false
}
