package diffplan

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/terms"
)

// A risk is a reason to review a file with more care.
type risk struct {
	Name string
	// Weight orders reviews, and is what the risk adds to the plan's complexity.
	Weight       float64
	Words, Globs []string
}

//go:embed risks.yaml
var risksYAML []byte

var risks = sync.OnceValue(func() []*risk {
	all := *embedded.YAML[[]*risk](risksYAML)()
	for _, r := range all {
		r.Words = terms.Of(strings.Join(r.Words, " "))
	}
	return all
})

// lostTests is the one risk that no path shows.
var lostTests = &risk{Name: "lost_tests", Weight: 1}

// riskOf returns a change's gravest risk, or nil.
func riskOf(c Change, kind filekind.Kind) *risk {
	switch {
	case kind == filekind.Test && c.Status == removed:
		return lostTests
	case kind == filekind.Test, kind == filekind.Fixture, kind == filekind.Doc:
		return nil
	}
	// A file that moves out of a guarded folder is as risky as one that moves in.
	var words []string
	if kind != filekind.Derived && kind != filekind.Data {
		words = terms.Of(shortenAuth.Replace(c.Path + " " + c.PreviousPath))
	}
	path := strings.ToLower(c.Path)
	for _, r := range risks() {
		if slices.ContainsFunc(r.Words, func(word string) bool { return slices.Contains(words, word) }) ||
			slices.ContainsFunc(r.Globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) }) {
			return r
		}
	}
	return nil
}

// shortenAuth spells "authorization" as "auth", since its own stem is "author".
var shortenAuth = strings.NewReplacer("authoriz", "auth_", "Authoriz", "_auth_", "authoris", "auth_", "Authoris", "_auth_")

func (r *risk) weight() float64 {
	if r == nil {
		return 0
	}
	return r.Weight
}
