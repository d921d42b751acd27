package locate

import (
	"context"
	"fmt"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// MaxTop limits the files, and the places, that [Search] returns.
const MaxTop = 1000

// Found is what [Search] finds, the likeliest first. Neither list is nil.
type Found struct {
	Files  []plan.File  `json:"files"`
	Places []plan.Place `json:"places"`
}

// Search returns up to top files of the checkout at root, and as many places. The reasons
// are in the language of the text.
func Search(ctx context.Context, root string, text request.Text, top int) (Found, error) {
	if top < 1 || top > MaxTop {
		return Found{}, fmt.Errorf("cannot list %d files: ask for 1 to %d", top, MaxTop)
	}
	tree, err := checkout.Open(root)
	if err != nil {
		return Found{}, err
	}
	defer tree.Close()
	x, err := NewIndex(ctx, tree, text, nil)
	if err != nil {
		return Found{}, err
	}
	say := message.Catalog(text.Language)
	r := x.rankPlaces(x.request, x.rankRequest(max(top, shortlist)))
	found := Found{Files: []plan.File{}, Places: r.listPlaces(top, say)}
	clues, owners := x.clues(x.request, r.code), x.tree.Owners()
	for _, m := range r.rankedFiles() {
		if len(found.Files) == top {
			break
		}
		if reason := x.evidence(m, clues, r.code).reason(say); reason != "" {
			found.Files = append(found.Files, plan.File{Path: m.Path, Reason: reason, Owners: owners.Of(m.Path)})
		}
	}
	return found, nil
}

// Candidates returns the best files for the request with their features, for package fit.
// The first n have their places.
func (x *Index) Candidates(n int) []ranking.File {
	return x.searchPlaces(x.request, x.rankRequest(shortlist), n).files()
}

// rankRequest ranks the files for the whole request. Code comes first, unless the title
// is about another kind of file.
func (x *Index) rankRequest(n int) []match {
	q := x.request
	options := rankOptions{corpus: x.corpus(filekind.Code), penalty: map[filekind.Kind]float32{
		filekind.Code: 0, filekind.Asset: 1.5, filekind.Sample: 3, filekind.Other: 4,
		filekind.Config: 4, filekind.Test: 5, filekind.Doc: 5, filekind.Fixture: 6,
	}}
	for kind, isInTitle := range map[filekind.Kind]bool{
		filekind.Doc: words().Docs.in(q.title), filekind.Test: words().Tests.in(q.title), filekind.Config: q.isAboutConfig(),
	} {
		if isInTitle {
			options.penalty[kind] = 0
		}
	}
	matches := x.rank(q, options, n)
	// Documents and tests repeat the words of their code. So that they do not fill the
	// ranking, each loses a point for every file of its kind that is ahead of it.
	var ahead [filekind.Count]float32
	for i, m := range matches {
		if kind := x.kind(m.file); !options.corpus.kinds[kind] && m.Features[ranking.IsNamed] < 1 {
			matches[i].adjust(-ahead[kind])
			ahead[kind]++
		}
	}
	return x.boostRelated(q, sorted(matches))
}
