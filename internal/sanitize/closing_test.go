package sanitize

import (
	"strings"
	"testing"
)

func TestClosingKeywordsAreDisabledOnlyNearAnIssue(t *testing.T) {
	for text, want := range map[string]string{
		"Fixes #9":                          "F|ixes #9",
		"CLOSES: acme/other#9, resolved #1": "C|LOSES: acme/other#9, r|esolved #1",
		"fix fix GH-9":                      "f|ix f|ix GH-9",
		"_fixed_ `#9`":                      "_f|ixed_ `#9`",
		"close https://host/a/b/issues/9":   "c|lose https://host/a/b/issues/9",
		"This fixes\n\n#9":                  "This f|ixes\n\n#9",
		"Fix the parser\nand more\nas #9":   "Fix the parser\nand more\nas #9",
		"Keep the prefix #9":                "Keep the prefix #9",
		"Fixes # (issue)":                   "Fixes # (issue)",
	} {
		if got := strings.ReplaceAll(DisableClosingKeywords(text), "\u200b", "|"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
