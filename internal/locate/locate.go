// Package locate finds the files that a request is about, with no model and no
// index kept between runs.
//
// A search turns its texts into queries (query.go, mention.go) that share one
// vocabulary, and reads the tree once to count that vocabulary in every file
// (scan.go, index.go). Each query then measures how each file matches
// (signal.go), weighs that into a ranking (rank.go, related.go), and checks
// what can be said for the best (evidence.go, judge.go). [Search] returns the ranking,
// and [Attach] puts the files with strong evidence into a plan.
package locate

import (
	"context"
	"fmt"
	"sync"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// The limits of a search. Those of the tree are in package checkout.
const (
	// MaxTop bounds the files that [Search] returns.
	MaxTop = 1000
)

// ErrNoCheckout is returned for a folder that is missing or has no files.
var ErrNoCheckout = checkout.ErrNoCheckout

// An Index answers questions about one checkout.
type Index struct {
	tree   checkout.Tree
	owners func() checkout.Owners
}

// Open returns the index of the checkout at root.
func Open(root string) (*Index, error) {
	tree, err := checkout.Open(root)
	if err != nil {
		return nil, err
	}
	return &Index{tree: tree, owners: sync.OnceValue(tree.Owners)}, nil
}

// Close releases the checkout.
func (ix *Index) Close() { ix.tree.Close() }

// Owners returns a file's owners, as CODEOWNERS names them.
func (ix *Index) Owners(path string) []string { return ix.owners().Of(path) }

// TestCommand returns the command that runs the repository's tests, or "".
func (ix *Index) TestCommand() string { return testCommand(ix.tree) }

// Search opens the checkout at root for one call of [Index.Search].
func Search(ctx context.Context, root string, text request.Text, top int) ([]plan.File, error) {
	ix, err := Open(root)
	if err != nil {
		return nil, err
	}
	defer ix.Close()
	return ix.Search(ctx, text, top)
}

// Search returns up to top files, the likeliest first. The reasons are in the
// language of the text.
func (ix *Index) Search(ctx context.Context, text request.Text, top int) ([]plan.File, error) {
	if top < 1 || top > MaxTop {
		return nil, fmt.Errorf("cannot list %d files: ask for 1 to %d", top, MaxTop)
	}
	x, queries, err := read(ctx, ix.tree, []request.Text{text})
	if err != nil {
		return nil, err
	}
	q, say, owners := queries[0], message.Catalog(text.Language), ix.owners()
	f := x.requestFocus(q)
	clues := x.clues(q, f.pool)
	files := []plan.File{}
	for _, m := range x.rankRequest(q, f, max(top, shortlist)) {
		if reason := x.evidence(m, clues, f.pool).reason(say); reason != "" {
			path := x.files[m.file].Path
			files = append(files, plan.File{Path: path, Reason: reason, Owners: owners.Of(path)})
		}
		if len(files) == top {
			break
		}
	}
	return files, nil
}

// read makes a query of each text, and reads the tree for all of them.
func read(ctx context.Context, tree checkout.Tree, texts []request.Text) (*index, []*query, error) {
	v := newVocabulary()
	queries := make([]*query, len(texts))
	for i, text := range texts {
		queries[i] = newQuery(v, text.Title)
	}
	for i, text := range texts {
		queries[i].addBody(v, text)
	}
	x, err := readIndex(ctx, tree, v, queries)
	return x, queries, err
}

// requestFocus is on code, and on whatever else the title speaks of.
func (x *index) requestFocus(q *query) focus {
	f := focus{pool: x.pool(filekind.Code), handicap: map[filekind.Kind]float32{
		filekind.Code: 0, filekind.Asset: 1.5, filekind.Sample: 3, filekind.Other: 4,
		filekind.Config: 4, filekind.Test: 5, filekind.Doc: 5, filekind.Fixture: 6,
	}}
	for kind, cues := range map[filekind.Kind]cues{filekind.Doc: words().Docs, filekind.Test: words().Tests, filekind.Config: words().Config} {
		if cues.in(q.title) {
			f.handicap[kind] = 0
		}
	}
	if q.dependency {
		f.handicap[filekind.Config] = 0
	}
	return f
}

// rankRequest ranks files for a whole request. Documents and tests repeat the
// words of the code that they are about, so each one holds back the next of its kind.
func (x *index) rankRequest(q *query, f focus, n int) []match {
	const crowding = 1
	matches := x.rank(q, f, n)
	var ahead [filekind.Count]float32
	for i, m := range matches {
		if kind := x.kind(m.file); !f.pool.kinds[kind] && m.signals[isNamed] < 1 {
			matches[i].score -= crowding * ahead[kind]
			ahead[kind]++
		}
	}
	return x.relate(q, sorted(matches))
}
