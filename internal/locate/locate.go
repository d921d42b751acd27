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
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// The limits of a search. Those of the tree are in package checkout.
const (
	// MaxQueryBytes bounds a query's title and body together.
	MaxQueryBytes = 2 << 20
	// MaxTop bounds the files that [Search] returns.
	MaxTop = 1000
)

// ErrNoCheckout is returned for a folder that is missing or has no files.
var ErrNoCheckout = checkout.ErrNoCheckout

// A Query is a request in its author's words. Body is Markdown.
type Query struct{ Title, Body string }

// Search returns up to top files under root, the likeliest first. Reasons are
// in Japanese for a Japanese query, and otherwise in English.
func Search(ctx context.Context, root string, query Query, top int) ([]plan.File, error) {
	if top < 1 || top > MaxTop {
		return nil, fmt.Errorf("cannot list %d files: ask for 1 to %d", top, MaxTop)
	}
	tree, err := checkout.Open(root)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	x, queries, err := read(ctx, tree, []Query{query})
	if err != nil {
		return nil, err
	}
	q, say, owners := queries[0], query.language(), tree.Owners()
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
func read(ctx context.Context, tree checkout.Tree, texts []Query) (*index, []*query, error) {
	v := newVocabulary()
	queries := make([]*query, len(texts))
	for i, text := range texts {
		if len(text.Title)+len(text.Body) > MaxQueryBytes {
			return nil, nil, fmt.Errorf("the text to search for is over %d MiB: shorten it", MaxQueryBytes>>20)
		}
		queries[i] = newQuery(v, text.titled().Title)
	}
	for i, text := range texts {
		queries[i].addBody(v, text.titled().Body)
	}
	x, err := readIndex(ctx, tree, v, queries)
	return x, queries, err
}

// titled takes the body's first line for a title that is missing.
func (q Query) titled() Query {
	if strings.TrimSpace(q.Title) == "" {
		q.Title, q.Body, _ = strings.Cut(strings.TrimSpace(q.Body), "\n")
	}
	return q
}

func (q Query) language() message.Catalog {
	q = q.titled()
	firstLine, _, _ := strings.Cut(strings.TrimSpace(q.Body), "\n")
	if strings.ContainsFunc(q.Title+firstLine, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }) {
		return "ja"
	}
	return message.Fallback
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
