package locate

import (
	"context"
	"fmt"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// MaxTop limits the files that [Search] returns.
const MaxTop = 1000

// Search returns up to top files of the checkout at root, the likeliest first. The reasons
// are in the language of the text.
func Search(ctx context.Context, root string, text request.Text, top int) ([]plan.File, error) {
	if top < 1 || top > MaxTop {
		return nil, fmt.Errorf("cannot list %d files: ask for 1 to %d", top, MaxTop)
	}
	tree, err := checkout.Open(root)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	x, err := NewIndex(ctx, tree, text, nil)
	if err != nil {
		return nil, err
	}
	say := message.Catalog(text.Language)
	code, owners := x.corpus(filekind.Code), x.tree.Owners()
	clues := x.clues(x.request, code)
	files := []plan.File{}
	for _, m := range x.rankRequest(max(top, shortlist)) {
		if reason := x.evidence(m, clues, code).reason(say); reason != "" && len(files) < top {
			path := x.files[m.file].Path
			files = append(files, plan.File{Path: path, Reason: reason, Owners: owners.Of(path)})
		}
	}
	return files, nil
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
		if kind := x.kind(m.file); !options.corpus.kinds[kind] && m.signals[isNamed] < 1 {
			matches[i].score -= ahead[kind]
			ahead[kind]++
		}
	}
	return x.boostRelated(q, sorted(matches))
}
