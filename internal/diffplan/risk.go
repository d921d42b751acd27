package diffplan

import (
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/terms"
)

// A risk is a reason to review a file with more care, which its path shows.
type risk struct {
	Name string
	// Weight orders reviews, and is what the risk adds to the plan's complexity.
	Weight float64
	Globs  globs
}

// riskOf returns a file's gravest risk, or nil.
func riskOf(path string, kind filekind.Kind) *risk {
	if kind == filekind.Test || kind == filekind.Fixture || kind == filekind.Doc {
		return nil
	}
	for _, r := range rules().Risks {
		if r.Globs.match(path) || r.Name == "data" && isMigration(path) {
			return r
		}
	}
	return nil
}

func (r *risk) weight() float64 {
	if r == nil {
		return 0
	}
	return r.Weight
}

var sensitiveTerms = sync.OnceValue(func() map[string]bool { return lists.Set(terms.Of(rules().SensitiveWords)) })

// shortenAuth spells "authorization" as "auth", since its own stem is "author".
var shortenAuth = strings.NewReplacer("authoriz", "auth_", "Authoriz", "_auth_", "authoris", "auth_", "Authoris", "_auth_")

// isSensitive reports whether a path or a name has a word such as "login" or "refund".
func isSensitive(text string) bool {
	return slices.ContainsFunc(terms.Of(shortenAuth.Replace(text)), func(term string) bool { return sensitiveTerms()[term] })
}
