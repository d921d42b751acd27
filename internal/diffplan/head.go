package diffplan

import (
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/terms"
)

// A head is the repository as the pull request leaves it: the changed files as their patches give
// them, and all others as the checkout has them.
type head struct {
	// tree is nil if there is no checkout.
	tree *checkout.Tree
	// unchanged lists the checkout's files that the pull request leaves alone.
	unchanged []checkout.File
	changed   map[string]*file
	// withoutPatch lists the files of code whose added lines GitHub left out.
	withoutPatch []string
	// mentions has, for each word that was searched for, the sorted paths of the files that have it.
	mentions map[string][]string
	sources  map[string]*source
}

// checkoutText returns a file's text as the checkout has it, or "".
func (h *head) checkoutText(path string) string {
	if h.tree == nil {
		return ""
	}
	return h.tree.Text(path)
}

// read lists the checkout, and searches the head for the words.
func (h *head) read(ctx context.Context, files []*file, words []string) error {
	h.changed, h.mentions, h.sources = map[string]*file{}, map[string][]string{}, map[string]*source{}
	wasRenamed := map[string]bool{}
	for _, f := range files {
		h.changed[f.Path], wasRenamed[f.oldPath()] = f, f.Status == renamed
		if isProgram(f.kind) && f.Patch == "" && f.Additions > 0 {
			h.withoutPatch = append(h.withoutPatch, f.Path)
		}
	}
	if h.tree == nil {
		return nil
	}
	listed, err := h.tree.List(ctx)
	if err != nil {
		return err
	}
	h.unchanged = lists.Filter(listed, func(f checkout.File) bool { return h.changed[f.Path] == nil && !wasRenamed[f.Path] })
	return h.search(ctx, words)
}

// search reads every file once, and records which of them have each word.
func (h *head) search(ctx context.Context, words []string) error {
	if len(words) == 0 {
		return nil
	}
	isWanted := lists.Set(words)
	wantedIn := func(text string) []string {
		var found []string
		for word := range terms.Tokens(text) {
			if isWanted[word] {
				found = append(found, strings.Clone(word))
			}
		}
		return lists.Unique(found)
	}
	found := make([][]string, len(h.unchanged))
	err := h.tree.Read(ctx, h.unchanged, func() checkout.Visitor {
		return func(i int, text []byte) { found[i] = wantedIn(string(text)) }
	})
	if err != nil {
		return err
	}
	record := func(path string, words []string) {
		for _, word := range words {
			h.mentions[word] = append(h.mentions[word], path)
		}
	}
	for i, f := range h.unchanged {
		record(f.Path, found[i])
	}
	for path, f := range h.changed {
		record(path, wantedIn(f.head.text))
	}
	for _, paths := range h.mentions {
		slices.Sort(paths)
	}
	return nil
}

func (h *head) source(path string) *source {
	if f := h.changed[path]; f != nil {
		return f.head
	}
	if h.sources[path] == nil {
		h.sources[path] = unchangedSource(path, h.checkoutText(path))
	}
	return h.sources[path]
}

// knowsAllOf reports whether every changed file of code in the language has its patch. If not, a
// definition or a test that seems to be gone may have moved to one that has none.
func (h *head) knowsAllOf(language string) bool {
	return !slices.ContainsFunc(h.withoutPatch, func(path string) bool { return filekind.SameLanguage(path, language) })
}
